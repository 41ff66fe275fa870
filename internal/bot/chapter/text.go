package chapter

import (
	"slices"
	"strings"

	"cronista/internal/chat"
	"cronista/internal/event"
)

// spare stands for the link that may yet be added to an ordinary message.
var spare = event.Text{{Text: strings.Repeat("x", 100), Style: bold}}

// fits reports whether a text goes in an ordinary message.
func fits(text event.Text) bool {
	_, whole := chat.Fit(slices.Concat(spare, text), chat.MaxText)
	return whole
}

// cut parts a text into pieces that fit, with no white space around them.
func cut(text event.Text) []event.Text {
	var pieces []event.Text
	for rest := text.TrimSpace(); len(rest) > 0; {
		end, _ := chat.Fit(slices.Concat(spare, rest), chat.MaxText)
		end -= len(spare[0].Text)
		pieces = append(pieces, rest.Slice(0, end).TrimSpace())
		rest = rest.Slice(end, len(rest.String())).TrimSpace()
	}
	return pieces
}

// line returns a block for a short text. Should it be long after all, it loses its end.
func line(kind chat.BlockKind, text event.Text) chat.Block {
	const longest = 500
	if end, whole := chat.Fit(text, longest); !whole {
		text = text.Slice(0, end).Add("…", plain)
	}
	return chat.Block{Kind: kind, Text: text}
}

// paragraphs parts a text at its blank lines, and around what it quotes.
func paragraphs(text event.Text) []chat.Block {
	var all []chat.Block
	for len(text) > 0 {
		quoted, n := text[0].Quote, 1
		for n < len(text) && text[n].Quote == quoted {
			n++
		}
		run, at := webLinksOnly(text[:n]), 0
		var blocks []chat.Block
		for paragraph := range strings.SplitAfterSeq(run.String(), "\n\n") {
			for _, piece := range cut(run.Slice(at, at+len(paragraph))) {
				blocks = append(blocks, chat.Block{Kind: chat.Paragraph, Text: piece})
			}
			at += len(paragraph)
		}
		if quoted {
			blocks = hold(chat.Quotation, nil, blocks)
		}
		all, text = append(all, blocks...), text[n:]
	}
	return all
}

// webLinksOnly drops the other links, such as a mention, which would publish a person's account.
func webLinksOnly(text event.Text) event.Text {
	text = slices.Clone(text)
	for i, span := range text {
		if scheme, _, _ := strings.Cut(strings.ToLower(span.URL), "://"); scheme != "https" && scheme != "http" {
			text[i].URL = ""
		}
		if text[i].Roll = 0; span.Roll != 0 {
			text[i].Italic = true
		}
	}
	return text
}
