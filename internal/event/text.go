package event

import "strings"

// Style is the formatting of a run of text.
type Style struct {
	Bold      bool `json:"bold,omitempty"`
	Italic    bool `json:"italic,omitempty"`
	Underline bool `json:"underline,omitempty"`
	Strike    bool `json:"strike,omitempty"`
	Spoiler   bool `json:"spoiler,omitempty"`
	Code      bool `json:"code,omitempty"`
	Quote     bool `json:"quote,omitempty"`
	// URL is as the writer gave it. Whoever renders it decides which schemes to link.
	URL string `json:"url,omitempty"`
}

// Span is a run of text in one style. Its text is only ever text, never markup.
type Span struct {
	Text string `json:"text"`
	Style
	// Roll, if not 0, is the number of the roll that this span asked for, as in [[sigilo 15]].
	Roll int `json:"roll,omitempty"`
	// Mention is the address of the entry that the words name. Only an output sets it, and it is never stored.
	Mention string `json:"-"`
}

// Text is formatted text.
type Text []Span

// Plain returns s with no formatting.
func Plain(s string) Text { return Text{}.Add(s, Style{}) }

// String returns the text without its formatting, spoilers included.
func (t Text) String() string {
	var out strings.Builder
	for _, span := range t {
		out.WriteString(span.Text)
	}
	return out.String()
}

// Add returns t with s appended in a style. Like append, it may reuse t's storage.
func (t Text) Add(s string, style Style) Text {
	if s == "" {
		return t
	}
	return append(t, Span{Text: s, Style: style})
}

// Slice returns the part between two byte offsets of String.
func (t Text) Slice(from, to int) Text {
	var part Text
	at := 0
	for _, span := range t {
		start, end := max(from-at, 0), min(to-at, len(span.Text))
		at += len(span.Text)
		if start < end {
			span.Text = span.Text[start:end]
			part = append(part, span)
		}
	}
	return part
}

// TrimSpace returns t without white space at either end.
func (t Text) TrimSpace() Text {
	whole := t.String()
	trimmed := strings.TrimSpace(whole)
	start := strings.Index(whole, trimmed)
	return t.Slice(start, start+len(trimmed))
}

// Joined returns t with each run in one style as one span. A span that asked for a roll stays apart.
func (t Text) Joined() (joined Text) {
	for _, span := range t {
		if last := len(joined) - 1; last >= 0 && joined[last].Style == span.Style && joined[last].Roll == 0 && span.Roll == 0 {
			joined[last].Text += span.Text
		} else {
			joined = append(joined, span)
		}
	}
	return joined
}
