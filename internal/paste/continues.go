package paste

import (
	"strings"
	"unicode/utf16"

	"cronista/internal/names"
	"cronista/internal/rules"
)

// Evidence that a message belongs to a sheet. It is weak if ordinary chat has it too, as in "Tanque a
// las 3" and "Nota: hoy no puedo". A message needs one strong sign or two weak ones.
const weakSign, strongSign = 1, 2

// Continues reports whether next, a plain message sent just after a pasted sheet, is the rest of
// that sheet rather than story or chatter.
func Continues(r *rules.Ruleset, sofar, next string) bool {
	next = strings.TrimSpace(next)
	if len(sofar)+len(next) >= MaxBytes || next == "" || strings.HasPrefix(next, "//") || strings.HasPrefix(next, "((") {
		return false
	}
	split := wasSplit(sofar)
	continues := split // all that is known of a message too tangled to tell
	glance(r, func(x lexicon, bytes int) { continues = x.continues(ends(sofar, bytes), ends(next, bytes), split) })
	return continues
}

func (x lexicon) continues(sofar, next string, split bool) bool {
	after := x.outlineOf(next, false)
	if len(after.titles) > 0 && len(x.outlineOf(sofar, true).titles) > 0 {
		return false
	}
	if split {
		return true
	}
	if strings.ContainsAny(source(after.stats), "¿?") {
		return false
	}
	signs := x.signs(after, strings.Contains(next, "\n"))
	if x.isBrokenName(sofar, strings.Fields(names.Key(firstWords.FindString(next))), " ") {
		signs += weakSign
	}
	const signsPerUnknown = 3 * strongSign
	return signs >= strongSign && signs >= signsPerUnknown*(x.tally(after.stats).bareNames+len(after.guessedStory))
}

// signs adds up all that makes a message look like part of a sheet.
func (x lexicon) signs(o outline, severalLines bool) int {
	sum := 0
	for _, l := range o.opened {
		switch {
		case !l.marked && (!l.alone || !severalLines):
		case l.field == detailField || everydayLabels[l.key]:
			sum += weakSign
		default:
			sum += strongSign
		}
	}
	for _, e := range x.entries(o.stats) {
		sum += x.sign(e, severalLines)
	}
	// "Tengo Sigilo 4" is a remark about the sheet, not part of it.
	if len(o.stats) > 0 && fillers[o.stats[0].key] && x.attribute(o.stats[0].text) == "" {
		sum -= weakSign
	}
	return sum
}

func (x lexicon) sign(e entry, severalLines bool) int {
	switch {
	case e.isSkill() && e.starAfter:
		return strongSign
	case !e.states():
		if severalLines && (e.known() && e.mayBeBlank || e.term == languageTerm || e.term == headingTerm || e.term == toughTerm) {
			return weakSign
		}
		return 0
	case e.attribute != "" || e.term == hpTerm || x.isPlainTrait(e):
		return strongSign
	case e.numberFirst && e.isSkill() && !isOwnName(e): // "3 camiones y 2 motos"
		return 0
	default:
		return weakSign
	}
}

// isPlainTrait reports a trait under its own name, followed by a number that it could have.
func (x lexicon) isPlainTrait(e entry) bool {
	fits := e.figure.first() <= x.r.Options.SkillMax || len(e.figure.numbers) > 1
	return e.term == traitTerm && fits && !e.numberFirst && isOwnName(e)
}

// isOwnName tells a trait's name from a letter, and from an everyday alias such as "radio".
func isOwnName(e entry) bool {
	const longestLetters = 3
	key := names.Key(e.label)
	return e.words > 1 || len(key) > longestLetters && strings.HasPrefix(names.Key(e.trait.Name), key)
}

// wasSplit reports a text that ends about where Telegram's apps cut a long message, which they do
// at a line or a word short of every 4096 characters.
func wasSplit(text string) bool {
	const limit, slack = 4096, 300
	length := len(utf16.Encode([]rune(text)))
	messages := (length + slack) / (limit - slack/2)
	return messages > 0 && length >= messages*(limit-slack) && length <= messages*(limit+1)
}
