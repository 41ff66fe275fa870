package locale

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cronista/internal/event"
)

var icons = map[event.Result]string{
	event.Success: "✅", event.Failure: "❌", event.Tie: "🤝",
	event.Critical: "🌟", event.DoubleCritical: "🌟", event.Fumble: "💥",
}

// A roll's notation starts with its dice, and each attribute in it follows a sign.
var (
	diceFirst = regexp.MustCompile(`^\(?-?\d+(?:(?:o|min|max)\d+)?d\d`)
	namedTerm = regexp.MustCompile(`[-+]\pL[\pL ]*`)
)

// Icon returns the emoji of a verdict, or "" for none.
func Icon(result event.Result) string { return icons[result] }

// Result words a verdict: "éxito".
func (p Printer) Result(result event.Result) string { return p.Text("result." + string(result)) }

// Status words how hurt a character is, without guessing their gender.
func (p Printer) Status(status event.Status) string { return p.Text("status." + string(status)) }

// Roller names who made a roll: the character or, failing that, the person.
func Roller(r *event.Roll, by event.User) string { return cmp.Or(r.Name, by.Name) }

// What says what was rolled: "Escalar", "Ataque a Bruto con Katana", "2d6+1".
func (p Printer) What(r *event.Roll) string {
	what := p.Name(r.Label)
	switch {
	case r.Purpose == event.ForState:
		what = p.Text("kind."+string(r.Kind)) + " (" + what + ")"
	case r.Purpose == event.ForSpell || r.Purpose == event.ForTreatment:
	case r.Purpose != "":
		what = p.Text("purpose." + string(r.Purpose))
	case r.Kind == event.KindDamage && r.Weapon == "" && r.Target == "":
		return p.Text("kind.damage") + " " + what
	case r.Kind != event.KindSkill && r.Kind != event.KindAttribute && r.Kind != event.KindFree:
		what = p.Text("kind." + string(r.Kind))
	}
	if r.Target != "" {
		word := "roll.versus"
		if r.Kind == event.KindAttack || r.Kind == event.KindDamage || r.Purpose == event.ForSpell || r.Purpose == event.ForTreatment {
			word = "roll.at"
		}
		what += " " + p.Text(word) + " " + r.Target
	}
	if r.Weapon != "" && r.Kind == event.KindAttack {
		what += " " + p.Text("roll.with") + " " + p.Name(r.Weapon)
	}
	return what
}

// Outcome is a roll's verdict or, where it has none, its total.
func (p Printer) Outcome(r *event.Roll) string {
	if r.Result == event.NoResult {
		return Number(r.Total)
	}
	return p.Result(r.Result)
}

// Score is the total beside what it had to reach: "15 contra 15 (media)".
func (p Printer) Score(r *event.Roll) string {
	score := Number(r.Total)
	difficulty, ok := r.Difficulty()
	if r.Rival != nil {
		difficulty, ok = *r.Rival, true
	}
	if ok {
		score += " " + p.Text("roll.versus") + " " + Number(difficulty)
	}
	switch {
	case len(r.Against) > 1:
		score += " (" + p.Terms(r.Against) + ")"
	case len(r.Against) == 1 && r.Against[0].Source != event.FromNumber:
		score += " (" + p.termName(r.Against[0]) + ")"
	}
	// A total that would have done, or that had nothing to reach, can only have failed by its die.
	failed := r.Result == event.Failure || r.Result == event.Fumble
	if face := keptFace(r); failed && (!ok || r.Total >= difficulty && (r.Rival == nil || r.Total > difficulty)) && face > 0 {
		score += " · " + p.Text("roll.natural", "Face", face)
	}
	return score
}

// keptFace returns the kept die of a target roll's first throw, or 0 for other dice.
func keptFace(r *event.Roll) int {
	if len(r.Pools) != 1 {
		return 0
	}
	pool := r.Pools[0]
	if pool.Mode != event.ModeTarget || pool.Keep < 0 || pool.Keep >= pool.Count || len(pool.Faces) < pool.Count {
		return 0
	}
	return slices.Sorted(slices.Values(pool.Faces[:pool.Count]))[pool.Keep]
}

