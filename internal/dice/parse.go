package dice

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"cronista/internal/msg"
	"cronista/internal/names"
)

// maxDepth is how many parentheses can be open at once.
const maxDepth = 10

var (
	looksLikeDice = regexp.MustCompile(`^[-+(\d*x]*(?:d[\d%]|\dd(?:$|[-+!])|\do\d|(?:o|min|max)\d+d\d)`)
	hasDice       = regexp.MustCompile(`(?:^|[^\pL\d])(?:\d+x)?(?:\d*d[\d%]|\d+d(?:$|f\b|\PL)|\d+o\d|1?(?:o|min|max)\d+d\d)`)
	leadingWords  = regexp.MustCompile(`^\pL+(?: \pL+){0,3}`)
)

// Looks reports whether a word is an attempt at dice, however absurd, rather than a name or a number.
func Looks(word string) bool {
	word = names.Fold(word)
	return strings.ContainsAny(word, "0123456789%") && looksLikeDice.MatchString(word)
}

// Mentions reports whether a folded word has an attempt at dice anywhere in it, as "floor(3d6/2)" does.
func Mentions(word string) bool {
	return strings.ContainsAny(word, "do") && strings.ContainsAny(word, "0123456789%") && hasDice.MatchString(word)
}

// Parse reads a plain sum of dice and numbers, in any case and with any spacing: what a ruleset or a
// weapon can hold, since rules add to it. Its errors are refusals.
func Parse(text string) (Expr, error) {
	p := parser{rest: names.Fold(strings.Map(plainSign, text)), typed: text}
	e, err := p.sum()
	switch {
	case err != nil:
		return Expr{}, err
	case p.rest != "":
		return Expr{}, p.stuck()
	case !e.Scale.IsZero():
		return Expr{}, msg.Refuse("dice.only_sums", "Text", excerpt(text))
	}
	return e, nil
}

// Attributes returns the attribute that some folded words name, or "".
type Attributes func(words string) string

// Scan reads the roll that a text starts with, and returns its length in bytes. It takes what Parse
// does, attributes, and a scale. The roll must end where a word does. Its errors are refusals.
func Scan(text string, attributes Attributes) (Expr, int, error) {
	folded, ends := foldInPlace(text)
	p := parser{rest: folded, typed: text, attributes: attributes, embedded: true}
	e, err := p.sum()
	switch {
	case err != nil:
		return Expr{}, 0, err
	case !endsWord(p.rest) || strings.HasPrefix(p.rest, " )") || len(e.Pools) == 0 && len(e.Named) > 0:
		return Expr{}, 0, p.stuck()
	}
	return e, ends[len(folded)-len(p.rest)-1], nil
}

// plainSign gives each operator one form.
func plainSign(r rune) rune {
	switch r {
	case '×', '✕', '✖', '∗':
		return '*'
	case '÷':
		return '/'
	default:
		return r
	}
}

// foldInPlace folds a text as Parse does, and gives for each byte where its character ends in the original.
func foldInPlace(text string) (string, []int) {
	folded, ends, spaced := make([]byte, 0, len(text)), make([]int, 0, len(text)), false
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		at += size
		// Figures such as ² and ½ would fold into other numbers. Parse lets them, since a stored ruleset may have one.
		if unicode.Is(unicode.No, r) {
			r = utf8.RuneError
		}
		form := names.Fold(string(plainSign(r)))
		if spaced && form != "" {
			form, spaced = " "+form, false
		}
		spaced = spaced || unicode.IsSpace(r) && len(folded) > 0
		for i := range len(form) {
			folded, ends = append(folded, form[i]), append(ends, at)
		}
	}
	return string(folded), ends
}

// endsWord reports text that can follow a roll: a space, or punctuation that is no decimal point.
func endsWord(rest string) bool {
	after := strings.TrimLeft(rest, `.?"'»”`)
	if after == "" || after[0] == ' ' {
		return true
	}
	return strings.IndexByte(",;:", after[0]) >= 0 && strings.IndexAny(after, "0123456789") != 1
}

func startsWithLetter(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLetter(r)
}

// parser reads this grammar, and works each part out as it goes:
//
//	sum     = [sign] product {sign product}
//	product = operand {("*" | "/") operand}
//	operand = pool | number | attribute | "(" sum ")"
type parser struct {
	// rest is folded, and typed is the whole as it came.
	rest, typed string
	attributes  Attributes
	// embedded is set if other words may follow.
	embedded    bool
	dice, depth int
}

