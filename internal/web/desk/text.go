package desk

import (
	"html/template"
	"regexp"
	"strings"
	"time"

	"github.com/sergi/go-diff/diffmatchpatch"

	"cronista/internal/event"
	"cronista/internal/journal/markdown"
)

// prose sets a text as the chronicle does.
func (r *request) prose(text event.Text) (template.HTML, error) {
	var doc markdown.Doc
	doc.Add(markdown.Blocks(text)...)
	var html strings.Builder
	err := markdown.Render(&html, doc.Bytes(), markdown.Options{Spoiler: r.p.Text("chronicle.spoiler")})
	return template.HTML(html.String()), err
}

// stretch is some words of two versions of a text. With neither flag, both have them.
type stretch struct {
	Text           string
	Removed, Added bool
}

// diffPatience bounds one comparison. After it the answer is only coarser.
const diffPatience = 20 * time.Millisecond

var wordPattern = regexp.MustCompile(`[\p{L}\p{N}\p{M}]+|(?s:.)`)

// difference compares two texts word by word, and shortens what they share to the words around a change.
func difference(was, now string) []stretch {
	// The library compares characters, so each word stands as one. These have no gap among them.
	const firstCode = 0x10000
	var words []string
	codes := map[string]rune{}
	encode := func(text string) (encoded []rune) {
		for _, word := range wordPattern.FindAllString(text, -1) {
			if codes[word] == 0 {
				codes[word], words = firstCode+rune(len(words)), append(words, word)
			}
			encoded = append(encoded, codes[word])
		}
		return encoded
	}
	differ := diffmatchpatch.New()
	differ.DiffTimeout = diffPatience
	diffs := differ.DiffMainRunes(encode(was), encode(now), false)
	all := make([]stretch, len(diffs))
	for i, d := range diffs {
		var text strings.Builder
		for _, code := range d.Text {
			text.WriteString(words[code-firstCode])
		}
		all[i] = stretch{text.String(), d.Type == diffmatchpatch.DiffDelete, d.Type == diffmatchpatch.DiffInsert}
		if d.Type == diffmatchpatch.DiffEqual {
			all[i].Text = around(text.String(), i > 0, i < len(diffs)-1)
		}
	}
	return all
}

// around returns the words of a text that are near the change before it, or the one after.
func around(text string, afterChange, beforeChange bool) string {
	const near = 8
	words := strings.SplitAfter(text, " ")
	if len(words) <= 2*near {
		return text
	}
	var head, tail string
	if afterChange || !beforeChange {
		head = strings.Join(words[:near], "")
	}
	if beforeChange {
		tail = " " + strings.Join(words[len(words)-near:], "")
	}
	return head + "…" + tail
}
