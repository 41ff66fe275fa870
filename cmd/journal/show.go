package main

import (
	"cronista/internal/journal/luck"
	"cronista/internal/journal/rolls"
	"cronista/internal/journal/status"
)

type rollsCmd struct {
	Session   session `placeholder:"N" help:"Only this session."`
	Player    string  `placeholder:"NAME" help:"Only this person's."`
	Character string  `placeholder:"NAME" help:"Only this character's."`
	Skill     string  `placeholder:"NAME" help:"Only this skill or attribute."`
	Kind      string  `placeholder:"KIND,…" help:"skill, attribute, free, initiative, attack, defence, damage, heal, sanity, reality or other."`
	Result    string  `placeholder:"RESULT,…" help:"success, failure, critical, double-critical, fumble, tie or none."`
	Number    string  `short:"n" placeholder:"N" help:"One roll, as 12, or a range, as 10-20 or 10-."`
	Since     string  `placeholder:"DATE" help:"From this day, as 2026-05-03, or time, as 2026-05-03T21:30."`
	Until     string  `placeholder:"DATE" help:"Up to this day or time, included."`

	Format rolls.Format `enum:"table,json,csv,csv-comma" default:"table" help:"table, json, csv (with semicolons for a Spanish table) or csv-comma."`
}

func (rollsCmd) Help() string {
	return `A roll must pass every filter. Names match as in the chat; dates are in the table's zone.

Examples:

	journal rolls --number 12
	journal rolls --session 2 --character Winston --skill sigilo
	journal rolls --result critical,fumble --format csv > tiradas.csv`
}

func (c rollsCmd) Run(e *env) error {
	l, err := e.log()
	if err != nil {
		return err
	}
	filter, err := rolls.Query{
		Session: int(c.Session), Player: c.Player, Character: c.Character, Skill: c.Skill,
		Kind: c.Kind, Result: c.Result, Number: c.Number, Since: c.Since, Until: c.Until,
	}.Filter(l, e.viewer())
	if err != nil {
		return err
	}
	return rolls.Write(e.stdout, l, e.viewer(), filter, c.Format)
}

type stateCmd struct {
	Format string `enum:"table,json" default:"table" help:"table or json."`
}

func (stateCmd) Help() string {
	return `Without --gm, an NPC shows only its name and visible state, once it has appeared.

Examples:

	journal state
	journal state --gm --format json`
}

func (c stateCmd) Run(e *env) error {
	l, err := e.log()
	if err != nil {
		return err
	}
	state, err := l.State(e.viewer())
	if err != nil {
		return err
	}
	if c.Format == "json" {
		return status.WriteJSON(e.stdout, state)
	}
	return status.WriteTable(e.stdout, state)
}

type statsCmd struct{}

func (statsCmd) Help() string {
	return `Dice thrown by hand do not count, and secret ones count only with --gm.

Example:

	journal stats --campaign niebla`
}

func (statsCmd) Run(e *env) error {
	l, err := e.log()
	if err != nil {
		return err
	}
	report, err := luck.Measure(l, e.viewer())
	if err != nil {
		return err
	}
	return report.Table(e.stdout, l.Printer())
}
