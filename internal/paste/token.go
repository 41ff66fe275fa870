package paste

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"cronista/internal/names"
)

type kind int

const (
	word kind = iota
	number
	oddNumber // a decimal, or a measure such as "34 años"
	diceRoll
	money
	quoted
	brackets
	star
	tick
	colon
	plus
	times
	slash
	cell      // a tab, which separates two names but not a name from its number
	separator // a comma or the like
	lineEnd
)

// isText tells what has content of its own from marks and punctuation.
func (k kind) isText() bool { return k <= brackets }

// endsLabel reports what stands between a name and its value.
func (k kind) endsLabel() bool { return k == colon || k == cell }

// token is a piece of a line. What is not a token, such as spaces, dots and emoji, is kept as the gap
// before the next one, so that a run of tokens can give back the text as it was written.
type token struct {
	kind      kind
	text, gap string
	key       string  // of a word: folded
	value     int     // of a number, or of money in the smallest coin
	inner     []token // of brackets
}

// hugeNumber stands for any number too long to be meant.
const hugeNumber = 1 << 30

// diceBonus is what is added to plain dice. As in /arma, "2d6 + 1" is damage and the +1 of "2d6 +1" is not.
const diceBonus = `(?:(?:[+−–-] ?| [+−–-] )\d+(?:d\d+)?)*`

var (
	dicePattern   = regexp.MustCompile(`^(?i:\d+(?:o|m[ií]n|m[aá]x)\d+d\d+(?:[+−-]\d+)?|3o10|\d+d\d+` + diceBonus + `)`)
	bareDie       = regexp.MustCompile(`^(?i:d\d+` + diceBonus + `)`)
	numberPattern = regexp.MustCompile(`^(?:(\d{1,3}(?:\.\d{3})+\b)|(\d+)(?:[.,]0+\b|([.,'’]\d+))?)`)
	rangesPattern = regexp.MustCompile(`^\d+(?:m?/\d+){1,3} ?m\b`)
	wordPattern   = regexp.MustCompile(`^\pL[\pL\pM]*`)
	pipsPattern   = regexp.MustCompile(`^[●⬤■]+[○◯□]*`)

	symbols = map[rune]kind{
		'*': star, '★': star, '∗': star, '✓': tick, '✔': tick, '✅': tick, '☑': tick, '☒': tick,
		':': colon, '=': colon, '+': plus, '×': times, '\t': cell,
		',': separator, ';': separator, '·': separator, '•': separator,
	}
	closers = map[rune]string{'(': ")", '[': "]", '{': "}"}
)

// tokenize ends its result with a lineEnd.
func (x lexicon) tokenize(text string) []token {
	x.spend(perToken + perLookUp*len(text))
	var tokens []token
	gapFrom := 0
	for at := 0; at < len(text); {
		t, ok := x.next(text[at:], text[gapFrom:at], tokens)
		if !ok {
			_, size := utf8.DecodeRuneInString(text[at:])
			at += size
			continue
		}
		x.spend(perToken)
		t.gap = text[gapFrom:at]
		tokens = x.push(tokens, t)
		at += len(t.text)
		gapFrom = at
	}
	return append(tokens, token{kind: lineEnd, gap: text[gapFrom:]})
}

// next returns the token that rest begins with, if it begins with one.
func (x lexicon) next(rest, gap string, before []token) (token, bool) {
	last := token{kind: lineEnd}
	if len(before) > 0 {
		last = before[len(before)-1]
	}
	r, size := utf8.DecodeRuneInString(rest)
	digitNext := r != ' ' && startsWithDigit(strings.TrimLeft(rest[size:], " "))
	switch {
	case startsWithDigit(rest):
		return numeric(rest, last.kind == word && gap == "" && !afterDamage(before)), true
	case (last.kind == plus && r == 'd' || afterDamage(before)) && bareDie.MatchString(rest):
		return token{kind: diceRoll, text: bareDie.FindString(rest)}, true
	case (r == 'x' || r == 'X') && digitNext:
		return token{kind: times, text: rest[:size]}, true
	case unicode.Is(unicode.Sc, r):
		return token{kind: word, text: rest[:size], key: rest[:size]}, last.kind == number && len(x.r.Coins) == 0
	case unicode.IsLetter(r):
		text := wordPattern.FindString(rest)
		x.spend(names.Cost(text))
		return token{kind: word, text: text, key: names.Fold(text)}, true
	case (r == '-' || r == '−') && startsWithDigit(rest[size:]) && strings.HasSuffix(gap, " ") && last.kind != number:
		t := numeric(rest[size:], false)
		t.text, t.value = rest[:size]+t.text, -t.value
		return t, true
	case r == '/':
		return token{kind: slash, text: "/"}, digitNext && last.kind == number
	case r == '«':
		text := quotedAt(rest)
		return token{kind: quoted, text: text}, text != ""
	case r == '●' || r == '⬤' || r == '■':
		text := pipsPattern.FindString(rest)
		return token{kind: number, text: text, value: strings.Count(text, string(r))}, last.kind != number
	case closers[r] != "":
		return x.bracketed(rest, closers[r])
	}
	k, ok := symbols[r]
	// A row of middle dots leads the eye from a name to its number.
	leader := r == '·' && (strings.HasPrefix(rest[size:], "·") || strings.HasSuffix(gap, "·"))
	return token{kind: k, text: rest[:size]}, ok && !leader
}

