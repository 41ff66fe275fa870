package parse

import (
	"regexp"
	"slices"

	"cronista/internal/dice"
	"cronista/internal/msg"
	"cronista/internal/names"
)

// The words after some dice are their motive, with no need for a #. Whatever among them could have been
// meant to change the roll is either taken so or refused, and never left as words.

// notationInMotive is what other bots take anywhere on the line.
var notationInMotive = regexp.MustCompile(`(?:^| )(?:(?:e?adv|dis|(?:dis)?advantage|(?:des)?ventaja)(?:$| )|[x/] ?\d+\b)|[*×÷<>≤≥=] ?\d+`)

// readMotive takes the words after the dice, up to the options that close the line. A character's
// whole name is left, as who rolls, unless that has been said.
func (o *options) readMotive(ws words) (int, error) {
	if o.dice == nil || ws.starts(",", ";") > 0 {
		return 0, nil
	}
	if ws[0].text == ":" {
		return 1, nil
	}
	if c, _ := o.scope.leadingCharacter(ws); c != nil && !o.rollerNamed && len(o.runs) == 0 {
		return 0, nil
	}
	end := len(ws)
	for n := o.closingOption(ws); n > 0; n = o.closingOption(ws[:end]) {
		end -= n
	}
	for end > 1 && ws[end-1].Mark() {
		end--
	}
	o.motive = o.with(ws[:end])
	return end, o.motive.checkMotive(*o.dice)
}

// closingOption returns the length of the option that ends a motive, or 0.
func (o *options) closingOption(ws words) int {
	const longest = 4 // "dificultad = muy difícil"
	if ws.at(len(ws)-2).text == "=" && ws[max(len(ws)-3, 0):].starts(difficultyWords...) == 0 {
		return 0 // a comparison
	}
	for n := min(longest, len(ws)-1); n > 0 && o.scope.budget().Spend(perSiftedWord); n-- {
		option, before := ws[len(ws)-n:], ws[len(ws)-n-1:]
		trial := options{Args: o.Args}
		trial.readers = append(trial.readers, trial.readFlag, trial.readModifier, trial.readDifficulty)
		if taken, _ := trial.read(option, 0); taken != n {
			continue
		}
		switch first := option[0]; {
		case first.Signed():
			if !first.hyphen() {
				return n
			}
		case first.bareNumber(): // unless it is part of "Zombi 7" or "caída de 10"
			if *trial.Number >= leastBareDifficulty && before.starts(fillerWords...) == 0 && o.named(before) < len(before) && !strayArithmetic.MatchString(before.String()) && before[0].text != "x" {
				return n
			}
		case trial.Number != nil, trial.Level != nil && option.starts(slices.Concat(difficultyWords, againstWords)...) > 0:
			return n
		case trial.Level != nil, trial.Token, trial.Speciality:
			if hasTargetDie(*o.dice) {
				return n
			}
		}
	}
	return 0
}

// hyphen reports a word that is joined to the one before by a dash, as in "AK-47".
func (w Word) hyphen() bool { return w.Glued && w.text[0] == '-' }

func hasTargetDie(e dice.Expr) bool {
	return slices.ContainsFunc(e.Pools, func(p dice.Pool) bool { return p.Mode == dice.Target })
}

// checkMotive refuses, in the words that follow some dice, whatever looks like a part of the roll.
func (a Args) checkMotive(e dice.Expr) error {
	if err := a.unsupported(); err != nil {
		return err
	}
	if a.HasDice() {
		return msg.Refuse("parse.two_dice")
	}
	if found := notationInMotive.FindString(a.words.String()); found != "" {
		if err := dice.Unsupported(names.Fold(found)); err != nil {
			return err
		}
		return msg.Refuse("dice.in_motive", "Text", names.Clip(found, maxQuoted))
	}
	doubtful := secretWords
	if hasTargetDie(e) {
		doubtful = slices.Concat(doubtful, highWords, lowWords, tokenWords, SpecialityWords, twoAtOnceWords)
	}
	for i, w := range a.words {
		n := a.words[i:].starts(doubtful...)
		switch {
		case w.Signed() && w.Numeric() && !w.hyphen(), w.text[0] == '+' && !w.Operator(), repeatWord.MatchString(w.text):
			n = 1
		case w.text == "+" && i+1 < len(a.words), w.text == "-" && a.words.at(i+1).Numeric():
			n = 2
		}
		if n > 0 {
			return msg.Refuse("dice.in_motive", "Text", a.Slice(i, i+n).Quoted())
		}
	}
	return nil
}

func (a Args) withoutMarks() Args {
	for a.At(0).Mark() && a.At(0).text != "=" {
		a.words = a.words[1:]
	}
	return a
}
