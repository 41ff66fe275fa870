package view

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"cronista/internal/event"
	"cronista/internal/locale"
)

// A repeated roll shows each throw's dice if they are few and short. Otherwise it has only the totals.
const (
	maxDetailed  = 10
	maxDiceWidth = 26
	totalsPerRow = 4
)

// repeats words all the repeated rolls of an action. Those with the same terms share a heading.
func repeats(p locale.Printer, events []event.Event) event.Text {
	var groups [][]*event.Roll
	var by event.User
	count := 0
	for _, e := range events {
		r, ok := e.Data.(*event.Roll)
		if !ok || r.Repeat == 0 {
			continue
		}
		at := slices.IndexFunc(groups, func(g []*event.Roll) bool { return g[len(g)-1].Repeat < r.Repeat && alike(g[0], r) })
		if at < 0 {
			at, groups = len(groups), append(groups, nil)
		}
		groups[at], by, count = append(groups[at], r), e.By, count+1
	}
	parts := make([]event.Text, len(groups))
	for i, group := range groups {
		parts[i] = series(p, group, by, count <= maxDetailed)
	}
	return Paragraphs(parts...)
}

func alike(a, b *event.Roll) bool {
	return a.Character == b.Character && a.Label == b.Label &&
		slices.Equal(a.Terms, b.Terms) && slices.Equal(a.Steps, b.Steps) && slices.Equal(a.Against, b.Against)
}

// series words like rolls: what they come to, what they share, and then each.
func series(p locale.Printer, rolls []*event.Roll, by event.User, detailed bool) event.Text {
	first := rolls[0]
	if len(rolls) == 1 {
		return Roll(p, first, by)
	}
	headline := icon(first) + locale.Roller(first, by) + " · " + strconv.Itoa(len(rolls)) + "× " + p.What(first) + ": "
	totals, dice := make([]event.Text, len(rolls)), make([]string, len(rolls))
	for i, r := range rolls {
		totals[i], dice[i] = Bold(locale.Number(r.Total)), p.Sum(&event.Roll{Pools: r.Pools})
		if r.Result != event.NoResult {
			totals[i] = Inline(plain(locale.Icon(r.Result)+" "), totals[i])
		}
		if r.Triple {
			totals[i] = Inline(totals[i], plain(" "+p.Text("roll.triple")))
		}
		detailed = detailed && utf8.RuneCountInString(dice[i]) <= maxDiceWidth
	}
	var rows []event.Text
	if detailed {
		for i := range rolls {
			rows = append(rows, Inline(totals[i], plain(" · "+dice[i])))
		}
	} else {
		for row := range slices.Chunk(totals, totalsPerRow) {
			rows = append(rows, join(" · ", row))
		}
	}
	return Lines(Inline(plain(headline), Bold(tally(p, rolls))), plain(shared(p, first)), Lines(rows...), plain(footing(p, rolls, detailed)), motive(first))
}

// tally counts the successes or, with nothing to succeed against, adds the totals up.
func tally(p locale.Printer, rolls []*event.Roll) string {
	sum, successes := 0, 0
	for _, r := range rolls {
		if sum += r.Total; r.Result.Succeeded() {
			successes++
		}
	}
	if len(rolls[0].Against) == 0 && rolls[0].Rival == nil {
		return p.Text("repeat.sum", "N", sum)
	}
	return p.Text("repeat.successes", "N", successes)
}

// shared words the terms that the heading does not give, and the difficulty.
func shared(p locale.Printer, r *event.Roll) string {
	var parts []string
	if slices.ContainsFunc(r.Terms, func(t event.Term) bool { return t.Source != event.FromNumber }) {
		parts = append(parts, p.Terms(r.Terms))
	}
	if difficulty, ok := r.Difficulty(); ok {
		parts = append(parts, p.Text("roll.versus")+" "+locale.Number(difficulty))
	}
	return strings.Join(parts, " · ")
}

func footing(p locale.Printer, rolls []*event.Roll, detailed bool) string {
	var parts []string
	if first := rolls[0].N; first > 0 {
		parts = append(parts, rollNumbers(p, rolls))
		if !detailed {
			parts = append(parts, p.Text("repeat.dice_in", "N", strconv.Itoa(first)))
		}
	}
	if remarks := p.Remarks(&event.Roll{Steps: rolls[0].Steps, Manual: rolls[0].Manual}); remarks != "" {
		parts = append(parts, remarks)
	}
	return strings.Join(parts, " · ")
}

// rollNumbers lists the rolls' numbers, which skip those of a rival.
func rollNumbers(p locale.Printer, rolls []*event.Roll) string {
	first, last := rolls[0].N, rolls[len(rolls)-1].N
	if last-first < len(rolls) {
		return rollRange(p, first, last)
	}
	list := p.RollNumber(first)
	for _, r := range rolls[1:] {
		list += ", " + strconv.Itoa(r.N)
	}
	return list
}

func rollRange(p locale.Printer, first, last int) string {
	return p.RollNumber(first) + "–" + strconv.Itoa(last)
}

// leastSecretRun is how many secret rolls in a row are told in one line.
const leastSecretRun = 3

// runOfRolls words the run of rolls that events start with, if they are told together, and returns the
// events that are left.
func runOfRolls(p locale.Printer, events []event.Event) (event.Text, []event.Event) {
	isRepeat := func(e event.Event) bool { r, ok := e.Data.(*event.Roll); return ok && r.Repeat > 0 }
	if isRepeat(events[0]) {
		return repeats(p, events), slices.DeleteFunc(slices.Clone(events), isRepeat)
	}
	n := 0
	for n < len(events) && events[n].Data.Type() == event.TypeSecretRoll {
		n++
	}
	if n < leastSecretRun {
		return nil, events
	}
	numbers := slices.Collect(event.Payloads[*event.SecretRoll](events[:n]))
	return plain(p.Text("repeat.secret", "Numbers", rollRange(p, numbers[0].N, numbers[n-1].N))), events[n:]
}
