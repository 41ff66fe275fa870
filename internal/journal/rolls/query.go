package rolls

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"cronista/internal/event"
	"cronista/internal/journal"
	"cronista/internal/locale"
	"cronista/internal/names"
)

// Query is a filter as typed on a command line. Empty fields ask for nothing.
type Query struct {
	Session int
	// Names match as in the chat: by alias, prefix or small typo, and "zombi" takes every copy.
	Player, Character, Skill string
	// Kind and Result are lists parted by commas, in the JSON's words or a catalogue's.
	// "critical" takes double criticals too.
	Kind, Result string
	// Number is "12", "10-20", "10-" or "-20".
	Number string
	// Since and Until are days, as 2026-05-03, or times, in the table's zone. Both are inclusive.
	Since, Until string
}

var (
	kinds = []event.RollKind{
		event.KindSkill, event.KindAttribute, event.KindFree, event.KindInitiative, event.KindAttack,
		event.KindDefence, event.KindDamage, event.KindHeal, event.KindSanity, event.KindReality, event.KindOther,
	}
	results = []event.Result{
		event.Success, event.Failure, event.Critical, event.DoubleCritical, event.Fumble, event.Tie, event.NoResult,
	}
)

// Filter reads the query. Its errors are in English, and say what would work. Names are looked up
// only among those that the viewer may know.
func (q Query) Filter(l *journal.Log, v event.Viewer) (Filter, error) {
	f := Filter{Session: q.Session}
	var numberErr, timeErr, kindErr, resultErr error
	f.From, f.To, numberErr = parseRange(q.Number)
	f.Since, f.Until, timeErr = parsePeriod(q.Since, q.Until, l.Zone())
	f.Kinds, kindErr = parseWords("kind", q.Kind, kinds)
	f.Results, resultErr = parseWords("result", q.Result, results)
	if err := errors.Join(numberErr, timeErr, kindErr, resultErr); err != nil {
		return Filter{}, err
	}
	if slices.Contains(f.Results, event.Critical) {
		f.Results = append(f.Results, event.DoubleCritical)
	}
	if q.Session == 0 && q.Player+q.Character+q.Skill == "" {
		return f, nil
	}

	known, err := readDirectory(l, v)
	if err != nil {
		return Filter{}, err
	}
	var playerErr, characterErr, skillErr error
	f.Players, playerErr = known.players.find("player", q.Player)
	f.Characters, characterErr = known.characters.find("character", q.Character)
	f.Skills, skillErr = known.skills.find("skill or attribute", q.Skill)
	if err := errors.Join(known.checkSession(q.Session), playerErr, characterErr, skillErr); err != nil {
		return Filter{}, err
	}
	return f, nil
}

func parseRange(typed string) (from, to int, err error) {
	if typed == "" {
		return 0, 0, nil
	}
	first, last, isRange := strings.Cut(strings.ReplaceAll(names.Fold(typed), "..", "-"), "-")
	if !isRange {
		last = first
	}
	from, fromOK := parseBound(first)
	to, toOK := parseBound(last)
	switch {
	case !fromOK || !toOK || from+to == 0:
		return 0, 0, fmt.Errorf("%q is not a roll number; write one from 1, as 12, or a range, as 10-20 or 10-", typed)
	case to > 0 && to < from:
		return 0, 0, fmt.Errorf("the range %q runs backwards; write %d-%d", typed, to, from)
	}
	return from, to, nil
}

// parseBound reads one end of a range, as 0 if it is left open.
func parseBound(typed string) (int, bool) {
	if typed = strings.TrimSpace(typed); typed == "" {
		return 0, true
	}
	n, err := strconv.Atoi(typed)
	return n, err == nil && n > 0
}

func parsePeriod(since, until string, zone *time.Location) (start, end time.Time, err error) {
	start, _, sinceErr := parseMoment(since, zone)
	_, end, untilErr := parseMoment(until, zone)
	if err = errors.Join(sinceErr, untilErr); err == nil && !end.IsZero() && !start.Before(end) {
		err = fmt.Errorf("the period starts on %q, after it ends on %q; swap them", since, until)
	}
	return start, end, err
}

// parseMoment returns the start of the day, minute or second that was typed, and that of the next.
func parseMoment(typed string, zone *time.Location) (start, end time.Time, err error) {
	if typed == "" {
		return start, end, nil
	}
	text := strings.Replace(strings.TrimSpace(typed), " ", "T", 1)
	if start, err = time.ParseInLocation(time.DateOnly, text, zone); err == nil {
		return start, start.AddDate(0, 0, 1), nil
	}
	if start, err = time.ParseInLocation("2006-01-02T15:04", text, zone); err == nil {
		return start, start.Add(time.Minute), nil
	}
	for _, layout := range []string{"2006-01-02T15:04:05", time.RFC3339} {
		if start, err = time.ParseInLocation(layout, text, zone); err == nil {
			return start, start.Add(time.Second), nil
		}
	}
	return start, end, fmt.Errorf("%q is not a date; write a day, as 2026-05-03, or a time, as 2026-05-03T21:30", typed)
}

// parseWords reads a list of kinds or results, which the catalogues word under group.
func parseWords[T ~string](group, typed string, all []T) ([]T, error) {
	if typed == "" {
		return nil, nil
	}
	var index names.Index[T]
	spellings := make([]string, len(all))
	for i, value := range all {
		spellings[i] = string(value)
		id := group + "." + string(value)
		index.Add(value, string(value), locale.For(event.Spanish).Text(id), locale.For(event.English).Text(id))
	}
	var values []T
	for word := range strings.SplitSeq(typed, ",") {
		value, ok := index.Find(word).One()
		if !ok {
			return nil, fmt.Errorf("%q is not a %s of roll; choose from %s", word, group, strings.Join(spellings, ", "))
		}
		values = append(values, value)
	}
	return values, nil
}
