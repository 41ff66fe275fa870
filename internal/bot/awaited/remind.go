package awaited

import (
	"slices"
	"time"

	"cronista/internal/bot/command"
	"cronista/internal/bot/view"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/locale"
	"cronista/internal/side"
)

// Timer names a campaign's one timer for reminders, which is for Remind.
const Timer = "reminder"

const (
	// mentions is how often a debtor is reminded before the GM is told.
	mentions = 2
	// No reminder goes out from bedtime until morning, which are hours in the table's zone.
	bedtime, morning = 23, 9
)

// watched has no value while reminders are off.
const watched = side.Value[watch]("reminders")

// watch is what a table's reminders remember.
type watch struct {
	Waits []wait `json:"waits,omitempty"`
	// Last is when the table was last reminded, and Due when its timer is set for.
	Last time.Time `json:"last,omitzero"`
	Due  time.Time `json:"due,omitzero"`
}

// wait is a debt since it was first seen, and the number of reminders that have named it.
type wait struct {
	Debt
	Since time.Time `json:"since"`
	Told  int       `json:"told,omitempty"`
}

// Watch follows an update: it sets, moves or cancels the campaign's timer to suit what is now owed.
// It reads nothing for a table without reminders.
func Watch(c *command.Context) error {
	if c.Game == nil || c.State().Settings.RemindMinutes == 0 && !event.Has[*event.Rules](c.Committed) || !c.Lobby.Attached(c.Game.ID) {
		return nil
	}
	before, exists := watched.Get(c.Game.Side)
	if c.State().Settings.RemindMinutes == 0 {
		if exists {
			watched.Delete(c.Game.Side)
			setTimer(c, time.Time{})
		}
		return nil
	}
	w, err := before.current(c)
	if err != nil {
		return err
	}
	if w.Due = w.next(c); !w.Due.Equal(before.Due) {
		setTimer(c, w.Due)
	} else if slices.Equal(w.Waits, before.Waits) {
		return nil
	}
	watched.Put(c.Game.Side, w)
	return nil
}

// Remind handles the timer, at the context's time. However late that is, the table gets one message.
func Remind(c *command.Context) error {
	if c.State().Settings.RemindMinutes == 0 || !c.Lobby.Attached(c.Game.ID) || !c.Lobby.IsPresent(c.Home().Chat) {
		watched.Delete(c.Game.Side)
		return nil
	}
	before, _ := watched.Get(c.Game.Side)
	w, err := before.current(c)
	if err != nil {
		return err
	}
	var late, overdue []Debt
	for i := range w.Waits {
		switch next := &w.Waits[i]; {
		case next.Told > mentions || w.dueOf(c, *next).After(c.Time):
		case next.Told < mentions:
			late, next.Told = append(late, next.Debt), next.Told+1
		default:
			overdue, next.Told = append(overdue, next.Debt), next.Told+1
		}
	}
	if len(late)+len(overdue) > 0 {
		w.Last, err = c.Time, send(c, late, overdue)
	}
	w.Due = w.next(c)
	watched.Put(c.Game.Side, w)
	setTimer(c, w.Due)
	return err
}

func send(c *command.Context, late, overdue []Debt) (err error) {
	s := &chat.Send{Chat: c.Home().Chat, Topic: c.Home().Topic}
	if len(late) > 0 {
		if s.Text, s.Buttons, err = Call(c, c.Text("awaited.reminder"), late); err != nil {
			return err
		}
	}
	if len(overdue) > 0 {
		var list event.Text
		list, err = List(c, overdue, false)
		heading := view.Inline(event.Plain("⏰ "), view.Mention(leader(c)), c.Text("awaited.overdue"))
		s.Text, s.Buttons = view.Paragraphs(s.Text, view.Lines(heading, list)), append(s.Buttons, PassButtons(c, overdue)...)
	}
	c.Send(s)
	return err
}

// current returns the watch with a wait for each debt that stands, and for no other.
func (w watch) current(c *command.Context) (watch, error) {
	debts, err := Debts(c)
	known := w.Waits
	w.Waits = make([]wait, len(debts))
	for i, d := range debts {
		w.Waits[i] = wait{Debt: d, Since: c.Time}
		// Another post by the GM does not start the wait for a silent player afresh.
		same := func(old wait) bool { old.After = d.After; return old.Debt == d }
		if at := slices.IndexFunc(known, same); at >= 0 {
			w.Waits[i].Since, w.Waits[i].Told = known[at].Since, known[at].Told
		}
	}
	return w, err
}

// next returns when to look again, or zero for never. It lingers for the waits that fall due just after
// the first, so that they share its message. The end of an absence may start a wait.
func (w watch) next(c *command.Context) time.Time {
	var times []time.Time
	for _, next := range w.Waits {
		if next.Told <= mentions {
			times = append(times, w.dueOf(c, next))
		}
	}
	slices.SortFunc(times, time.Time.Compare)
	var due time.Time
	for _, t := range times {
		if t.Sub(times[0]) <= period(c)/24 {
			due = t
		}
	}
	for _, ch := range c.State().Party() {
		if back := time.Unix(ch.Absence.Until, 0); back.After(c.Time) && (due.IsZero() || back.Before(due)) {
			due = back
		}
	}
	return due
}

func period(c *command.Context) time.Duration {
	return time.Duration(c.State().Settings.RemindMinutes) * time.Minute
}

// dueOf returns when a wait's next reminder goes out: no sooner than a period after the table's last,
// nor in the past, nor at night.
func (w watch) dueOf(c *command.Context, next wait) time.Time {
	due := slices.MaxFunc([]time.Time{next.Since.Add(period(c)), w.Last.Add(period(c)), c.Time}, time.Time.Compare)
	due = due.In(locale.Zone(c.State().Settings.Zone))
	year, month, day := due.Date()
	switch {
	case due.Hour() >= bedtime:
		day++
	case due.Hour() >= morning:
		return due
	}
	return time.Date(year, month, day, morning, 0, 0, 0, due.Location())
}

// setTimer cancels it for the zero time.
func setTimer(c *command.Context, due time.Time) {
	key := chat.TimerKey{Campaign: c.Game.ID, Name: Timer}
	if due.IsZero() {
		c.Queue(chat.Task{Cancel: &key})
	} else {
		c.Queue(chat.Task{Timer: &chat.Timer{Key: key, Due: due}})
	}
}
