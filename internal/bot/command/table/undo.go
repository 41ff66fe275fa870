package table

import (
	"cronista/internal/bot/announce"
	"cronista/internal/bot/command"
	"cronista/internal/bot/edits"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/view"
	"cronista/internal/event"
	"cronista/internal/locale"
	"cronista/internal/msg"
	"cronista/internal/names"
	"cronista/internal/play"
)

// maxUndoLines is how much of an undone action its notice repeats.
const maxUndoLines = 8

// undo is /deshacer.
func undo(c *command.Context) error {
	var named event.ActionID
	switch rest, byButton := c.Args().Cut(names.Fold(string(command.Action))); {
	case byButton:
		n, _ := rest.Figure()
		named = event.ActionID(max(n, 1))
	case !rest.Empty():
		return parse.ErrIncomplete
	case c.ReplyTo() != nil:
		action, err := c.RecallReply(func(p *play.Past) bool {
			isOnlyStory := len(p.Events) == 1 && event.Has[*event.Post](p.Events)
			return !isOnlyStory && !p.Visibility.Undone(p.Action)
		})
		if err != nil {
			return err
		}
		if action == nil {
			return msg.Refuse("undo.out_of_reach")
		}
		named = action.Action
	default:
		var err error
		if named, err = lastEdit(c); err != nil {
			return err
		}
	}
	if past, err := c.Game.Recall(named); err != nil {
		return err
	} else if past.Revises() {
		return edits.Reverse(c, past)
	}
	a := c.Game.Begin()
	undone, err := a.Undo(named)
	if err != nil {
		return err
	}
	action, err := c.Game.Recall(undone.Action)
	return announce.FinishWith(c, a, err, func(result play.Result) announce.Extra {
		extra := announce.Extra{Before: view.Lines(view.Bold(c.P().Text("bot.undone")), undoneLines(c, action, event.Viewer{}), restored(c, result))}
		whole := view.Lines(view.Bold(c.P().Text("bot.undone")), undoneLines(c, action, c.Game.ViewerOf(c.From.ID)))
		switch {
		case undone.Open:
		case c.Chat.Private:
			extra.Before = whole
		default:
			c.WriteTo(c.From.ID, whole, nil)
		}
		return extra
	})
}

// lastEdit returns the edit that a bare /deshacer means, or 0 if it means the last play. It never passes
// over an edit to reach an older play without asking.
func lastEdit(c *command.Context) (event.ActionID, error) {
	state := c.State()
	var older []command.Choice
	if played := state.Undoable(); len(played) > 0 {
		older = append(older, c.Choice("mend.button.undo_play", edits.UndoCall(played[len(played)-1].Action)))
	}
	edit, latest := edits.Latest(c)
	if !latest && older == nil && state.Open && c.IsGM() {
		withdraw := edits.WithdrawCall(state.Session).Labelled(c.P().Text("mend.button.withdraw", "N", state.Session))
		return 0, &command.Question{Message: msg.New("undo.nothing"), Choices: []command.Choice{withdraw}}
	}
	if !latest {
		return 0, nil
	}
	switch past, err := c.Game.Recall(edit.Action); {
	case err != nil:
		return 0, err
	case c.Game.Reverse(c.Game.Begin(), past) != nil:
		return 0, &command.Question{Message: msg.New("mend.past_edit"), Choices: older}
	case edit.By.ID != c.From.ID || edit.Chat != c.Chat.ID:
		choices := append([]command.Choice{c.Choice("mend.button.undo_edit", edits.UndoCall(edit.Action))}, older...)
		return 0, &command.Question{Message: msg.New("mend.which_undo", "Name", edit.By.Name), Choices: choices}
	default:
		return edit.Action, nil
	}
}

// undoneLines strikes out what a viewer was told of an action.
func undoneLines(c *command.Context, action *play.Past, viewer event.Viewer) event.Text {
	var lines []event.Text
	for _, e := range action.SeenBy(viewer) {
		var line string
		switch data := e.Data.(type) {
		case *event.Roll:
			line = locale.Roller(data, e.By) + " · " + c.P().What(data) + ": " + c.P().Outcome(data) + " · " + c.P().RollNumber(data.N)
		case *event.SecretRoll:
			line = c.P().Text("view.secret_roll", "Number", c.P().RollNumber(data.N))
		case *event.Effect:
			line = c.P().Effect(data)
		default:
			continue
		}
		if len(lines) == maxUndoLines {
			return view.Lines(append(lines, event.Plain("…"))...)
		}
		lines = append(lines, event.Text{}.Add(line, event.Style{Strike: true}))
	}
	if len(lines) == 0 {
		return c.Text("bot.undone_hidden")
	}
	return view.Lines(lines...)
}

// restored words the health of the player characters whom an undo has changed.
func restored(c *command.Context, result play.Result) event.Text {
	var lines []event.Text
	for now := range event.Payloads[*event.Condition](result.Events) {
		if ch := c.State().Character(now.Character); ch != nil && !ch.NPC {
			lines = append(lines, event.Plain(ch.Name()+": "+view.Health(c.P(), ch, event.Viewer{})))
		}
	}
	return view.Lines(lines...)
}
