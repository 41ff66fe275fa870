// Package view words events and state as chat messages, for a phone in the middle of a story: the
// verdict first, the sum under it, and nothing else.
package view

import (
	"slices"
	"strconv"

	"cronista/internal/event"
)

// Bold returns s in bold.
func Bold(s string) event.Text { return event.Text{}.Add(s, event.Style{Bold: true}) }

// Title returns a line that holds a stored title, in bold and with its spoilers covered.
func Title(s string) event.Text { return event.Unmarked(s, event.Style{Bold: true}) }

// Italic returns s in italics.
func Italic(s string) event.Text { return event.Text{}.Add(s, event.Style{Italic: true}) }

// Code returns s in a fixed width, which a tap copies.
func Code(s string) event.Text { return event.Text{}.Add(s, event.Style{Code: true}) }

// Mention returns a person's name in a form that notifies them.
func Mention(user event.User) event.Text {
	return event.Text{}.Add(user.Name, event.Style{URL: "tg://user?id=" + strconv.FormatInt(int64(user.ID), 10)})
}

// Lines joins the parts that are not empty, one to a line.
func Lines(parts ...event.Text) event.Text { return join("\n", parts) }

// Paragraphs joins the parts that are not empty, with a blank line between them.
func Paragraphs(parts ...event.Text) event.Text { return join("\n\n", parts) }

// Inline joins parts with nothing between them.
func Inline(parts ...event.Text) event.Text { return join("", parts) }

func join(between string, parts []event.Text) event.Text {
	var only event.Text
	spans := 0
	for _, part := range parts {
		if len(part) > 0 {
			only, spans = part, spans+len(part)+1
		}
	}
	if spans <= len(only)+1 {
		return slices.Clip(only)
	}
	text := make(event.Text, 0, spans)
	for _, part := range parts {
		if len(part) > 0 && len(text) > 0 {
			text = text.Add(between, event.Style{})
		}
		text = append(text, part...)
	}
	return text
}

var plain = event.Plain
