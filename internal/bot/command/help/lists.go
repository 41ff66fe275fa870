package help

import (
	"strconv"
	"strings"

	"cronista/internal/bot/command"
	"cronista/internal/bot/view"
	"cronista/internal/event"
	"cronista/internal/locale"
	"cronista/internal/msg"
	"cronista/internal/rules"
)

func skillList(c *command.Context) event.Text {
	var lines []event.Text
	for _, attribute := range c.Rules().Attributes {
		var skills []string
		for _, skill := range c.Rules().SkillsIn(c.Rules().TableWorld()) {
			if skill.Attribute == attribute.Name && !skill.IsSpell() {
				skills = append(skills, c.P().Name(skill.Name))
			}
		}
		if len(skills) > 0 {
			lines = append(lines, view.Inline(view.Bold(c.P().Name(attribute.Name)), event.Plain(": "+strings.Join(skills, ", "))))
		}
	}
	return view.Lines(lines...)
}

func orNothing(c *command.Context, text event.Text) event.Text {
	if len(text) == 0 {
		return c.Text("help.nothing")
	}
	return text
}

func weaponList(c *command.Context) event.Text {
	r, world := c.Rules(), c.Rules().TableWorld()
	return orNothing(c, view.Paragraphs(
		view.List(c.P(), "help.weapons", rules.GearIn(r, world, r.Weapons), func(w rules.Weapon) (string, string) { return w.Name, weaponFacts(c, w) }),
		view.List(c.P(), "help.armours", rules.GearIn(r, world, r.Armours), func(a rules.Armour) (string, string) { return a.Name, armourFacts(c, a) }),
		view.List(c.P(), "help.shields", rules.GearIn(r, world, r.Shields), func(s rules.Shield) (string, string) { return s.Name, shieldFacts(c, s) }),
	))
}

func difficultyList(c *command.Context) event.Text {
	r := c.Rules()
	return orNothing(c, view.Paragraphs(
		view.List(c.P(), "help.difficulties", r.Difficulties, func(d rules.Difficulty) (string, string) {
			if d.Attribute == 0 || d.Attribute == d.Skill {
				return d.Name, strconv.Itoa(d.Skill)
			}
			return d.Name, c.P().Text("help.difficulty", "Skill", d.Skill, "Attribute", d.Attribute)
		}),
		view.List(c.P(), "help.bands", r.Bands, func(b rules.Band) (string, string) { return b.Name, strconv.Itoa(b.Difficulty) }),
		view.List(c.P(), "help.covers", r.Covers, func(cover rules.Cover) (string, string) {
			if r.Options.CoverLowersRoll {
				cover.Value = -cover.Value
			}
			return cover.Name, locale.Signed(cover.Value)
		}),
	))
}

func weaponFacts(c *command.Context, w rules.Weapon) string {
	damage, ranges := []string{w.Damage.String()}, make([]string, len(w.Ranges))
	if len(w.DamageByRange) > 0 {
		damage = nil
	}
	for _, e := range w.DamageByRange {
		damage = append(damage, e.String())
	}
	for i, metres := range w.Ranges {
		ranges[i] = c.P().Decimal(metres, -1)
	}
	facts := []string{strings.Join(damage, "/")}
	for _, fact := range []struct {
		holds bool
		says  msg.Message
	}{
		{w.Precision != 0, msg.New("weapon.precision", "Value", locale.Signed(w.Precision))},
		{len(ranges) > 0, msg.New("weapon.ranges", "Value", strings.Join(ranges, "/"))},
		{w.Throwable, msg.New("weapon.throwable")},
		{w.Magazine == 1, msg.New("weapon.single_shot")},
		{w.Magazine > 1, msg.New("weapon.magazine", "N", w.Magazine)},
		{w.Automatic, msg.New("weapon.automatic")},
		{w.Scope, msg.New("weapon.scope")},
		{w.Skill != "", msg.New("weapon.skill", "Name", msg.Name(w.Skill))},
		{!w.AimTime.IsZero(), msg.New("weapon.aim_time", "Dice", w.AimTime.String())},
		{w.Incendiary, msg.New("weapon.incendiary")},
		{w.IgnoresArmour, msg.New("weapon.ignores_armour")},
		{!w.Breaks.IsZero(), msg.New("weapon.breaks", "Dice", w.Breaks.String())},
		{w.SingleUse, msg.New("weapon.single_use")},
		{w.Light, msg.New("weapon.light")},
		{w.Sacred, msg.New("weapon.sacred")},
	} {
		if fact.holds {
			facts = append(facts, c.P().Say(fact.says))
		}
	}
	return strings.Join(facts, " · ")
}

func armourFacts(c *command.Context, a rules.Armour) string {
	return c.P().Text("weapon.armour", "Absorbs", a.Absorbs, "Hindrance", a.Hindrance)
}

func shieldFacts(c *command.Context, s rules.Shield) string {
	return c.P().Text("weapon.shield", "Melee", s.Melee, "Ranged", s.Ranged, "Hindrance", s.Hindrance)
}