// afterDamage reports tokens that end with the label of a damage, after which "d6" is a die.
func afterDamage(tokens []token) bool {
	last := len(tokens) - 1
	if kindAt(tokens, last).endsLabel() {
		last--
	}
	return last >= 0 && (tokens[last].key == "dano" || tokens[last].key == "damage")
}

// numeric reads a number or dice. After a letter there are no dice, so that "F9D5" is two attributes.
func numeric(rest string, afterLetter bool) token {
	if text := dicePattern.FindString(rest); text != "" && !afterLetter {
		return token{kind: diceRoll, text: text}
	}
	if text := rangesPattern.FindString(rest); text != "" {
		return token{kind: oddNumber, text: text}
	}
	m := numberPattern.FindStringSubmatch(rest)
	if m[3] != "" {
		return token{kind: oddNumber, text: m[0]}
	}
	value, err := strconv.Atoi(strings.ReplaceAll(m[1], ".", "") + m[2])
	if err != nil || value > hugeNumber {
		value = hugeNumber
	}
	return token{kind: number, text: m[0], value: value}
}

func (x lexicon) bracketed(rest, closer string) (token, bool) {
	const longest = 400
	end := strings.Index(rest[:min(len(rest), longest)], closer)
	if end < 0 {
		return token{}, false
	}
	inner := x.tokenize(rest[1:end])
	return token{kind: brackets, text: rest[:end+1], inner: inner[:len(inner)-1]}, true
}

// push adds a token, or merges it with the number before it if it is a unit or a coin.
func (x lexicon) push(tokens []token, t token) []token {
	n := len(tokens) - 1
	if t.kind != word || n < 0 {
		return append(tokens, t)
	}
	last := &tokens[n]
	if value, ok := numberWords[t.key]; ok && (last.kind == colon || last.kind == word && x.fullName(last.key).term == traitTerm) {
		t.kind, t.value = number, value
		return append(tokens, t)
	}
	if last.kind != number && last.kind != oddNumber {
		return append(tokens, t)
	}
	switch worth := x.coinValue(t.key); {
	case worth > 0 && last.kind == number:
		last.kind, last.value = money, min(last.value, hugeNumber/worth)*worth
	case units[t.key] && x.attribute(t.key) == "", t.text == "º", t.text == "ª":
		last.kind = oddNumber
	default:
		return append(tokens, t)
	}
	x.spend(2 * len(last.text))
	last.text += t.gap + t.text
	return tokens
}

// coinValue returns what a coin is worth in the smallest, or 0 if key names none.
func (x lexicon) coinValue(key string) int {
	if coin, ok := x.r.CoinIndex().Exact(key); ok {
		return coin.Value
	}
	if len(x.r.Coins) == 0 && currencies[key] {
		return 1
	}
	return 0
}

// source returns the text that tokens came from.
func source(tokens []token) string {
	var out strings.Builder
	for i, t := range tokens {
		if i > 0 {
			out.WriteString(t.gap)
		}
		out.WriteString(t.text)
	}
	return strings.TrimSpace(out.String())
}

// keyOf returns a run of words in the form in which names are compared.
func keyOf(tokens []token) string {
	keys := make([]string, len(tokens))
	for i, t := range tokens {
		keys[i] = t.key
	}
	return strings.Join(keys, " ")
}

// wordsAt returns the run of words that begins at i, up to limit of them.
func wordsAt(tokens []token, i, limit int) []token {
	end := i
	for end < len(tokens) && end-i < limit && tokens[end].kind == word {
		end++
	}
	return tokens[i:end]
}

// kindAt returns the kind of token i, or lineEnd if i is out of range.
func kindAt(tokens []token, i int) kind {
	if i < 0 || i >= len(tokens) {
		return lineEnd
	}
	return tokens[i].kind
}

func count(tokens []token, k kind) int {
	n := 0
	for _, t := range tokens {
		if t.kind == k {
			n++
		}
	}
	return n
}

func startsWithDigit(s string) bool { return s != "" && s[0] >= '0' && s[0] <= '9' }

func isCapital(s string) bool {
	r, _ := utf8.DecodeRuneInString(s)
	return unicode.IsUpper(r)
}
