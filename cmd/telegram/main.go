// Command telegram runs Cronista: on Telegram by long polling, or in a terminal.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"strconv"
	"syscall"
	_ "time/tzdata" // tables name their time zone, and a small host may have no zone files

	"github.com/alecthomas/kong"

	"cronista/internal/bot"
	"cronista/internal/relay"
	"cronista/internal/telegram"
	"cronista/internal/version"
)

const description = `Cronista runs the role-playing game Rápido y Fácil in a Telegram group, and records it for the journal command.

Examples:

    TELEGRAM_BOT_TOKEN=1234567890:AbC… telegram     run the bot
    telegram --db ryf.db --allow 1111,2222          only these people may start campaigns
    telegram doctor --chat -1001234567890           check the set-up, and try it in a group
    telegram console                                try it here, with no Telegram
    telegram console --db ryf.db < game.txt         play a script, and keep it
    telegram demo --listen 127.0.0.1:8080           try the live chronicle and the desk

Settings, as variables or as flags (see telegram run --help):

    TELEGRAM_BOT_TOKEN     --token        the token from @BotFather
    CRONISTA_DB            --db           the database; cronista.db by default
    CRONISTA_ALLOW         --allow        user ids that may start a campaign
    CRONISTA_RATE_LIMIT    --rate-limit   commands per person per minute
    CRONISTA_SEND_LIMIT    --send-limit   sends and edits per chat per minute
    CRONISTA_QUOTA         --quota        megabytes that one campaign may store
    CRONISTA_LISTEN        --listen       serve the live chronicle and the desk here
    CRONISTA_URL           --url          the address that people reach them by
    TELEGRAM_API_URL       --api-url      another Bot API server`

// cli is the command line. A command is a field whose type has a method Run, which may take a
// context.Context and a streams.
type cli struct {
	Run     runCommand       `cmd:"" default:"withargs" help:"Run the bot by long polling. This is the default."`
	Doctor  doctorCommand    `cmd:"" help:"Check the token, the database and a group, and say what to mend."`
	Console consoleCommand   `cmd:"" help:"Play with the same bot in this terminal, with no Telegram."`
	Demo    demoCommand      `cmd:"" help:"Play a short bundled game with real dice, and build its chronicle."`
	Version kong.VersionFlag `help:"Print the version."`
}

// streams are the process's standard files.
type streams struct {
	in       io.Reader
	out, err io.Writer
}

func (s streams) logger(level slog.Level) *slog.Logger {
	return slog.New(slog.NewTextHandler(s.err, &slog.HandlerOptions{Level: level, ReplaceAttr: telegram.RedactAttr}))
}

// tuneRuntime changes the defaults of three settings, where the host has not set them.
func tuneRuntime() {
	// The bot keeps a few megabytes, so the collector would run dozens of times a second under load.
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(300)
	}
	// But a few large files at once must not take four times their size.
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(160 << 20)
	}
	// Go lets a busy goroutine run for 10 ms, so a roll needs a thread that slow work cannot take.
	if os.Getenv("GOMAXPROCS") == "" {
		runtime.GOMAXPROCS(max(runtime.GOMAXPROCS(0), 6))
	}
}

func main() {
	tuneRuntime()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // so that a second signal ends the process at once
	os.Exit(run(ctx, os.Args[1:], streams{os.Stdin, os.Stdout, os.Stderr}))
}

// run returns the exit status: 1 for a failure, and 2 for a command line that makes no sense.
func run(ctx context.Context, args []string, std streams) int {
	answered := false // by --help or --version
	parser := kong.Must(&cli{},
		kong.Name("telegram"), kong.Description(description), kong.Writers(std.out, std.err),
		kong.Exit(func(int) { answered = true }),
		kong.Vars{
			"version": "telegram " + version.String(), "api_url": telegram.DefaultURL, "rate_limit": strconv.Itoa(bot.DefaultRateLimit),
			"send_limit": strconv.Itoa(relay.DefaultSendLimit), "quota": strconv.Itoa(bot.DefaultQuota),
		},
		kong.BindTo(ctx, (*context.Context)(nil)), kong.Bind(std),
	)
	command, err := parser.Parse(args)
	if answered {
		return 0
	}
	if err != nil {
		fmt.Fprintf(std.err, "telegram: %s; see telegram --help\n", telegram.Redact(err.Error()))
		return 2
	}
	if err := command.Run(); err != nil && !errors.Is(err, context.Canceled) {
		fmt.Fprintf(std.err, "telegram: %s\n", telegram.Redact(err.Error()))
		return 1
	}
	return 0
}
