package paste

import (
	"cmp"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"

	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
	"cronista/internal/rules"
)

// stats lists what an NPC's sheet can state, each after those that can change it.
var stats = []struct {
	term term
	stat event.Stat
}{
	{initiativeTerm, event.StatInitiative}, {attackTerm, event.StatAttack}, {rangedTerm, event.StatShot},
	{defenceTerm, event.StatDefence}, {absorptionTerm, event.StatAbsorption}, {willTerm, event.StatWill},
}

// plusDie is a Defence written as what is added to the die.
var plusDie = regexp.MustCompile(`\+ ?(?:dado|die|\d*o?\d*d10|3o10)`)

// isBlock reports a paste with the figures of a fight and nothing to derive them from.
func (d *draft) isBlock() bool {
	return len(d.sheet.Attributes) == 0 && len(d.sheet.Skills) == 0 && d.hasBlockFigures()
}

func (d *draft) hasBlockFigures() bool {
	return len(d.derived) > 0 || d.damage.written() || has(d.amounts, hpTerm) || len(d.figured) > 0
}

// damageAt reads what follows "Daño": dice or a number, with any bonus that is written apart.
func damageAt(tokens []token) (figure, int) {
	if k := kindAt(tokens, 0); k != diceRoll && k != number {
		return figure{}, 0
	}
	n := 1
	for {
		switch next := kindAt(tokens, n+1); {
		case kindAt(tokens, n) == plus && (next == number || next == diceRoll), kindAt(tokens, n) == times && next == number:
			n += 2
		case kindAt(tokens, n) == number && tokens[n].value < 0, kindAt(tokens, n) == diceRoll && strings.TrimSpace(tokens[n].gap) == "/":
			n++
		default:
			return figure{text: source(tokens[:n]), odd: true}, n
		}
	}
}

// takeDamage records "Daño 1d6+1". With a name in brackets, that is a weapon.
func (d *draft) takeDamage(e entry) {
	switch {
	case len(e.notes) == 1 && e.figure.written() && count(e.notes[0].inner, word) == len(e.notes[0].inner):
		d.takeGear(gearList{tokens: d.tokenize(names.Capitalised(source(e.notes[0].inner)) + " " + e.figure.text)})
		return
	case !e.figure.written():
	case d.damage.written():
		d.skip(e.text())
	default:
		d.damage = e.figure
	}
	d.takeAttackNotes(e)
}

// takeAttackNotes reads the brackets beside a figure, as in "Ataque 12 (1d6+1)" and "Ataque 12 (mordisco 2d6)".
func (d *draft) takeAttackNotes(e entry) {
	for _, note := range e.notes {
		switch f, n := damageAt(note.inner); {
		case n == len(note.inner) && !d.damage.written():
			d.damage = f
		case len(itemName(note.inner)) > 0 && hasDice(note.inner):
			d.takeGear(gearList{tokens: note.inner})
		default:
			d.skip(note.text)
		}
	}
}

// weaponWithBonus reports tokens that begin as "Mordisco +12 (2d6)" does.
func (x lexicon) weaponWithBonus(tokens []token) bool {
	n := len(wordsAt(tokens, 0, longestName))
	if n == 0 || x.exact(source(tokens[:n])).known() {
		return false
	}
	if kindAt(tokens, n) == plus {
		n++
	}
	return kindAt(tokens, n) == number && kindAt(tokens, n+1) == brackets && hasDice(tokens[n+1].inner)
}

// takeWeapons records the weapons that are written among the numbers, and returns the other entries.
// In "Mordisco 5 (2d6)" the number is a skill of that name or, if it cannot be one, the whole attack.
func (d *draft) takeWeapons(entries []entry) []entry {
	var rest []entry
	for i, e := range entries {
		switch {
		case e.isSkill() && e.figure.odd && !isOwnName(e) && hasDice(d.tokenize(e.figure.text)): // "Arco 1d6"
			e.meaning = meaning{}
		case !e.known() && e.label != "" && len(e.figure.numbers) == 1 && hasDice(e.notes) && !hasFigures(d.tokenize(e.text())):
			d.takeGear(gearList{tokens: d.tokenize(e.label + " " + source(e.notes))})
			e.notes, e.attribute = nil, cmp.Or(e.attribute, d.r.AttributeOf(d.sheet, d.r.Formulas.Melee))
			if len(d.sheet.Attributes) == 0 || e.figure.first() > d.r.Options.SkillMax || i > 0 && entries[i-1].term == attackTerm && !entries[i-1].figure.written() {
				e.meaning = meaning{term: attackTerm}
			}
		}
		rest = append(rest, e)
	}
	return rest
}

