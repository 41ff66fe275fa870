package paste

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
	"cronista/internal/rules"
)

// draft holds only what a paste states. Defaults are filled in when it is applied to a sheet.
type draft struct {
	lexicon
	feedback
	// Unlike a stored sheet, this one keeps the skills that are stated as 0.
	sheet   event.Sheet
	amounts map[term]int
	feats   map[term]bool
	derived []entry
	damage  figure
	// figured has the items whose figures are written, and meantFor those listed as a weapon or an armour.
	figured  map[string]bool
	meantFor map[string]purpose
	printed  bool
	// guessedCustom lists the custom skills whose attribute is a guess.
	guessedCustom     []string
	repeatedAttribute bool
}

func assemble(x lexicon, o outline, npc bool) (*draft, error) {
	d := &draft{lexicon: x, amounts: map[term]int{}, feats: map[term]bool{}, sheet: event.Sheet{
		Attributes: map[string]int{}, Skills: map[string]int{}, Custom: map[string]string{}, Marks: map[string]int{},
	}}
	d.skipped, d.printed, d.figured, d.meantFor = o.greetings, o.printed, map[string]bool{}, map[string]purpose{}
	entries := d.takeLanguages(x.entries(o.stats), o)
	entries = d.takeWeapons(d.takeAttributes(entries))
	entries = d.takeSkills(entries)
	for _, e := range entries {
		o.story = d.takeOther(e, o.story)
	}
	o.story = d.takeGifts(o)
	for _, list := range o.gear {
		d.takeGear(list)
	}
	d.armWithDamage()
	switch {
	case npc && d.hasBlockFigures():
	case d.isBlock() && len(d.derived) > 1:
		return nil, msg.Refuse("paste.refusal.block")
	case len(d.sheet.Attributes) == 0 && len(d.sheet.Skills) == len(d.guessedCustom):
		return nil, msg.Refuse("paste.refusal.no_sheet", "Example", example(x.r))
	}
	if len(d.sheet.Custom) > MaxCustomSkills {
		return nil, msg.Refuse("paste.refusal.too_many_skills", "Max", MaxCustomSkills)
	}
	d.takeStory(o)
	return d, d.takeName(o)
}

// example is a short sheet of the ruleset, for a refusal to show.
func example(r *rules.Ruleset) msg.Message {
	const skills, level = 2, 3
	var attributes, trained []msg.Message
	for _, a := range r.Attributes {
		attributes = append(attributes, nameAndValue(a.Name, r.Options.AttributeMax*3/4))
	}
	for _, s := range r.Skills[:min(skills, len(r.Skills))] {
		trained = append(trained, nameAndValue(s.Name, level))
	}
	return msg.New("paste.refusal.example", "Attributes", list(attributes), "Skills", list(trained))
}

func (d *draft) takeName(o outline) error {
	if len(o.titles) == 0 {
		return msg.Refuse("paste.refusal.no_name", "Example", example(d.r))
	}
	best := slices.MaxFunc(o.titles, func(a, b title) int { return cmp.Compare(a.rank, b.rank) })
	occupation := cmp.Or(o.occupation, best.occupation)
	for _, other := range o.titles {
		d.spend(perEntry + 2*names.Cost(best.name))
		occupation = cmp.Or(occupation, other.occupation)
		switch {
		case strings.Contains(" "+names.Key(best.name)+" ", " "+names.Key(other.name)+" "):
		case other.rank == best.rank && d.repeatedAttribute:
			return msg.Refuse("paste.refusal.several", "Names", []string{excerpt(best.name), excerpt(other.name)})
		default:
			d.warn("paste.warning.other_name", "Kept", excerpt(best.name), "Dropped", excerpt(other.name))
		}
	}
	name := names.Tidy(strings.NewReplacer(":", " ", "#", " ", "§", " ").Replace(best.name))
	switch {
	case name == "":
		return msg.Refuse("paste.refusal.no_name", "Example", example(d.r))
	case utf8.RuneCountInString(name) > MaxName:
		return msg.Refuse("paste.refusal.long_name", "Name", excerpt(name), "Max", MaxName)
	case name != best.name:
		d.warn("paste.warning.name_changed", "Name", name)
	}
	if guess := o.guessedOccupation; guess != "" && occupation == "" {
		occupation = guess
		d.warn("paste.warning.as_occupation", "Text", excerpt(guess))
	} else if guess != "" {
		d.skip(guess)
	}
	d.sheet.Name, d.sheet.Occupation = name, d.cut(occupation, MaxOccupation)
	return nil
}

