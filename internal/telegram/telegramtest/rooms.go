package telegramtest

import (
	"cmp"
	"time"
)

// room is a chat as Telegram holds it.
type room struct {
	Chat
	// messages has message n at n-1, or nil if it was deleted.
	messages []*Message
	// markup is each of the bot's messages as it was written, to tell an edit that changes nothing.
	markup map[int]string
	admins map[int64]bool
	// status is the bot's, in the Bot API's words.
	status      string
	movedTo     int64
	closed      map[int]bool
	noReactions bool
	noFiles     bool
	// gone has "left" or "kicked" for each person who is no member.
	gone   map[int64]string
	hidden bool
	// muted has the admins of a channel who may not post in it.
	muted map[int64]bool
	// recent is when the sends and edits of the last minute were made, oldest first.
	recent []time.Time
}

func (s *Server) open(c Chat) *room {
	r := &room{Chat: c, status: "member", markup: map[int]string{}, admins: map[int64]bool{}, closed: map[int]bool{}, gone: map[int64]string{}}
	r.muted = map[int64]bool{}
	s.rooms[c.ID] = r
	return r
}

func (r *room) hasBot() bool { return r.status != "kicked" && r.status != "left" }

func (r *room) botIsAdmin() bool { return r.status == "administrator" }

func (r *room) message(id int) *Message {
	if id < 1 || id > len(r.messages) {
		return nil
	}
	return r.messages[id-1]
}

func (r *room) add(m Message) *Message {
	m.ID, m.Chat, m.Date = len(r.messages)+1, r.Chat, cmp.Or(m.Date, time.Now().Unix())
	r.messages = append(r.messages, &m)
	return &m
}

// Group makes a supergroup that the bot is in, and returns its id.
func (s *Server) Group(admins ...*Person) int64 { return s.group(Chat{Type: "supergroup"}, admins) }

// Forum is Group, with topics.
func (s *Server) Forum(admins ...*Person) int64 {
	return s.group(Chat{Type: "supergroup", IsForum: true}, admins)
}

// BasicGroup is Group for the kind that people start with, and can Upgrade.
func (s *Server) BasicGroup(admins ...*Person) int64 { return s.group(Chat{Type: "group"}, admins) }

func (s *Server) group(c Chat, admins []*Person) int64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	c.ID, c.Title = s.nextGroupID(c.Type), "La mesa"
	r := s.open(c)
	for _, admin := range admins {
		r.admins[admin.ID] = true
	}
	return r.ID
}

func (s *Server) nextGroupID(kind string) int64 {
	if kind == "group" {
		return -4_000_000_001 - int64(len(s.rooms))
	}
	return -1_001_000_000_001 - int64(len(s.rooms))
}

// SetUsername makes a group public, so that getChat finds it as @name.
func (s *Server) SetUsername(chat int64, name string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.rooms[chat].Username = name
}

// Messages returns what a chat holds now, with edits applied and without what was deleted.
func (s *Server) Messages(chat int64) []Message {
	s.mu.Lock()
	defer s.mu.Unlock()
	var held []Message
	for _, m := range s.rooms[chat].messages {
		if m != nil {
			held = append(held, *m)
		}
	}
	return held
}

// OpenTopic makes a topic in a forum, and returns its id.
func (s *Server) OpenTopic(chat int64) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	m := s.rooms[chat].add(Message{From: &anonymous, TopicCreated: &Topic{Name: "Tema"}, IsTopic: true})
	m.Thread = m.ID
	s.push("message", m)
	return m.ID
}

// CloseTopic stops anyone writing in a topic.
func (s *Server) CloseTopic(chat int64, topic int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.rooms[chat].closed[topic] = true
}

// Delete removes a message, or the topic that it opens. The bot is not told.
func (s *Server) Delete(chat int64, message int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.rooms[chat].messages[message-1] = nil
}

// ForbidReactions turns reactions off in a chat.
func (s *Server) ForbidReactions(chat int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.rooms[chat].noReactions = true
}
