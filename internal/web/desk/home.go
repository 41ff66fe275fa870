package desk

import (
	"slices"

	"cronista/internal/journal"
	"cronista/internal/journal/told"
)

// home lists the sessions, latest first.
func (r *request) home() error {
	type row struct {
		Heading, Link, When string
		Open                bool
	}
	var rows []row
	zone := r.log.Zone()
	for _, s := range slices.Backward(r.log.Sessions()) {
		rows = append(rows, row{told.Heading(r.p, s), leaf{Session: s.N}.String(), told.Days(r.p, zone, s), s.End.IsZero()})
	}
	prologue, _, err := r.Story.Session(0)
	if err != nil {
		return err
	}
	if !prologue.Empty {
		rows = append(rows, row{Heading: told.Heading(r.p, journal.Session{}), Link: leaf{}.String(), When: r.p.Text("chronicle.prologue_note")})
	}
	return r.render(page{template: "home", title: r.p.Text("desk.name"), here: homePage, body: rows})
}
