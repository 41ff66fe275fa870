package rules

import (
	"maps"
	"slices"

	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/rules/tomldoc"
)

// MaxAdvantages is how many one sheet can list.
const MaxAdvantages = 8

// Gift is what advantages and races have in common: modifiers like a state's, that never wear off.
type Gift struct {
	Named
	// Effects are as they would be typed after /estado and a name.
	Effects string `toml:"efectos,omitempty"`

	modifiers []event.Modifier
}

// Modifiers returns what the gift does.
func (g Gift) Modifiers() []event.Modifier { return g.modifiers }

// Advantage is a gift that a character chooses. It may need an attribute to be at least so much.
type Advantage struct {
	Gift
	Attribute string `toml:"atributo,omitempty"`
	Least     int    `toml:"minimo,omitempty"`
}

// Race is a gift that a character is born with.
type Race struct {
	Gift
	// Advantages are those of which it gives one, besides any that is chosen and whatever the attributes.
	Advantages []string `toml:"ventajas,omitempty"`
	// Limits are the highest values of some attributes.
	Limits map[string]int `toml:"maximos,inline,omitempty"`
}

// Advantage returns the advantage with exactly this name, or nil.
func (r *Ruleset) Advantage(name string) *Advantage { return find(r.Advantages, name) }

// Race returns the race in play with exactly this name, or nil.
func (r *Ruleset) Race(name string) *Race { return find(r.Races, name) }

// readGifts reads each gift's effects. One that names a skill that a house rule has removed does nothing.
func (r *Ruleset) readGifts() {
	traits := func(typed string) (string, bool) {
		trait, ok := r.Traits().Exact(typed)
		return trait.Name, ok
	}
	for i := range r.Advantages {
		r.Advantages[i].modifiers, _ = readGift(r.Advantages[i].Effects, traits)
	}
	for i := range r.Races {
		r.Races[i].modifiers, _ = readGift(r.Races[i].Effects, traits)
	}
}

func readGift(effects string, traits traitFinder) ([]event.Modifier, error) {
	if len(effects) > maxEffectsBytes {
		return nil, msg.Refuse("state.too_long", "N", MaxModifiers)
	}
	state, refusal := readEffects(splitEffects(effects), traits)
	if refusal != nil {
		return nil, refusal
	}
	if _, idle := Idle(event.Condition{States: []event.State{state}}); idle || state.Lasts != "" {
		return nil, msg.Refuse("gift.lasts")
	}
	return state.Modifiers, nil
}

// Gifts returns a sheet's race and those of its advantages that are in effect, in the form of states.
func (r *Ruleset) Gifts(s event.Sheet) []event.State {
	var all []event.State
	if s.Race != "" && r.Race(s.Race) != nil {
		all = append(all, event.State{Name: s.Race, Modifiers: r.Race(s.Race).modifiers})
	}
	for _, name := range s.Advantages {
		if r.InEffect(s, name) {
			all = append(all, event.State{Name: name, Modifiers: r.Advantage(name).modifiers})
		}
	}
	return all
}

// InEffect reports whether one of a sheet's advantages counts.
func (r *Ruleset) InEffect(s event.Sheet, name string) bool {
	a := r.Advantage(name)
	return a != nil && (name == r.Inborn(s) || r.Options.Advantages > 0 && a.Suits(s))
}

// Suits reports whether a sheet has the attribute that an advantage needs. A monster's block needs none.
func (a *Advantage) Suits(s event.Sheet) bool {
	value, has := s.Attributes[a.Attribute]
	return value >= a.Least || a.Attribute == "" || !has && len(s.Stated) > 0
}

// Unmet says what an advantage needs that a sheet lacks.
func (a *Advantage) Unmet(s event.Sheet) msg.Message {
	return msg.New("gift.unmet", "Advantage", msg.Name(a.Name), "Attribute", msg.Name(a.Attribute), "Least", a.Least,
		"Name", s.Name, "Value", s.Attributes[a.Attribute])
}

// Inborn returns the advantage that a sheet has from its race, or "".
func (r *Ruleset) Inborn(s event.Sheet) string {
	if race := r.Race(s.Race); race != nil {
		if at := slices.IndexFunc(s.Advantages, func(name string) bool { return slices.Contains(race.Advantages, name) }); at >= 0 {
			return s.Advantages[at]
		}
	}
	return ""
}

// Chosen returns a sheet's advantages but for the one from its race.
func (r *Ruleset) Chosen(s event.Sheet) []string {
	inborn := r.Inborn(s)
	return slices.DeleteFunc(slices.Clone(s.Advantages), func(name string) bool { return name == inborn })
}

