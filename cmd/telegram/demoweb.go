package main

import (
	"context"
	"fmt"
	"time"

	"cronista/internal/access"
	"cronista/internal/console"
	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/journal"
	"cronista/internal/side"
)

const demoLinks = `
The web is on until Ctrl-C. This is the live chronicle, as the players get it with /enlace:

    %s

And this is the GM's desk, as /revisar gives it. The link works once, for %.0f minutes:

    %s

`

// serveDemo gives a demo that has been played both its links, and serves them until ctx ends.
func serveDemo(ctx context.Context, path string, id event.CampaignID, entrance door, std streams) error {
	return withConsole(ctx, path, entrance, console.Config{}, std, func(ctx context.Context, _ *console.Console, db *eventlog.DB) error {
		story, err := journal.Open(db, id)
		if err != nil {
			return err
		}
		state, err := story.State(event.Viewer{GM: true})
		if err != nil {
			return err
		}
		var link, ticket access.Secret
		err = db.Update(func(tx *eventlog.Tx) error {
			values := side.Open(tx)
			pass := access.Pass{GM: state.GMs[0], Language: state.Settings.Language, Session: state.Session}
			link, ticket = access.NewLink(values.Of(id)), access.Invite(values.Of(id), pass, time.Now())
			return values.Flush()
		})
		if err != nil {
			return err
		}
		fmt.Fprintf(std.out, demoLinks, entrance.address.Chronicle(id, link), access.TicketLife.Minutes(), entrance.address.Entrance(id, ticket))
		<-ctx.Done()
		return nil
	})
}
