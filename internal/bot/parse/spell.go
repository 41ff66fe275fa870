package parse

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
	"cronista/internal/rules"
)

var (
	// ManaWords name mana.
	ManaWords = []string{"mana", "pm", "puntos de mana"}
	// NobodyWord aims a spell at nobody.
	NobodyWord  = "nadie"
	nobodyWords = []string{NobodyWord, "nada", "nobody", "nothing"}
	selfWords   = []string{"yo", "mi", "mi mismo", "mi misma", "si mismo", "si misma", "me", "myself", "self"}
	allyWords   = []string{"aliados", "los aliados", "mis aliados", "sus aliados", "todos los aliados", "allies", "my allies", "the allies"}
	extraWords  = []string{"extra", "mas", "de mas", "adicional", "more"}
	onWords     = []string{"a", "al", "sobre", "contra", "en", "para", "on", "at", "against", "to"}
)

// Cast is a casting as it was typed.
type Cast struct {
	campaign.Casting
	// Aimed is set if it says at whom, even if that is nobody.
	Aimed, Secret bool
}

// Cast reads "[Quién:] hechizo [a A, B] [maná 4] [options]". With ErrIncomplete, it names no spell but says who casts.
func (a Args) Cast() (Cast, error) {
	caster, rest, err := a.Who()
	switch {
	case err != nil:
		return Cast{}, err
	case caster == nil:
		return Cast{}, ErrNoActor
	}
	cast := Cast{Casting: campaign.Casting{Who: caster.ID}}
	rest, mana := rest.cutMana()
	if rest.Empty() {
		return cast, ErrIncomplete
	}
	if cast.Spell, rest, err = rest.leadingSpell(caster); err != nil {
		return cast, err
	}
	if err := rest.readTargets(&cast); err != nil || mana == nil {
		return cast, err
	}
	n, err := mana.number()
	if mana.Signed() {
		n += cast.Spell.Cost(len(cast.Targets))
	}
	cast.Mana = &n
	return cast, err
}

// cutMana takes out "maná 4", "maná +2", "con 4 de maná" or "2 de maná extra", wherever it is, and returns its figure.
func (a Args) cutMana() (Args, *Word) {
	ws := a.words
	without := func(from, to int, figure Word) (Args, *Word) {
		if from > 0 && ws[from-1:].starts(withWords...)+ws[from-1:].starts("gastando", ",") > 0 {
			from--
		}
		return a.with(slices.Concat(ws[:from], ws[to:])), &figure
	}
	for i, w := range ws {
		if digits, glued := strings.CutPrefix(w.text, "mana"); glued && digits != "" && (Word{text: digits}).Numeric() {
			return without(i, i+1, Word{text: digits})
		}
		n := ws[i:].starts(ManaWords...)
		end := i + n + ws[i+n:].starts(extraWords...)
		after, before, extra := end, i-1, end > i+n
		if ws.at(after).Mark() {
			after++
		}
		for ; before >= 0 && (ws[before].text == "de" || slices.Contains(extraWords, ws[before].text)); before-- {
			extra = extra || ws[before].text != "de"
		}
		signed := func(figure Word) Word {
			if extra && !figure.Signed() {
				figure.text = "+" + figure.text
			}
			return figure
		}
		switch {
		case n == 0 && w.text == "gastando" && ws.at(i+1).Numeric() && !slices.ContainsFunc(ws[i:], func(w Word) bool { return slices.Contains(ManaWords, w.text) }):
			return without(i, i+2, ws[i+1])
		case n == 0:
		case ws.at(after).Numeric():
			return without(i, after+1, signed(ws[after]))
		case ws.at(before).Numeric():
			return without(before, end, signed(ws[before]))
		}
	}
	return a, nil
}

