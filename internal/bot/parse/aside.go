package parse

import (
	"regexp"
	"slices"
	"strings"

	"cronista/internal/event"
)

// An aside is talk out of character. One in brackets ends with them. One that a mark opens at the
// start of a line runs to the end of the message, or to a mark that takes up the story again.
const (
	blank = `[\t\p{Zs}\p{Cf}]*`
	// The plain tags can mean nothing else. The others are also words of a story, so they need a colon
	// or brackets.
	plainTag = `ooc|off[ _-]?(?:topic|rol|game)`
	anyTag   = `(?:` + plainTag + `|off|fdr|fuera de(?:l)? (?:rol|juego|personaje|partida)|out of character)`
	notes    = `(?:notas? de(?:l)? juego|game notes?)`
	ornament = `[\t\p{Zs}\p{So}\x{FE0F}*_#=~.\p{Pd}\[\]()]*`
)

var (
	asideMark = regexp.MustCompile(`(?im)^` + blank + `(?:/{2,}` +
		`|[*_#]*` + anyTag + `[*_]*` + blank + `:[*_]*` +
		`|[\[(<{]` + blank + anyTag + blank + `:?[\])>}]:?` +
		`|(?:` + plainTag + `)(?:$|[\p{Zs},.;\p{Pd}]+)|#` + anyTag + `\b|off +\p{Pd} |(?-i:OFF)[.,] ` +
		`|` + ornament + notes + ornament + `(?::|$))`)
	resumeMark = regexp.MustCompile(`(?im)^` + blank + `(?:(?:on|on[ -]?rol|ic)` + blank + `:|\[(?:on|ic)\])`)

	// bracketed are kept apart, since one pattern for all would take quadratic time.
	bracketed = []*regexp.Regexp{
		regexp.MustCompile(`(?s)[ \t]*\(\(((?:[^()]|\([^()]*\)|.)*?)\)\)+`),
		regexp.MustCompile(`(?i)[ \t]*\(` + tagInBrackets + `((?:[^()]|\([^()]*\))+)\)`),
		regexp.MustCompile(`(?i)[ \t]*\[` + tagInBrackets + `((?:[^\[\]]|\[\[[^\[\]]*\]\])+)\]`),
		regexp.MustCompile(`(?is)[ \t]*\[` + anyTag + `\](.*?)\[/` + anyTag + `\]`),
	}
	// unclosed is a line that opens an aside and never closes it, or does with a single bracket.
	unclosed = regexp.MustCompile(`(?ims)^` + blank + `(?:\(\(([^()]*)\)|(?:\(\(|[(\[]` + anyTag + blank + `:)(.*)\z)`)
	// rule is a last line that only sets off what followed it.
	rule = regexp.MustCompile(`\n[\s\p{Pd}_*=~]{3,}\z`)
)

// InBrackets is the OpenAside of a text that ends inside double brackets.
const InBrackets = "(("

const tagInBrackets = blank + `(?:` + anyTag + blank + `:|(?:` + plainTag + `)\s)`

// Story returns a post without its asides.
func Story(text event.Text) event.Text {
	story, _ := withoutAsides(text)
	return story
}

// IsAside reports a message that is wholly out of character.
func IsAside(text event.Text) bool {
	const longestMark = 80
	whole := strings.TrimFunc(text.String(), isBlank)
	return mayHaveAside(whole[:min(len(whole), longestMark)]) && len(Story(text)) == 0
}

// OpenAside returns the mark to put before the rest of a message that was cut after this text, so
// that an aside goes on there. It is empty if the text ends in story.
func OpenAside(text event.Text) string {
	_, open := withoutAsides(text)
	return open
}

var notesHeading = regexp.MustCompile(`(?i)` + notes)

// UnderAside returns the lines that are left out only for following an aside that nothing closed.
// Their writer may have meant the mark for one line, unless it is a heading.
func UnderAside(text event.Text) event.Text {
	if !strings.Contains(text.String(), "\n") || OpenAside(text) == "" {
		return nil
	}
	for _, pattern := range bracketed {
		text = cutOut(text, pattern.FindAllStringIndex(text.String(), -1))
	}
	whole := text.String()
	asides, runsOn := markedAsides(whole)
	if !runsOn {
		asides = unclosed.FindAllStringIndex(whole, -1)
	}
	if len(asides) == 0 {
		return nil
	}
	mark, under, _ := strings.Cut(whole[asides[len(asides)-1][0]:], "\n")
	if notesHeading.MatchString(mark) {
		return nil
	}
	return Story(text.Slice(len(whole)-len(under), len(whole)))
}

