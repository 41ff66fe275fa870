package chronicle

import (
	"regexp"
	"slices"
	"strings"

	"cronista/internal/event"
	"cronista/internal/journal"
	"cronista/internal/journal/markdown"
	"cronista/internal/journal/told"
)

// sessionName names a session, with its spoilers masked.
func (b *book) sessionName(n int) string {
	s, _ := b.log.Session(n)
	return event.Masked(told.Heading(b.p, s))
}

// say returns a catalogue message as Markdown.
func (b *book) say(id string, args ...any) markdown.Markup {
	return markdown.Escape(b.p.Text(id, args...))
}

// hidden returns the label for what the table cannot see.
func (b *book) hidden() string {
	if b.Viewer.GM {
		return b.p.Text("chronicle.hidden.gm")
	}
	return b.p.Text("chronicle.hidden.player")
}

// flag adds the hidden label to a line if it is secret.
func (b *book) flag(line markdown.Markup, secret bool) markdown.Markup {
	if !secret {
		return line
	}
	return line + " " + markdown.Mark{Class: "flag"}.Italic(markdown.Escape(b.hidden()))
}

// figures matches the spaces of "PV 8 → 7" and "Zombi ×3", where a line should not break.
var figures = regexp.MustCompile(` [−\d]+ → | → | ×\d`)

// unbroken returns text as Markdown whose figures stay together.
func unbroken(text string) markdown.Markup {
	return markdown.Escape(figures.ReplaceAllStringFunc(text, func(match string) string { return strings.ReplaceAll(match, " ", "\u00a0") }))
}

// notes formats what changed for a character, to follow their name or a session's.
func notes(all []string) markdown.Markup { return unbroken(strings.Join(all, "; ")) }

// prose returns a text as Markdown blocks, with no links to rolls.
func prose(text event.Text) []markdown.Markup {
	text = slices.Clone(text)
	for i := range text {
		text[i].Roll = 0
	}
	return markdown.Blocks(text)
}

// lines puts a line break between the parts that are not empty.
func lines(parts ...markdown.Markup) markdown.Markup { return markdown.Join("\\\n", parts...) }

// hours says when a session ran, in the table's time zone.
func (b *book) hours(s journal.Session) string {
	const clock = "15:04"
	start, end := s.Start.In(b.zone), s.End.In(b.zone)
	switch {
	case s.End.IsZero():
		return b.p.DateTime(start) + " · " + b.p.Text("recap.open")
	case b.p.DateTime(start) == b.p.DateTime(end):
		return b.p.DateTime(start)
	case b.p.Date(start) == b.p.Date(end):
		return b.p.DateTime(start) + "–" + end.Format(clock)
	default:
		return b.p.DateTime(start) + " – " + b.p.DateTime(end)
	}
}
