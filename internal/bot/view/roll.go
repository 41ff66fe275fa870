package view

import (
	"strings"

	"cronista/internal/event"
	"cronista/internal/locale"
)

// maxMotive is how much of a motive a reply repeats. The log keeps all of it.
const maxMotive = 300

// isHeadline tells a roll that has a verdict to give from one that only follows from another.
func isHeadline(r *event.Roll) bool { return r.Result != event.NoResult && r.Kind != event.KindDefence }

// Roll words one roll.
func Roll(p locale.Printer, r *event.Roll, by event.User) event.Text {
	footing := []string{p.Sum(r)}
	if r.N > 0 {
		footing = append(footing, p.RollNumber(r.N))
	}
	if remarks := p.Remarks(r); remarks != "" {
		footing = append(footing, remarks)
	}
	sum := plain(strings.Join(footing, " · "))
	headline := icon(r) + locale.Roller(r, by) + " · " + p.What(r) + ": "
	var omen event.Text
	switch {
	case r.Triple:
		omen = plain(p.Text("view.triple"))
	case r.Kind == event.KindReality && r.Result.Succeeded():
		omen = plain(p.Text("view.reality_breaks"))
	}
	if r.Result == event.NoResult {
		return Lines(Inline(plain(headline), Bold(p.Outcome(r))), sum, motive(r), omen)
	}
	return Lines(Inline(plain(headline+locale.Icon(r.Result)+" "), Bold(p.Outcome(r))), plain(p.Score(r)), sum, motive(r), omen)
}

func icon(r *event.Roll) string {
	switch {
	case r.Secret:
		return "🔒 "
	case r.Purpose == event.ForSpell:
		return "🔮 "
	case r.Kind == event.KindAttack:
		return "⚔️ "
	case r.Kind == event.KindDefence:
		return "🛡 "
	case r.Kind == event.KindDamage:
		return "💢 "
	default:
		return "🎲 "
	}
}

func motive(r *event.Roll) event.Text {
	italic := event.Style{Italic: true}
	text := event.Unmarked(r.Motive, italic)
	if letters := []rune(text.String()); len(letters) > maxMotive {
		return text.Slice(0, len(string(letters[:maxMotive]))).Add("…", italic)
	}
	return text
}

// SumOfThree reports a roll of 3d10 added up, which in this game is nearly always meant as 1o3d10.
func SumOfThree(r *event.Roll) bool {
	if r.Kind != event.KindFree || len(r.Pools) != 1 {
		return false
	}
	pool := r.Pools[0]
	return pool.Mode == event.ModeSum && pool.Count == 3 && pool.Sides == 10
}
