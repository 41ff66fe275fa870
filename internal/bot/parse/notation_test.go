package parse_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cronista/internal/bot/parse"
	"cronista/internal/campaign"
	"cronista/internal/dice"
	"cronista/internal/event"
	"cronista/internal/locale"
	"cronista/internal/msg"
	"cronista/internal/rules"
	"cronista/internal/rules/odds"
	_ "cronista/internal/seeded"
)

var sheetValues = map[string]int{"Físico": 7, "Destreza": 9}

// tree is an expression as a schoolbook has it. It is written out and worked out with none of the product's code.
type tree struct {
	// op is one of + - * /, or 'n' for a number, 'a' for an attribute and 'd' for dice.
	op          byte
	left, right *tree
	n           int
	name        string
	// The dice are n of so many sides, and rule is "", "kh", "kl", "dh" or "dl", for so many of them.
	sides, some int
	rule        string
}

func drawTree(t *rapid.T, depth int) *tree {
	ops := "ddnna"
	if depth > 0 {
		ops = "++++---**/dn"
	}
	e := &tree{op: rapid.SampledFrom([]byte(ops)).Draw(t, "op")}
	switch e.op {
	case 'n':
		e.n = rapid.SampledFrom([]int{2, 3, 1, 5, 10, 0, 999_999, 4_294_967_297}).Draw(t, "number")
	case 'a':
		e.name = rapid.SampledFrom([]string{"Físico", "Destreza"}).Draw(t, "attribute")
	case 'd':
		e.n, e.sides = rapid.IntRange(1, 3).Draw(t, "count"), rapid.SampledFrom([]int{2, 3, 4, 6}).Draw(t, "sides")
		if e.n > 1 {
			e.rule, e.some = rapid.SampledFrom([]string{"", "", "kh", "kl", "dh", "dl"}).Draw(t, "rule"), rapid.IntRange(1, e.n-1).Draw(t, "some")
		}
	default:
		e.left, e.right = drawTree(t, depth-1), drawTree(t, depth-1)
		if strings.IndexByte("*/", e.op) >= 0 && rapid.IntRange(0, 3).Draw(t, "plain") < 3 {
			e.right = &tree{op: 'n', n: 2}
		}
	}
	return e
}

func (e *tree) rank() int { return map[byte]int{'+': -2, '-': -2, '*': -1, '/': -1}[e.op] }

// write has the parentheses that the order of operations needs, a few more, and spaces anywhere.
func (e *tree) write(t *rapid.T, bracketed bool) string {
	gap := func() string { return rapid.SampledFrom([]string{"", "", " ", "  "}).Draw(t, "gap") }
	var text string
	switch e.op {
	case 'n':
		text = fmt.Sprint(e.n)
	case 'a':
		text = rapid.SampledFrom([]string{e.name, strings.ToUpper(e.name)}).Draw(t, "spelling")
	case 'd':
		if text = fmt.Sprint(e.n) + gap() + "d" + gap() + fmt.Sprint(e.sides); e.rule != "" {
			text += gap() + e.rule + gap() + fmt.Sprint(e.some)
		}
	default:
		sign := rapid.SampledFrom(map[byte][]string{'+': {"+"}, '-': {"-", "−"}, '*': {"*"}, '/': {"/", "÷"}}[e.op]).Draw(t, "sign")
		text = e.left.write(t, e.left.rank() < e.rank()) + gap() + sign + gap() + e.right.write(t, e.right.rank() <= e.rank())
	}
	if bracketed || rapid.IntRange(0, 9).Draw(t, "spare") == 9 {
		return "(" + gap() + text + gap() + ")"
	}
	return text
}

// sidesInOrder lists every die, from left to right.
func (e *tree) sidesInOrder() []int {
	switch {
	case e.op == 'd':
		return slices.Repeat([]int{e.sides}, e.n)
	case e.left != nil:
		return append(e.left.sidesInOrder(), e.right.sidesInOrder()...)
	default:
		return nil
	}
}

// value takes its dice from the front of faces. Each division rounds up.
func (e *tree) value(faces *[]int) float64 {
	switch e.op {
	case 'n':
		return float64(e.n)
	case 'a':
		return float64(sheetValues[e.name])
	case 'd':
		own := slices.Sorted(slices.Values((*faces)[:e.n]))
		*faces = (*faces)[e.n:]
		own = map[string][]int{"": own, "kl": own[:e.some], "kh": own[e.n-e.some:], "dl": own[e.some:], "dh": own[:e.n-e.some]}[e.rule]
		sum := 0
		for _, face := range own {
			sum += face
		}
		return float64(sum)
	}
	a := e.left.value(faces)
	b := e.right.value(faces)
	return map[byte]float64{'+': a + b, '-': a - b, '*': a * b, '/': math.Ceil(a / b)}[e.op]
}

