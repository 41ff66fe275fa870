package telegramtest

import "time"

// Channel makes a channel where the bot and some people are admins who may post, and returns its id.
// With no name it is private.
func (s *Server) Channel(name string, admins ...*Person) int64 {
	id := s.group(Chat{Type: "channel", Username: name}, admins)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.rooms[id].Title, s.rooms[id].status = "Crónicas", "administrator"
	return id
}

// AllowPosts gives an admin of a channel, who may be the bot, the right to post there, or takes it away.
func (s *Server) AllowPosts(chat, user int64, allowed bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.rooms[chat].muted[user] = !allowed
}

func (r *room) mayPost(user int64) bool {
	return r.Type == "channel" && r.statusOf(user) == "administrator" && !r.muted[user]
}

// Age makes all that a chat holds older. Past 48 hours, the bot cannot delete it.
func (s *Server) Age(chat int64, by time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, m := range s.rooms[chat].messages {
		if m != nil {
			m.Date -= int64(by.Seconds())
		}
	}
}

// Pick chooses a channel in the list that a message's picker opens.
func (p *Person) Pick(offered Message, channel int64) {
	p.Post(p.ID, Message{Shared: &Shared{Request: offered.Picker.Request, Chat: channel}})
}

// picker reads the keyboard that asks for a channel, if the request has one.
func (r *request) picker(in *room, m *Message) *refusal {
	var markup struct {
		Keyboard [][]struct {
			Text string
			Chat *Picker `json:"request_chat"`
		}
	}
	if refused := r.object("reply_markup", &markup); refused != nil || len(markup.Keyboard) == 0 {
		return refused
	}
	if in.Type != "private" {
		return mistake("chat can be requested in private chats only")
	}
	button := markup.Keyboard[0][0]
	if button.Text == "" || button.Chat == nil {
		return mistake("can't parse keyboard button")
	}
	for right, has := range button.Chat.BotRights {
		if has && !button.Chat.UserRights[right] {
			return mistake("ADMIN_RIGHTS_EMPTY: the bot's rights must be among the user's")
		}
	}
	m.Picker = button.Chat
	return nil
}
