package telegram

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/go-telegram/bot/models"

	"cronista/internal/chat"
	"cronista/internal/event"
)

// convert puts an update in the game's terms. One that the game has no use for keeps only its id.
func convert(u *models.Update, now time.Time) chat.Update {
	out := chat.Update{ID: u.ID}
	switch m := cmp.Or(u.Message, u.EditedMessage); {
	case u.CallbackQuery != nil:
		out.Press = press(u.CallbackQuery, now)
	case u.MyChatMember != nil:
		out.Membership = membership(u.MyChatMember)
	case u.ChatMember != nil:
		out.Arrival, out.Departure = presence(u.ChatMember)
	case m == nil:
	case m.LeftChatMember != nil:
		out.Departure = departure(m.Chat, event.UserID(m.LeftChatMember.ID), m.From)
	case len(m.NewChatMembers) > 0:
		out.Arrival = arrival(m.Chat, m.NewChatMembers)
	case m.MigrateToChatID != 0:
		out.Migration = &chat.Migration{From: chat.ID(m.Chat.ID), To: chat.ID(m.MigrateToChatID)}
	case m.MigrateFromChatID != 0:
		out.Migration = &chat.Migration{From: chat.ID(m.MigrateFromChatID), To: chat.ID(m.Chat.ID)}
	default:
		out.Message = incoming(m, u.Message == nil)
	}
	return out
}

func incoming(m *models.Message, edited bool) *chat.Message {
	out := message(m)
	if len(out.Text) == 0 && out.Media == nil && out.Pick == nil || m.From == nil && m.SenderChat == nil {
		return nil
	}
	if out.Edited = edited; edited && m.EditDate != 0 {
		out.Time = date(m.EditDate)
	}
	// In a topic, a message that answers nothing comes as a reply to the topic's first.
	if to := m.ReplyToMessage; to != nil && to.ForumTopicCreated == nil {
		out.ReplyTo = message(to)
	}
	return out
}

func message(m *models.Message) *chat.Message {
	out := &chat.Message{
		Chat: convertChat(m.Chat), Topic: topic(m), ID: chat.MessageID(m.ID), Time: date(m.Date),
		Text: spans(m.Text, m.Entities), Media: media(m), Album: m.MediaGroupID, Forwarded: m.ForwardOrigin != nil,
	}
	if m.Text == "" {
		out.Text = spans(m.Caption, m.CaptionEntities)
	}
	if shared := m.ChatShared; shared != nil {
		out.Pick = &chat.Pick{Channel: chat.ID(shared.ChatID), Request: int32(shared.RequestID)}
	}
	switch {
	case m.SenderChat != nil: // From is then a placeholder that all such senders share
		out.From = chat.Person{User: event.User{Name: cmp.Or(m.AuthorSignature, m.SenderChat.Title)}, Anonymous: true}
	case m.From != nil:
		out.From = person(*m.From)
	}
	return out
}

// topic ignores the thread id that replies carry outside forums, which Telegram refuses in a send.
func topic(m *models.Message) int {
	if !m.IsTopicMessage {
		return 0
	}
	return m.MessageThreadID
}

func media(m *models.Message) *chat.Media {
	var out chat.Media
	switch {
	case len(m.Photo) > 0:
		p := slices.MaxFunc(m.Photo, func(a, b models.PhotoSize) int { return cmp.Compare(a.Width*a.Height, b.Width*b.Height) })
		out = chat.Media{Kind: event.MediaPhoto, FileID: p.FileID, MIME: "image/jpeg", Size: int64(p.FileSize), Width: p.Width, Height: p.Height}
	case m.Animation != nil: // a GIF is a reaction, like a sticker, although it comes as a Document too
		return nil
	case m.Video != nil:
		out = chat.Media{Kind: event.MediaVideo, FileID: m.Video.FileID}
	case m.VideoNote != nil:
		out = chat.Media{Kind: event.MediaVideo, FileID: m.VideoNote.FileID}
	case m.Voice != nil:
		out = chat.Media{Kind: event.MediaVoice, FileID: m.Voice.FileID}
	case m.Audio != nil:
		out = chat.Media{Kind: event.MediaAudio, FileID: m.Audio.FileID}
	case m.Document != nil:
		d := m.Document
		out = chat.Media{Kind: event.MediaFile, FileID: d.FileID, Name: d.FileName, MIME: d.MimeType, Size: d.FileSize}
		if event.IsPhotoType(d.MimeType) {
			out.Kind = event.MediaPhoto
		}
	default:
		return nil
	}
	out.Covered = m.HasMediaSpoiler
	return &out
}

func press(q *models.CallbackQuery, now time.Time) *chat.Press {
	out := &chat.Press{ID: q.ID, From: person(q.From), Time: now.UTC().Truncate(time.Second), Data: q.Data}
	switch m, gone := q.Message.Message, q.Message.InaccessibleMessage; {
	case m != nil:
		out.Chat, out.Topic, out.Message = convertChat(m.Chat), topic(m), chat.MessageID(m.ID)
		out.Stray = m.ReplyMarkup == nil || !slices.ContainsFunc(slices.Concat(m.ReplyMarkup.InlineKeyboard...),
			func(button models.InlineKeyboardButton) bool { return button.CallbackData == q.Data })
	case gone != nil:
		out.Chat, out.Message = convertChat(gone.Chat), chat.MessageID(gone.MessageID)
	default:
		return nil
	}
	return out
}

func convertChat(c models.Chat) chat.Chat {
	return chat.Chat{
		ID: chat.ID(c.ID), Private: c.Type == models.ChatTypePrivate, Super: c.Type == models.ChatTypeSupergroup, Forum: c.IsForum, Title: c.Title,
	}
}

// anonymousAdmin is @GroupAnonymousBot, who stands for an anonymous admin where there is no sender_chat.
const anonymousAdmin = 1087968824

func person(u models.User) chat.Person {
	name := cmp.Or(strings.TrimSpace(u.FirstName+" "+u.LastName), u.Username)
	if u.ID == anonymousAdmin {
		return chat.Person{User: event.User{Name: name}, Anonymous: true}
	}
	return chat.Person{User: event.User{ID: event.UserID(u.ID), Name: name}, Language: u.LanguageCode, Bot: u.IsBot}
}

func date(seconds int) time.Time { return time.Unix(int64(seconds), 0).UTC() }
