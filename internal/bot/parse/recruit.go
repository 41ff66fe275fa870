package parse

import (
	"strings"

	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/names"
	"cronista/internal/rules"
)

// Recruit reads "Zombi", "Zombi x8" or "8 zombis".
func (a Args) Recruit() (campaign.Recruit, error) {
	var r campaign.Recruit
	if a.WholeName() == nil {
		a, r.Count, r.Counted = a.count()
	}
	scope := a.scope
	person := scope.characters(a.words, Anyone)
	family := find(a.scope, a.words, &scope.index().families)
	stock := find(a.scope, a.words, scope.Rules.StockIndex())

	if err := a.overLimit(); err != nil {
		return r, err
	}

	name, isFamily := family.One()
	template, isStock := stock.One()
	if isFamily && family.Quality >= person.Quality && family.Quality >= stock.Quality {
		r.Copies = scope.Copies(name)
		r.Character, _ = scope.everyName().Exact(name)
		r.Stock, _ = scope.Rules.StockIndex().Exact(name)
		if r.Character != nil || r.Stock != nil {
			return r, nil
		}
		if len(r.Copies) > 0 {
			r.Character = r.Copies[0]
			return r, nil
		}
	}
	var err error
	switch {
	case stock.Quality <= person.Quality:
		r.Character, err = a.Character(Anyone)
	case isStock:
		name := template.In(scope.State.Settings.Language)
		r.Copies, r.Stock = scope.Copies(name), template
		r.Character, _ = scope.everyName().Exact(name)
	default:
		_, err = Pick(a, scope.Rules.StockIndex(), func(t *rules.Template) string { return t.Name }, "parse.no_character")
	}
	return r, err
}

// count takes "x8" or "× 8" off the end, or "8" or "8x" off the front.
func (a Args) count() (Args, int, bool) {
	ws, last := a.words, len(a.words)-1
	const signs = "x×*"
	figure := func(text string) (int, bool) {
		if w := (Word{text: text}); text != "" && w.bareNumber() {
			if n, err := w.number(); err == nil {
				return n, true
			}
			return maxNumber + 1, true // to be refused as too many, and not kept in the name
		}
		return 0, false
	}
	if last < 1 {
		return a, 0, false
	}
	if n, ok := figure(strings.TrimLeft(ws[last].text, signs)); ok && !ws[last].Numeric() {
		return a.with(ws[:last]), n, true
	}
	if n, ok := figure(ws[last].text); ok && last > 1 && strings.Trim(ws[last-1].text, signs) == "" {
		return a.with(ws[:last-1]), n, true
	}
	if n, ok := figure(strings.TrimRight(ws[0].text, signs)); ok {
		return a.with(ws[1:]), n, true
	}
	return a, 0, false
}

// Counted reads a name with an optional count before or after it, as in "Flecha x20" and "20 flechas".
// A name that index has in full is never parted.
func Counted[T comparable](a Args, index *names.Index[T]) (Args, int) {
	if _, whole := index.Exact(a.words.String()); !whole {
		if name, n, counted := a.count(); counted {
			return name, n
		}
	}
	return a, 1
}

// Families reads a list of characters in which the name that copies are numbered from means all of
// them that are in play.
func (a Args) Families() ([]event.CharacterID, error) {
	var ids []event.CharacterID
	for _, part := range a.Parts() {
		before := len(ids)
		if family, isFamily := a.scope.index().families.Exact(part.String()); isFamily && a.scope.budget().Spend(perScannedWord*len(a.scope.State.Characters)) {
			for _, c := range a.scope.State.Characters {
				if c.CopyOf == family && !c.Retired && a.scope.reaches(c) {
					ids = append(ids, c.ID)
				}
			}
		}
		if len(ids) == before {
			c, err := part.Character(Actor)
			if err != nil {
				return nil, err
			}
			ids = append(ids, c.ID)
		}
	}
	return ids, nil
}

// Copies reads a name that ends in a count, as in "Matón x3".
func (a Args) Copies() (name string, n int, counted bool) {
	last := a.words.at(len(a.words) - 1).text
	rest, n, counted := a.count()
	return rest.String(), n, counted && !rest.Empty() && strings.HasPrefix(last, "x")
}
