package rolls

import (
	"cmp"
	"context"
	"math"
	"slices"

	"cronista/internal/bot/command"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/view"
	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/locale"
	"cronista/internal/msg"
	"cronista/internal/rules"
	"cronista/internal/rules/odds"
)

// forecast is a roll that is not made.
type forecast struct {
	who   event.CharacterID
	check rules.Check
	// rival is the other side's roll, if there is one; it wins ties unless it is a defence.
	rival *rules.Check
	// target is who is opposed or attacked, and reads is set if the odds depend on their sheet.
	target event.CharacterID
	reads  bool
	weapon string
	// times is how often the roll would be made, if more than once.
	times int
}

// showOdds is /prob. Odds that rest on an NPC's sheet would give it away, so they are a GM's, in private.
func showOdds(c *command.Context) error {
	typed, _, err := parse.SplitTail(c.ArgText.String())
	if err != nil {
		return err
	}
	f, err := readForecast(c, c.Scope().Args(typed))
	if err != nil {
		return err
	}
	who, target := c.State().Character(f.who), c.State().Character(f.target)
	hidden := who != nil && who.NPC || f.reads && target.NPC
	if hidden && !c.IsGM() {
		return msg.Refuse("odds.hidden", "Name", target.Name())
	}
	p, ruleset, asker := c.P(), c.Rules(), c.From.User
	text, err := command.Slow(c, ruleset, func(context.Context) (event.Text, error) { return f.text(p, ruleset, asker, who, target) })
	switch {
	case err != nil:
		return err
	case hidden:
		c.Confide(text, nil, c.Text("secret.sent"), c.Link("button.open_private", command.Start, 0))
	default:
		c.Reply(text, nil)
	}
	return nil
}

func readForecast(c *command.Context, args parse.Args) (forecast, error) {
	a := c.Game.Begin()
	if rest, isAttack := args.Pluck("atacar", "ataque", "attack"); isAttack {
		as, _, err := rest.Attack()
		if err != nil {
			return forecast{}, err
		}
		strike, err := a.PrepareAttack(as)
		f := forecast{who: as.Who, check: strike.Check, rival: strike.Defence, target: as.Target}
		if f.reads = strike.Band == nil && !as.HasDifficulty() || len(strike.Check.Against) > len(as.Cover)+1; strike.Weapon != nil {
			f.weapon = strike.Weapon.Name
		}
		return f, err
	}
	if rest, isCast := args.Pluck("conjurar", "cast"); c.Rules().HasMagic() && (isCast || namesSpell(args)) {
		cast, err := rest.Cast()
		if err != nil {
			return forecast{}, err
		}
		work, err := a.PrepareCasting(cast.Casting)
		return forecast{who: cast.Who, check: work.Check}, err
	}
	times, args, err := args.Times()
	if err != nil {
		return forecast{}, err
	}
	roll, err := args.Roll()
	f := forecast{who: roll.Who, target: roll.Sways, reads: roll.Sways != 0, times: times}
	switch err = cmp.Or(err, roll.Repeatable(times)); {
	case err != nil:
	case roll.Special == campaign.SanityRoll:
		f.check, err = a.PrepareSanity(roll.Who, roll.Choices)
	case roll.Special != campaign.Ordinary:
		err = parse.ErrIncomplete
	case len(roll.Rivals) > 1:
		err = msg.Refuse("odds.one_rival")
	case len(roll.Rivals) == 1:
		rival := roll.Rivals[0]
		f.rival, f.target, f.reads = &rules.Check{}, rival.Who, rival.Who != 0
		f.check, *f.rival, err = a.PrepareOpposed(roll.Attempt, rival)
	default:
		f.check, err = a.Prepare(roll.Attempt)
	}
	return f, err
}

// namesSpell reports arguments that start with a spell, and are no roll against someone.
func namesSpell(args parse.Args) bool {
	_, rest, err := args.Who()
	trait, _, exact := parse.Leading(rest, args.Scope().Rules.Traits())
	if first, _ := rest.First(); !exact {
		trait, _ = first.MatchTraits(nil).One()
	}
	return err == nil && !args.Opposed() && args.Scope().Rules.Spell(trait.Name) != nil
}

func (f forecast) chances(r *rules.Ruleset) (odds.Chances, error) {
	switch {
	case f.check.Kind == event.KindAttack:
		return odds.Attack(r, f.check, f.rival)
	case f.rival != nil:
		return odds.Opposed(r, f.check, *f.rival)
	default:
		return odds.Check(r, f.check)
	}
}

