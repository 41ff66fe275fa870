package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unicode"

	"cronista/data"
	"cronista/internal/bot"
	"cronista/internal/console"
	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/journal"
	"cronista/internal/journal/chronicle"
)

const demoEnding = `
That was a made-up table, with the real bot and real dice: it goes differently each time.

Open its chronicle in a browser:

    %[1]s

Then try:

    %[2]s verify --db %[4]s
        checks that nobody has touched a roll
    %[2]s rolls --gm --db %[4]s
        lists the rolls, the secret one too
    %[3]s console
        lets you play, with no Telegram
`

type demoCommand struct {
	Out      string `default:"cronista-demo" placeholder:"DIR" help:"Leave the database and the chronicle here, in place of an earlier demo's. Default: ${default}."`
	webFlags `embed:""`
}

// Run plays aside and prints last, so that a failure is all that is said and changes nothing.
func (c *demoCommand) Run(ctx context.Context, std streams) error {
	entrance, err := c.open(ctx)
	if err != nil {
		return err
	}
	defer entrance.close()
	dir := filepath.Clean(c.Out)
	if err := claimForDemo(dir); err != nil {
		return err
	}
	scratch, err := os.MkdirTemp(dir, ".playing-")
	if err != nil {
		return fmt.Errorf("cannot write in %s; give --out another folder: %w", dir, err)
	}
	defer os.RemoveAll(scratch)

	var chat bytes.Buffer
	played := filepath.Join(scratch, demoDB)
	log := std.logger(slog.LevelError)
	db, err := eventlog.Open(played)
	if err != nil {
		return err
	}
	game := bot.New(bot.Config{Store: db, Identity: console.Identity, Log: log})
	story, err := playDemo(ctx, db, console.Config{Game: game, Out: &chat, Colour: wantsColour(std), Log: log})
	var built chronicle.Built
	if err == nil {
		built, err = chronicle.Build(story, dir, chronicle.Options{})
	}
	if err := cmp.Or(err, db.Close()); err != nil {
		return err
	}
	if err := keepDemo(dir, scratch, event.CampaignID(story.ID)); err != nil {
		return err
	}
	if index, err := filepath.Abs(built.Index); err == nil {
		built.Index = index
	}
	fmt.Fprintf(&chat, demoEnding, built.Index, invocation("journal"), invocation("telegram"), shellWord(filepath.Join(dir, demoDB)))
	if _, err = chat.WriteTo(std.out); err != nil || !entrance.isOpen() {
		return err
	}
	err = serveDemo(ctx, filepath.Join(dir, demoDB), event.CampaignID(story.ID), entrance, std)
	return cmp.Or(err, signDemo(dir, event.CampaignID(story.ID))) // what was tried at its desk is still the demo's
}

// playDemo plays the bundled game into an empty database, as if yesterday evening.
func playDemo(ctx context.Context, db *eventlog.DB, config console.Config) (*journal.Log, error) {
	files, err := fs.Sub(data.Demo, "demo")
	if err != nil {
		return nil, err
	}
	script, err := fs.ReadFile(files, "game.txt")
	if err != nil {
		return nil, err
	}
	evening := time.Now().UTC().Truncate(24 * time.Hour).Add(-4 * time.Hour)
	config.Store, config.Files, config.Now = db, files, func() time.Time { return evening }
	table, err := console.New(config)
	if err != nil {
		return nil, err
	}
	if err := table.Play(ctx, string(script)); err != nil {
		return nil, err
	}
	id, err := journal.Choose(db, "")
	if err != nil {
		return nil, err
	}
	return journal.Open(db, id)
}

// invocation is how to run one of the commands: with `go run`, if that is how this one was.
func invocation(command string) string {
	if self, err := os.Executable(); err == nil && strings.Contains(self, "go-build") {
		return "go run ./cmd/" + command
	}
	return command
}

// shellWord quotes a path that a shell would otherwise split.
func shellWord(path string) string {
	plain := func(r rune) bool {
		return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(`/\:._-`, r)
	}
	if strings.TrimFunc(path, plain) == "" {
		return path
	}
	return `"` + path + `"`
}
