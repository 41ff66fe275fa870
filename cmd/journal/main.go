// Command journal reads the bot's log: it builds chronicles, lists and verifies rolls, and moves
// and backs up campaigns. docs/journal.md is its manual.
package main

import (
	"fmt"
	"io"
	"os"
	"runtime/debug"

	"github.com/alecthomas/kong"

	"cronista/internal/version"
)

// Exit statuses.
const (
	exitOK     = 0
	exitFailed = 1
	exitUsage  = 2
)

const description = `Reads the log that the Cronista bot keeps. It shows what players may see, and with
--gm everything. All commands but import work while the bot runs.

Examples:
  journal list
  journal import result.json --dry-run
  journal build --out cronica
  journal rolls --character Winston --result fumble
  journal verify --seal HASH-FROM-THE-CHAT
  journal backup copia.db`

type cli struct {
	Options options          `embed:""`
	Version kong.VersionFlag `help:"Print the version and exit."`

	List   listCmd   `cmd:"" help:"List the campaigns and their sessions."`
	Build  buildCmd  `cmd:"" help:"Write the chronicle, as Markdown and HTML."`
	Rolls  rollsCmd  `cmd:"" help:"List past rolls."`
	Search searchCmd `cmd:"" help:"Find words in the story, the rolls and the wiki."`
	State  stateCmd  `cmd:"" help:"Show the sheets and the fight."`
	Stats  statsCmd  `cmd:"" help:"Show each player's luck against the exact odds."`
	Verify verifyCmd `cmd:"" help:"Check the log and its dice, in a database or an export."`
	Export exportCmd `cmd:"" help:"Write a campaign as JSON Lines."`
	Import importCmd `cmd:"" help:"Add a campaign from a Telegram Desktop export, or from a GM's."`
	Backup backupCmd `cmd:"" help:"Copy the whole database, consistently."`
}

// tuneCollector lets the heap grow, since a replay keeps little and allocates much, and by default the
// collector would take a third of the time. It keeps the process small enough for a Raspberry Pi, but
// leaves room for what is kept of a long log: its edits, and a site's index.
func tuneCollector(records uint64) {
	const least, perRecord = 125 << 20, 230
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		debug.SetGCPercent(600)
		debug.SetMemoryLimit(max(least, int64(records)*perRecord))
	}
}

func main() {
	tuneCollector(0)
	os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// run carries out one command line, and returns its exit status.
func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	var c cli
	answered := false // by --help or --version
	parser := kong.Must(&c,
		kong.Name("journal"), kong.Description(description),
		kong.Vars{"version": "journal " + version.String()},
		kong.Writers(stdout, stderr), kong.Exit(func(int) { answered = true }),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoAppDescFormat: true, WrapUpperBound: 100}))

	ctx, err := parser.Parse(helpWords(args))
	switch {
	case answered:
		return exitOK
	case err != nil:
		printError(stderr, fmt.Errorf("%w (see journal --help)", err))
		return exitUsage
	}
	env := &env{options: c.Options, stdin: stdin, stdout: stdout, stderr: stderr}
	defer env.close()
	if err := ctx.Run(env); err != nil {
		printError(stderr, err)
		return exitFailed
	}
	return exitOK
}

// helpWords makes a bare journal, and journal help COMMAND, ask for help.
func helpWords(args []string) []string {
	switch {
	case len(args) == 0:
		return []string{"--help"}
	case args[0] == "help":
		return append(args[1:len(args):len(args)], "--help")
	default:
		return args
	}
}
