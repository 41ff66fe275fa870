package markdown

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"cronista/internal/event"
)

// A spoiler is a fold, which GitHub keeps shut. The span keeps it from starting an HTML block.
const (
	spoilerOpen  = `<span class="spoiler"><details><summary>` + event.Mask + `</summary>`
	spoilerClose = `</details></span>`
)

// emphasis is a style that wraps text. Each has a delimiter character of its own, so that runs of
// delimiters never merge; the tag stands in where Markdown's flanking rules would refuse it.
type emphasis struct {
	flag           func(*event.Style) *bool
	delimiter, tag string
}

var emphases = []emphasis{
	{func(s *event.Style) *bool { return &s.Underline }, "", "ins"},
	{func(s *event.Style) *bool { return &s.Strike }, "~~", "del"},
	{func(s *event.Style) *bool { return &s.Bold }, "**", "strong"},
	{func(s *event.Style) *bool { return &s.Italic }, "_", "em"},
}

// lineWriter writes one line's spans. It clears each style from the spans as it opens it.
type lineWriter struct {
	out []byte
	// text is the whole line as typed, of which done bytes are written.
	text string
	done int
	// bare drops a style that would need a tag.
	bare bool
}

func appendLine(out []byte, spans []event.Span, bare bool) []byte {
	w := lineWriter{out: out, bare: bare, text: event.Text(spans).String()}
	w.write(spans)
	return w.out
}

func (w *lineWriter) write(spans []event.Span) {
	for len(spans) > 0 {
		spans = spans[w.writeFirst(spans):]
	}
}

// writeFirst writes the outermost style of the first span, and returns how many spans it covered.
func (w *lineWriter) writeFirst(spans []event.Span) int {
	first := spans[0]
	if first.Spoiler {
		inner := takeStyled(spans, func(s *event.Style) *bool { return &s.Spoiler })
		w.wrap(spoilerOpen, inner, spoilerClose)
		return len(inner)
	}
	if first.URL != "" {
		return w.link(spans)
	}
	var widest emphasis
	most := 0
	for _, e := range emphases {
		if n := countStyled(spans, e.flag); n > most {
			widest, most = e, n
		}
	}
	if most == 0 {
		w.leaf(first)
		return 1
	}
	w.emphasise(widest, takeStyled(spans[:most], widest.flag))
	return most
}

// countStyled counts the leading spans that have a style.
func countStyled(spans []event.Span, flag func(*event.Style) *bool) int {
	n := 0
	for n < len(spans) && *flag(&spans[n].Style) {
		n++
	}
	return n
}

// takeStyled returns the leading spans that have a style, cleared of it.
func takeStyled(spans []event.Span, flag func(*event.Style) *bool) []event.Span {
	spans = spans[:countStyled(spans, flag)]
	for i := range spans {
		*flag(&spans[i].Style) = false
	}
	return spans
}

func (w *lineWriter) wrap(open string, spans []event.Span, end string) {
	w.out = append(w.out, open...)
	w.write(spans)
	w.out = append(w.out, end...)
}

func (w *lineWriter) tag(name string, spans []event.Span) {
	if w.bare {
		w.write(spans)
	} else {
		w.wrap("<"+name+">", spans, "</"+name+">")
	}
}

func (w *lineWriter) link(spans []event.Span) int {
	url, n := spans[0].URL, 0
	for ; n < len(spans) && spans[n].URL == url && !spans[n].Spoiler; n++ {
		spans[n].URL = ""
	}
	if last := len(w.out) - 1; last >= 0 && w.out[last] == '!' { // would make it an image
		w.out = append(w.out[:last], `\!`...)
	}
	w.wrap("[", spans[:n], "]("+url+")")
	return n
}

// emphasise leaves the spaces at either end outside, where a delimiter needs them.
func (w *lineWriter) emphasise(e emphasis, spans event.Text) {
	whole := spans.String()
	start := len(whole) - len(strings.TrimLeftFunc(whole, unicode.IsSpace))
	end := max(start, len(strings.TrimRightFunc(whole, unicode.IsSpace)))
	before, after := w.text[:w.done+start], w.text[w.done+end:]
	apart := (before == "" || separates(lastRune(before))) && (after == "" || separates(firstRune(after)))
	if w.bare && start == 0 && bytes.HasSuffix(w.out, []byte(e.delimiter)) { // a dropped style parted them
		apart = false
	}
	// goldmark takes no "~~" after a tilde, even an escaped one.
	if e.delimiter == "" || start == end || !apart || whole[end-1] == '~' {
		w.tag(e.tag, spans)
		return
	}
	w.write(spans.Slice(0, start))
	w.wrap(e.delimiter, spans.Slice(start, end), e.delimiter)
	w.write(spans.Slice(end, len(whole)))
}

// separates reports whether every Markdown reader lets a delimiter stand beside r. They agree on Latin
// punctuation, but GitHub's does not know all that Unicode has added since.
func separates(r rune) bool {
	return unicode.In(r, unicode.Zs, unicode.P) && (r <= unicode.MaxLatin1 || '‐' <= r && r <= '…')
}

func (w *lineWriter) leaf(span event.Span) {
	at := place{first: w.done == 0, last: w.done+len(span.Text) == len(w.text), bare: w.bare}
	w.done += len(span.Text)
	switch {
	case !span.Code, w.bare && (!fitsBackticks(span.Text) || strings.Contains(span.Text, "{") || bytes.HasSuffix(w.out, []byte("`"))):
		w.out = appendEscaped(w.out, span.Text, at)
	case fitsBackticks(span.Text):
		w.out = append(w.out, "`"+span.Text+"`"...)
	default:
		w.out = append(appendEscaped(append(w.out, "<code>"...), span.Text, place{}), "</code>"...)
	}
}

func fitsBackticks(code string) bool {
	return strings.TrimSpace(code) == code && !strings.ContainsFunc(code, func(r rune) bool {
		return unicode.IsControl(r) || r == utf8.RuneError || strings.ContainsRune("`]<|", r)
	})
}

// RollAnchor is the id of roll n in its page.
func RollAnchor(n int) string { return "roll-" + strconv.Itoa(n) }

// destination returns where a span links to, as Markdown, or "" if it may not link.
func destination(span event.Span) string {
	if span.Roll != 0 {
		return "#" + RollAnchor(span.Roll)
	}
	if !isWebAddress(span.URL) {
		return span.Mention
	}
	var out strings.Builder
	for _, c := range []byte(span.URL) {
		switch {
		case c <= ' ' || c > '~' || strings.IndexByte("<>()[]\\\"`|", c) >= 0:
			fmt.Fprintf(&out, "%%%02X", c)
		case c == '&':
			out.WriteString("&amp;")
		default:
			out.WriteByte(c)
		}
	}
	return out.String()
}

func isWebAddress(url string) bool {
	scheme, rest, _ := strings.Cut(url, ":")
	switch strings.ToLower(scheme) {
	case "http", "https":
		return strings.HasPrefix(rest, "//")
	case "mailto":
		return rest != ""
	default:
		return false
	}
}
