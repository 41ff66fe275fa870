package told

import (
	"time"

	"cronista/internal/event"
	"cronista/internal/journal"
	"cronista/internal/locale"
)

// Days says on which day a session was played, or between which.
func Days(p locale.Printer, zone *time.Location, s journal.Session) string {
	start := p.Date(s.Start.In(zone))
	if end := p.Date(s.End.In(zone)); !s.End.IsZero() && end != start {
		return start + " – " + end
	}
	return start
}

// Billing says who plays a character and, if they are no longer in play, why.
func (m *Member) Billing(p locale.Printer) (player, fate string) {
	if m.Owner.Name != "" {
		player = p.Text("chronicle.played_by", "Name", m.Owner.Name)
	}
	switch m.Fate {
	case Dead:
		fate = "† " + p.Status(event.Dead)
	case WithTheGM:
		fate = p.Text("chronicle.now_npc")
	case Retired:
		fate = p.Text("chronicle.retired")
	}
	return player, fate
}
