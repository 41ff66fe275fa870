package telegramtest

import (
	"fmt"
	"hash/crc32"
	"net/http"
	"slices"
	"strings"
)

// written returns a message's content as the bot gave it.
func (r *request) written() string {
	return fmt.Sprint(r.Params["text"], r.Params["rich_message"], r.Params["media"], crc32.ChecksumIEEE(r.File))
}

// place reads the topic and the quote of a new message.
func (r *request) place(in *room, m *Message) *refusal {
	if m.Thread = int(r.number("message_thread_id")); m.Thread != 0 {
		switch opening := in.message(m.Thread); {
		case !in.IsForum:
			return mistake("message thread not found")
		case opening == nil || opening.TopicCreated == nil:
			return badRequest("message thread not found")
		case in.closed[m.Thread]:
			return badRequest("TOPIC_CLOSED")
		}
		m.IsTopic = true
	}
	var reply struct {
		Message  int  `json:"message_id"`
		Optional bool `json:"allow_sending_without_reply"`
	}
	if refused := r.object("reply_parameters", &reply); refused != nil || reply.Message == 0 {
		return refused
	}
	if target := in.message(reply.Message); target != nil {
		m.ReplyTo = new(*target)
		m.ReplyTo.ReplyTo = nil
	} else if !reply.Optional {
		return mistake("message to be replied not found")
	}
	return nil
}

// content reads a text, a rich message, or a photo or a document and its caption.
func (r *request) content(m *Message) (refused *refusal) {
	m.Entities = nil
	if r.Method == "sendPhoto" || r.Method == "editMessageMedia" {
		return r.photo(m)
	}
	if r.Params["rich_message"] != "" {
		return r.rich(m)
	}
	if r.Method != "sendDocument" {
		m.Photo, m.IsRich = nil, false
		r.Text, refused = visible(r.Params["text"], r.Params["parse_mode"], 4096)
		if m.Text = r.Text; refused == nil && r.Text == "" {
			return mistake("message text is empty")
		}
		return refused
	}
	switch {
	case len(r.File) == 0:
		return mistake("file must be non-empty")
	case len(r.File) > maxUpload:
		return &refusal{code: http.StatusRequestEntityTooLarge, description: "Request Entity Too Large", mistake: true}
	}
	r.Text, refused = visible(r.Params["caption"], r.Params["parse_mode"], 1024)
	m.Caption, m.Document = r.Text, &File{Name: r.fileName, Size: len(r.File)}
	return refused
}

func (r *request) keyboard(m *Message) *refusal {
	m.Markup = nil
	if refused := r.object("reply_markup", &m.Markup); refused != nil || m.Markup == nil {
		return refused
	}
	buttons := slices.Concat(m.Markup.Rows...)
	if len(buttons) > 100 || slices.ContainsFunc(m.Markup.Rows, func(row []Button) bool { return len(row) > 8 }) {
		return mistake("reply markup is too long")
	}
	for _, b := range buttons {
		switch {
		case b.Text == "" || b.Data == "" && b.URL == "":
			return mistake("can't parse inline keyboard button")
		case len(b.Data) > 64:
			return mistake("BUTTON_DATA_INVALID")
		case b.URL != "" && !strings.HasPrefix(b.URL, "http") && !strings.HasPrefix(b.URL, "tg://"):
			return mistake("BUTTON_URL_INVALID")
		}
	}
	return nil
}
