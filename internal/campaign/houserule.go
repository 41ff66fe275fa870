package campaign

import (
	"maps"
	"slices"

	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
	"cronista/internal/rules"
)

// AllRules describes the table's settings, and then the house rules that have an effect or have been changed.
func (b Rulebook) AllRules() []rules.Rule {
	return append(b.Rules.TableRules(b.Settings), b.Rules.HouseRules()...)
}

// Rule describes the setting or house rule with a key, even if it has no effect in this ruleset.
func (b Rulebook) Rule(key string) (rules.Rule, bool) {
	if rule, ok := b.Rules.HouseRule(key); ok {
		return rule, true
	}
	for _, rule := range b.Rules.TableRules(b.Settings) {
		if rule.Key == key {
			return rule, true
		}
	}
	return rules.Rule{}, false
}

// MissingAttributes names, for each attribute of the rules, the player characters who have no value for it.
func (s *State) MissingAttributes() []msg.Message {
	var all []msg.Message
	party := s.Party()
	for _, attribute := range s.Rules.Attributes {
		var without []string
		for _, c := range party {
			if _, has := c.Sheet.Attributes[attribute.Name]; !has {
				without = append(without, c.Name())
			}
		}
		if len(without) > 0 {
			all = append(all, msg.New("rule.lacking", "Attribute", msg.Name(attribute.Name), "Names", without))
		}
	}
	return all
}

// Configure changes one of the table's settings to what the GM typed.
func (a *Action) Configure(key, typed string) error {
	if err := a.requireGM(); err != nil {
		return err
	}
	set, settings, err := rules.Configure(a.book.Settings, key, typed)
	if err != nil {
		return err
	}
	a.book.Settings = settings
	a.announce(event.Effect{Kind: event.RuleSet, Subject: set.Name, Value: set.Value})
	return nil
}

// Amend sets a house rule to what the GM typed.
func (a *Action) Amend(key, typed string) error {
	if err := a.requireGM(); err != nil {
		return err
	}
	set, amended, err := a.rules().Amend(key, typed)
	if err != nil {
		return err
	}
	a.changeRules(amended)
	a.announce(event.Effect{Kind: event.RuleSet, Subject: set.Name, Value: set.Value})
	return nil
}

// ReplaceRuleset puts another ruleset, with its house rules, in the place of the campaign's.
func (a *Action) ReplaceRuleset(r *rules.Ruleset) error {
	if err := a.requireGM(); err != nil {
		return err
	}
	if r.SameFile(a.rules()) {
		return msg.Refuse("action.same_ruleset")
	}
	a.changeRules(r)
	a.announce(event.Effect{Kind: event.RulesetLoaded, Value: r.Name})
	return nil
}

// changeRules puts a ruleset in force without taking anything from the characters: a skill that
// the new rules lack becomes the character's own, and hit points that they cannot derive are kept.
func (a *Action) changeRules(next *rules.Ruleset) {
	old := a.rules()
	a.book.Source, a.book.House, a.book.Rules = next.Source(), next.House(), next
	var lost []string
	for _, skill := range old.Skills {
		if next.Skill(skill.Name) == nil {
			lost = append(lost, skill.Name)
		}
	}
	gainsSkills := len(old.Skills)-len(lost) < len(next.Skills)
	gainsGear := next.Source() != old.Source()
	becomesTough := old.Options.ToughFactor == 0 && next.Options.ToughFactor > 0
	// Most rules change no sheet, so a character is drafted only once there is something to change.
	for _, c := range a.cast() {
		for _, skill := range lost {
			if _, has := c.Sheet.Skills[skill]; has && old.Skill(skill).Attribute != "" {
				c = a.Character(c.ID)
				put(&c.Sheet.Custom, skill, old.Skill(skill).Attribute)
			}
		}
		if gainsSkills {
			c = a.dropCustom(c)
		}
		if gainsGear {
			c = a.respellGear(c)
		}
		if _, has := c.Sheet.Attributes[next.Formulas.HitPoints]; !has && c.Sheet.HP != c.Condition.MaxHP {
			c = a.Character(c.ID)
			c.Sheet.HP = c.Condition.MaxHP
		}
		if becomesTough && !c.NPC {
			c = a.Character(c.ID)
			c.Sheet.Tough = true
		}
		if now, was := next.Settled(c.Figure()), &c.Condition; now.HP != was.HP || now.MaxHP != was.MaxHP || now.Status != was.Status || now.ManaSpent != was.ManaSpent {
			a.Character(c.ID) // Finish settles every draft
		}
	}
}

// dropCustom stops counting as a character's own the skills that the rules now have, and spells them as the rules do.
func (a *Action) dropCustom(c *Character) *Character {
	for _, skill := range slices.Sorted(maps.Keys(c.Sheet.Custom)) {
		known, _ := a.rules().Traits().Exact(skill)
		if known.IsAttribute || names.Key(known.Name) != names.Key(skill) || known.Name != skill && c.Sheet.Skills[known.Name] > 0 {
			continue
		}
		c = a.Character(c.ID)
		delete(c.Sheet.Custom, skill)
		for _, levels := range []*map[string]int{&c.Sheet.Skills, &c.Sheet.Marks, &c.SecretMarks} {
			level := (*levels)[skill]
			put(levels, skill, 0)
			put(levels, known.Name, level)
		}
		if c.Sheet.Speciality == skill {
			c.Sheet.Speciality = known.Name
		}
	}
	return c
}

// respellGear spells as the rules do the items that they now have figures for.
func (a *Action) respellGear(c *Character) *Character {
	for i, item := range c.Sheet.Gear {
		name, _ := a.rules().GearIndex().Exact(item.Name)
		if _, has := c.Sheet.Item(name); !has && names.Key(name) == names.Key(item.Name) && item.Own.IsZero() && !a.rules().ListedFigures(name).IsZero() {
			c = a.Character(c.ID)
			c.Sheet.Gear[i].Name = name
		}
	}
	return c
}

// put sets an entry of a map that may be nil. The zero value removes it, as sheets keep no zeros.
func put[K, V comparable](m *map[K]V, key K, value V) {
	var zero V
	if value == zero {
		delete(*m, key)
		return
	}
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}
