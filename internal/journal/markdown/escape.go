// Package markdown writes Markdown in which whatever a person typed comes out as typed, and renders
// it to HTML.
//
// The dialect is CommonMark with GitHub's tables and strikethrough, plus a few HTML tags that GitHub
// also allows. A typed "<" that could open a tag is always written as an entity, so only the
// program can write one.
package markdown

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Markup is Markdown source. Text becomes Markup only through this package.
type Markup string

// Escape returns plain text as Markup of one line, fit for a heading, a list item, a table cell or
// a link's label. Line breaks become spaces.
func Escape(text string) Markup {
	return Markup(appendEscaped(nil, lineBreaks.Replace(text), place{first: true, last: true}))
}

// EscapeAfter is Escape for text that never starts its line.
func EscapeAfter(text string) Markup {
	return Markup(appendEscaped(nil, lineBreaks.Replace(text), place{last: true}))
}

// place is where a piece of text stands in its line.
type place struct {
	first, last bool
	// bare is set in a document for other programs, which have more markup.
	bare bool
}

var lineBreaks = strings.NewReplacer("\r\n", " ", "\r", " ", "\n", " ")

// appendEscaped appends text, which has no line break, escaping only what could be read as markup.
func appendEscaped(out []byte, text string, at place) []byte {
	marker := -1
	if at.first {
		marker = blockMarker(text)
	}
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		before, after := text[:i], text[i+size:]
		edge := at.first && before == "" || at.last && after == ""
		switch {
		case r == 0 || r == utf8.RuneError:
			out = utf8.AppendRune(out, utf8.RuneError)
		case r == '<' && !strings.HasPrefix(after, " "):
			out = append(out, "&lt;"...)
		case r == '&' && !strings.HasPrefix(after, " "):
			out = append(out, "&amp;"...)
		// Markdown strips spaces at a line's edges, and goldmark misreads "\\" before a hard break.
		case unicode.IsControl(r), edge && unicode.IsSpace(r), r == '\\' && after == "", at.bare && isDialect(r, before, after, at):
			out = fmt.Appendf(out, "&#%d;", r)
		case at.bare && r == '#': // a tag, in a notes app
			out = append(out, `\#`...)
		case i == marker || r < utf8.RuneSelf && isMarkup(byte(r), before, after):
			out = append(out, '\\', byte(r))
		default:
			out = append(out, text[i:i+size]...)
		}
		i += size
	}
	return out
}

// isMarkup reports whether c could have a meaning inside a line, here or in a notes app.
func isMarkup(c byte, before, after string) bool {
	switch c {
	case '\\', '`', '[', ']', '~', '|', '$':
		return true
	case '*':
		return !strings.HasSuffix(before, " ") || !strings.HasPrefix(after, " ")
	case '_':
		return !isWord(lastRune(before)) || !isWord(firstRune(after))
	case '#': // would close a heading
		return after == ""
	case '=', '%': // doubled, a highlight and a comment in notes apps
		return before != "" && before[len(before)-1] == c
	default:
		return false
	}
}

// blockMarker returns the index of the character that would make a line a heading, a list, a quote,
// a rule or part of a table, or -1.
func blockMarker(line string) int {
	rest := strings.TrimLeft(line, "0123456789")
	if rest == "" {
		return -1
	}
	alone := len(rest) == 1 || rest[1] == ' '
	switch digits := len(line) - len(rest); {
	case digits > 0 && alone && (rest[0] == '.' || rest[0] == ')'):
		return digits
	case digits > 0:
		return -1
	case strings.IndexByte("#>=", rest[0]) >= 0, rest[0] == '+' && alone, strings.HasPrefix(rest, ":-"):
		return 0
	case rest[0] == '-' && !isWord(firstRune(rest[1:])):
		return 0
	default:
		return -1
	}
}

func isWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func firstRune(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}

func lastRune(s string) rune {
	r, _ := utf8.DecodeLastRuneInString(s)
	return r
}
