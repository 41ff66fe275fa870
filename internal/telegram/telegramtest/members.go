package telegramtest

import (
	"maps"
	"slices"
	"time"
)

// Join brings them into a group, as an ordinary member if they had left. Everyone counts as a member
// until they leave, so for a newcomer it only announces them.
func (p *Person) Join(chat int64) { p.changeMember(chat, p, "member") }

// Leave takes them out of a group.
func (p *Person) Leave(chat int64) { p.changeMember(chat, p, "left") }

// Remove throws someone out of a group.
func (p *Person) Remove(chat int64, whom *Person) { p.changeMember(chat, whom, "kicked") }

// RemoveSilently throws someone out of a group, and the bot hears nothing of it.
func (s *Server) RemoveSilently(chat int64, whom *Person) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.rooms[chat].setStatus(whom.ID, "kicked")
}

// HideMembers hides a group's members. No message then announces a departure, and unless the bot is
// an admin, getChatMember answers only about the bot itself.
func (s *Server) HideMembers(chat int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.rooms[chat].hidden = true
}

// changeMember tells the bot by a service message and, if it is an admin, by a chat_member update too.
func (p *Person) changeMember(chat int64, whom *Person, status string) {
	s := p.server
	s.mu.Lock()
	defer s.mu.Unlock()
	r := s.rooms[chat]
	was := r.statusOf(whom.ID)
	if status == "member" && r.gone[whom.ID] == "" {
		was = "left"
	}
	r.setStatus(whom.ID, status)
	if r.botIsAdmin() {
		s.push("chat_member", memberUpdate{
			Chat: r.Chat, From: p.User, Date: time.Now().Unix(), Old: member{was, whom.User}, New: member{r.statusOf(whom.ID), whom.User},
		})
	}
	switch {
	case !r.hasBot():
	case status == "member":
		s.push("message", r.add(Message{From: &p.User, Joined: []User{whom.User}}))
	case !r.hidden:
		s.push("message", r.add(Message{From: &p.User, Left: &whom.User}))
	}
}

func (r *room) setStatus(user int64, status string) {
	if status == "member" {
		delete(r.gone, user)
		return
	}
	r.gone[user] = status
	delete(r.admins, user)
}

func (r *room) statusOf(user int64) string {
	switch {
	case user == Bot.ID:
		return r.status
	case r.gone[user] != "":
		return r.gone[user]
	case r.admins[user]:
		return "administrator"
	default:
		return "member"
	}
}

// member describes a user, by name if a test has made them.
func (s *Server) member(r *room, id int64) member {
	m := member{r.statusOf(id), User{ID: id}}
	if id == Bot.ID {
		m.User = Bot
	}
	for _, p := range s.people {
		if p.ID == id {
			m.User = p.User
		}
	}
	return m
}

func (s *Server) getChatMember(req *request) (any, *refusal) {
	r, refused := s.reachable(req.Chat)
	switch id := req.number("user_id"); {
	case refused != nil:
		return nil, refused
	case id <= 0:
		return nil, badRequest("invalid user_id specified")
	case r.hidden && !r.botIsAdmin() && id != Bot.ID:
		return nil, badRequest("CHAT_ADMIN_REQUIRED")
	case r.Type == "channel" && !r.botIsAdmin():
		return nil, badRequest("member list is inaccessible")
	default:
		return channelMember{s.member(r, id), r.mayPost(id)}, nil
	}
}

func (s *Server) getChatAdministrators(req *request) (any, *refusal) {
	r, refused := s.reachable(req.Chat)
	switch {
	case refused != nil:
		return nil, refused
	case r.Type == "private":
		return nil, badRequest("there are no administrators in the private chat")
	}
	admins := []member{}
	if r.botIsAdmin() {
		admins = append(admins, s.member(r, Bot.ID))
	}
	for _, id := range slices.Sorted(maps.Keys(r.admins)) {
		admins = append(admins, s.member(r, id))
	}
	return admins, nil
}
