package telegramtest

import (
	"cmp"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"time"
)

type method func(*Server, *request) (any, *refusal)

var (
	lookups = map[string]method{
		"getMe": (*Server).getMe, "getWebhookInfo": (*Server).getWebhookInfo, "getFile": (*Server).getFile, "getChat": (*Server).getChat,
		"getChatMember": (*Server).getChatMember, "getChatAdministrators": (*Server).getChatAdministrators,
	}
	changes = map[string]method{
		"sendMessage": (*Server).send, "sendDocument": (*Server).send, "sendPhoto": (*Server).send, "sendRichMessage": (*Server).send,
		"editMessageText": (*Server).edit, "editMessageReplyMarkup": (*Server).edit, "editMessageMedia": (*Server).edit,
		"setMessageReaction": (*Server).react, "answerCallbackQuery": (*Server).answer, "deleteMessage": (*Server).deleteMessage,
		"setMyCommands": (*Server).setCommands, "deleteMyCommands": (*Server).deleteCommands,
	}
)

func (s *Server) decide(req *request) (result any, refused *refusal) {
	s.mu.Lock()
	defer s.mu.Unlock()
	req.At = time.Now()
	if lookup := lookups[req.Method]; lookup != nil {
		result, refused = lookup(s, req)
	} else if change := changes[req.Method]; change == nil {
		refused = &refusal{code: http.StatusNotFound, description: "Not Found", mistake: true}
	} else if result, refused = change(s, req); refused == nil {
		s.calls = append(s.calls, req.Call)
		s.changed.Broadcast()
	}
	if refused != nil && refused.mistake {
		s.mistakes = append(s.mistakes, req.Method+": "+refused.description)
	}
	return result, refused
}

func (s *Server) getChat(req *request) (any, *refusal) {
	for id, r := range s.rooms {
		if r.Username != "" && strings.EqualFold("@"+r.Username, req.Params["chat_id"]) {
			req.Chat = id
		}
	}
	if s.rooms[req.Chat] == nil {
		return nil, badRequest("chat not found")
	}
	r, refused := s.reachable(req.Chat)
	if refused != nil {
		return nil, refused
	}
	return fullChat{Chat: r.Chat, HiddenMembers: r.hidden}, nil
}

func (s *Server) reachable(chat int64) (*room, *refusal) {
	switch r := s.rooms[chat]; {
	case r == nil && chat > 0:
		return nil, forbidden("bot can't initiate conversation with a user")
	case r == nil:
		return nil, badRequest("chat not found")
	case r.movedTo != 0:
		moved := badRequest("group chat was upgraded to a supergroup chat")
		moved.parameters = &parameters{MigrateTo: r.movedTo}
		return nil, moved
	case r.hasBot():
		return r, nil
	case r.Type == "private":
		return nil, forbidden("bot was blocked by the user")
	default:
		return nil, forbidden("bot was kicked from the " + r.Type + " chat")
	}
}

func (s *Server) send(req *request) (any, *refusal) {
	r, refused := s.spend(req)
	if refused != nil {
		return nil, refused
	}
	if req.Method == "sendDocument" && r.noFiles && !r.botIsAdmin() {
		return nil, badRequest("not enough rights to send documents to the chat")
	}
	m := Message{From: &Bot}
	if refused := cmp.Or(req.place(r, &m), req.content(&m), req.keyboard(&m), req.picker(r, &m)); refused != nil {
		return nil, refused
	}
	if m.Document != nil {
		m.Document.ID = s.store(req.File)
	}
	req.Message = *r.add(m)
	r.markup[req.Message.ID] = req.written()
	return req.Message, nil
}

func (s *Server) edit(req *request) (any, *refusal) {
	r, refused := s.spend(req)
	if refused != nil {
		return nil, refused
	}
	old := r.message(int(req.number("message_id")))
	switch {
	case old == nil:
		return nil, badRequest("message to edit not found")
	case old.From.ID != Bot.ID:
		return nil, mistake("message can't be edited")
	}
	m, markup := *old, r.markup[old.ID]
	if req.Method != "editMessageReplyMarkup" {
		if old.Text == "" && req.Method == "editMessageText" {
			return nil, badRequest("there is no text in the message to edit")
		}
		markup, refused = req.written(), req.content(&m)
	}
	if refused = cmp.Or(refused, req.keyboard(&m)); refused != nil {
		return nil, refused
	}
	if markup == r.markup[m.ID] && reflect.DeepEqual(m.Markup, old.Markup) {
		return nil, badRequest("message is not modified: specified new message content and reply markup are exactly the same")
	}
	r.messages[m.ID-1], r.markup[m.ID], req.Message = &m, markup, m
	return m, nil
}

func (s *Server) deleteMessage(req *request) (any, *refusal) {
	r, refused := s.reachable(req.Chat)
	if refused != nil {
		return nil, refused
	}
	m := r.message(int(req.number("message_id")))
	switch {
	case m == nil:
		return nil, badRequest("message to delete not found")
	case m.From.ID != Bot.ID && r.Type != "private" && !r.botIsAdmin(), req.At.Sub(time.Unix(m.Date, 0)) > 48*time.Hour:
		return nil, badRequest("message can't be deleted")
	}
	r.messages[m.ID-1], req.Message = nil, *m
	return true, nil
}

// reactions are the emoji that a bot may react with, written with no variation selectors.
var reactions = strings.Fields("❤ 👍 👎 🔥 🥰 👏 😁 🤔 🤯 😱 🤬 😢 🎉 🤩 🤮 💩 🙏 👌 🕊 🤡 🥱 🥴 😍 🐳 ❤\u200d🔥 🌚 🌭 💯 🤣 ⚡ 🍌 🏆 💔 🤨 😐 🍓 🍾 " +
	"💋 🖕 😈 😴 😭 🤓 👻 👨\u200d💻 👀 🎃 🙈 😇 😨 🤝 ✍ 🤗 🫡 🎅 🎄 ☃ 💅 🤪 🗿 🆒 💘 🙉 🦄 😘 💊 🙊 😎 👾 🤷\u200d♂ 🤷 🤷\u200d♀ 😡")

func (s *Server) react(req *request) (any, *refusal) {
	var chosen []struct{ Type, Emoji string }
	r, refused := s.reachable(req.Chat)
	switch refused = cmp.Or(refused, req.object("reaction", &chosen)); {
	case refused != nil:
		return nil, refused
	case len(chosen) != 1 || chosen[0].Type != "emoji" || !slices.Contains(reactions, chosen[0].Emoji):
		return nil, mistake("REACTION_INVALID")
	case r.message(int(req.number("message_id"))) == nil:
		return nil, badRequest("message to react not found")
	case r.noReactions:
		return nil, badRequest("REACTION_INVALID")
	}
	req.Text = chosen[0].Emoji
	return true, nil
}

func (s *Server) answer(req *request) (any, *refusal) {
	id := req.Params["callback_query_id"]
	switch req.Text = req.Params["text"]; {
	case !s.presses[id]:
		return nil, badRequest("query is too old and response timeout expired or query ID is invalid")
	case units(req.Text) > 200:
		return nil, mistake("MESSAGE_TOO_LONG")
	}
	s.presses[id] = false
	return true, nil
}
