package locale

import (
	"strconv"
	"time"
	_ "time/tzdata" // a table's zone must not depend on the host having a zone database
)

// Zone returns a table's time zone, or UTC if the name is unknown.
func Zone(name string) *time.Location {
	zone, err := time.LoadLocation(name)
	if err != nil {
		return time.UTC
	}
	return zone
}

// Date writes t's day, in t's own zone, as "3 de mayo de 2026".
func (p Printer) Date(t time.Time) string {
	month := p.Text("month." + strconv.Itoa(int(t.Month())))
	return p.Text("format.date", "Day", t.Day(), "Month", month, "Year", t.Year())
}

// DateTime writes t's day and time, in t's own zone.
func (p Printer) DateTime(t time.Time) string { return p.Date(t) + ", " + t.Format("15:04") }