// Sum is the dice and every term: "3 [7] 8 + Destreza 5 + Escalar 3". Dice that count are in brackets.
func (p Printer) Sum(r *event.Roll) string {
	var sum strings.Builder
	for _, pool := range r.Pools {
		writeSign(&sum, pool.Negative)
		sum.WriteString(faces(pool))
	}
	p.writeTerms(&sum, r.Terms)
	veiled := r.Veiled && r.Reckon() != r.Total
	if veiled {
		sum.WriteString(" + …")
	}
	text := sum.String()
	if (len(r.Factors) > 0 || r.Halved) && (len(r.Pools)+len(r.Terms) > 1 || veiled) {
		text = "(" + text + ")"
	}
	for _, factor := range r.Factors {
		if text += " × " + Number(factor.Value); factor.Source != event.FromNumber {
			text += " (" + p.termName(factor) + ")"
		}
	}
	if r.Halved {
		text += " ÷ 2"
	}
	return text
}

// Terms writes a sum with every term named: "Destreza 5 + Escalar 3 − estorbo 1".
func (p Printer) Terms(terms []event.Term) string {
	var sum strings.Builder
	p.writeTerms(&sum, terms)
	return sum.String()
}

// Remarks flags a triple and a reroll, and says why the target die moved and whether the dice were
// thrown by hand. It may be empty.
func (p Printer) Remarks(r *event.Roll) string {
	var remarks []string
	if r.Triple {
		remarks = append(remarks, p.Text("roll.triple"))
	}
	if r.Replaces != 0 {
		remarks = append(remarks, p.Text("roll.replaces")+p.RollNumber(r.Replaces))
	}
	if len(r.Steps) > 0 {
		remarks = append(remarks, p.Steps(r.Steps))
	}
	if r.Manual {
		remarks = append(remarks, p.Text("roll.manual"))
	}
	return strings.Join(remarks, " · ")
}

// Steps lists what moved a target die: "↓ heridas, ↑ token".
func (p Printer) Steps(steps []event.Term) string {
	reasons := make([]string, len(steps))
	for i, step := range steps {
		arrow := "↑ "
		if step.Value < 0 {
			arrow = "↓ "
		}
		reasons[i] = arrow + p.termName(step)
	}
	return strings.Join(reasons, ", ")
}

// RollNumber writes "nº 12".
func (p Printer) RollNumber(n int) string { return p.Text("roll.number") + strconv.Itoa(n) }

// writeTerms writes an attribute that counts several times as a product: "Percepción 9 × 2".
func (p Printer) writeTerms(sum *strings.Builder, terms []event.Term) {
	for len(terms) > 0 {
		term, times := terms[0], 1
		for term.Source == event.FromAttribute && times < len(terms) && terms[times] == term {
			times++
		}
		terms = terms[times:]
		writeSign(sum, term.Value < 0)
		if term.Source != event.FromNumber {
			sum.WriteString(p.termName(term) + " ")
		}
		sum.WriteString(strconv.Itoa(max(term.Value, -term.Value)))
		if times > 1 {
			sum.WriteString(" × " + strconv.Itoa(times))
		}
	}
}

func (p Printer) termName(term event.Term) string {
	if term.Name != "" {
		return p.Name(term.Name)
	}
	return p.Text("source." + string(term.Source))
}

func writeSign(sum *strings.Builder, negative bool) {
	switch {
	case negative && sum.Len() == 0:
		sum.WriteString("−")
	case negative:
		sum.WriteString(" − ")
	case sum.Len() > 0:
		sum.WriteString(" + ")
	}
}

// faces writes a pool's dice. Where only some count, each throw is shown in rising order.
func faces(pool event.Pool) string {
	if pool.Mode == event.ModeSum || pool.Count < 1 {
		shown := make([]string, len(pool.Faces))
		for i, face := range pool.Faces {
			shown[i] = strconv.Itoa(face)
			if pool.Explode && face == pool.Sides {
				shown[i] += "!"
			}
		}
		return "[" + strings.Join(shown, " ") + "]"
	}
	var throws []string
	for throw := range slices.Chunk(pool.Faces, pool.Count) {
		shown := make([]string, len(throw))
		for place, face := range slices.Sorted(slices.Values(throw)) {
			shown[place] = strconv.Itoa(face)
			if counts(pool, place) {
				shown[place] = "[" + shown[place] + "]"
			}
		}
		throws = append(throws, strings.Join(shown, " "))
	}
	return strings.Join(throws, " ↻ ")
}

func counts(pool event.Pool, place int) bool {
	switch pool.Mode {
	case event.ModeHighest:
		return place >= pool.Count-pool.Keep
	case event.ModeLowest:
		return place < pool.Keep
	default:
		return place == pool.Keep
	}
}
