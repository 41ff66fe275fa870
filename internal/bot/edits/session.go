package edits

import (
	"cronista/internal/bot/command"
	"cronista/internal/bot/view"
	"cronista/internal/event"
	"cronista/internal/journal"
	"cronista/internal/msg"
)

// WithdrawCall returns the call that takes back session n.
func WithdrawCall(n int, more ...command.Arg) command.Call {
	return command.Session.With(append([]command.Arg{command.Words("anular"), command.Number(n)}, more...)...)
}

// holdings is how much a session has.
type holdings struct{ posts, rolls int }

// Withdraw takes back session n, which must be the latest. Unless confirmed, it asks first about one
// in which something was told or rolled.
func Withdraw(c *command.Context, n int, confirmed bool) error {
	a := c.Game.Begin()
	if err := a.WithdrawSession(); err != nil {
		return err
	}
	if err := CheckSession(c, n); err != nil {
		return err
	}
	if n != c.State().Session {
		return msg.Refuse("mend.not_latest", "N", c.State().Session)
	}
	held, err := Read(c, "holdings", func(l *journal.Log) (holdings, error) { return count(l, n) })
	if err != nil {
		return err
	}
	notice := c.Text("mend.withdrawn", "N", n)
	if held != (holdings{}) {
		if !confirmed {
			return &command.Question{
				Message: msg.New("mend.confirm_withdraw", "N", n, "Posts", held.posts, "Rolls", held.rolls),
				Choices: []command.Choice{WithdrawCall(n, command.Confirm).Labelled(c.P().Text("mend.button.withdraw", "N", n))},
			}
		}
		notice = view.Lines(notice, c.Text("mend.withdrawn_holdings"))
	}
	return Finish(c, a, notice)
}

// count returns what the table sees in session n.
func count(l *journal.Log, n int) (held holdings, err error) {
	for e, err := range l.Entries(event.Viewer{}) {
		if err != nil {
			return held, err
		}
		switch kind := e.Data.Type(); {
		case e.Session != n:
		case kind == event.TypePost:
			held.posts++
		case kind == event.TypeRoll || kind == event.TypeSecretRoll:
			held.rolls++
		}
	}
	return held, nil
}
