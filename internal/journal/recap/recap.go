// Package recap renders a told session in brief, or what one person has missed, as a chat message.
package recap

import (
	"cmp"
	"slices"
	"strings"

	"cronista/internal/event"
	"cronista/internal/journal"
	"cronista/internal/journal/told"
	"cronista/internal/locale"
)

// maxLines is how many lines of each kind fit in a message for a phone.
const maxLines = 10

var plain, bold, italic = event.Style{}, event.Style{Bold: true}, event.Style{Italic: true}

// Chat words the recap of a session for the chat. Session 0 means the last one closed or, failing
// that, the one that is open. A session that does not exist is a refusal.
func Chat(l *journal.Log, v event.Viewer, session int) (event.Text, error) {
	if session == 0 {
		session = latest(l.Sessions())
	}
	s, err := told.One(l, v, session)
	if err != nil {
		return nil, err
	}
	m := message{p: l.Printer()}
	m.text = event.Unmarked("📜 "+told.Heading(m.p, s.Session), bold).Add("\n"+Dateline(l, s), plain)
	heading := len(m.text)
	if m.story(s); len(m.text) == heading {
		m.text = m.text.Add("\n\n"+m.p.Text("recap.nothing"), plain)
	}
	return m.text, nil
}

func latest(sessions []journal.Session) int {
	n := 0
	for _, s := range sessions {
		if n == 0 || !s.End.IsZero() {
			n = s.N
		}
	}
	return n
}

type message struct {
	p    locale.Printer
	text event.Text
}

// Dateline says when a session was played and, a line each, who ran it and who played.
func Dateline(l *journal.Log, s *told.Session) string {
	p := l.Printer()
	when := p.Date(s.Start.In(l.Zone()))
	if s.End.IsZero() {
		when += " · " + p.Text("recap.open")
	} else if end := p.Date(s.End.In(l.Zone())); end != when {
		when += " – " + end
	}
	var gms, players []string
	for _, person := range s.Recap.Present {
		played := slices.Clone(person.Newcomers)
		for _, character := range person.Characters {
			played = append(played, character.Name())
		}
		switch {
		case len(played) > 0:
			players = append(players, person.Name+" ("+strings.Join(played, ", ")+")")
		case !person.GM:
			players = append(players, person.Name)
		}
		if person.GM {
			gms = append(gms, person.Name)
		}
	}
	lines := []string{when}
	if len(gms) > 0 {
		lines = append(lines, p.Text("chronicle.run_by", "N", len(gms), "Names", gms))
	}
	if len(players) > 0 {
		lines = append(lines, p.Text("chronicle.with")+" "+p.List(players))
	}
	if s.Imported {
		lines = append(lines, told.Provenance(p, s.Session))
	}
	return strings.Join(lines, "\n")
}

// story quotes the session itself only as far as its GM has not summed it up.
func (m *message) story(s *told.Session) {
	r, summed := s.Recap, len(s.Summary) > 0
	if summed {
		m.text = append(m.text.Add("\n\n", plain), s.Summary...)
	}
	var scenes, thread, changes []event.Text
	for _, scene := range r.Scenes {
		line := event.Unmarked("• "+scene.Title, plain)
		if scene.Opening != "" {
			line = line.Add("\n", plain).Add(scene.Opening, italic)
		}
		scenes = append(scenes, line)
	}
	for _, quote := range r.Thread {
		thread = append(thread, event.Plain("• ").Add(quote, italic))
	}
	for _, change := range r.Changes {
		changes = append(changes, event.Plain("• "+change.Who.Name()+": "+strings.Join(change.Notes, "; ")))
	}
	if !summed && len(scenes) > 0 {
		m.section("recap.opening", thread)
	} else if !summed {
		m.section("recap.thread", thread)
	}
	if earlier := len(scenes) - (maxLines - 1); earlier > 1 && s.End.IsZero() { // the latest say where play stands
		scenes = append([]event.Text{event.Plain(m.p.Text("recap.earlier", "N", earlier))}, scenes[earlier:]...)
	}
	m.section("recap.scenes", scenes)
	if !summed && r.Closing != "" {
		m.section("recap.closing", []event.Text{event.Text{}.Add(r.Closing, italic)})
	}
	if len(r.Met) > 0 {
		m.section("recap.met", []event.Text{event.Plain(m.p.List(r.Met))})
	}
	m.section("recap.highlights", moments(r.Highlights))
	m.section("recap.key_moments", moments(r.KeyMoments))
	m.section("recap.changes", changes)
}

func moments(all []told.Moment) []event.Text {
	lines := make([]event.Text, len(all))
	for i, moment := range all {
		lines[i] = locked(event.Plain(cmp.Or(moment.Icon, "•")+" "+moment.Text), moment.Secret)
	}
	return lines
}

// locked marks a line that the table cannot see.
func locked(line event.Text, secret bool) event.Text {
	if secret {
		return line.Add(" 🔒", plain)
	}
	return line
}

func (m *message) section(id string, lines []event.Text) {
	if len(lines) == 0 {
		return
	}
	m.text = m.text.Add("\n\n", plain).Add(m.p.Text(id), bold)
	for _, line := range lines[:min(len(lines), maxLines)] {
		m.text = append(m.text.Add("\n", plain), line...)
	}
	if more := len(lines) - maxLines; more > 0 {
		m.text = m.text.Add("\n"+m.p.Text("recap.more", "N", more), plain)
	}
}
