package view

import (
	"slices"
	"strings"

	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/locale"
)

// Health words how a character is. An NPC's hit points are only for a GM.
func Health(p locale.Printer, c *campaign.Character, viewer event.Viewer) string {
	now := c.Condition
	switch {
	case now.Horde != nil && *now.Horde > 0:
		return p.Text("view.horde", "N", *now.Horde)
	case now.Horde != nil, c.NPC && !viewer.GM:
		return p.Status(now.Status)
	case now.Status == event.Healthy:
		return p.Text("view.hp", "HP", now.HP, "Max", now.MaxHP)
	default:
		return p.Text("view.hp", "HP", now.HP, "Max", now.MaxHP) + ", " + p.Status(now.Status)
	}
}

// Fight words the order and everyone's state.
func Fight(p locale.Printer, s *campaign.State, viewer event.Viewer) event.Text {
	lines := []event.Text{Bold(p.Text("view.fight", "N", s.Fight.Round))}
	for place, fighter := range s.Fight.Order {
		c := s.Character(fighter.Character)
		facts := append([]string{Health(p, c, viewer)}, troubles(p, s, c, viewer)...)
		if fighter.Actions > 1 {
			facts = append(facts, p.Text("view.actions", "N", fighter.Actions))
		}
		mark, name := "▫️ ", plain(c.Name())
		switch {
		case place == s.Fight.Turn:
			mark, name = "▶️ ", Bold(c.Name())
		case c.Condition.Status == event.Dead:
			mark = "💀 "
		case c.Condition.Status == event.Unconscious:
			mark = "💤 "
		}
		lines = append(lines, Inline(plain(mark+locale.Number(fighter.Initiative)+" "), name, plain(" · "+strings.Join(facts, " · "))))
	}
	return Lines(lines...)
}

func troubles(p locale.Printer, s *campaign.State, c *campaign.Character, viewer event.Viewer) []string {
	if c.Condition.Status == event.Dead {
		return nil
	}
	troubles := inBrief(StateNames(p, c, viewer))
	if c.Condition.Aim.Turns > 0 {
		troubles = append(troubles, p.Text("view.aiming"))
	}
	if slices.ContainsFunc(campaign.Suppressors(s.Characters, c.ID), s.Known) {
		troubles = append(troubles, p.Text("view.suppressed"))
	}
	return troubles
}

// Order words who goes when, in one line.
func Order(p locale.Printer, s *campaign.State) event.Text {
	order := make([]string, len(s.Fight.Order))
	for i, fighter := range s.Fight.Order {
		order[i] = s.Character(fighter.Character).Name()
		if fighter.Actions > 1 {
			order[i] += " (" + p.Text("view.actions", "N", fighter.Actions) + ")"
		}
	}
	return plain(p.Text("view.order", "Names", strings.Join(order, " › ")))
}

// Turn says whose turn it is and calls on their player. A GM is not called by their own command.
func Turn(p locale.Printer, s *campaign.State, sender event.UserID) event.Text {
	c := s.Character(s.Fight.Current())
	if c == nil {
		return plain(p.Text("view.nobody_can_act"))
	}
	turn := Bold(p.Text("view.turn", "Name", c.Name()))
	if s.Fight.Phase > 1 {
		turn = turn.Add(" "+p.Text("view.phase", "N", s.Fight.Phase), event.Style{})
	}
	switch {
	case c.Owner.Name == c.Name():
		turn[0].URL = Mention(c.Owner)[0].URL
	case c.Owner.ID != 0:
		turn = Inline(turn, plain(" · "), Mention(c.Owner))
	case !s.IsGM(sender):
		turn = Inline(turn, plain(" · "), Mention(s.GMs[0]))
	}
	if troubles := troubles(p, s, c, event.Viewer{}); len(troubles) > 0 {
		turn = turn.Add(" · "+strings.Join(troubles, " · "), event.Style{})
	}
	return turn
}

// Outcome words who was left standing, unconscious or dead after a fight between these.
func Outcome(p locale.Printer, fighters []*campaign.Character) event.Text {
	var standing, unconscious, dead, hordes []string
	for _, c := range fighters {
		switch now := c.Condition; {
		case !now.Status.Down() && now.Horde != nil:
			standing = append(standing, c.Name()+" ("+p.Text("view.horde", "N", *now.Horde)+")")
		case !now.Status.Down():
			standing = append(standing, c.Name())
		case now.Horde != nil:
			hordes = append(hordes, c.Name())
		case now.Status == event.Dead:
			dead = append(dead, c.Name())
		default:
			unconscious = append(unconscious, c.Name())
		}
	}
	var lines []event.Text
	if len(standing) > 0 {
		lines = append(lines, plain(p.Text("view.standing", "Names", standing)))
	}
	if len(unconscious) > 0 {
		lines = append(lines, plain(p.Text("view.unconscious", "N", len(unconscious), "Names", unconscious)))
	}
	if len(dead) > 0 {
		lines = append(lines, plain(p.Text("view.dead", "N", len(dead), "Names", dead)))
	}
	if len(hordes) > 0 {
		lines = append(lines, plain(p.Text("view.horde_gone", "N", len(hordes), "Names", hordes)))
	}
	return Lines(lines...)
}
