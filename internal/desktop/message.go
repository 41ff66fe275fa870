package desktop

import (
	"bytes"
	"cmp"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"cronista/internal/chat"
	"cronista/internal/event"
)

// Kind is what a message is.
type Kind int

// The kinds.
const (
	// Unreadable is one of a shape that is not known, or that Telegram Desktop itself could not export.
	Unreadable Kind = iota
	Written
	// Service is a notice, such as of someone joining. NewTopic is one that opens a topic.
	Service
	NewTopic
)

// Message is one of a chat's.
type Message struct {
	Kind Kind
	// ID is negative for one from before the group became a supergroup.
	ID int
	// ReplyTo is what it answers or, in a forum, its topic.
	ReplyTo int
	// From has a negative id for a channel or an anonymous admin, and no name for a deleted account.
	From event.User
	// Text is a NewTopic's title.
	Text event.Text
	// FromBot is set if its text is what an inline bot wrote or Telegram's own die gave.
	Forwarded, FromBot bool

	Media event.MediaKind
	// Path is for File. Covered is set for a spoiler.
	Path          string
	Width, Height int
	Covered       bool

	// date is an instant, unless local is set, when it is a wall clock's.
	date  time.Time
	local bool
}

// Time returns when it was sent. An old export gives no zone, and is taken to be in this one.
func (m Message) Time(zone *time.Location) time.Time {
	if !m.local {
		return m.date
	}
	year, month, day := m.date.Date()
	hour, minute, second := m.date.Clock()
	return time.Date(year, month, day, hour, minute, second, 0, zone)
}

// exported is a message as the file has it.
type exported struct {
	ID       scalar `json:"id"`
	Type     string `json:"type"`
	Action   string `json:"action"`
	Title    scalar `json:"title"`
	Date     scalar `json:"date"`
	UnixDate scalar `json:"date_unixtime"`
	From     scalar `json:"from"`
	FromID   scalar `json:"from_id"`

	ReplyTo     scalar `json:"reply_to_message_id"`
	ReplyToPeer scalar `json:"reply_to_peer_id"`
	// Forwarded is null, and yet there, if the first author's account is gone.
	Forwarded jsontext.Value `json:"forwarded_from"`
	ViaBot    scalar         `json:"via_bot"`

	Text     pieces `json:"text"`
	Entities pieces `json:"text_entities"`
	Dice     struct {
		Emoji scalar `json:"emoji"`
		Value scalar `json:"value"`
	} `json:"dice"`

	Photo     scalar `json:"photo"`
	File      scalar `json:"file"`
	MediaType string `json:"media_type"`
	MIME      string `json:"mime_type"`
	Width     scalar `json:"width"`
	Height    scalar `json:"height"`
	Spoiler   scalar `json:"media_spoiler"`
}

// scalar is a string, a number or true as text, since which of them a field is has changed over the years.
type scalar string

func (s *scalar) UnmarshalJSON(raw []byte) error {
	switch jsontext.Value(raw).Kind() {
	case '"':
		text, err := jsontext.AppendUnquote(nil, raw)
		*s = scalar(text)
		return err
	case '0', 't':
		*s = scalar(raw)
	}
	return nil
}

// number returns 0 for what is none.
func (s scalar) number() int64 {
	n, err := strconv.ParseFloat(string(s), 64)
	if err != nil || !(n > -1<<53 && n < 1<<53) {
		return 0
	}
	return int64(n)
}

func decode(raw []byte) Message {
	var e exported
	if json.Unmarshal(raw, &e, jsontext.AllowDuplicateNames(true)) != nil {
		return Message{}
	}
	m := Message{ID: int(e.ID.number())}
	switch dated := m.setDate(&e); {
	case e.Type == "service" && e.Action == "topic_created":
		m.Kind, m.Text = NewTopic, event.Plain(string(e.Title))
	case e.Type == "service":
		m.Kind = Service
	case e.Type == "message" && dated:
		m.Kind, m.From = Written, event.User{ID: personID(e.FromID), Name: string(e.From)}
		m.Forwarded, m.FromBot = len(e.Forwarded) > 0, e.ViaBot != "" || e.Dice.Value != ""
		if e.ReplyToPeer == "" {
			m.ReplyTo = int(e.ReplyTo.number())
		}
		m.setText(&e)
		m.setMedia(&e)
	}
	return m
}

