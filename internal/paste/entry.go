package paste

import (
	"strings"

	"cronista/internal/names"
	"cronista/internal/rules"
)

// entry is one name on a sheet with all that is written for it. A number with no name is one too.
type entry struct {
	label string
	words int
	meaning
	figure figure
	// also has the other skills that the name stands for.
	also []rules.Trait
	// attribute is the one written beside a skill, as in "(I) Runas".
	attribute string
	notes     []token
	marks     int
	// A star marks the speciality, but a form also prints one before a restricted skill.
	starBefore, starAfter bool
	ticked, denied        bool
	// mayBeBlank marks a name written as on a form. literal marks one in «quotes», never corrected.
	mayBeBlank bool
	literal    bool
	// joined marks a name that ends a list with "y"; numberFirst, one written after its number.
	joined, numberFirst bool
}

func newEntry(words []token, m meaning) entry {
	return entry{label: source(words), words: len(words), meaning: m}
}

func (e entry) text() string { return strings.TrimSpace(e.label + " " + e.figure.text) }

func (e entry) starred() bool { return e.starBefore || e.starAfter }

// states reports a known name with a number.
func (e entry) states() bool {
	return e.term == damageTerm && e.figure.written() || len(e.figure.numbers) > 0 && (e.known() && !e.term.isField() || e.attribute != "")
}

// isSupply tells "2 granadas", which is gear, from "Granadas 2", which may be a skill.
func (e entry) isSupply() bool {
	return e.numberFirst && len(e.figure.numbers) == 1 && supplyWords[names.Key(e.label)]
}

// withNotes is text with the brackets that were written beside it.
func (e entry) withNotes() string { return strings.TrimSpace(e.text() + " " + source(e.notes)) }
