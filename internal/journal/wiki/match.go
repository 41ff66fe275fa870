package wiki

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"cronista/internal/event"
	"cronista/internal/names"
)

// Mention is a name or an alias in a text, between two byte offsets of the text's String.
type Mention struct {
	From, To int
	Article  *Article
}

// Mentions returns, in order, where a text names an article: by whole words, the longest name first, and
// never in a spoiler, a link, code or a roll. Its cost does not grow with the number of articles.
func (w *Wiki) Mentions(text event.Text) []Mention {
	if len(w.matcher) == 0 {
		return nil
	}
	s := scan{text: text}
	if len(text) == 1 {
		s.whole = text[0].Text
	} else {
		s.whole = text.String()
	}
	var found []Mention
	var buffer [64]byte
	var previous word
	for at := s.wordFrom(0); at.to > 0; {
		if m, ok := s.longest(w.matcher[string(appendKey(buffer[:0], s.of(at)))], previous, at); ok {
			found, at.to = append(found, m), m.To
		}
		previous, at = at, s.wordFrom(at.to)
	}
	return found
}

// matcher has the patterns that start with each word's key, the longest first.
type matcher map[string][]*pattern

// pattern is one way to write a name.
type pattern struct {
	article *Article
	// words are as the name has them, with their keys and the marks before each.
	words, keys, gaps []string
	// contracted is set if its first word is "al" or "del", in place of the name's "el".
	contracted bool
	caution    caution
}

func newMatcher(articles []*Article) matcher {
	m := matcher{}
	for _, a := range articles {
		m.add(a, a.Name)
		for _, alias := range a.Aliases {
			m.add(a, alias)
		}
	}
	for word, a := range shortNames(articles) {
		m.addShort(a, word)
	}
	for _, patterns := range m {
		slices.SortStableFunc(patterns, func(a, b *pattern) int { return cmp.Compare(len(b.keys), len(a.keys)) })
	}
	return m
}

// addShort adds a word of a person's name, unless it is someone's whole name. It always needs its capital.
func (m matcher) addShort(a *Article, word string) {
	key := string(appendKey(nil, word))
	if !slices.ContainsFunc(m[key], func(p *pattern) bool { return len(p.keys) == 1 }) {
		m[key] = append(m[key], &pattern{article: a, words: []string{word}, keys: []string{key}, gaps: []string{""}, caution: everyday})
	}
}

func (m matcher) add(a *Article, name string) {
	if utf8.RuneCountInString(name) < 2 || !strings.ContainsFunc(name, unicode.IsLetter) {
		return
	}
	p, s, end := &pattern{article: a}, scan{whole: name}, 0
	for at := s.wordFrom(0); at.to > 0; at, end = s.wordFrom(at.to), at.to {
		p.words, p.keys = append(p.words, s.of(at)), append(p.keys, string(appendKey(nil, s.of(at))))
		p.gaps = append(p.gaps, strings.TrimSpace(name[end:at.from]))
	}
	p.caution = cautionOf(p)
	m[p.keys[0]] = append(m[p.keys[0]], p)
	if len(p.keys) > 1 && p.keys[0] == "el" {
		contracted := *p
		contracted.contracted = true
		m["al"], m["del"] = append(m["al"], &contracted), append(m["del"], &contracted)
	}
}

// appendKey appends the form in which words are compared.
func appendKey(key []byte, word string) []byte {
	start := len(key)
	for i := range len(word) {
		switch c := word[i]; {
		case c >= utf8.RuneSelf:
			return append(key[:start], names.Fold(word)...)
		case c >= 'A' && c <= 'Z':
			key = append(key, c+'a'-'A')
		default:
			key = append(key, c)
		}
	}
	return key
}

// word is where one starts and ends. It is zero for none.
type word struct{ from, to int }

// scan is a text being read.
type scan struct {
	text  event.Text
	whole string
}

func (s *scan) of(w word) string { return s.whole[w.from:w.to] }

func inWord(r rune) bool {
	if r < utf8.RuneSelf {
		return r|0x20 >= 'a' && r|0x20 <= 'z' || r >= '0' && r <= '9'
	}
	return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.Is(unicode.Mn, r) && !unicode.Is(unicode.Variation_Selector, r)
}

// wordFrom returns the first word at or after an offset.
func (s *scan) wordFrom(at int) word {
	from := -1
	for i, r := range s.whole[at:] {
		if in := inWord(r); in && from < 0 {
			from = at + i
		} else if !in && from >= 0 {
			return word{from, at + i}
		}
	}
	if from < 0 {
		return word{}
	}
	return word{from, len(s.whole)}
}

// longest returns the mention that starts at a word, among the patterns that start with it.
func (s *scan) longest(patterns []*pattern, previous, first word) (Mention, bool) {
	for _, p := range patterns {
		m, ok := s.follow(p, first)
		if ok && !s.inAddress(m) && !s.isCovered(m) && p.caution.allows(s, p, previous, m) {
			return m, true
		}
	}
	return Mention{}, false
}

// follow reads the rest of a pattern's words.
func (s *scan) follow(p *pattern, at word) (Mention, bool) {
	m := Mention{From: at.from, Article: p.article}
	var buffer [64]byte
	for i := 1; i < len(p.keys); i++ {
		next := s.wordFrom(at.to)
		if next.to == 0 || string(appendKey(buffer[:0], s.of(next))) != p.keys[i] || !joins(s.whole[at.to:next.from], p.gaps[i]) {
			return m, false
		}
		if at = next; i == 1 && p.contracted {
			m.From = at.from
		}
	}
	m.To = at.to
	return m, true
}

// joins reports whether the marks between two words keep them in one name, which has its own there.
func joins(gap, own string) bool {
	marks := strings.Trim(gap, " \u00a0")
	return marks == "" || marks == own || gap == "-" || gap == "'" || gap == "’"
}

// inAddress reports a word that is part of a command, a username, a path or the like.
func (s *scan) inAddress(m Mention) bool {
	before, after := s.whole[:m.From], s.whole[m.To:]
	token := before[strings.LastIndexAny(before, " \n")+1:]
	return strings.HasSuffix(before, "_") && len(token) > 1 || strings.HasPrefix(after, "@") || strings.Contains(token, "://") ||
		strings.HasPrefix(token, "/") || strings.HasPrefix(token, "www.") || strings.Contains(token, "@")
}

// isCovered reports a mention of which any part is a spoiler, a link, code or a roll.
func (s *scan) isCovered(m Mention) bool {
	at := 0
	for i := 0; i < len(s.text) && at < m.To; i++ {
		span := &s.text[i]
		if at += len(span.Text); at > m.From && (span.Spoiler || span.Code || span.URL != "" || span.Roll != 0) {
			return true
		}
	}
	return false
}
