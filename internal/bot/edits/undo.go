package edits

import (
	"slices"

	"cronista/internal/bot/command"
	"cronista/internal/bot/view"
	"cronista/internal/campaign"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/play"
	"cronista/internal/side"
)

// recent lists the latest edits that have not been taken back, oldest first, for a bare /deshacer.
// Older ones are reached by their buttons.
const (
	recent    = side.Value[[]Made]("recent-edits")
	maxRecent = 30
)

// MostAtOnce is how many parts one tap may change, since every table waits while they are stored.
const MostAtOnce = 200

// Made is an edit that was made by command.
type Made struct {
	Action event.ActionID `json:"action"`
	By     event.User     `json:"by"`
	// Open is set if it was no secret.
	Open bool `json:"open,omitempty"`
	// Chat is where it was asked for.
	Chat chat.ID `json:"chat"`
}

// Commit commits an edit, and notes it for /deshacer.
func Commit(c *command.Context, a *campaign.Action) (play.Result, error) {
	result, err := c.Commit(a)
	if err == nil && len(result.Events) > 0 {
		made, _ := recent.Get(c.Game.Side)
		made = append(made, Made{result.Action, c.From.User, result.Events[0].Open(), c.Chat.ID})
		recent.Put(c.Game.Side, made[max(len(made)-maxRecent, 0):])
	}
	return result, err
}

// Finish commits an edit, and answers with a notice and a button that takes it back, after any others.
func Finish(c *command.Context, a *campaign.Action, notice event.Text, others ...command.Choice) error {
	result, err := Commit(c, a)
	if err != nil {
		return err
	}
	keyboard := c.Buttons(append(others, c.Choice("button.undo", UndoCall(result.Action)))...)
	for _, row := range keyboard {
		for i := range row {
			row[i].Adjacent = true
		}
	}
	tell(c, result, notice).Buttons = keyboard
	return nil
}

// UndoCall returns the call that takes back an action.
func UndoCall(id event.ActionID) command.Call {
	return command.Undo.With(command.Action, command.Number(id))
}

// Latest returns the last edit that a bare /deshacer could mean, if it is later than all else that can
// be undone: the sender's own or, for a GM, anyone's that the reply may mention.
func Latest(c *command.Context) (Made, bool) {
	since := c.Game.Period().Since
	if undoable := c.State().Undoable(); len(undoable) > 0 {
		since = max(since, undoable[len(undoable)-1].Action)
	}
	all, _ := recent.Get(c.Game.Side)
	for _, made := range slices.Backward(all) {
		if made.Action >= since && (made.By.ID == c.From.ID || c.IsGM() && (made.Open || c.Chat.Private)) {
			return made, true
		}
	}
	return Made{}, false
}

// TakeBack commits the taking back of an edit.
func TakeBack(c *command.Context, past *play.Past) (play.Result, error) {
	a := c.Game.Begin()
	if err := c.Game.Reverse(a, past); err != nil {
		return play.Result{}, err
	}
	made, _ := recent.Get(c.Game.Side)
	recent.Put(c.Game.Side, slices.DeleteFunc(made, func(m Made) bool { return m.Action == past.Action }))
	return c.Commit(a)
}

// Reverse takes back an edit, and says so.
func Reverse(c *command.Context, past *play.Past) error {
	first := past.Events[0]
	if !first.Open() && !c.IsGM() && !slices.Contains(first.Also, c.From.ID) {
		return msg.Refuse("undo.out_of_reach")
	}
	reworded, err := onlyPostOf(c, past)
	if err != nil {
		return err
	}
	result, err := TakeBack(c, past)
	if err != nil {
		return err
	}
	notice := view.Lines(view.Bold(c.P().Text("bot.undone")), reversed(c, first.Data, len(result.Events)))
	if reworded != nil {
		reworded.Past.Visibility.Observe(result.Events[0])
		_, post := reworded.Past.Post()
		notice = view.Lines(notice, Quote(c, reworded.Part, post.Text, 0))
	}
	tell(c, result, notice)
	return nil
}

// onlyPostOf returns the post that an edit reworded, or nil if it did anything else.
func onlyPostOf(c *command.Context, past *play.Past) (*Target, error) {
	if edit, ok := past.Events[0].Data.(*event.Edit); ok && edit.Of == "" && len(past.Events) == 1 {
		return Find(c, PostRef(edit.Post))
	}
	return nil, nil
}

// reversed words what taking back an edit has done.
func reversed(c *command.Context, edit event.Payload, events int) event.Text {
	switch data := edit.(type) {
	case *event.Edit:
		if data.Revoices() {
			return c.Text("mend.reversed.speaker")
		}
		return c.Text("mend.reversed."+string(data.Target()), "N", events)
	case *event.Title:
		return view.Inline(c.Text("mend.reversed.title"), event.Plain(" "), view.Title(c.State().Title))
	case *event.Withdraw:
		return c.Text("mend.reversed.withdraw", "N", data.N)
	default:
		return c.Text("mend.reversed."+string(edit.Type()), "N", events)
	}
}

// tell answers an edit. The group hears of one made in private only if it bears on play there.
func tell(c *command.Context, result play.Result, notice event.Text) *chat.Send {
	if !c.Chat.Private {
		s := c.Reply(notice, nil)
		s.Tag = c.Tag(result)
		return s
	}
	s := c.Reply(c.Signed(c.From.ID, notice), nil)
	s.Tag = c.Tag(result)
	if event.Has[*event.Withdraw](result.Events) {
		c.Send(c.ForGroup(notice, nil)).Tag = s.Tag
	}
	return s
}
