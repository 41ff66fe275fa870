package search

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"cronista/internal/event"
)

// Results are the best docs that a query finds, best first, and how many it finds in all.
type Results struct {
	Docs  []*Doc
	Count int
}

// hit is a doc that has been found. Of two that score alike, the one read later is better.
type hit struct {
	doc          *Doc
	score, order int
}

// Search returns at most so many results.
func (v *View) Search(q Query, most int) (Results, error) {
	var hits []hit
	var found Results
	prune := func() {
		slices.SortFunc(hits, func(a, b hit) int {
			return cmp.Or(b.score-a.score, b.doc.Session-a.doc.Session, b.order-a.order)
		})
		hits = hits[:min(len(hits), most)]
	}
	consider := func(d *Doc) {
		if score, matches := q.score(d); matches {
			found.Count++
			if hits = append(hits, hit{d, score, found.Count}); len(hits) > 2*most+100 {
				prune()
			}
		}
	}
	for d, err := range v.Story() {
		if err != nil {
			return Results{}, err
		}
		consider(d)
	}
	for _, d := range slices.Backward(Entries(v.Wiki)) {
		consider(d)
	}
	prune()
	for _, h := range hits {
		found.Docs = append(found.Docs, h.doc)
	}
	return found, nil
}

// The points for a term by its fit: in a text, in an entry's name, and in a speaker's.
var (
	inText    = [...]int{asStart: 4, asWord: 8}
	inName    = [...]int{asStart: 12, asWord: 16}
	inSpeaker = [...]int{asStart: 2, asWord: 3}
)

const (
	inSequence = 6
	// An entry is better than a post with the same words, and a roll is worse than any.
	forEntry, forRoll = 1, -200
)

func (q Query) score(d *Doc) (score int, matches bool) {
	if q.session >= 0 && (d.Session != q.session || d.Kind == Entry) {
		return 0, false
	}
	whose := inSpeaker
	switch d.Kind {
	case Entry:
		score, whose = forEntry, inName
	case Roll:
		score = forRoll
	}
	for _, t := range q.terms {
		points := max(inText[t.in(d.key)], whose[t.in(d.whoKey)])
		if score += points; points == 0 {
			return 0, false
		}
	}
	for _, phrase := range q.phrases {
		switch {
		case d.Kind == Entry && strings.Contains(d.whoKey, phrase):
			score += inName[asWord]
		case !strings.Contains(d.key, phrase):
			return 0, false
		}
	}
	for _, word := range q.speaker {
		if d.Kind == Entry || !strings.Contains(d.whoKey, word) {
			return 0, false
		}
	}
	if q.sequence != "" && strings.Contains(d.key, q.sequence) {
		score += inSequence
	}
	return score, true
}

var wordPattern = regexp.MustCompile(`[\pL\pN][\pL\pN\pM]*`)

// Snippet returns about length characters of a doc that the query has found, with what it sought in bold.
func (q Query) Snippet(d *Doc, length int) event.Text {
	var marks [][]int
	for _, at := range wordPattern.FindAllStringIndex(d.Text, -1) {
		key := keyOf(d.Text[at[0]:at[1]])
		quoted := func(phrase string) bool { return strings.Contains(phrase, key) && !isSmall(strings.TrimSpace(key)) }
		if slices.ContainsFunc(q.terms, func(t term) bool { return t.in(key) != absent }) || slices.ContainsFunc(q.phrases, quoted) {
			marks = append(marks, at)
		}
	}
	return snippet(d.Text, marks, length)
}