// takeRun takes the characters of a set off the front.
func (p *parser) takeRun(set string) string {
	run := p.rest[:len(p.rest)-len(strings.TrimLeft(p.rest, set))]
	p.rest = p.rest[len(run):]
	return run
}

// next returns the first character past any space, or 0 at the end.
func (p *parser) next() byte {
	if rest := strings.TrimPrefix(p.rest, " "); rest != "" {
		return rest[0]
	}
	return 0
}

// skip takes the next character, and the spaces around it.
func (p *parser) skip() { p.rest = strings.TrimPrefix(strings.TrimPrefix(p.rest, " ")[1:], " ") }

func (p *parser) sum() (Expr, error) {
	var total Expr
	for first := true; first || p.next() == '+' || p.next() == '-'; first = false {
		sign := strings.ReplaceAll(p.takeRun("+- "), " ", "")
		if len(sign) > 2 {
			return total, p.unreadable()
		}
		term, err := p.product()
		if err == nil && strings.Count(sign, "-") == 1 {
			term, err = negated(term)
		}
		if err == nil {
			total, err = added(total, term)
		}
		if err != nil {
			return total, err
		}
	}
	return total, checkNumber(total.Flat)
}

func (p *parser) product() (Expr, error) {
	e, err := p.operand()
	for err == nil && (p.next() == '*' || p.next() == '/') {
		operation := multiplied
		if p.next() == '/' {
			operation = divided
		}
		p.skip()
		var by Expr
		if by, err = p.operand(); err == nil {
			e, err = operation(e, by)
		}
	}
	return e, err
}

func (p *parser) operand() (Expr, error) {
	if p.next() == '(' {
		return p.parenthesis()
	}
	if pool, found, err := p.pool(); found {
		return Expr{Pools: []Pool{pool}}, err
	}
	if digits := p.takeRun("0123456789"); digits != "" {
		return Expr{Flat: number(digits)}, checkNumber(number(digits))
	}
	name, size := p.attributeAt(p.rest)
	switch after := p.rest[size:]; {
	case name != "":
		p.rest = after
		return Expr{Named: []Named{{Attribute: name}}}, nil
	case size > 1 && p.attributes != nil && !strings.HasPrefix(after, "(") && Unsupported(p.rest) == nil:
		return Expr{}, msg.Refuse("dice.no_attribute", "Text", excerpt(p.rest[:size]))
	default:
		return Expr{}, p.stuck()
	}
}

func (p *parser) parenthesis() (Expr, error) {
	if p.depth++; p.depth > maxDepth {
		return Expr{}, msg.Refuse("dice.too_deep", "Max", maxDepth)
	}
	p.skip()
	e, err := p.sum()
	switch {
	case err != nil:
		return e, err
	case p.next() == 0:
		return e, p.unbalanced()
	case p.next() != ')':
		return e, p.stuck()
	}
	p.depth--
	_, p.rest, _ = strings.Cut(p.rest, ")")
	return e, nil
}

// attributeAt returns the attribute with the longest name that a text starts with, and the length of
// that name. With none, the length is that of the first word.
func (p *parser) attributeAt(text string) (string, int) {
	if p.attributes == nil {
		return "", 0
	}
	for words := leadingWords.FindString(text); words != ""; {
		space := strings.LastIndexByte(words, ' ')
		if name := p.attributes(words); name != "" || space < 0 {
			return name, len(words)
		}
		words = words[:space]
	}
	return "", 0
}

func (p *parser) unreadable() error { return msg.Refuse("dice.unreadable", "Text", excerpt(p.typed)) }

func (p *parser) unbalanced() error { return msg.Refuse("dice.unbalanced", "Text", excerpt(p.typed)) }

// stuck refuses what is left, by its name if it has one.
func (p *parser) stuck() error {
	if p.next() == ')' && p.depth == 0 {
		return p.unbalanced()
	}
	if err := Unsupported(strings.TrimPrefix(p.rest, " ")); err != nil {
		return err
	}
	return p.unreadable()
}

// excerpt shortens what was typed, to be quoted in a refusal.
func excerpt(text string) string {
	const longest = 40
	return names.Clip(text, longest)
}