func (d *draft) takeStory(o outline) {
	d.sheet.Story = d.cut(strings.TrimSpace(strings.Join(o.story, "\n")), MaxStory)
	if len(o.guessedStory) > 0 {
		d.warn("paste.warning.as_story", "Texts", quotedList(o.guessedStory))
	}
}

// takeOther records an entry that is not an attribute, a skill or a language, and returns the story.
func (d *draft) takeOther(e entry, story []string) []string {
	if e.term == gearField && armourLabels[names.Key(e.label)] && len(e.figure.numbers) == 1 {
		e.term = absorptionTerm
	}
	switch e.term {
	case headingTerm, statusTerm, totalTerm:
	case damageTerm:
		d.takeDamage(e)
	case toughTerm, journeyTerm:
		d.takeFeat(e)
	case hpTerm, manaTerm, dementiaTerm, xpTerm, purseTerm, beautyTerm, hordeTerm:
		d.takeAmount(e)
	case initiativeTerm, attackTerm, rangedTerm, defenceTerm, willTerm, sanityTerm, absorptionTerm:
		d.takeDerived(e)
	case madnessTerm: // like a wound, it belongs to play and not to the sheet
		if lost := e.figure.numbers; len(lost) > 0 && lost[0] > 0 && d.inRuleset(e) {
			d.warn("paste.warning.madness", "N", lost[0])
		}
	case detailField:
		return append(story, e.text())
	default:
		switch tokens := d.tokenize(e.withNotes()); {
		case !e.figure.written() && d.isGift(tokens):
			d.takeGift(tokens)
		case e.isSupply() && d.within(e, e.figure.numbers[0], 1, MaxAmount):
			d.addItem(event.Item{Name: e.label, Count: e.figure.numbers[0]})
		case d.knownGear(tokens) || e.label != "" && hasFigures(tokens):
			d.takeGear(gearList{tokens: tokens})
		case e.label == "" && e.figure.odd && count(tokens, diceRoll) == 0:
			return append(story, e.text())
		case e.figure.written() || !e.mayBeBlank || len(e.notes) > 0:
			d.skip(e.withNotes())
		}
	}
	return story
}

// inRuleset reports whether the ruleset has what an entry states, and warns if not.
func (d *draft) inRuleset(e entry) bool {
	used := true
	switch e.term {
	case toughTerm:
		used = d.r.Options.ToughFactor > 0
	case journeyTerm:
		used = len(d.r.Formulas.Journey) > 0
	case beautyTerm:
		used = !d.r.Options.Beauty.IsZero()
	case dementiaTerm, madnessTerm, sanityTerm:
		used = d.r.Formulas.Sanity != ""
	case willTerm:
		_, used = d.r.Will(d.sheet)
	}
	if !used {
		d.unused = append(d.unused, e.text())
	}
	return used
}

func (d *draft) takeFeat(e entry) {
	if blank := e.mayBeBlank && !e.ticked && !e.denied; !blank && (e.denied || d.inRuleset(e)) {
		d.feats[e.term] = !e.denied
	}
}

func (d *draft) takeAmount(e entry) {
	if e.figure.odd {
		d.skip(e.text())
	}
	if len(e.figure.numbers) == 0 || !d.inRuleset(e) {
		return
	}
	value, least, most := e.figure.numbers[0], 0, MaxAmount
	switch e.term {
	case hpTerm:
		value, least, most = slices.Max(e.figure.numbers), 1, MaxHP
	case manaTerm:
		value, most = slices.Max(e.figure.numbers), rules.MaxStatedMana
	case dementiaTerm:
		most = MaxLevel
	}
	kept, repeated := d.amounts[e.term]
	switch {
	case !d.within(e, value, least, most):
	case e.term == purseTerm:
		d.amounts[purseTerm] = min(kept+value, MaxAmount)
	case repeated:
		d.repeat(e.label, kept, value)
	default:
		d.amounts[e.term] = value
	}
}
