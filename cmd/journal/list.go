package main

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"text/tabwriter"
	"time"

	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/journal"
	"cronista/internal/names"
)

type listCmd struct{}

func (listCmd) Help() string {
	return `Times are in each table's own zone.

Examples:

	journal list
	journal list --campaign niebla`
}

func (listCmd) Run(e *env) error {
	r, err := e.database()
	if err != nil {
		return err
	}
	all, err := journal.Campaigns(r)
	if err != nil {
		return err
	}
	if e.Campaign != "" {
		id, err := journal.Choose(r, e.Campaign)
		if err != nil {
			return err
		}
		all = slices.DeleteFunc(all, func(c journal.Campaign) bool { return c.ID != id })
	}
	if len(all) == 0 {
		return e.say("There are no campaigns yet. Start one in a group with /partida.")
	}

	out := tabwriter.NewWriter(e.stdout, 0, 0, 2, ' ', 0)
	var failures error
	for i, c := range all {
		if i > 0 {
			fmt.Fprintln(out)
		}
		if err := outline(out, r, c); err != nil {
			failures = errors.Join(failures, fmt.Errorf("campaign %s: %w", c.ID, err))
		}
	}
	return errors.Join(out.Flush(), failures)
}

func outline(out io.Writer, r eventlog.Reader, c journal.Campaign) error {
	fmt.Fprintf(out, "%s  %s\n", names.Tidy(string(c.ID)), names.Tidy(c.Title))
	l, err := journal.Open(r, c.ID)
	if err != nil {
		return err
	}
	book, err := l.Rulebook()
	if err != nil {
		return err
	}
	zone := l.Zone()
	started, updated := l.Span()
	fmt.Fprintf(out, "  %s, %s, %s, from %s to %s\n", names.Tidy(book.Rules.In(event.English)),
		count(len(l.Sessions()), "session"), count(int(l.Last), "event"),
		started.In(zone).Format(time.DateOnly), updated.In(zone).Format(time.DateOnly))

	const minute = "2006-01-02 15:04"
	for _, s := range l.Sessions() {
		end := "still open"
		if !s.End.IsZero() {
			end = "to " + s.End.In(zone).Format(minute)
		}
		fmt.Fprintf(out, "  Session %d\t%s %s\t%s\n", s.N, s.Start.In(zone).Format(minute), end, names.Tidy(s.Title))
	}
	return nil
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
