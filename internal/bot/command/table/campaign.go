package table

import (
	"cmp"
	"slices"

	"cronista/internal/bot/command"
	"cronista/internal/bot/lobby"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/view"
	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
	"cronista/internal/play"
	"cronista/internal/rules"
)

func bundled() *names.Index[*rules.Ruleset] {
	var index names.Index[*rules.Ruleset]
	for _, r := range rules.Bundled() {
		index.Add(r, append(r.All(), r.ID)...)
	}
	return &index
}

// newCampaign is /partida. Under an English name it speaks English, and starts a table that does.
func newCampaign(c *command.Context, founders Founders) error {
	if c.TypedIn == event.English {
		c.Language = event.English
	}
	if c.Chat.Private {
		c.Reply(c.Text("table.needs_group"), c.AddToGroup())
		return nil
	}
	args, confirmed := (&parse.Scope{}).Args(c.ArgText.String()).Cut(parse.ConfirmWords...)
	if args.Empty() && c.Game != nil && !c.HasFile() {
		return c.Say("table.playing", "Title", c.State().Title, "Ruleset", c.Rules().In(c.P().Language()), "GM", c.State().GMs[0].Name)
	}
	if len(founders.Allow) > 0 && !slices.Contains(founders.Allow, c.From.ID) {
		return msg.Refuse("table.not_allowed", "ID", c.From.ID)
	}
	if err := mayReplace(c); err != nil {
		return err
	}
	if rest, resuming := args.Cut("retomar", "resume"); resuming {
		return resume(c, rest, confirmed)
	}
	ruleset, rest, err := chooseRuleset(c, args)
	if err != nil {
		return err
	}
	name, err := parse.Title(c.TailOf(rest))
	if err != nil {
		return err
	}
	if founders.Limited && !c.Lobby.CountFounding(c.From.ID, c.Time) {
		return msg.Refuse("table.too_many", "N", lobby.MaxFoundings)
	}
	previous, err := shelve(c, confirmed, c.TailOf(args))
	if err != nil {
		return err
	}
	return found(c, cmp.Or(name, names.Clip(c.Chat.Title, parse.MaxTitle), ruleset.Name), ruleset, previous)
}

func chooseRuleset(c *command.Context, args parse.Args) (*rules.Ruleset, parse.Args, error) {
	if c.HasFile() {
		ruleset, err := uploadedRuleset(c)
		return ruleset, args, err
	}
	if ruleset, rest, named := parse.Leading(args, bundled()); named {
		return ruleset, rest, nil
	}
	first, rest := args.First()
	if match := bundled().Find(first.String()); len(first.String()) >= 4 && match.Quality != names.Inner && len(match.Values) == 1 {
		return match.Values[0], rest, nil
	}
	return nil, args, &command.Question{Message: msg.New("table.which_ruleset"), Choices: rulesetChoices(c, c.TypedIn, c.TailOf(args))}
}

// mayReplace refuses, before any question is asked, a sender who could not replace the running campaign.
func mayReplace(c *command.Context) error {
	if c.Game == nil || c.Game.Begin().MayShelve() == nil {
		return nil
	}
	if err := c.CheckAdmin(); err != nil {
		return err
	}
	return c.Game.Begin().MayShelve()
}

// MayAbandon lets a group's admin start afresh where the campaign cannot be read, if the command
// confirms it. It refuses anyone else with why it cannot be read.
func MayAbandon(c *command.Context, args event.Text, why error) error {
	if _, confirmed := (&parse.Scope{}).Args(args.String()).Cut(parse.ConfirmWords...); !confirmed || c.Chat.Private {
		return why
	}
	if err := c.CheckAdmin(); err != nil || c.Caller().Admin {
		return err
	}
	return why
}

// shelve closes the chat's running campaign, if it has one, once that is confirmed, and returns
// what to say of it.
func shelve(c *command.Context, confirmed bool, args string) (event.Text, error) {
	if c.Game == nil {
		return nil, nil
	}
	if !confirmed {
		return nil, &command.Question{
			Message: msg.New("table.confirm_replace", "Title", c.State().Title, "Args", names.Clip(args, 2*parse.MaxTitle)),
			Choices: []command.Choice{c.Choice("button.replace", c.Again(command.Confirm, command.Words(args))), c.Choice("button.cancel", c.Again())},
		}
	}
	a := c.Game.Begin()
	if err := a.Shelve(); err != nil {
		return nil, err
	}
	result, err := c.Commit(a)
	return view.Lines(c.Text("table.shelved", "Title", c.State().Title), view.Seal(c.P(), result.Seal)), err
}

func found(c *command.Context, name string, ruleset *rules.Ruleset, previous event.Text) error {
	settings := campaign.DefaultSettings(c.TypedIn)
	if c.Game != nil {
		settings.Language, settings.Zone = c.State().Settings.Language, c.State().Settings.Zone
	}
	moveIn(c, c.Lobby.Create(c.Caller()))
	a := c.Game.Begin()
	if err := a.Found(c.Game.ID, name, ruleset, settings); err != nil {
		return err
	}
	result, err := c.Commit(a)
	if err != nil {
		return err
	}
	heading := view.Lines(view.Bold("📖 "+name), c.Text("table.founded", "Ruleset", ruleset.In(c.P().Language()), "GM", c.From.Name))
	var worlds event.Text
	if len(ruleset.Worlds) > 0 && ruleset.TableWorld() == nil {
		worlds = c.Text("table.choose_world", "Example", msg.ValueOf(rules.WorldKey, ruleset.Worlds[0].Name))
	}
	text := view.Paragraphs(previous, heading, c.Text("table.next_steps"), worlds, c.TakePrivacyWarning(), view.Seal(c.P(), result.Seal))
	c.Reply(text, append(c.CreateButton(), c.Link("button.gm_private", command.Start, 0)...))
	return nil
}

// moveIn makes a campaign the one that the group plays.
func moveIn(c *command.Context, g *play.Game) {
	c.Game = g
	c.Lobby.MoveIn(g.ID, c.Chat.ID, c.Topic)
	c.Enrol(c.From.ID)
}