// promised reports a form that must be rolled: a small sum, which may be multiplied and then halved.
func (e *tree) promised() bool {
	for _, op := range []byte("/*") {
		if e.op == op && e.right.op == 'n' && e.right.n == 2 {
			e = e.left
		}
	}
	return e.isSmallSum()
}

func (e *tree) isSmallSum() bool {
	return e.left == nil && e.n <= 10 || e.rank() == -2 && e.left.isSmallSum() && e.right.isSmallSum()
}

// chanceOf tries every way that the dice can fall.
func (e *tree) chanceOf(target float64, sides, faces []int) float64 {
	if len(faces) == len(sides) {
		if e.value(&faces) >= target {
			return 1
		}
		return 0
	}
	sum, next := 0.0, sides[len(faces)]
	for face := 1; face <= next; face++ {
		sum += e.chanceOf(target, sides, append(faces, face))
	}
	return sum / float64(next)
}

func diceScope(t *testing.T) func() *parse.Scope {
	table := scope(t, "1942")
	table.Actor.Sheet.Attributes = sheetValues
	return func() *parse.Scope {
		return &parse.Scope{Rules: table.Rules, State: table.State, User: table.User, Public: true, Actor: table.Actor}
	}
}

// refusedByName requires a refusal of the notation itself, which both languages can word.
func refusedByName(t rapid.TB, typed string, err error) {
	refusal, ok := errors.AsType[*msg.Refusal](err)
	if !ok || !strings.HasPrefix(refusal.ID, "dice.") && refusal.ID != "parse.stakes_need_sanity" || refusal.ID == "dice.unreadable" {
		t.Fatalf("%q: %v", typed, err)
	}
	for _, lang := range []event.Language{event.Spanish, event.English} {
		if said, _ := locale.For(lang).Refusal(err); strings.ContainsAny(said, "⟦{") && !strings.Contains(typed, "{") {
			t.Fatalf("%q is refused with %q", typed, said)
		}
	}
}

func TestAnyExpressionIsRolledAsArithmeticSaysOrRefusedByName(t *testing.T) {
	fresh, rolled, refused := diceScope(t), 0, 0
	check := func(t *rapid.T) {
		e := drawTree(t, rapid.IntRange(0, 3).Draw(t, "depth"))
		sides := e.sidesInOrder()
		if len(sides) == 0 {
			return
		}
		s, motive := fresh(), rapid.SampledFrom([]string{"", "hachazo", "daño de fuego", "kilos de más"}).Draw(t, "motive")
		typed := e.write(t, false) + " " + motive
		roll, err := s.Args(typed).Roll()
		if err != nil {
			if refused++; e.promised() {
				t.Fatalf("%q: %v", typed, err)
			}
			refusedByName(t, typed, err)
			return
		}
		if rolled++; roll.Motive != motive || roll.Choices != (rules.Choices{}) {
			t.Fatalf("%q is read as %+v", typed, roll)
		}
		faces := make([]int, len(sides))
		for i := range faces {
			faces[i] = rapid.IntRange(1, sides[i]).Draw(t, "face")
		}
		checkRoll(t, s, typed, roll, e, faces)
		if again, err := fresh().Args(roll.Dice.String()).Roll(); err != nil || again.Dice.String() != roll.Dice.String() {
			t.Fatalf("%q is written %v, which reads as %v, %v", typed, roll.Dice, again.Dice, err)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		for range 10 {
			check(t)
		}
	})
	if t.Logf("%d rolled, %d refused", rolled, refused); rolled < refused || refused == 0 {
		t.Error("the expressions drawn do not try both outcomes well")
	}
}