// WithRace returns a sheet of another race, which may be nil, with that race's advantage in place of
// the old one's: the one named, or else the first that the sheet lacks.
func (r *Ruleset) WithRace(s event.Sheet, race *Race, advantage string) event.Sheet {
	s.Race, s.Advantages = "", r.Chosen(s)
	if race != nil {
		s.Race = race.Name
	}
	if race != nil && len(race.Advantages) > 0 {
		if !slices.Contains(race.Advantages, advantage) {
			lacks := func(name string) bool { return !slices.Contains(s.Advantages, name) }
			advantage = race.Advantages[max(slices.IndexFunc(race.Advantages, lacks), 0)]
		}
		s.Advantages = append([]string{advantage}, slices.DeleteFunc(s.Advantages, func(name string) bool { return name == advantage })...)
	}
	if len(s.Advantages) == 0 {
		s.Advantages = nil
	}
	return s
}

// OverLimit returns the refusal of a sheet with an attribute that is too high for a race, or nil.
func (r *Ruleset) OverLimit(s event.Sheet, race *Race) *msg.Refusal {
	for _, name := range slices.Sorted(maps.Keys(race.Limits)) {
		if s.Attributes[name] > race.Limits[name] {
			return refusal("gift.over_limit", "Race", msg.Name(race.Name), "Attribute", msg.Name(name), "Max", race.Limits[name], "Value", s.Attributes[name])
		}
	}
	return nil
}

// OpenRaces returns the races that a sheet can be of in a setting, which may be nil.
func (r *Ruleset) OpenRaces(s event.Sheet, w *World) []*Race {
	var open []*Race
	for i := range r.Races {
		if race := &r.Races[i]; w.isFantasy() && r.OverLimit(s, race) == nil {
			open = append(open, race)
		}
	}
	return open
}

// OpenAdvantages returns the advantages that a sheet lacks, can have and has a use for in a setting, which may be nil.
func (r *Ruleset) OpenAdvantages(s event.Sheet, w *World) []*Advantage {
	mundane := func(m event.Modifier) bool { return m.On != event.OnCasting && m.On != event.OnManaFactor }
	casts := r.HasMagic() && w.isFantasy() && len(r.KnownSpells(s)) > 0
	var open []*Advantage
	for i := range r.Advantages {
		a := &r.Advantages[i]
		useful := casts || len(a.modifiers) == 0 || slices.ContainsFunc(a.modifiers, mundane)
		if r.Options.Advantages > 0 && useful && a.Suits(s) && !slices.Contains(s.Advantages, a.Name) {
			open = append(open, a)
		}
	}
	return open
}

func isFactor(m event.Modifier) bool { return m.On == event.OnHPFactor || m.On == event.OnManaFactor }

// factor returns what a sheet multiplies an attribute by: the highest of its gifts' factors, or else the usual one.
func (r *Ruleset) factor(s event.Sheet, on event.Aspect, usual int) int {
	given := 0
	for _, gift := range r.Gifts(s) {
		for _, m := range gift.Modifiers {
			if m.On == on {
				given = max(given, m.Value)
			}
		}
	}
	if given == 0 {
		return usual
	}
	return given
}

func (v *validator) gifts() {
	traits := v.r.exactTraits()
	// Only a file's effects are read: a house rule reads its own, and may take away a skill that others name.
	effects := func(at tomldoc.Path, g Gift) {
		if v.doc != nil {
			_, err := readGift(g.Effects, traits)
			v.refused(at.At("efectos"), err)
		}
	}
	for i, a := range v.r.Advantages {
		at := v.root.At("ventajas").Item(i)
		effects(at, a.Gift)
		v.between(at, "minimo", a.Least, 0, maxLevel)
		v.expect(a.Least == 0 || a.Attribute != "", at, "rules.invalid.missing", "Name", a.Name, "Key", "atributo")
	}
	for i, race := range v.r.Races {
		at := v.root.At("razas").Item(i)
		effects(at, race.Gift)
		v.levels(at.At("maximos"), race.Limits, anAttribute)
		v.require(len(race.Advantages) <= maxAliases, at.At("ventajas"), "rules.invalid.too_many", "Key", "ventajas", "Max", maxAliases)
		for _, name := range race.Advantages {
			if v.err == nil && v.r.Advantage(name) == nil {
				v.report(at.At("ventajas"), fault{cause: unknownName(name, msg.New("rules.kind.advantage"), namesOf(v.r.Advantages))})
			}
		}
	}
}
