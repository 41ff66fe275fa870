package verify

import (
	"slices"
	"strconv"
	"strings"

	"cronista/internal/dice"
	"cronista/internal/event"
	"cronista/internal/journal"
	"cronista/internal/journal/rolls"
	"cronista/internal/locale"
	"cronista/internal/msg"
)

const (
	// neighbours is how many rolls on each side of an action a proof looks at.
	neighbours = 10
	// mostInFull and mostAround keep a proof within one message.
	mostInFull, mostAround = 6, 15
)

var (
	plain = event.Style{}
	bold  = event.Style{Bold: true}
	code  = event.Style{Code: true}
)

// Proof shows the rolls of one action with their proof, and the secret, undone or hand-thrown rolls
// and the rule changes around them. No rolls, or a number that no roll has, is a msg refusal.
func Proof(l *journal.Log, v event.Viewer, numbers []int) (event.Text, error) {
	if len(numbers) == 0 {
		return nil, msg.Refuse("verify.proof.no_rolls")
	}
	reader, err := rolls.NewReader(l, v)
	if err != nil {
		return nil, err
	}
	s := proof{p: l.Printer(), reader: reader, numbers: numbers, from: slices.Min(numbers) - neighbours, to: slices.Max(numbers) + neighbours}
	for entry, err := range l.Entries(v) {
		if err != nil {
			return nil, err
		}
		if s.note(entry, l.Undone(entry.Action)); s.last > s.to {
			break
		}
	}
	for _, n := range numbers {
		if n < 1 || n > s.last {
			return nil, rolls.NoSuch(n, s.last)
		}
	}
	return s.text(), nil
}

// proof gathers the rolls in question and what is worth telling around them.
type proof struct {
	p        locale.Printer
	reader   *rolls.Reader
	numbers  []int
	from, to int

	last   int
	asked  []rolls.Row
	around []event.Text
	// before is how many of around precede the rolls in question.
	before int
}

func (s *proof) note(entry journal.Entry, undone bool) {
	if row, isRoll := s.reader.Row(entry); isRoll {
		s.last = row.N
		switch {
		case slices.Contains(s.numbers, row.N):
			s.asked, s.before = append(s.asked, row), len(s.around)
		case row.N < s.from || row.N > s.to:
		case row.Roll == nil || row.Roll.Secret || row.Roll.Manual || row.Undone:
			s.around = append(s.around, rolls.Line(s.p, row))
		}
		return
	}
	effect, isEffect := entry.Data.(*event.Effect)
	if !isEffect || effect.Kind != event.RuleSet && effect.Kind != event.RulesetLoaded || s.last < s.from-1 {
		return
	}
	line := s.p.Text("verify.proof.rule", "Roll", s.last+1, "Change", s.p.Effect(effect))
	if undone {
		line += " · " + s.p.Text("rolls.undone")
	}
	s.around = append(s.around, event.Plain(line))
}

func (s *proof) text() event.Text {
	var text event.Text
	for i, row := range s.asked {
		if i < mostInFull {
			text = append(text, rolls.Full(s.p, row)...)
		} else {
			text = append(text, rolls.Line(s.p, row)...)
		}
		if row.Roll != nil {
			text = text.Add("\n"+s.verdict(row), plain)
		}
		text = text.Add("\n\n", plain)
	}
	return s.addAround(s.addSeals(text))
}

// verdict checks a roll's dice and total.
func (s *proof) verdict(row rolls.Row) string {
	roll := row.Roll
	seed, err := dice.ParseSeed(row.Seed)
	switch {
	case !throwable(roll):
		return "❌ " + s.p.Text("verify.fault.wrong_pool")
	case !roll.Veiled && roll.Total != roll.Reckon():
		return "❌ " + s.p.Text("verify.fault.wrong_total", "Found", roll.Total, "Want", roll.Reckon())
	case roll.Manual:
		return s.p.Text("verify.proof.manual")
	case row.Seed == "" && roll.Secret:
		return s.p.Text("verify.proof.secret")
	case row.Seed == "":
		return s.p.Text("verify.proof.sealed")
	case err != nil || seed.Commitment() != row.Commitment:
		return "❌ " + s.p.Text("verify.fault.wrong_seed")
	}
	thrown := roll.Dice()
	if at, want := firstWrong(seed, roll.N, thrown); at >= 0 {
		return "❌ " + s.p.Text("verify.fault.wrong_die", "Die", at+1, "Found", thrown[at].Value, "Want", want)
	}
	return s.p.Text("verify.proof.checked")
}

// addSeals gives each seed that the rolls drew on, once, and how to recompute a die.
func (s *proof) addSeals(text event.Text) event.Text {
	var shown []string
	for _, row := range s.asked {
		if row.Roll == nil || row.Roll.Manual || len(row.Roll.Pools) == 0 || slices.Contains(shown, row.Commitment) {
			continue
		}
		shown = append(shown, row.Commitment)
		text = text.Add(s.p.Text("verify.proof.seal")+"\n", plain).Add(row.Seal.String(), code)
		text = text.Add("\n"+s.p.Text("verify.proof.commitment")+"\n", plain).Add(row.Commitment, code)
		if row.Seed != "" {
			text = text.Add("\n"+s.p.Text("verify.proof.seed")+"\n", plain).Add(row.Seed, code)
		}
		text = text.Add("\n"+s.howToCheck(row)+"\n\n", plain)
	}
	return text
}

// howToCheck says how to recompute a roll's first dice, which the sum may show in another order.
func (s *proof) howToCheck(row rolls.Row) string {
	const mostFaces = 6
	thrown := row.Roll.Dice()
	var faces []string
	for _, die := range thrown[:min(len(thrown), mostFaces)] {
		faces = append(faces, strconv.Itoa(die.Value)+" (d"+strconv.Itoa(die.Sides)+")")
	}
	if len(thrown) > mostFaces {
		faces = append(faces, "…")
	}
	return s.p.Text("verify.proof.recipe", "Roll", row.N, "Faces", strings.Join(faces, ", "))
}

func (s *proof) addAround(text event.Text) event.Text {
	text = text.Add(s.p.Text("verify.proof.around", "From", max(s.from, 1), "To", min(s.to, s.last)), bold)
	if len(s.around) == 0 {
		text = text.Add("\n"+s.p.Text("verify.proof.quiet"), plain)
	}
	first := max(0, min(s.before-mostAround/2, len(s.around)-mostAround))
	nearest := s.around[first:min(first+mostAround, len(s.around))]
	for _, line := range nearest {
		text = append(text.Add("\n", plain), line...)
	}
	if more := len(s.around) - len(nearest); more > 0 {
		text = text.Add("\n"+s.p.Text("verify.proof.more", "Count", more), plain)
	}
	return text.Add("\n\n"+s.p.Text("verify.limits"), event.Style{Italic: true})
}