// checkRoll compares the total of some faces, and the odds of reaching it, with the tree's.
func checkRoll(t *rapid.T, s *parse.Scope, typed string, roll campaign.Roll, e *tree, faces []int) {
	hand := dice.NewTable(faces)
	want := e.value(new(faces))
	check, err := s.Rules.FreeCheck(s.Actor.Figure(), roll.Dice, rules.Choices{Number: new(int(want))})
	if err != nil {
		t.Fatalf("%q: %v", typed, err)
	}
	if thrown, err := s.Rules.Throw(check, hand); err != nil || float64(thrown.Total) != want || hand.Left() > 0 {
		t.Fatalf("%q with %v is %+v, %v; want %v", typed, faces, thrown, err, want)
	}
	const fewDice = 4
	if len(faces) <= fewDice {
		chances, err := odds.Check(s.Rules, check)
		if counted := e.chanceOf(want, e.sidesInOrder(), nil); err != nil || math.Abs(chances.Success-counted) > 1e-9 {
			t.Fatalf("%q reaches %v with %v, %v; counted %v", typed, want, chances.Success, err, counted)
		}
	}
}

func TestOtherNotationsAreRefusedByName(t *testing.T) {
	fresh := diceScope(t)
	for want, suffixes := range map[string]string{
		"counting":  ">7|k>3|>=7|<3|=6|≥5|> 7|cs>5|cf<2|t7|f1|b1|>7f1",
		"reroll":    "r1|r<2|ro<3|rr1|ra6|ir1|r|r 1|reroll 1",
		"explosion": "!!|!p|!>5|!5|e6|e|ie6|e>5|x|xo|x>5",
		"times":     "x3|x 3|X10|por 2",
		"keep":      "d1|p1|ph1|pl1|km2|kh3dl1|kh2 kl1|drop lowest|keep 3",
		"advantage": "adv|dis|ventaja|con desventaja|with advantage",
		"label":     "[fuego]|[fire]+1d4[cold]",
		"words":     "más 2|menos 1|entre 2|a la mitad|doble",
		"unknown":   "mi2|ma5|min2|sa|sd|s|ul|^2|%2|{2}",
	} {
		for suffix := range strings.SplitSeq(suffixes, "|") {
			for _, typed := range []string{"4d6" + suffix, "4d6 " + suffix, "1+4d6 " + suffix} {
				if _, err := fresh().Args(typed).Roll(); outcome(err) != "dice.unsupported."+want {
					t.Errorf("/t %s: got %q, want %s", typed, outcome(err), want)
				}
				if _, _, err := fresh().Args(typed).Amount(); outcome(err) != "dice.unsupported."+want {
					t.Errorf("/pv %s: got %q, want %s", typed, outcome(err), want)
				}
			}
		}
	}
	for _, typed := range []string{
		"4dF", "4df+2", "{4d6,3d8}kh1", "floor(3d6/2)", "max(1d6,1d8)", "(1d4)d6", "2(1d6)", "1d6(2)", "1d(2+4)", "1d6+1.5", "1d6+1,000",
		"1d6+½", "1d6²", "1d6**2", "1d6//2", "1d6 ! ataque", "4d6!kh3", "4d6kh3!", "1d20+@str", "1d6)", "1d6 + 2 )", "1d6+2hachazo", "1d6.hachazo",
		"1d6 1d8", "1d6; 1d8", "1d6, 1d8", "1d20 15 adv", "1d20 ataque >= 15", "1d8 hacha *2", "1d8 hacha x2", "1d8 hacha / 2", "1d8 hacha + destreza",
		"1d8 hacha - 1 rota", "1d8 hacha +destreza", "1d6 2x", "1d6*-2", "sigilo/2", "sigilo >15", "sigilo * 10", "sigilo 1²", "1d20 15 = 12",
	} {
		if roll, err := fresh().Args(typed).Roll(); err == nil {
			t.Errorf("/t %s is read as %+v", typed, roll)
		}
	}
}

func TestTimes(t *testing.T) {
	fresh := diceScope(t)
	for typed, want := range map[string]string{
		"3x sigilo": "3 Sigilo 0", "3X2d6": "3 2d6", "3 x 2d6": "3 2d6", "3x(1d6+1)*2": "3 (1d6+1)×2", "3× 2d6": "3 2d6", "3×2d6": "1 2d6×3",
		"Marta: 3 veces sigilo": "3 Sigilo 0", "3x Marta: sigilo": "3 Sigilo 0", "sigilo x3": "3 Sigilo 0", "1d6 3x +1": "3 1d6+1", "3xsigilo": "3 Sigilo 0",
		"2x 3x sigilo": "repeat.not_here", "4294967298x 1d6": "parse.number_too_big",
	} {
		times, args, err := fresh().Args(typed).Times()
		var roll campaign.Roll
		if err == nil {
			roll, err = args.Roll()
		}
		if got := outcome(err, times, roll.Trait, roll.Dice); got != want {
			t.Errorf("%s: got %q, want %q", typed, got, want)
		}
	}
}
