package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strings"
	"time"

	"cronista/internal/campaign"
	"cronista/internal/desktop"
	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/journal/archive"
	"cronista/internal/movein"
	"cronista/internal/rules"
)

type importCmd struct {
	File string `arg:"" help:"Telegram Desktop's result.json or its folder; or what journal export --gm wrote, with - for standard input."`

	Desktop desktopFlags `embed:"" group:"For a Telegram Desktop export"`
}

type desktopFlags struct {
	Chat     string   `placeholder:"NAME" help:"Which group, when the export has several."`
	Master   []string `placeholder:"NAME" sep:"none" help:"Who narrates; by default whoever wrote most. Repeat it for several."`
	As       []string `placeholder:"PERSON=NAME" sep:"none" help:"The name that someone speaks under. Repeat it for each."`
	Without  []string `placeholder:"NAME" sep:"none" help:"Leave out all that someone wrote, such as a bot. Repeat it for several."`
	Topic    []string `placeholder:"TITLE" sep:"none" help:"Take only this topic of a forum. Repeat it for several."`
	Ruleset  string   `placeholder:"ID" help:"The rules to play on with; by default ryf3."`
	Language string   `placeholder:"es|en" help:"The chronicle's language; by default es."`
	Gap      string   `placeholder:"6h" help:"The silence that starts a session, such as 6h or 3d; by default it follows the chat's pace."`
	DryRun   bool     `help:"Show the people and the sessions, and write nothing."`
}

func (importCmd) Help() string {
	return `Stop the bot first. The database is created if there is none. After a fault, nothing is added.

Examples:

	journal import ChatExport_2026-03-01 --dry-run
	journal import result.json --master Gema --as 'Ana=Marta' --gap 6h
	journal import mudanza.jsonl`
}

const howToResume = "To play on, start the bot, add it to the group, and have the GM send there: /partida retomar"

func (c importCmd) Run(e *env) error {
	if eventlog.LooksLikeDatabase(c.File) {
		return fmt.Errorf("%s is a database, not an export; make one with journal export --gm --db %[1]s", c.File)
	}
	if desktop.Looks(c.File) {
		return c.unless(c.fromDesktop(e))
	}
	export, err := e.input(c.File)
	if err != nil {
		return err
	}
	if !reflect.ValueOf(c.Desktop).IsZero() {
		return c.unless(errors.New("those flags are for Telegram Desktop's result.json, given by its name, and this is not one"))
	}
	var id event.CampaignID
	err = eventlog.Fill(e.path(), func(db *eventlog.DB) (err error) {
		id, err = archive.Import(db, export)
		return err
	})
	if err != nil {
		return c.unless(err)
	}
	return e.say(fmt.Sprintf("Imported campaign %s into %s.", id, e.path()), howToResume)
}

func (c importCmd) unless(err error) error {
	if err != nil {
		return fmt.Errorf("nothing was imported from %s: %w", c.File, err)
	}
	return nil
}

func (c importCmd) fromDesktop(e *env) error {
	options, err := c.Desktop.options()
	if err != nil {
		return err
	}
	options.Progress = progressTo(e.stderr)
	export, err := desktop.Open(c.File)
	if err != nil {
		return err
	}
	defer export.Close()
	plan, err := movein.Survey(export, options)
	if err != nil {
		return err
	}
	var result movein.Result
	if c.Desktop.DryRun {
		result, err = plan.Rehearse()
	} else {
		err = eventlog.Fill(e.path(), func(db *eventlog.DB) (err error) {
			result, err = plan.Write(db)
			return err
		})
	}
	if err == nil {
		importReport{plan, result, c.Desktop}.print(e)
	}
	return err
}

func (f desktopFlags) options() (movein.Options, error) {
	language := event.Language(cmp.Or(f.Language, string(event.Spanish)))
	if language != event.Spanish && language != event.English {
		return movein.Options{}, fmt.Errorf("--language %q is neither es nor en", f.Language)
	}
	o := movein.Options{Chat: f.Chat, Masters: f.Master, Without: f.Without, Topics: f.Topic, Settings: campaign.DefaultSettings(language)}
	var ids []string
	for _, r := range rules.Bundled() {
		if ids = append(ids, r.ID); strings.EqualFold(r.ID, cmp.Or(f.Ruleset, "ryf3")) {
			o.Ruleset = r
		}
	}
	if o.Ruleset == nil {
		return o, fmt.Errorf("--ruleset %q is none of %s", f.Ruleset, strings.Join(ids, ", "))
	}
	for _, pair := range f.As {
		at := strings.LastIndex(pair, "=")
		if at < 1 {
			return o, fmt.Errorf("--as %q needs a person and a name, as in --as 'Ana=Marta'", pair)
		}
		o.Voices = append(o.Voices, movein.Voice{Person: strings.TrimSpace(pair[:at]), Name: pair[at+1:]})
	}
	if f.Gap == "" {
		return o, nil
	}
	if o.Gap, _ = time.ParseDuration(f.Gap); o.Gap == 0 { // it has no unit for days
		minutes, _ := rules.ReadPeriod(f.Gap)
		o.Gap = time.Duration(minutes) * time.Minute
	}
	if o.Gap < time.Minute {
		return o, fmt.Errorf("--gap %q is not a time of a minute or more, such as 90m, 6h or 3d", f.Gap)
	}
	return o, nil
}

// progressTo prints a line at each tenth of a long stage, and every few seconds of a slow one.
func progressTo(w io.Writer) func(stage movein.Stage, done, total int) {
	const long, patience = 10_000, 3 * time.Second
	last, tenth := time.Now(), 0
	return func(stage movein.Stage, done, total int) {
		if (total < long || done*10/total == tenth) && time.Since(last) < patience {
			return
		}
		last, tenth = time.Now(), done*10/total%10
		fmt.Fprintf(w, "%s: %d of %d messages\n", []string{movein.Surveying: "Reading", movein.Writing: "Making the story"}[stage], done, total)
	}
}