// opensBlock reports tokens that begin with several figures of a block, each after its number: "30 PV, 9 Ini".
func (x lexicon) opensBlock(tokens []token) bool {
	const fewest, lookahead = 3, 9
	found := 0
	for i := 0; i < lookahead && kindAt(tokens, i) == number; found++ {
		m, n := x.nameAt(tokens, i+1)
		if !m.term.isDerived() {
			break
		}
		if i += 1 + n; kindAt(tokens, i) == separator {
			i++
		}
	}
	return found >= fewest
}

// openBlocks takes the brackets off a block that is written inside them, after its name.
func (x lexicon) openBlocks(lines []line) []line {
	for i, l := range lines {
		if isCardHeader(l.raw) || !strings.ContainsAny(l.text, "([{") {
			continue
		}
		for _, t := range x.tokenize(l.text) {
			if t.kind != brackets || count(t.inner, number) < 2 {
				continue
			}
			if states := x.statesOf(t.inner); len(states) > 1 && states[termWords[hpTerm]] {
				lines[i].text = strings.Replace(lines[i].text, t.text, " "+source(t.inner)+", ", 1)
			}
		}
	}
	return lines
}

var (
	copiesMark  = regexp.MustCompile(`^(\PN*\pL [x×] ?\d{1,3})[:,]? +(\S.*)$`)
	damageAfter = regexp.MustCompile(`(?i)(\d+d\d+(?: ?[+−-] ?\d+)?) de (daño)`)
)

// respellBlocks rewrites what would be misread among a block's figures: the "x4" of "Goblin x4 PV 9",
// whose line it ends, and "2d6 de daño".
func (x lexicon) respellBlocks(lines []line) []line {
	var out []line
	for _, l := range lines {
		if m := copiesMark.FindStringSubmatch(l.text); m != nil && !isCardHeader(l.raw) && len(x.statesOf(x.tokenize(m[2]))) > 1 {
			out, l = append(out, line{m[1], m[1]}), line{m[2], m[2]}
		}
		if damageAfter.MatchString(l.text) && len(x.statesOf(x.tokenize(l.text))) > 1 {
			l.text = damageAfter.ReplaceAllString(l.text, "$2 $1")
		}
		out = append(out, l)
	}
	return out
}

// armWithDamage gives a damage that is written apart to the one weapon that it can be of.
func (d *draft) armWithDamage() {
	var weapons []int
	for i, item := range d.sheet.Gear {
		if d.r.AsWeapon(item) != nil || d.meantFor[item.Name] == forAttack {
			weapons = append(weapons, i)
		}
	}
	if len(weapons) != 1 || !d.damage.written() || d.printed || d.figured[d.sheet.Gear[weapons[0]].Name] {
		return
	}
	item := &d.sheet.Gear[weapons[0]]
	if own, _, err := d.r.ReadFigures(item.Name, strings.ReplaceAll(d.damage.text, " ", "")); err == nil {
		item.Own, d.figured[item.Name], d.damage = own, true, figure{}
	}
}

// applyStated makes the figures on an NPC's sheet stand, and returns those that are only to be checked.
// Where the sheet is complete, one that its attributes give anyway is left to follow them.
func (d *draft) applyStated(s *event.Sheet, complete bool, n *feedback) []entry {
	d.applyDamage(s, n)
	rest := slices.DeleteFunc(slices.Clone(d.derived), func(e entry) bool { return e.term != sanityTerm })
	if s.Stated == nil {
		s.Stated = map[event.Stat]int{}
	}
	for _, row := range stats {
		written := slices.DeleteFunc(slices.Clone(d.derived), func(e entry) bool { return e.term != row.term })
		if len(written) == 0 {
			continue
		}
		e := written[0]
		value := e.figure.first()
		for _, again := range written[1:] {
			n.repeat(e.label, value, again.figure.first())
		}
		if e.term == defenceTerm && plusDie.MatchString(names.Fold(e.figure.text)) {
			value += rules.DefenceDie
		}
		switch several := len(e.figure.numbers) > 1; {
		case several && complete: // one for each skill, as 1942 prints them
			rest = append(rest, e)
		case n.within(e, value, 0, rules.MaxStat):
			if several {
				n.warn("paste.warning.several_numbers", "Text", excerpt(e.text()), "Value", value)
			}
			if delete(s.Stated, row.stat); !complete || !d.derives(*s, row.stat, value) {
				s.Stated[row.stat] = value
			}
		}
	}
	if len(s.Stated) == 0 {
		s.Stated = nil
	}
	return rest
}

