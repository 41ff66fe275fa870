package parse

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"cronista/internal/dice"
	"cronista/internal/msg"
	"cronista/internal/names"
	"cronista/internal/rules"
)

// Dice are read from the text as it was typed, since words lose their parentheses. The words only say
// where they start.

const operators = "+-*×✕✖∗/÷"

var (
	spacedDice = regexp.MustCompile(`^[^\pL ]*(?:\d ?)?(?:(?:o|min|max) ?\d+ ?)?d ?[\d%]`)
	// strayArithmetic is a sign that has a meaning only among dice. The search for a name would skip it.
	strayArithmetic = regexp.MustCompile(`[*×÷/<>≤≥^] ?=? ?\(?\d+|\d ?[*×÷^]`)
)

// startsWithDice reports dice in the first word, or spread over the first few as in "2 d 6".
func (ws words) startsWithDice() bool {
	const longest = 5 // "1 o 3 d 10"
	ws = ws[:min(len(ws), longest)]
	hasD := func(w Word) bool {
		return w.text[0] == 'd' && (len(w.text) == 1 || w.text[1] <= '9') || strings.HasSuffix(w.text, "d")
	}
	return len(ws) > 0 && dice.Mentions(ws[0].text) || slices.ContainsFunc(ws, hasD) && spacedDice.MatchString(ws.String())
}

func (ws words) haveDice() bool {
	for i := range ws {
		if ws[i:].startsWithDice() {
			return true
		}
	}
	return false
}

// HasDice reports an attempt at dice anywhere in what is left.
func (a Args) HasDice() bool { return a.words.haveDice() }

// opensDice reports whether ws starts with arithmetic that has dice in it.
func (s *Scope) opensDice(ws words) bool {
	if first := ws.at(0); first.Signed() && first.Numeric() && !ws.at(1).Signed() && ws[1:].startsWithDice() {
		return false // "+2 d20" has a modifier
	}
	for i, w := range ws {
		if !s.budget().Spend(perScannedWord) || i > 0 && strings.TrimLeft(w.text, operators) == w.text && strings.TrimRight(ws[i-1].text, operators) == ws[i-1].text {
			return false
		}
		if ws[i:].startsWithDice() {
			return true
		}
		if name := strings.Trim(w.text, operators+"()0123456789"); name != "" && s.attributeTerm(name) == "" {
			return false
		}
	}
	return false
}

// attributeTerm is the dice.Attributes of the ruleset. One word may be shortened or a little mistyped.
func (s *Scope) attributeTerm(typed string) string {
	const shortest = 3
	match := s.Rules.Traits().FindWithin(s.budget(), typed)
	if match.Quality < names.Exact && (len(typed) < shortest || strings.Contains(typed, " ") || match.Risky || match.Quality == names.Inner) {
		return ""
	}
	match.Values = slices.DeleteFunc(match.Values, func(t rules.Trait) bool { return !t.IsAttribute })
	attribute, _ := match.One()
	return attribute.Name
}

// written returns what is left as it was typed, with the parentheses that stand alone, and where that
// starts in the arguments. Words that have been taken out of it are blank.
func (a Args) written() (string, int) {
	if a.Empty() {
		return "", len(a.text)
	}
	from := len(strings.TrimRight(a.text[:a.words[0].from], "( "))
	to := len(a.text) - len(strings.TrimLeft(a.text[a.words[len(a.words)-1].to:], ") "))
	text := []byte(a.text[from:to])
	for i, w := range a.words[1:] {
		for at := a.words[i].to; at < w.from; at++ {
			if a.text[at] != '(' && a.text[at] != ')' {
				text[at-from] = ' '
			}
		}
	}
	return string(text), from
}

// scan reads the dice that what is left starts with, and returns how many words they are.
func (a Args) scan() (dice.Expr, int, error) {
	text, from := a.written()
	a.scope.budget().Spend(perSplitByte * len(text))
	inner := []byte(strings.TrimLeft(text, ` "'«“¿¡[`))
	from += len(text) - len(inner)
	// Those who are used to [[1d6]] type it after a command too.
	inner = bytes.Replace(inner, []byte("]"), []byte(" "), strings.Count(text[:len(text)-len(inner)], "["))
	e, size, err := dice.Scan(string(inner), a.scope.attributeTerm)
	return e, a.words.before(from + size), err
}

// before counts the words that start before an offset.
func (ws words) before(offset int) int {
	n, _ := slices.BinarySearchFunc(ws, offset, func(w Word, offset int) int { return w.from - offset })
	return n
}

// unsupported refuses what is left if it starts with another program's notation.
func (a Args) unsupported() error {
	const longest = 4
	text, _ := a.with(a.words[:min(len(a.words), longest)]).written()
	return dice.Unsupported(names.Fold(text))
}

// readDice takes dice, with all the arithmetic around them.
func (o *options) readDice(ws words) (int, error) {
	if !o.hasDice || !o.scope.opensDice(ws) || ws.startsWithDice() && o.named(ws) > 0 {
		return 0, nil
	}
	if o.dice != nil {
		return 0, msg.Refuse("parse.two_dice")
	}
	e, n, err := o.with(ws).scan()
	if err == nil && len(e.Pools) == 0 {
		err = msg.Refuse("dice.unreadable", "Text", o.with(ws).Quoted())
	}
	if err == nil && o.named(ws[n:]) == 0 {
		err = o.with(ws[n:]).unsupported()
	}
	o.dice = &e
	return n, err
}

// refuseArithmetic keeps "sigilo*2" from being taken for a slip of the thumb.
func (a Args) refuseArithmetic() error {
	if found := strayArithmetic.FindString(a.words.String()); found != "" {
		return msg.Refuse("dice.only_with_dice", "Text", names.Clip(found, maxQuoted))
	}
	return nil
}

// Dice reads all that is left as a plain sum of dice and numbers, fit to be stored.
func (a Args) Dice() (dice.Expr, error) {
	if err := a.overLimit(); err != nil {
		return dice.Expr{}, err
	}
	text, _ := a.written()
	return dice.Parse(text)
}

// Amount reads all that is left as a number, or as dice to be rolled now and the motive after them.
func (a Args) Amount() (e dice.Expr, motive string, err error) {
	if err := a.overLimit(); err != nil {
		return e, "", err
	}
	e, n, err := a.scan()
	rest := a.with(a.words[n:]).withoutMarks()
	if err != nil || rest.Empty() {
		return e, "", err
	}
	if err := rest.checkMotive(e); err != nil {
		return e, "", err
	}
	// A name may be meant as whose amount it is, and a figure as part of it.
	named, _ := a.scope.leadingCharacter(rest.words.bare())
	if len(e.Pools) == 0 || rest.At(0).Numeric() || named != nil || rest.MatchCharacters(Anyone).Quality >= names.Prefix {
		return e, "", msg.Refuse("dice.after_amount", "Text", rest.Quoted())
	}
	return e, names.Tidy(rest.String()), a.scope.Err()
}
