package parse

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"cronista/internal/campaign"
	"cronista/internal/dice"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
	"cronista/internal/rules"
)

const (
	// leastBareDifficulty is the smallest bare number taken as a difficulty without asking.
	leastBareDifficulty = 5
	// maxLooseWords bounds the words of a roll that are no option, since each is searched for among all names.
	maxLooseWords = 80
)

// run is words that are no option, with the word that led to them, such as "con".
type run struct {
	lead string
	Args
}

// options sifts a command's words into options, which come in any order, and runs of the rest.
type options struct {
	Args
	rules.Tactics
	dice   *dice.Expr
	stakes *[2]dice.Expr
	secret bool
	motive Args
	runs   []run

	// readers each take one kind of option off the front of some words, and say how many it was.
	readers []func(words) (int, error)
	// named says how many words at the front are a whole name, which hides any option inside it.
	named func(words) int
	leads []string
	// fighting is set where names are of characters and weapons, and never of skills.
	fighting bool
	// hasDice is set if any of the words are dice, and rollerNamed if who rolls them came before.
	hasDice, rollerNamed bool
	// wielder is whose own weapons may be named, or nil.
	wielder *campaign.Character
	// known has the options that corrected may offer, once it has needed them.
	known *names.Index[string]
}

func (o *options) arsenal() *names.Index[*rules.Weapon] { return o.scope.arsenal(o.wielder) }

func (o *options) sift() error {
	if err := o.overLimit(); err != nil {
		return err
	}
	lead, open, loose := "", false, 0
	for ws := o.words; len(ws) > 0 && o.scope.budget().Spend(perSiftedWord); {
		ws = o.corrected(ws)
		name := o.named(ws)
		if open && o.continuesName(ws) {
			name = 2 // as if long enough to hide the number
		}
		taken, err := o.read(ws, name)
		switch {
		case err != nil:
			return cmp.Or(o.scope.Err(), err)
		case taken > 0:
			lead, open = "", false
		case name <= 1 && ws.starts(o.leads...) > 0:
			lead, open, taken = ws[0].text, false, 1
		default:
			if loose++; loose > maxLooseWords {
				return msg.Refuse("parse.too_wordy")
			}
			taken = max(o.named(ws), 1)
			if !open {
				o.runs = append(o.runs, run{lead, o.with(nil)})
			}
			last := &o.runs[len(o.runs)-1]
			last.words, open = append(last.words, ws[:taken]...), true
		}
		ws = ws[taken:]
	}
	o.runs = slices.DeleteFunc(o.runs, func(r run) bool { return len(r.words.bare()) == 0 && r.WholeName() == nil })
	return o.scope.Err()
}

// read takes an option off the front of ws, unless a name of several words starts there.
func (o *options) read(ws words, name int) (int, error) {
	if name > 1 {
		return 0, nil
	}
	for _, reader := range o.readers {
		if taken, err := reader(ws); taken > 0 || err != nil {
			return taken, err
		}
	}
	return 0, nil
}

// continuesName reports a number that belongs to the name before it, as in "zom 3" and "kar 98".
// After the name of some copies it does even where there is no such copy: it was not meant as a
// difficulty.
func (o *options) continuesName(ws words) bool {
	before := o.runs[len(o.runs)-1].words
	before = before[max(len(before)-maxNameWords, 0):]
	if !ws[0].bareNumber() || ws[1:].starts(metreWords...) > 0 || before[len(before)-1].Numeric() {
		return false
	}
	if _, isTrait := o.scope.Rules.Traits().Exact(before.String()); isTrait && !o.fighting {
		return false
	}
	for from := range before {
		name := append(slices.Clip(before[from:]), ws[0])
		rival := find(o.scope, before[from:], o.scope.Rules.Traits()).Quality
		if o.fighting {
			if find(o.scope, name, o.arsenal()).Quality != names.None {
				return true
			}
			rival = find(o.scope, before[from:], o.arsenal()).Quality
		}
		if rival < names.Exact && max(find(o.scope, before[from:], &o.scope.index().families).Quality, o.scope.characters(name, Anyone).Quality) > rival {
			return true
		}
	}
	// In a fight, a number after a name that is nobody's is part of what was not found.
	return o.fighting && len(before.bare()) > 0 && o.namesNothing(before)
}

func (o *options) namesNothing(ws words) bool {
	for from := range ws {
		if o.scope.characters(ws[from:], Target).Quality != names.None || find(o.scope, ws[from:], o.arsenal()).Quality != names.None {
			return false
		}
	}
	return true
}

