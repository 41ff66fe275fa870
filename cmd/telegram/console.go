package main

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"

	"golang.org/x/term"

	"cronista/internal/bot"
	"cronista/internal/console"
	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/web"
)

type consoleCommand struct {
	DB       string `name:"db" env:"CRONISTA_DB" placeholder:"FILE" help:"Keep the game in this database. Default: a temporary one, deleted on leaving."`
	Out      string `placeholder:"DIR" help:"Save the files that the bot sends here. Default: a temporary folder, which is kept."`
	Language string `enum:"es,en" default:"es" help:"The language of the console and of its people: es or en."`
	webFlags `embed:""`
}

func (*consoleCommand) Help() string {
	return `Write a person's name before each message, as in "ana: /t sigilo". docs/console.md is its manual.

Examples:

	telegram console
	telegram console --db ryf.db < game.txt
	telegram console --db ryf.db --listen 127.0.0.1:8080`
}

func (c *consoleCommand) Run(ctx context.Context, std streams) error {
	entrance, err := c.open(ctx)
	if err != nil {
		return err
	}
	defer entrance.close()
	scratch, err := os.MkdirTemp("", "cronista-")
	if err != nil {
		return fmt.Errorf("making a temporary folder: %w", err)
	}
	defer os.Remove(scratch) // which fails, as it should, if files were saved there
	if c.Out == "" {
		c.Out = scratch
	}
	if c.DB == "" {
		c.DB = filepath.Join(scratch, "console.db")
		defer os.Remove(c.DB)
	}
	config := console.Config{Language: event.Language(c.Language), Files: os.DirFS("."), SaveTo: c.Out}
	return withConsole(ctx, c.DB, entrance, config, std, func(ctx context.Context, table *console.Console, _ *eventlog.DB) error {
		typed := isTerminal(std.in)
		if entrance.isOpen() {
			fmt.Fprintf(std.err, "The web is on at %s until Ctrl-C. /enlace gives a chronicle's link, and /revisar in private its desk's.\n", entrance.address)
		}
		err := table.Interact(ctx, std.in, typed)
		if err == nil && entrance.isOpen() && !typed { // the script has ended, and its links are yet to be tried
			<-ctx.Done()
		}
		return err
	})
}

// withConsole completes config with the real game on a database, and keeps that open, and its web if
// it has one, while use runs.
func withConsole(
	ctx context.Context, path string, entrance door, config console.Config, std streams,
	use func(context.Context, *console.Console, *eventlog.DB) error,
) error {
	log := std.logger(slog.LevelError)
	return withDatabase(path, log, func(db *eventlog.DB) error {
		game := bot.New(bot.Config{Store: db, Identity: console.Identity, Web: entrance.address, Log: log})
		config.Store, config.Game, config.Out, config.Log = db, game, std.out, log
		config.Colour = wantsColour(std)
		table, err := console.New(config)
		if err != nil {
			return err
		}
		return entrance.beside(ctx, web.Config{Store: db, Bot: game, Submit: table.Submit, Log: log}, func(ctx context.Context) error {
			return use(ctx, table, db)
		})
	})
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func wantsColour(std streams) bool {
	// The old Windows console prints escape codes as they are; Windows Terminal sets WT_SESSION.
	capable := os.Getenv("TERM") != "" && os.Getenv("TERM") != "dumb" || os.Getenv("WT_SESSION") != ""
	return capable && os.Getenv("NO_COLOR") == "" && isTerminal(std.out)
}