// text works the odds out, which can be slow. The characters are the state's, which never change in place.
func (f forecast) text(p locale.Printer, r *rules.Ruleset, asker event.User, who, target *campaign.Character) (event.Text, error) {
	roll := &event.Roll{Kind: f.check.Kind, Label: f.check.Label, Weapon: f.weapon}
	if who != nil {
		roll.Name = who.Name()
	}
	if target != nil {
		roll.Target = target.Name()
	}
	lines := []event.Text{view.Bold("📊 " + locale.Roller(roll, asker) + " · " + p.What(roll)), event.Plain(formula(p, r, f.check))}
	switch {
	case f.rival != nil:
		lines = append(lines, event.Plain(p.Text("odds.against_roll", "Formula", formula(p, r, *f.rival))))
	case len(f.check.Against) > 0:
		lines = append(lines, event.Plain(p.Text("odds.against", "N", event.Sum(f.check.Against))))
	case f.times > 1:
		return nil, msg.Refuse("repeat.odds_need_difficulty")
	default:
		return oddsByLevel(p, r, f, lines)
	}
	chances, err := f.chances(r)
	if err != nil {
		return nil, err
	}
	lines = append(lines, chanceLine(p, r, chances))
	if f.times > 1 {
		return f.repeated(p, r, chances, lines)
	}
	if r.Options.Tokens && who != nil && who.Condition.Token == event.TokenHeld && !f.check.Moved(event.FromToken) && len(f.check.Pools) == 0 {
		f.check.Steps = append(slices.Clone(f.check.Steps), event.Term{Source: event.FromToken, Value: 1})
		if chances, err = f.chances(r); err != nil {
			return nil, err
		}
		lines = append(lines, view.Inline(event.Plain(p.Text("odds.with_token")), chanceLine(p, r, chances)))
	}
	return view.Lines(lines...), nil
}

// repeated adds the chances that any of the rolls succeeds, and that all do. A returned token lowers only the first.
func (f forecast) repeated(p locale.Printer, r *rules.Ruleset, first odds.Chances, lines []event.Text) (event.Text, error) {
	later, rested := first, false
	for _, check := range []*rules.Check{&f.check, f.rival} {
		if check != nil && check.Moved(event.FromReturnedToken) {
			rested = true
			check.Steps = slices.DeleteFunc(slices.Clone(check.Steps), func(t event.Term) bool { return t.Source == event.FromReturnedToken })
		}
	}
	if rested {
		var err error
		if later, err = f.chances(r); err != nil {
			return nil, err
		}
	}
	others := float64(f.times - 1)
	some, all := 1-(1-first.Success)*math.Pow(1-later.Success, others), first.Success*math.Pow(later.Success, others)
	if first.Success > noise { // however small they get, neither is certain
		all = max(all, 2*noise)
	}
	if later.Success < 1-noise {
		some = min(some, 1-2*noise)
	}
	line := view.Inline(event.Plain(p.Text("repeat.odds_some", "N", f.times)), view.Bold(percent(p, some)),
		event.Plain(p.Text("repeat.odds_all")), view.Bold(percent(p, all)))
	return view.Lines(append(lines, line)...), nil
}

// oddsByLevel answers for every named difficulty when none was given.
func oddsByLevel(p locale.Printer, r *rules.Ruleset, f forecast, lines []event.Text) (event.Text, error) {
	if len(f.check.Pools) > 0 {
		return nil, msg.Refuse("odds.needs_difficulty")
	}
	for _, level := range r.Difficulties {
		difficulty := level.Skill
		if f.check.OfAttribute {
			difficulty = level.Attribute
		}
		if difficulty == 0 {
			continue
		}
		f.check.Against = rules.Fixed(difficulty)
		chances, err := f.chances(r)
		if err != nil {
			return nil, err
		}
		lines = append(lines, view.Inline(event.Plain(p.Name(level.Name)+" ("+locale.Number(difficulty)+"): "), view.Bold(percent(p, chances.Success))))
	}
	return view.Lines(lines...), nil
}

func formula(p locale.Printer, r *rules.Ruleset, check rules.Check) string {
	formula := r.Dice(check).String()
	if terms := p.Terms(append([]event.Term{{Source: event.FromNumber}}, check.Terms...)); len(check.Terms) > 0 {
		formula += terms[1:] // past the 0 that stands for the dice
	}
	formula = check.Scale.Around(formula)
	if steps := p.Steps(check.Steps); steps != "" {
		formula += " (" + steps + ")"
	}
	return formula
}

func chanceLine(p locale.Printer, r *rules.Ruleset, chances odds.Chances) event.Text {
	line := view.Inline(event.Plain(p.Result(event.Success)+" "), view.Bold(percent(p, chances.Success)))
	o := r.Options
	for _, part := range []struct {
		result event.Result
		chance float64
		exists bool
	}{
		{event.Tie, chances.Tie, chances.Tie > 0},
		{event.Critical, chances.Critical, o.CriticalTriple || o.CriticalTotal > 0 || o.CriticalMargin > 0},
		{event.Fumble, chances.Fumble, o.Fumble != rules.NoFumbles},
	} {
		if part.exists {
			line = line.Add(" · "+p.Result(part.result)+" "+percent(p, part.chance), event.Style{})
		}
	}
	return line
}

// noise is the rounding error that a chance may have.
const noise = 1e-12

// percent never rounds what can happen to never, or what can fail to always.
func percent(p locale.Printer, chance float64) string {
	const least = 0.0005
	switch {
	case chance > noise && chance < least:
		return "<" + p.Text("odds.percent", "Figure", p.Decimal(0.1, 1))
	case chance < 1-noise && chance >= 1-least:
		return ">" + p.Text("odds.percent", "Figure", p.Decimal(99.9, 1))
	default:
		return p.Text("odds.percent", "Figure", p.Decimal(100*chance+noise, 1))
	}
}
