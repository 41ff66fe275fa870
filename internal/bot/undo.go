package bot

import (
	"strconv"

	"cronista/internal/bot/view"
	"cronista/internal/event"
	"cronista/internal/locale"
	"cronista/internal/msg"
)

// maxUndoLines is how much of an undone action its notice repeats.
const maxUndoLines = 8

func (c *call) undoChoice(id event.ActionID) choice {
	return choice{c.p.Text("button.undo"), "/deshacer acción " + strconv.FormatUint(uint64(id), 10)}
}

// undo is /deshacer.
func (c *call) undo() error {
	var named event.ActionID
	switch rest, byButton := c.words().Cut("accion"); {
	case byButton:
		n, _ := rest.Figure()
		named = event.ActionID(max(n, 1))
	case !rest.Empty():
		return errIncomplete
	case c.replyTo() != nil:
		action, err := c.recallMessage(c.replyTo())
		if err != nil {
			return err
		}
		if action == nil {
			return msg.Refuse("undo.out_of_reach")
		}
		named = action.id
	}
	a := c.begin()
	undone, err := a.Undo(named)
	if err != nil {
		return err
	}
	action, err := c.recall(undone.Action)
	return c.finishWith(a, err, func(d deed) news {
		n := news{before: view.Lines(view.Bold(c.p.Text("bot.undone")), c.undoneLines(action, event.Viewer{}), c.restored(d))}
		whole := view.Lines(view.Bold(c.p.Text("bot.undone")), c.undoneLines(action, c.viewerOf(c.from.ID)))
		switch {
		case undone.Open:
		case c.chat.Private:
			n.before = whole
		default:
			c.writeTo(c.from.ID, whole, nil)
		}
		c.reopenRequests(undone.Action)
		return n
	})
}

// undoneLines strikes out what a viewer was told of an action.
func (c *call) undoneLines(action *past, viewer event.Viewer) event.Text {
	var lines []event.Text
	for _, e := range action.seenBy(viewer) {
		var line string
		switch data := e.Data.(type) {
		case *event.Roll:
			line = locale.Roller(data, e.By) + " · " + c.p.What(data) + ": " + c.p.Outcome(data) + " · " + c.p.RollNumber(data.N)
		case *event.SecretRoll:
			line = c.p.Text("view.secret_roll", "Number", c.p.RollNumber(data.N))
		case *event.Effect:
			line = c.p.Effect(data)
		default:
			continue
		}
		if len(lines) == maxUndoLines {
			return view.Lines(append(lines, event.Plain("…"))...)
		}
		lines = append(lines, event.Text{}.Add(line, event.Style{Strike: true}))
	}
	if len(lines) == 0 {
		return c.text("bot.undone_hidden")
	}
	return view.Lines(lines...)
}

// restored words the health of the player characters whom an undo has changed.
func (c *call) restored(d deed) event.Text {
	var lines []event.Text
	for _, now := range payloads[*event.Condition](d.events) {
		if ch := c.state().Character(now.Character); ch != nil && !ch.NPC {
			lines = append(lines, event.Plain(ch.Name()+": "+view.Health(c.p, ch, event.Viewer{})))
		}
	}
	return view.Lines(lines...)
}
