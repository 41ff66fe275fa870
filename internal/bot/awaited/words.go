package awaited

import (
	"slices"

	"cronista/internal/bot/announce"
	"cronista/internal/bot/command"
	"cronista/internal/bot/request"
	"cronista/internal/bot/view"
	"cronista/internal/chat"
	"cronista/internal/event"
)

// The keywords of /pendientes.
const (
	NudgeWord command.Words = "avisar"
	PassWord  command.Words = "pasar"
)

// mostDebtors is how many characters a message lists.
const mostDebtors = 20

// List words some debts, a line for each character. With mention, it notifies whoever has to act.
func List(c *command.Context, debts []Debt, mention bool) (event.Text, error) {
	requests, err := request.Current(c.Game)
	debtors := Characters(debts)
	var lines []event.Text
	for _, id := range debtors[:min(len(debtors), mostDebtors)] {
		theirs := slices.DeleteFunc(slices.Clone(debts), func(d Debt) bool { return d.Character != id })
		name, debtor := c.State().Character(id).Name(), theirs[0].Debtor(c)
		person := event.Plain(debtor.Name)
		if mention {
			person = view.Mention(debtor)
		}
		if debtor.Name != name {
			person = view.Inline(view.Bold(name), event.Plain(" ("), person, event.Plain(")"))
		}
		lines = append(lines, view.Inline(event.Plain("• "), person, event.Plain(": "+c.P().List(what(c, theirs, requests)))))
	}
	if more := len(debtors) - mostDebtors; more > 0 {
		lines = append(lines, c.Text("recap.more", "N", more))
	}
	return view.Lines(lines...), err
}

// Characters returns whose some debts are, each once.
func Characters(debts []Debt) (ids []event.CharacterID) {
	for _, d := range debts {
		if !slices.Contains(ids, d.Character) {
			ids = append(ids, d.Character)
		}
	}
	return ids
}

// what names one character's debts. Of a secret request it says only that there is a roll to make,
// which the table was told when it was asked for.
func what(c *command.Context, debts []Debt, requests []request.Request) (things []string) {
	rolls := slices.DeleteFunc(slices.Clone(debts), func(d Debt) bool { return d.Kind != Roll })
	if debts[0].Kind == Turn {
		things = append(things, c.P().Text("awaited.turn"))
	}
	if len(rolls) > 0 {
		words := c.P().Text("awaited.rolls", "N", len(rolls))
		at := slices.IndexFunc(requests, func(r request.Request) bool { return r.N == rolls[0].Request })
		if len(rolls) == 1 && at >= 0 && !requests[at].Roll.Secret {
			words = c.P().Text("awaited.roll", "What", requests[at].Roll.Name(c.P()))
		}
		things = append(things, words)
	}
	if debts[len(debts)-1].Kind == Post {
		things = append(things, c.P().Text("awaited.post"))
	}
	return things
}

// Call mentions those who owe some debts, under a heading, with the buttons that settle them.
func Call(c *command.Context, heading event.Text, debts []Debt) (event.Text, chat.Keyboard, error) {
	list, err := List(c, debts, true)
	var buttons chat.Keyboard
	if slices.ContainsFunc(debts, func(d Debt) bool { return d.Kind == Roll }) {
		buttons = c.Buttons(c.Choice("button.roll", command.Answer.With()))
	}
	if debts[0].Kind == Turn {
		buttons = append(announce.TurnButtons(c), buttons...)
	}
	return view.Lines(heading, list), buttons, err
}

// PassButtons lets a GM pass for each of those who owe some debts.
func PassButtons(c *command.Context, debts []Debt) chat.Keyboard {
	var buttons chat.Keyboard
	debtors := Characters(debts)
	for i, id := range debtors[:min(len(debtors), mostDebtors)] {
		terms := command.Terms{GM: true}
		if i == 0 && debts[0].Kind == Turn {
			terms.Moment = c.State().Fight.Moment
		}
		label := c.P().Text("awaited.button.pass", "Name", c.State().Character(id).Name())
		buttons = append(buttons, c.Offer(terms, command.Awaited.With(PassWord, command.Character(id)).Labelled(label))...)
	}
	return buttons
}
