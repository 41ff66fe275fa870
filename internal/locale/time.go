package locale

import (
	"strconv"
	"sync"
	"time"
	_ "time/tzdata" // a table's zone must not depend on the host having a zone database
)

// zones holds a *time.Location for each name that has been found.
var zones sync.Map

// Zone returns a table's time zone, or UTC if the name is unknown.
func Zone(name string) *time.Location {
	if zone, known := zones.Load(name); known {
		return zone.(*time.Location)
	}
	zone, err := time.LoadLocation(name)
	if err != nil {
		return time.UTC
	}
	zones.Store(name, zone)
	return zone
}

// Ago writes how long ago something was, in whole minutes, hours or days.
func (p Printer) Ago(passed time.Duration) string {
	const day = 24 * time.Hour
	switch {
	case passed < time.Minute:
		return p.Text("ago.now")
	case passed < time.Hour:
		return p.Text("ago.minutes", "N", int(passed/time.Minute))
	case passed < 2*day:
		return p.Text("ago.hours", "N", int(passed/time.Hour))
	default:
		return p.Text("ago.days", "N", int(passed/day))
	}
}

// Date writes t's day, in t's own zone, as "3 de mayo de 2026".
func (p Printer) Date(t time.Time) string {
	month := p.Text("month." + strconv.Itoa(int(t.Month())))
	return p.Text("format.date", "Day", t.Day(), "Month", month, "Year", t.Year())
}

// DateTime writes t's day and time, in t's own zone.
func (p Printer) DateTime(t time.Time) string { return p.Date(t) + ", " + t.Format("15:04") }
