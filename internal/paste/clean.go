package paste

import (
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"cronista/internal/names"
)

// line is a line of the sheet: its text without decoration, and as it was written.
type line struct{ text, raw string }

var (
	lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\f", "\n", "\v", "\n", "\u0085", "\n", "\u2028", "\n", "\u2029", "\n",
		"\u00ad\r\n", "", "\u00ad\n", "")
	decoration = strings.NewReplacer("**", "", "`", "", "\\*", "*", "\ufe0f\u20e3", "", "\u20e3", "", "🔟", "10")

	quotation        = regexp.MustCompile(`«(?:[^»]|»»)*»`)
	pageNumber       = regexp.MustCompile(`^(?:\p{Pd} *\d+ *\p{Pd}|(\pL+)\.? *\d+(?: *(?:/|\pL\pL) *\d+)?)$`)
	ruleLine         = regexp.MustCompile("^(?:```\\w*|[\\p{Pd}=_*~#|:+ \t\u2500-\u257f]{3,})$")
	bullet           = regexp.MustCompile(`^(?:[\p{Pd}•·◦▪▫‣●○■□►▶➤→>#\x{f0b7}\x{f0a7}]+[ \t]*|[+o][ \t]+)+`)
	starBullet       = regexp.MustCompile(`(?m)^[ \t]*\* `)
	listNumber       = regexp.MustCompile(`^(?:\d{1,3}(?:\.?[ºª°][.)-]*|\.-|[.)])|[a-z]\))[ \t]*([^\d \t].*)$`)
	forumTag         = regexp.MustCompile(`(?i)\[/?(?:[biu*]|code|center|(?:color|size|font|list|quote|spoiler)(?:=[^\]\n]*)?)\]|</?(?:[biup]|strong|em|li|ul)>|&nbsp;`)
	nextListNumber   = regexp.MustCompile(`([\d:*])[ \t]+\d{1,2}[.)] `)
	endsBeforeNumber = regexp.MustCompile(`\d(?:\. \pL|[,;]? \p{Lu})[\pL /]*\pL:?$`)
	colourCode       = regexp.MustCompile(`\x1b\[[\d;]*m`)
	emphasis         = regexp.MustCompile(`(^|[^\pL\d*])\*([\pL\d(][^*\n]*[^* \n]|[\pL\d])\*`)
)

// clean splits text into lines and takes off what only decorates them: bullets, list numbers,
// Markdown, rules and page numbers.
func clean(text string) []line {
	text = colourCode.ReplaceAllString(strings.ToValidUTF8(withoutPlay(text), "\ufffd"), "")
	text = strings.Map(visible, norm.NFC.String(lineEnds.Replace(text)))
	if !isCardHeader(text) && (strings.Contains(text, "[/") || strings.Contains(text, "</")) {
		text = outsideQuotes(text, func(s string) string { return forumTag.ReplaceAllString(s, "") })
	}
	// A lone star marks the speciality; stars all over the sheet are bullets or italics.
	bare := decoration.Replace(quotation.ReplaceAllString(text, ""))
	c := cleaner{starBullets: len(starBullet.FindAllString(bare, 2)) > 1, italics: len(emphasis.FindAllString(bare, 2)) > 1}

	var lines []line
	for raw := range strings.SplitSeq(text, "\n") {
		l := line{strings.Trim(raw, " "), strings.TrimSpace(raw)}
		switch {
		case l.raw == "":
			l.text = ""
		case isPageNumber(l.raw) || ruleLine.MatchString(l.raw):
			continue
		case !isCardHeader(l.raw):
			l.text = c.undecorate(l.text)
		}
		lines = append(lines, l)
	}
	return lines
}

// countLines counts the lines that have anything in them.
func countLines(text string) int {
	n := 0
	for line := range strings.SplitSeq(lineEnds.Replace(text), "\n") {
		if line != "" {
			n++
		}
	}
	return n
}

func visible(r rune) rune {
	const joiner = '\u200d' // holds emoji together
	switch {
	case r == '\n' || r == '\t' || r == joiner:
		return r
	case unicode.IsSpace(r):
		return ' '
	case unicode.In(r, unicode.Cc, unicode.Cf):
		return -1
	default:
		return r
	}
}

func isPageNumber(text string) bool {
	m := pageNumber.FindStringSubmatch(text)
	return m != nil && (m[1] == "" || pageWords[names.Fold(m[1])])
}

// isCardHeader reports the first line of a sheet that the bot printed.
func isCardHeader(text string) bool {
	name, _, _ := strings.Cut(text, ",")
	return strings.HasPrefix(text, Badge+" ") && !strings.Contains(name, ":")
}

// cleaner holds what the rest of the sheet says about a line's decoration.
type cleaner struct {
	starBullets, italics bool
	// wrapped is set after a line that breaks just before a value, so that the number that starts the
	// next line is not taken for a list number.
	wrapped bool
}

func (c *cleaner) undecorate(text string) string {
	text = outsideQuotes(text, func(s string) string {
		s = width.Fold.String(decoration.Replace(s))
		if c.italics {
			s = emphasis.ReplaceAllString(s, "$1$2")
		}
		return s
	})
	// Leading tabs stay where they may be a table's empty cells.
	body := strings.TrimLeft(text, " \t")
	bare := body
	if c.starBullets {
		bare = strings.TrimPrefix(bare, "* ")
	}
	if !formulaEnd.MatchString(bare) {
		bare = bullet.ReplaceAllString(bare, "")
	}
	numbered := !c.wrapped && listNumber.MatchString(bare)
	c.wrapped = !numbered && endsBeforeNumber.MatchString(bare)
	if numbered {
		bare = nextListNumber.ReplaceAllString(listNumber.ReplaceAllString(bare, "$1"), "$1, ")
	}
	if bare == body {
		return text
	}
	return bare
}

// outsideQuotes applies change to all of text but its «quotations».
func outsideQuotes(text string, change func(string) string) string {
	var out strings.Builder
	at := 0
	for _, span := range quotation.FindAllStringIndex(text, -1) {
		out.WriteString(change(text[at:span[0]]))
		out.WriteString(text[span[0]:span[1]])
		at = span[1]
	}
	return out.String() + change(text[at:])
}
