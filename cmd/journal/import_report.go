package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"cronista/internal/movein"
	"cronista/internal/names"
	"cronista/internal/rules"
)

// importReport says what was taken from a Telegram Desktop export, what was left out, and why.
type importReport struct {
	plan   *movein.Plan
	result movein.Result
	flags  desktopFlags
}

// listed is how many people, topics or sessions a report names. A dry run names ten times as many.
const listed = 20

var leftOutWords = map[movein.Reason]string{
	movein.Aside:      "out of character, such as after // or in (( ))",
	movein.Command:    "commands, which were not run",
	movein.Forwarded:  "forwarded from elsewhere",
	movein.OtherTopic: "in topics that were not taken",
	movein.Wordless:   "with no words: stickers, GIFs, polls and the like",
	movein.Notice:     "service notices, such as of someone joining",
	movein.Unreadable: "unsupported, undated or of an unknown shape",
}

var lossWords = map[movein.Loss]string{
	movein.NotExported: "not in the export; tick Photos when exporting, and raise its size limit",
	movein.Missing:     "missing from the folder, such as %q; keep result.json beside its photos",
	movein.Outside:     "not read, since the path leaves the export's folder, such as %q",
	movein.TooLarge:    "over 20 MB, such as %q",
	movein.NoPicture:   "not a JPEG, PNG, GIF or WebP, such as %q",
}

// print ignores a failure to write, since by now the campaign has been added.
func (r importReport) print(e *env) {
	section := func(heading string, lines []string) {
		most := listed
		if r.flags.DryRun {
			most *= 10
		}
		if len(lines) > most {
			lines = append(lines[:most], fmt.Sprintf("and %d more", len(lines)-most))
		}
		if len(lines) > 0 {
			fmt.Fprintf(e.stdout, "\n%s\n", heading)
		}
		for _, line := range lines {
			fmt.Fprintln(e.stdout, " ", names.Tidy(line))
		}
	}
	_ = e.say(fmt.Sprintf("%s: %s and %s, from %s.", r.plan.Title, count(r.result.Posts, "post"), count(r.result.Photos, "photo"), count(r.plan.Messages, "message")))
	section("People (change with --master, --as and --without):", r.people())
	section("Topics (choose with --topic):", r.topics())
	section(r.sessionsHeading(), r.sessions())
	section("Left out:", r.leftOut())
	section("Commands, with whatever text they had:", r.commands())
	section("Photos with a placeholder instead:", r.lost())
	_ = e.say(append([]string{""}, r.closing(e.path())...)...)
}

func (r importReport) people() (lines []string) {
	for _, p := range r.plan.People {
		role := "speaks as " + p.Voice
		switch {
		case p.Role == movein.Skipped:
			role = "is left out"
		case p.Role == movein.Bot:
			role = "seems to be a bot, and is quoted"
		case p.Role == movein.GM && len(r.flags.Master) == 0:
			role = "is the GM, as the one who wrote most"
		case p.Role == movein.GM:
			role = "is the GM"
		}
		lines = append(lines, fmt.Sprintf("%s %s: %s (id %d)", p.Name, role, count(p.Posts, "post"), p.ID))
	}
	return lines
}

func (r importReport) topics() (lines []string) {
	for _, t := range r.plan.Topics {
		line := t.Title + ": " + count(t.Messages, "message")
		if !t.Taken {
			line += ", left out"
		}
		lines = append(lines, line)
	}
	return lines
}

func (r importReport) sessionsHeading() string {
	heading := fmt.Sprintf("%s, each after a silence of %s", count(len(r.result.Sessions), "session"), rules.WritePeriod(int(r.plan.Gap/time.Minute)))
	if r.flags.Gap == "" {
		heading += ", which suits this chat's pace (change with --gap)"
	}
	return heading + ":"
}

func (r importReport) sessions() (lines []string) {
	for i, s := range r.result.Sessions {
		when := s.Start.In(r.plan.Zone()).Format(time.DateOnly)
		if end := s.End.In(r.plan.Zone()).Format(time.DateOnly); end != when {
			when += " to " + end
		}
		lines = append(lines, fmt.Sprintf("%d. %s: %s", i+1, when, count(s.Posts, "post")))
	}
	return lines
}

func (r importReport) leftOut() (lines []string) {
	for _, reason := range slices.Sorted(maps.Keys(r.plan.LeftOut)) {
		lines = append(lines, count(r.plan.LeftOut[reason], "message")+": "+leftOutWords[reason])
	}
	return lines
}

func (r importReport) commands() (lines []string) {
	times := r.plan.Commands
	for _, name := range slices.SortedFunc(maps.Keys(times), func(a, b string) int { return cmp.Or(times[b]-times[a], strings.Compare(a, b)) }) {
		lines = append(lines, "/"+names.Clip(name, 32)+": "+count(times[name], "time"))
	}
	return lines
}

func (r importReport) lost() (lines []string) {
	for _, loss := range slices.Sorted(maps.Keys(r.result.Lost)) {
		lost, why := r.result.Lost[loss], lossWords[loss]
		if loss != movein.NotExported {
			why = fmt.Sprintf(why, names.Clip(lost.First, 80))
		}
		lines = append(lines, count(lost.Count, "photo")+": "+why)
	}
	return lines
}

func (r importReport) closing(db string) (lines []string) {
	if r.result.Unrolled > 0 {
		lines = append(lines, fmt.Sprintf("No die was rolled: %s in [[ ]] kept as text.", count(r.result.Unrolled, "roll")))
	}
	if r.plan.Orphans*5 > r.plan.Messages {
		lines = append(lines, fmt.Sprintf("%s reply to others from before the export starts. If this is a forum, its topics are mixed: export it from the beginning.",
			count(r.plan.Orphans, "message")))
	}
	resumable := slices.ContainsFunc(r.plan.People, func(p *movein.Person) bool { return p.Role == movein.GM && p.HasAccount() })
	if !resumable {
		lines = append(lines, "The GM wrote as a channel or anonymously, and cannot resume this on Telegram. For that, name their own account with a second --master.")
	}
	if r.flags.DryRun {
		return append(lines, "Nothing was written. Leave out --dry-run to import it.")
	}
	build := "journal build --out cronica"
	if db != defaultDB {
		build += " --db " + db
	}
	if lines = append(lines, fmt.Sprintf("Imported campaign %s into %s. For its chronicle: %s", r.plan.ID, db, build)); resumable {
		lines = append(lines, howToResume)
	}
	return lines
}
