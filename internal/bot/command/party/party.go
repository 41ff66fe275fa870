package party

import (
	"regexp"
	"slices"
	"strings"

	"cronista/internal/bot/announce"
	"cronista/internal/bot/command"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/view"
	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/play"
)

// party is /grupo.
func party(c *command.Context) error {
	s := c.State()
	if len(s.Party()) == 0 {
		return msg.Refuse("growth.no_party")
	}
	const mostCounters = 6
	counters := view.Counters("🧮", s.Counters.Open[:min(len(s.Counters.Open), mostCounters)])
	if more := len(s.Counters.Open) - mostCounters; more > 0 {
		counters = view.Lines(counters, c.Text("counter.more", "N", more))
	}
	c.Reply(view.Paragraphs(view.Party(c.P(), s, func(ch *campaign.Character) bool { return s.Absent(ch, c.Time) }), counters), nil)
	return nil
}

// absent is /ausente.
func absent(c *command.Context) error {
	who, days, back := readAbsence(c.Args())
	ids, err := who.Players()
	_, dated := who.Pluck("hasta", "until", "manana", "hoy", "tomorrow", "today")
	switch {
	case err != nil && (dated || who.At(0).Numeric()):
		return msg.Refuse("party.days", "Max", campaign.MaxAbsenceDays)
	case err != nil:
		return err
	case !who.Empty() && len(ids) == 0: // "todos"
		ids = campaign.IDs(c.State().Party())
	case who.Empty():
		ids = campaign.IDs(slices.DeleteFunc(c.State().Party(), func(ch *campaign.Character) bool {
			return ch.Owner.ID != c.From.ID || ch.Companion || ch.Condition.Status == event.Dead
		}))
	}
	if len(ids) == 0 && c.IsGM() {
		return c.Choose("party.who", func(ch *campaign.Character) bool { return !ch.NPC && ch.Absence.At(c.Time) == back })
	}
	if len(ids) == 0 {
		return parse.ErrNoActor
	}
	a := c.Game.Begin()
	if back {
		if away := slices.DeleteFunc(slices.Clone(ids), func(id event.CharacterID) bool { return !c.State().Character(id).Absence.At(c.Time) }); len(away) > 0 {
			ids = away
		}
		return announce.FinishWith(c, a, campaign.Each(ids, a.SetPresent), func(play.Result) announce.Extra {
			if fight := c.State().Fight; fight.Running() && fight.Place(ids[0]) < 0 {
				return announce.Extra{After: c.Text("party.rejoin", "Name", c.State().Character(ids[0]).Name())}
			}
			return announce.Extra{}
		})
	}
	err = campaign.Each(ids, func(id event.CharacterID) error { return a.SetAbsent(id, days) })
	return announce.FinishWith(c, a, err, func(result play.Result) announce.Extra {
		extra := announce.Extra{After: c.Text("party.left_out")}
		if len(c.ArgText) == 0 {
			extra.Buttons = announce.UndoButton(c, result)
		}
		return extra
	})
}

var absencePattern = regexp.MustCompile(`^(\d+|una?|one|a) ?(d|dias?|days?|semanas?|weeks?)$`)

// readAbsence takes "5 días", or the "no" that ends an absence, off the end.
func readAbsence(a parse.Args) (who parse.Args, days int, back bool) {
	n := a.Len()
	if n == 0 || a.WholeName() != nil {
		return a, 0, false
	}
	if a.Slice(n-1, n).Is("no", "fin", "vuelvo", "vuelve", "off", "back") {
		return a.Slice(0, n-1), 0, true
	}
	for from := max(n-2, 0); from < n; from++ {
		parts := absencePattern.FindStringSubmatch(a.Slice(from, n).Joined())
		if parts == nil {
			continue
		}
		if days = 1; parts[1][0] <= '9' {
			days = figure(parts[1])
		}
		if !strings.HasPrefix(parts[2], "d") {
			days *= 7
		}
		if days == 0 {
			days = -1 // to be refused, and not taken for no limit
		}
		if from > 0 && a.Slice(from-1, from).Is("por", "durante", "for") {
			from--
		}
		return a.Slice(0, from), days, false
	}
	return a, 0, false
}
