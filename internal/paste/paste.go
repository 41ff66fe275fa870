// Package paste reads a character sheet however people write it.
//
// Text goes through these stages, a file each:
//
//	clean     lines without bullets, Markdown or page numbers
//	columns   a table's rows as plain names and numbers
//	unwrap    lines that a margin broke, joined again
//	tiers     a level that several skills share, written beside each
//	several   the lines of each NPC, where a text has several
//	token     words, numbers and marks
//	section   the name, the story, the gear and the lines of numbers, set apart (with field, title and tally)
//	pair      each name with its number (with figure and mark) and its meaning (match, vocabulary)
//	assemble  the sheet and its warnings (with attributes, skills, disambiguate, level, gear, own, gift, languages, derived and block)
//
// Whatever is dropped or guessed on the way is named in a warning. All stages share one budget.
package paste

import (
	"errors"

	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
	"cronista/internal/rules"
)

// The limits of a sheet. Lengths are in characters, except MaxBytes.
const (
	MaxBytes        = 32 << 10
	MaxName         = 48
	MaxOccupation   = 120
	MaxStory        = 8000
	MaxCustomSkills = 40
	MaxItems        = 60
	MaxItemName     = 120
	MaxLanguages    = 20
	// MaxNPCs is the sheets of one text.
	MaxNPCs = 20
	// MaxLevel bounds attributes, skills and marks; MaxAmount, every other number.
	MaxLevel  = 99
	MaxAmount = 1_000_000_000
	MaxHP     = 9999
)

// Reading is what a pasted sheet says.
type Reading struct {
	// Sheet and Warnings are those of a new character. For an existing one, see Update.
	Sheet    event.Sheet
	Warnings []msg.Message
	// Horde is the size that the sheet gives to a horde, or 0.
	Horde int

	draft *draft
}

// Read reads the text of a sheet. It refuses, with a *msg.Refusal, a text with no attribute or
// skill in it (or, for an NPC, no figure), with no name, with several sheets or over the limits. It
// does not check the creation budgets: see rules.Ruleset.CreationWarnings.
func Read(r *rules.Ruleset, text string, npc bool) (Reading, error) {
	all, err := read(r, text, npc, func(_ lexicon, lines []line) [][]line { return [][]line{lines} })
	if err != nil {
		return Reading{}, err
	}
	return all[0], nil
}

// ReadNPCs is Read for a text that may have several NPCs. If it refuses one, it refuses all.
func ReadNPCs(r *rules.Ruleset, text string) ([]Reading, error) {
	return read(r, text, true, lexicon.sheetsOf)
}

func read(r *rules.Ruleset, text string, npc bool, split func(lexicon, []line) [][]line) ([]Reading, error) {
	if len(text) > MaxBytes {
		return nil, msg.Refuse("paste.refusal.too_long", "Max", MaxBytes>>10)
	}
	var drafts []*draft
	var err error
	if !within(r, MaxSteps, func(x lexicon) { drafts, err = x.assembleAll(split(x, x.plainLines(text)), npc) }) {
		return nil, msg.Refuse("paste.refusal.too_costly", "Example", example(r))
	}
	if err != nil {
		return nil, err
	}
	all := make([]Reading, len(drafts))
	for i, d := range drafts {
		d.lexicon = lexicon{r: r} // a reading that waits to be applied keeps no caches
		sheet, warnings := d.applyTo(event.Sheet{Tough: !npc && r.Options.ToughFactor > 0}, npc)
		all[i] = Reading{Sheet: sheet, Warnings: warnings, Horde: d.amounts[hordeTerm], draft: d}
	}
	return all, nil
}

func (x lexicon) assembleAll(sheets [][]line, npc bool) ([]*draft, error) {
	if len(sheets) > MaxNPCs {
		return nil, msg.Refuse("paste.refusal.too_many_npcs", "Max", MaxNPCs)
	}
	var drafts []*draft
	named := map[string]bool{}
	for _, lines := range sheets {
		d, err := assemble(x, x.outlineLines(lines, true), npc)
		if refusal, refused := errors.AsType[*msg.Refusal](err); refused && len(sheets) > 1 {
			return nil, msg.Refuse("paste.refusal.in_block", "Text", excerpt(lines[0].text), "Why", refusal.Message)
		}
		if err != nil {
			return nil, err
		}
		if named[names.Key(d.sheet.Name)] {
			return nil, msg.Refuse("paste.refusal.twice", "Name", d.sheet.Name)
		}
		drafts, named[names.Key(d.sheet.Name)] = append(drafts, d), true
	}
	return drafts, nil
}

// Update applies the reading to an existing character's sheet, and returns the warnings that then
// apply. What the paste states replaces, and the rest stays. A paste with every attribute and some
// skills is a whole sheet, so its skills replace the whole list. Only an NPC's stated figures stand.
func (r Reading) Update(old event.Sheet, npc bool) (event.Sheet, []msg.Message) {
	return r.draft.applyTo(old, npc)
}
