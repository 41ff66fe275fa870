package paste

import (
	"slices"
	"strings"

	"cronista/internal/msg"
	"cronista/internal/names"
)

// takeLanguages records the languages, whether listed under a label or written beside the skill that
// buys them, and returns the other entries.
func (d *draft) takeLanguages(entries []entry, o outline) []entry {
	var rest, spoken []entry
	for _, tokens := range o.languages {
		d.takeLanguageList(tokens)
	}
	under := false
	for _, e := range entries {
		switch {
		case e.term == languageTerm && e.attribute == "",
			under && !e.known() && e.words == 1 && !e.figure.written() && e.attribute == "":
			spoken = append(spoken, e)
			continue
		case e.term == languageTerm:
			e.meaning = meaning{}
		}
		if under = d.buysLanguages(e); under {
			for _, note := range e.notes {
				d.takeLanguageList(note.inner)
			}
			e.notes, e.mayBeBlank = nil, true
		}
		rest = append(rest, e)
	}
	return d.takeSpoken(spoken, rest, o.about())
}

func (d *draft) buysLanguages(e entry) bool {
	t, _ := vocabulary().Exact(e.trait.Name)
	return e.isSkill() && (e.trait.Name == d.r.Formulas.Languages || t == languagesField)
}

func (d *draft) takeLanguageList(tokens []token) {
	for _, piece := range splitList(tokens, true) {
		if piece[0].kind == quoted && len(piece) == 1 {
			d.addLanguage(unquote(piece[0].text))
		} else if d.exact(source(piece)).term != noTerm {
			d.addLanguage(trimEdges(source(piece)))
		}
	}
}

// takeSpoken records the languages that a character speaks. A list with several free languages, and more
// others than the skill buys, is a printed form. On that only the marked and the free ones count.
func (d *draft) takeSpoken(spoken, rest []entry, about string) []entry {
	free, points := 0, 0
	marked := func(e entry) bool {
		return e.ticked || e.starred() || e.figure.first() > 0
	}
	for _, e := range spoken {
		if isFree(e) {
			free++
		}
		points += min(e.figure.first(), MaxLevel)
	}
	anyMarked := slices.ContainsFunc(spoken, marked)
	skill := slices.IndexFunc(rest, d.buysLanguages)
	trained := skill >= 0 && rest[skill].figure.first() > 0
	bought := 1
	if trained {
		bought = max(rest[skill].figure.first()/max(d.r.Options.PointsPerLanguage, 1), 1)
	}
	form := free > 1 && !anyMarked && len(spoken)-free > bought
	if form && trained {
		d.warn("paste.warning.form_languages")
	}
	for _, e := range spoken {
		if !e.denied && (marked(e) || !anyMarked && !form || isFree(e) && isFreeFor(e, about)) {
			d.addLanguage(e.label)
		}
	}
	if trait, ok := d.r.Traits().Exact(d.r.Formulas.Languages); ok && points > 0 && !trained {
		d.warn("paste.warning.language_points", "Name", msg.Name(trait.Name), "Value", points)
		return append(rest, entry{label: trait.Name, meaning: traitMeaning(trait), figure: figure{text: " ", numbers: []int{points}}})
	}
	for _, e := range spoken {
		if e.figure.written() && !trained {
			d.skip(e.figure.text + " (" + e.label + ")")
		}
	}
	return rest
}

func isFree(e entry) bool { return len(e.notes) > 0 && freeWords[e.notes[0].inner[0].key] }

// isFreeFor reports whether a character, described in some folded words, meets the condition of a
// free language, such as "gratuito para el exiliado".
func isFreeFor(e entry, about string) bool {
	note := e.notes[0].inner
	last := note[len(note)-1].key
	return len(note) == 1 || last != "" && strings.Contains(about, strings.TrimRight(last, "oa"))
}

// about returns the folded words of a sheet's name and occupation.
func (o outline) about() string {
	all := []string{o.occupation, o.guessedOccupation}
	for _, t := range o.titles {
		all = append(all, t.name, t.occupation)
	}
	return names.Key(strings.Join(all, " "))
}

func (d *draft) addLanguage(name string) {
	switch name = d.cut(names.Tidy(name), MaxName); {
	case name == "" || slices.Contains(d.sheet.Languages, name):
	case len(d.sheet.Languages) == MaxLanguages:
		d.extraLanguages = append(d.extraLanguages, name)
	default:
		d.sheet.Languages = append(d.sheet.Languages, name)
	}
}