// leadingSpell takes a spell off the front. Of several that fit, one that the caster knows is meant,
// unless that would tell the table what an NPC knows.
func (a Args) leadingSpell(caster *campaign.Character) (*rules.Spell, Args, error) {
	s := a.scope
	var known []*rules.Spell
	if !caster.NPC || !s.Public && s.State.IsGM(s.User) {
		known = s.Rules.KnownSpells(caster.Sheet)
	}
	var match names.Match[*rules.Spell]
	length := 0
	for n := a.words.nameable(); n > 0 && match.Quality < names.Exact; n-- {
		if a.words[n-1:].starts(fillerWords...) > 0 { // it belongs to the target, as in "a mí"
			continue
		}
		if next := find(s, a.words[:n], s.Rules.SpellIndex()); next.Quality > names.None && (length == 0 || next.Quality == names.Exact) {
			match, length = next, n
		}
	}
	if length == 0 {
		length = 1
		for length < a.words.nameable() && a.words[length:].starts(onWords...) == 0 && !a.words[length].Numeric() {
			length++
		}
		if match.Values = known; len(known) == 0 {
			match.Values = s.Rules.SpellIndex().Near(a.words[:length].String(), 3)
		}
	} else if own := slices.DeleteFunc(slices.Clone(match.Values), func(spell *rules.Spell) bool { return !slices.Contains(known, spell) }); len(own) > 0 {
		match.Values = own
	}
	choice := func(spell *rules.Spell) Choice { return Choice{Label: spell.Name, Text: spell.Name} }
	spell, err := settle(a.Slice(0, length), match, choice, "magic.unknown")
	return spell, a.Slice(length, a.Len()), err
}

// readTargets reads whom a spell is cast on, and the options of its roll.
func (a Args) readTargets(cast *Cast) error {
	o := a.fightOptions(nil)
	o.readers = []func(words) (int, error){o.readSelf(cast), o.readFlag, o.readModifier, o.readMetres, o.doubtFigure, o.readDifficulty}
	if err := o.sift(); err != nil {
		return err
	}
	cast.Choices, cast.Secret = o.Choices, o.secret
	for _, r := range o.runs {
		typed := r.Args
		if typed.WholeName() == nil {
			typed, _ = typed.Cut(onWords...)
		}
		if typed.Empty() {
			continue
		}
		if cast.Aimed = true; typed.Is(nobodyWords...) && typed.WholeName() == nil {
			continue
		}
		for _, part := range typed.Parts() {
			group, err := part.targetsOf(cast)
			if err != nil {
				return err
			}
			for _, c := range group {
				cast.add(c.ID)
			}
		}
	}
	if len(cast.Targets) > MaxGroup {
		return msg.Refuse("party.too_many", "N", MaxGroup)
	}
	return nil
}

// targetsOf is Group from the caster's side of the table. For a spell that harms, "todos" is their enemies.
func (a Args) targetsOf(cast *Cast) ([]*campaign.Character, error) {
	s := a.scope
	caster, harms, everyone := s.State.Character(cast.Who), s.Rules.Harms(cast.Spell), a.Is(everyoneWords...)
	var group []*campaign.Character
	switch {
	case a.WholeName() != nil:
		return a.Group(Target, nil)
	case a.Is(foeWords...), everyone && harms:
		group = s.State.Enemies(caster)
	case a.Is(allyWords...), everyone:
		group = s.State.Allies(caster, s.Now)
	default:
		return a.Group(Target, s.State.Present(s.Now))
	}
	if len(group) == 0 {
		return nil, msg.Refuse("party.nobody", "Typed", a.Quoted())
	}
	slices.SortStableFunc(group, func(a, b *campaign.Character) int { return s.State.Fight.Place(a.ID) - s.State.Fight.Place(b.ID) })
	return group, nil
}

// doubtFigure asks about a figure on its own, since a spell has its difficulty already.
func (o *options) doubtFigure(ws words) (int, error) {
	if !ws[0].bareNumber() {
		return 0, nil
	}
	n, err := ws[0].number()
	figure := strconv.Itoa(n)
	return 1, cmp.Or(err, o.with(ws[:1]).Doubt(msg.New("magic.bare_number", "N", n),
		Choice{Message: msg.New("magic.as_mana", "N", n), Text: "maná " + figure},
		Choice{Message: msg.New("parse.as_bonus", "N", n), Text: "+" + figure},
		Choice{Message: msg.New("parse.as_difficulty", "N", n), Text: "dif " + figure}))
}

// readSelf returns a reader of "a mí", which takes the caster for a target.
func (o *options) readSelf(cast *Cast) func(words) (int, error) {
	return func(ws words) (int, error) {
		lead := ws.starts(onWords...)
		end := lead + ws[lead:].starts(selfWords...)
		if end == lead || o.named(ws[lead:]) > 0 || o.named(ws[end:]) > 0 { // as in "a mi Lobo"
			return 0, nil
		}
		cast.add(cast.Who)
		return end, nil
	}
}

func (c *Cast) add(target event.CharacterID) {
	if c.Aimed = true; !slices.Contains(c.Targets, target) {
		c.Targets = append(c.Targets, target)
	}
}