func (m *Message) setDate(e *exported) bool {
	if unix := e.UnixDate.number(); unix > 0 && unix < 1<<33 {
		m.date = time.Unix(unix, 0)
		return true
	}
	date, err := time.Parse(time.RFC3339, string(e.Date))
	if m.local = err != nil; m.local {
		date, err = time.Parse(time.DateTime, strings.Replace(string(e.Date), "T", " ", 1))
	}
	m.date = date
	return err == nil && date.Year() > 1970 && date.Year() < 9000
}

// personID reads "user123", "channel123" or an old file's number, which adds a type above its 32 bits.
func personID(id scalar) event.UserID {
	digits := scalar(strings.TrimLeft(string(id), "abcdefghijklmnopqrstuvwxyz"))
	switch n := digits.number(); {
	case strings.HasPrefix(string(id), "ch"):
		return event.UserID(-chat.ChannelBase - n)
	case digits == id && n>>32 == 1:
		return event.UserID(n - 1<<32)
	default:
		return event.UserID(n)
	}
}

func (m *Message) setText(e *exported) {
	if m.Text = event.Text(e.Entities); len(m.Text) == 0 {
		m.Text = event.Text(e.Text)
	}
	if len(m.Text) == 0 && e.Dice.Value != "" {
		m.Text = event.Plain(string(cmp.Or(e.Dice.Emoji, "🎲") + " " + e.Dice.Value))
	}
}

var mediaKinds = map[string]event.MediaKind{
	"voice_message": event.MediaVoice, "video_message": event.MediaVideo, "video_file": event.MediaVideo, "audio_file": event.MediaAudio,
	"sticker": "", "animation": "", // reactions, which live play leaves out too
}

func (m *Message) setMedia(e *exported) {
	kind, typed := mediaKinds[e.MediaType]
	switch {
	case typed:
		m.Media = kind
	case e.Photo != "", e.File != "" && event.IsPhotoType(e.MIME):
		m.Media = event.MediaPhoto
	case e.File != "":
		m.Media = event.MediaFile
	}
	const widest = 1 << 16
	m.Path, m.Covered = string(cmp.Or(e.Photo, e.File)), e.Spoiler == "true"
	m.Width, m.Height = int(min(max(e.Width.number(), 0), widest)), int(min(max(e.Height.number(), 0), widest))
}

// pieces is a text that is exported as a string, or as a list of strings and entities.
type pieces event.Text

func (p *pieces) UnmarshalJSON(raw []byte) error {
	all := make([]piece, 1)
	var err error
	if bytes.HasPrefix(raw, []byte("[")) {
		err = json.Unmarshal(raw, &all)
	} else {
		err = json.Unmarshal(raw, &all[0])
	}
	for _, next := range all {
		if style := next.style(); len(*p) > 0 && (*p)[len(*p)-1].Style == style && len((*p)[len(*p)-1].Text) < 4<<10 {
			(*p)[len(*p)-1].Text += string(next.Text)
		} else {
			*p = pieces(event.Text(*p).Add(string(next.Text), style))
		}
	}
	return err
}

type entity struct {
	Type string `json:"type"`
	Text scalar `json:"text"`
	Href string `json:"href"`
}

// piece is an entity, or a bare string.
type piece struct{ entity }

func (p *piece) UnmarshalJSON(raw []byte) error {
	if bytes.HasPrefix(raw, []byte("{")) {
		return json.Unmarshal(raw, &p.entity)
	}
	return p.Text.UnmarshalJSON(raw)
}

func (e entity) style() event.Style {
	style := event.Style{
		Bold: e.Type == "bold", Italic: e.Type == "italic", Underline: e.Type == "underline", Strike: e.Type == "strikethrough",
		Spoiler: e.Type == "spoiler", Code: e.Type == "code" || e.Type == "pre", Quote: strings.HasSuffix(e.Type, "blockquote"),
	}
	switch e.Type {
	case "text_link":
		style.URL = e.Href
	case "email":
		style.URL = "mailto:" + string(e.Text)
	case "link":
		if style.URL = string(e.Text); !strings.Contains(style.URL, "://") {
			style.URL = "https://" + style.URL
		}
	}
	return style
}