func withoutAsides(text event.Text) (story event.Text, open string) {
	if !mayHaveAside(text.String()) {
		return text.TrimSpace(), ""
	}
	for _, pattern := range bracketed {
		text = cutOut(text, pattern.FindAllStringIndex(text.String(), -1))
	}
	marked, runsOn := markedAsides(text.String())
	text = cutOut(text, marked)
	loose := unclosed.FindAllStringSubmatchIndex(text.String(), -1)
	switch {
	case runsOn:
		open = "//\n"
	case len(loose) > 0 && loose[len(loose)-1][4] >= 0:
		open = InBrackets
	}
	if text = cutOut(text, loose).TrimSpace(); runsOn {
		if at := rule.FindStringIndex(text.String()); at != nil {
			text = text.Slice(0, at[0]).TrimSpace()
		}
	}
	return text, open
}

// commonWords takes "off" out of offer, office, coffee and their like.
var commonWords = strings.NewReplacer("offe", "", "offi", "")

// mayHaveAside spares most posts the patterns, which take longer than the rest of their recording.
func mayHaveAside(whole string) bool {
	lower := commonWords.Replace(strings.ToLower(whole))
	for _, sign := range []string{"//", "((", "off", "ooc", "fdr", "fuera de", "out of char", " juego", "game note"} {
		if strings.Contains(lower, sign) {
			return true
		}
	}
	return false
}

// bracketedAsides returns where the asides in brackets are, by their starts. They may overlap.
func bracketedAsides(whole string) (asides [][]int) {
	if !mayHaveAside(whole) {
		return nil
	}
	for _, pattern := range bracketed {
		asides = append(asides, pattern.FindAllStringIndex(whole, -1)...)
	}
	slices.SortFunc(asides, func(a, b []int) int { return a[0] - b[0] })
	return asides
}

// markedAsides returns where the asides that a mark opens are, and whether the last is still open.
func markedAsides(whole string) (asides [][]int, runsOn bool) {
	resumptions, from := resumeMark.FindAllStringIndex(whole, -1), 0
	for _, mark := range asideMark.FindAllStringIndex(whole, -1) {
		if mark[0] < from {
			continue
		}
		for len(resumptions) > 0 && resumptions[0][0] < mark[1] {
			resumptions = resumptions[1:]
		}
		if len(resumptions) == 0 {
			return append(asides, []int{mark[0], len(whole)}), true
		}
		from = resumptions[0][1]
		asides = append(asides, []int{mark[0], from})
	}
	return asides, false
}

// cutOut returns a text without some stretches, which are in order. One that starts a line takes the
// space after it too, and the line itself if it fills it.
func cutOut(text event.Text, stretches [][]int) event.Text {
	if len(stretches) == 0 {
		return text
	}
	whole := text.String()
	var kept event.Text
	from := 0
	for _, at := range stretches {
		kept = append(kept, text.Slice(from, at[0])...)
		from = max(from, at[1])
		if len(kept) == 0 || strings.HasSuffix(kept[len(kept)-1].Text, "\n") {
			from = len(whole) - len(strings.TrimPrefix(strings.TrimLeft(whole[from:], " \t"), "\n"))
		}
	}
	return append(kept, text.Slice(from, len(whole))...)
}

// Unmarked returns a message that is wholly an aside without the marks that made it one, for adding
// it to the story after all. Any other comes back as it is.
func Unmarked(text event.Text) event.Text {
	if !IsAside(text) {
		return text.TrimSpace()
	}
	for _, pattern := range append(slices.Clip(bracketed), unclosed) {
		whole := text.String()
		var brackets [][]int
		for _, at := range pattern.FindAllStringSubmatchIndex(whole, -1) {
			inside := at[2:]
			for inside[0] < 0 {
				inside = inside[2:]
			}
			start := len(whole) - len(strings.TrimLeft(whole[at[0]:], " \t"))
			brackets = append(brackets, []int{start, inside[0]}, []int{inside[1], at[1]})
		}
		text = cutOut(text, brackets)
	}
	return cutOut(text, asideMark.FindAllStringIndex(text.String(), -1)).TrimSpace()
}

// Unclosed returns a text up to its last "((", if nothing closes that.
func Unclosed(text event.Text) (before event.Text, found bool) {
	whole := text.String()
	if opens := strings.LastIndex(whole, "(("); opens > strings.LastIndex(whole, "))") {
		return text.Slice(0, opens).TrimSpace(), true
	}
	return text, false
}

// Closes reports a text that has a "))" before any "((".
func Closes(text event.Text) bool {
	before, _, found := strings.Cut(text.String(), "))")
	return found && !strings.Contains(before, "((")
}