// corrected returns ws with a mistyped option at its front put right, unless that word could be a name.
func (o *options) corrected(ws words) words {
	const shortest = 5
	r, first := o.scope.Rules, ws[:1]
	if !o.fighting || len(ws[0].text) < shortest || ws[0].Signed() || o.named(ws) > 0 || o.scope.characters(first, Anyone).Quality != names.None ||
		max(find(o.scope, first, r.Traits()).Quality, find(o.scope, first, o.arsenal()).Quality, find(o.scope, first, &o.scope.index().families).Quality) != names.None {
		return ws
	}
	match := o.knownOptions().FindWithin(o.scope.budget(), ws[0].text)
	if option, one := match.One(); one && match.Quality == names.Typo {
		ws = slices.Clone(ws)
		ws[0].text = option
	}
	return ws
}

func (o *options) knownOptions() *names.Index[string] {
	if o.known != nil {
		return o.known
	}
	o.known = &names.Index[string]{}
	for _, option := range slices.Concat(difficultyWords, SpecialityWords, coverWords, burstWords, flankWords) {
		o.known.Add(option, option)
	}
	for _, band := range o.scope.Rules.Bands {
		o.known.Add(names.Fold(band.Name), band.Name)
	}
	for _, cover := range o.scope.Rules.Covers {
		o.known.Add(names.Fold(cover.Name), cover.Name)
	}
	return o.known
}

func (o *options) readFlag(ws words) (int, error) {
	for _, flag := range []struct {
		phrases []string
		set     *bool
	}{
		{highWords, &o.High}, {lowWords, &o.Low}, {tokenWords, &o.Token},
		{SpecialityWords, &o.Speciality}, {twoAtOnceWords, &o.TwoAtOnce}, {secretWords, &o.secret},
	} {
		if n := ws.starts(flag.phrases...); n > 0 {
			*flag.set = true
			return n, nil
		}
	}
	return 0, nil
}

func (o *options) readModifier(ws words) (int, error) {
	w, taken := ws[0], 1
	if w.Operator() && ws.at(1).bareNumber() {
		w.text, taken = w.text+ws[1].text, 2
	}
	if !w.Signed() || !w.Numeric() {
		return 0, nil
	}
	if taken == 2 && strings.Contains(o.text[ws[0].to:ws[1].to], "(") { // its sign would reach only the first number
		return 0, msg.Refuse("dice.only_with_dice", "Text", o.with(ws).Quoted())
	}
	n, err := w.number()
	o.Modifier += n
	return taken, err
}

// readDifficulty takes "15", "vs 15", "dif 15", "difícil" or "dificultad difícil".
func (o *options) readDifficulty(ws words) (int, error) {
	lead := max(ws.starts(difficultyWords...), ws.starts(againstWords...))
	if lead > 0 && ws.at(lead).Mark() {
		lead++
	}
	w := ws.at(lead)
	level, taken := longest(o.scope, ws[min(lead, len(ws)):], o.scope.Rules.DifficultyIndex())
	if glued := strings.TrimLeft(w.text, "difvs"); lead == 0 && glued != "" && len(w.text)-len(glued) > 1 {
		w.text = glued // "dif15" and "vs15"
	}
	if taken == 0 && !w.bareNumber() {
		return 0, nil
	}
	if o.HasDifficulty() {
		return 0, msg.Refuse("parse.two_difficulties")
	}
	if taken > 0 {
		o.Level = level
		return lead + taken, nil
	}
	n, err := w.number()
	if err == nil && ws[0].bareNumber() && n < leastBareDifficulty {
		figure := strconv.Itoa(n)
		err = o.with(ws[:1]).Doubt(msg.New("parse.bare_number", "N", n),
			Choice{Message: msg.New("parse.as_bonus", "N", n), Text: "+" + figure},
			Choice{Message: msg.New("parse.as_difficulty", "N", n), Text: "dif " + figure})
	}
	o.Number = &n
	return lead + 1, err
}

// readAttribute takes "con inteligencia".
func (o *options) readAttribute(ws words) (int, error) {
	if ws.starts(withWords...) == 0 || len(ws) < 2 || o.named(ws[1:]) > 1 && !o.isAttribute(ws[1:]) {
		return 0, nil
	}
	trait, n := longest(o.scope, ws[1:], o.scope.Rules.Traits())
	if n == 0 && o.named(ws[1:]) == 0 && find(o.scope, ws[1:2], o.arsenal()).Quality == names.None {
		match := o.scope.Rules.Traits().FindWithin(o.scope.budget(), ws[1].text)
		match.Values = slices.DeleteFunc(match.Values, func(t rules.Trait) bool { return !t.IsAttribute })
		if letter := o.scope.Rules.AttributeByLetter(strings.ToUpper(ws[1].text)); letter != nil {
			match.Values = []rules.Trait{{Name: letter.Name, IsAttribute: true}}
		}
		trait, _ = match.One()
		n = 1
	}
	if !trait.IsAttribute {
		return 0, nil
	}
	o.With = trait.Name
	return 1 + n, nil
}

func (o *options) isAttribute(ws words) bool {
	trait, _ := longest(o.scope, ws, o.scope.Rules.Traits())
	return trait.IsAttribute
}

func coverTerm(name string, value int) event.Term {
	return event.Term{Source: event.FromCover, Name: name, Value: value}
}
