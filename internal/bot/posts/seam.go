package posts

import (
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"cronista/internal/bot/lobby"
	"cronista/internal/bot/parse"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/side"
)

// A client sends a long text as several messages, one right after another, and nothing in them says
// so. It cuts at a paragraph, a sentence or a word, and drops the white space there.
const (
	// Desktop looks for a place to cut as far back as shortestCut, and phones as far as likelyCut.
	shortestCut = chat.MaxText / 2
	likelyCut   = chat.MaxText - 300
	// seamWindow is how soon the rest of a text comes, and albumWindow how soon the album whose
	// caption came as a message of its own.
	seamWindow  = 5 * time.Second
	albumWindow = 30 * time.Second
)

// endings has each speaker's latest message, if it may have been cut or was an aside.
const endings = side.Bucket[chat.Seat, Ending]("endings")

// Ending is how a message ended, without its words.
type Ending struct {
	Message chat.MessageID `json:"message"`
	Part    int            `json:"part,omitempty"`
	Time    time.Time      `json:"time"`
	Length  int            `json:"length"`
	Last    rune           `json:"last"`
	// Aside is set if it was wholly one, and Open is its parse.OpenAside.
	Aside bool   `json:"aside,omitempty"`
	Open  string `json:"open,omitempty"`
	// Unclosed is set if it had a "((" that is an aside only if the next message closes it.
	Unclosed bool `json:"unclosed,omitempty"`
}

// Seam is where a client cut one text into two messages.
type Seam struct {
	// Before identifies the first, or its last part.
	Before *chat.Message
	// Gap is the white space that was most likely there.
	Gap string
	// Open is the parse.OpenAside of the first.
	Open string
}

// Length returns that of a text as Telegram counts it.
func Length(text event.Text) (units int) {
	for _, span := range text {
		for _, r := range span.Text {
			units += utf16.RuneLen(r)
		}
	}
	return units
}

func seatOf(m *chat.Message) chat.Seat { return chat.Seat{Chat: m.Chat.ID, User: m.From.ID} }

func mayBeCut(m *chat.Message) bool {
	return m.Length >= shortestCut && m.Length <= chat.MaxText && m.Media == nil
}

// EndingOf returns how a message ended, given the seam before it or nil, and whether that bears on its speaker's next.
func EndingOf(m *chat.Message, seam *Seam) (Ending, bool) {
	text := m.Text
	if seam != nil {
		text = seam.After(text)
	}
	aside := !m.Forwarded && parse.IsAside(text)
	if !aside && !mayBeCut(m) {
		return Ending{}, false
	}
	last, _ := utf8.DecodeLastRuneInString(text.String())
	_, unclosed := parse.Unclosed(text)
	return Ending{Message: m.ID, Part: m.Part, Time: m.Time, Length: m.Length, Last: last, Aside: aside, Open: parse.OpenAside(text), Unclosed: unclosed}, true
}

// NoteEnding remembers how a message ended, given its last part, for the speaker's next.
func NoteEnding(l *lobby.Lobby, m *chat.Message) {
	before, noted := endings.Get(l.Shared(), seatOf(m))
	if ending, matters := EndingOf(m, before.Seam(m)); matters {
		endings.Put(l.Shared(), seatOf(m), ending)
	} else if noted {
		endings.Delete(l.Shared(), seatOf(m))
	}
}

// SeamBefore returns the seam between a plain message and its speaker's last, or nil if they are two texts.
func SeamBefore(l *lobby.Lobby, m *chat.Message) *Seam {
	before, _ := endings.Get(l.Shared(), seatOf(m))
	return before.Seam(m)
}

// Seam returns the one between the message that ended so and its speaker's next, or nil.
func (e Ending) Seam(m *chat.Message) *Seam {
	if m.Part > 1 || m.Media != nil || m.Forwarded || e.Length < shortestCut || e.Length > chat.MaxText ||
		m.Time.Sub(e.Time).Abs() > seamWindow || e.Length < likelyCut && e.Length+m.Length < chat.MaxText {
		return nil
	}
	if e.Open == "" && e.Unclosed && parse.Closes(m.Text) {
		e.Open = parse.InBrackets
	}
	return &Seam{Before: &chat.Message{Chat: m.Chat, ID: e.Message, Part: e.Part}, Gap: e.gap(m.Text), Open: e.Open}
}

func (e Ending) gap(rest event.Text) string {
	next := rest.String()
	first, _ := utf8.DecodeRuneInString(next)
	sentence := next[:strings.IndexAny(next+".", ".!?\n")]
	switch {
	case unicode.IsSpace(first), unicode.IsSpace(e.Last), e.Length == chat.MaxText && !strings.ContainsRune(".,;:!?…»", e.Last):
		return "" // there was no better place to cut than at the limit
	case unicode.IsLower(first):
		return " "
	case parse.IsMarkedStory(rest) && !unicode.IsLetter(e.Last), e.Length+Length(event.Plain(sentence))+2 < likelyCut:
		return "\n" // more would have fitted, so the client chose this place
	default:
		return " "
	}
}

// After returns the text that follows the seam, inside the aside that was open there, if any.
func (s *Seam) After(text event.Text) event.Text { return slices.Concat(event.Plain(s.Open), text) }

// Head returns the story from before the seam, less the start of an aside that has turned out to cross it.
func (s *Seam) Head(story event.Text) event.Text {
	if s.Open == parse.InBrackets {
		story, _ = parse.Unclosed(story)
	}
	return story
}

// FollowsAside reports the first photo of an album of files whose caption, which Telegram Desktop
// sends before it, was an aside.
func FollowsAside(l *lobby.Lobby, m *chat.Message) bool {
	if m.Album == "" || len(m.Text) > 0 || m.Media == nil || m.Media.Name == "" {
		return false
	}
	end, _ := endings.Get(l.Shared(), seatOf(m))
	return end.Aside && end.Part == 0 && m.Time.Sub(end.Time).Abs() <= albumWindow
}

// WasAside reports whether an edited message, if it is its speaker's latest, was an aside when sent.
func WasAside(l *lobby.Lobby, m *chat.Message) bool {
	end, _ := endings.Get(l.Shared(), seatOf(m))
	return end.Aside && end.Part == 0 && end.Message == m.ID
}