// derives reports whether a sheet gives a figure without stating it.
func (d *draft) derives(s event.Sheet, stat event.Stat, value int) bool {
	_, attackStated := s.Stated[event.StatAttack]
	switch {
	case stat == event.StatAttack && s.Skills[d.r.UsualSkill(s)] == 0, stat == event.StatShot && !attackStated && s.Skills[d.r.Formulas.Ranged] == 0:
		return false // it would be rolled with the low die
	case stat == event.StatDefence && value == d.r.Defence(s) && !d.printed:
		return true // as the books print it, without the die
	default:
		return value == d.r.Stat(s, stat)
	}
}

func (d *draft) applyDamage(s *event.Sheet, n *feedback) {
	if !d.damage.written() {
		return
	}
	damage, err := rules.ReadDamage(d.damage.text)
	if _, refused := errors.AsType[*msg.Refusal](err); refused {
		n.skipped = append(slices.Clip(n.skipped), d.damage.text)
		return
	}
	s.Damage = damage
}

// completeBlock gives a new block the figures that it lacks, which are those of someone ordinary.
func (d *draft) completeBlock(s *event.Sheet, n *feedback) {
	const ordinarySkill = 2
	o, f := d.r.Options, d.r.Formulas
	ordinary := event.Sheet{Attributes: map[string]int{}, Skills: map[string]int{f.Unarmed: ordinarySkill, f.DefenceSkill: ordinarySkill}}
	for _, name := range d.attributeNames() {
		ordinary.Attributes[name] = (o.AttributeMin + o.AttributeMax) / 2
	}
	stated := map[event.Stat]int{}
	maps.Copy(stated, s.Stated)
	var given []msg.Message
	for _, stat := range []event.Stat{event.StatInitiative, event.StatAttack, event.StatDefence} {
		if !has(stated, stat) {
			stated[stat] = d.r.Stat(ordinary, stat)
			given = append(given, msg.New("paste.list.pair", "Name", msg.New("detail."+string(stat)), "Value", stated[stat]))
		}
	}
	if s.Stated = stated; s.HP == 0 && d.amounts[hordeTerm] == 0 {
		s.HP = d.r.FormulaHP(ordinary)
		given = append(given, msg.New("paste.list.pair", "Name", msg.New("card.row.hp"), "Value", s.HP))
	}
	if given != nil {
		n.warn("paste.warning.block_lacks", "Values", list(given))
	}
	if s.Damage == "" && len(d.r.Carried(*s)) == 0 {
		n.warn("paste.warning.block_no_damage", "Name", s.Name, "Damage", o.BareHands.String())
	}
}

// warnReplaced names the figures of a stored sheet that a paste changes.
func (d *draft) warnReplaced(s, old event.Sheet, n *feedback) {
	var changes []msg.Message
	note := func(name, from, to any) {
		changes = append(changes, msg.New("paste.warning.replaced_value", "Name", name, "From", from, "To", to))
	}
	if old.HP != 0 && d.r.MaxHP(s) != old.HP {
		note(msg.New("card.row.hp"), old.HP, d.r.MaxHP(s))
	}
	for _, row := range stats {
		if was, stated := old.Stated[row.stat]; stated && was != d.r.Stat(s, row.stat) {
			note(msg.New("detail."+string(row.stat)), was, d.r.Stat(s, row.stat))
		}
	}
	if old.Damage != "" && old.Damage != s.Damage {
		note(msg.New("detail.damage"), old.Damage, s.Damage)
	}
	for _, item := range old.Gear {
		if now, _ := s.Item(item.Name); !item.Own.IsZero() && !now.Own.IsZero() && now.Own != item.Own {
			note(msg.Name(item.Name), d.r.FiguresValue(item.Own), d.r.FiguresValue(now.Own))
		}
	}
	if changes != nil {
		n.warn("paste.warning.replaced", "Values", list(changes))
	}
}
