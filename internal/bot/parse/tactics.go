package parse

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
	"cronista/internal/rules"
)

// fightOptions sifts the options of a roll and those of a shot. Here "media" is a band.
func (a Args) fightOptions(wielder *campaign.Character) *options {
	o := &options{Args: a, wielder: wielder, leads: slices.Concat(withWords, andWords, dodgeWords, againstWords)}
	o.words, o.fighting = a.withSiblings().words, true
	o.singularPair()
	o.named = func(ws words) int {
		_, weapon := longest(a.scope, ws, o.arsenal())
		_, character := a.scope.leadingCharacter(ws)
		return max(weapon, character)
	}
	o.readers = []func(words) (int, error){
		o.readBareHands, o.readFlag, o.readModifier, o.readMetres, o.readCover, o.readBand, o.readBurst, o.readFlank,
		o.readDifficulty, o.readAttribute,
	}
	return o
}

// singularPair makes "dos espada corta" of "dos espadas cortas", whose last word would pass for a band.
func (o *options) singularPair() {
	at := slices.IndexFunc(o.words, func(w Word) bool { return w.text == "dos" }) + 1
	if at == 0 || at+2 > len(o.words) {
		return
	}
	name := slices.Clone(o.words[at : at+2])
	for i := range name {
		name[i].text = strings.TrimSuffix(name[i].text, "s")
	}
	if _, n := longest(o.scope, name, o.arsenal()); n == len(name) {
		o.words = slices.Concat(o.words[:at], name, o.words[at+n:])
	}
}

// readBareHands takes "con pelea" as a run of its own, before its words can pass for a posture.
func (o *options) readBareHands(ws words) (int, error) {
	lead := ws.starts(slices.Concat(withWords, andWords)...)
	if n := o.scope.bareHands(ws[lead:]); n > 0 && (lead > 0 || ws.starts(bareHandsWords...) > 0) && o.named(ws[lead:]) < n {
		o.runs = append(o.runs, run{withWords[0], o.with(ws[lead : lead+n])})
		return lead + n, nil
	}
	return 0, nil
}

func (s *Scope) bareHands(ws words) int {
	if trait, n := longest(s, ws, s.Rules.Traits()); n > 0 && trait.Name == s.Rules.Formulas.Unarmed {
		return n
	}
	return ws.starts(bareHandsWords...)
}

var (
	metresPattern    = regexp.MustCompile(`^(\d{1,7}(?:[.,]\d+)?)([a-z]*)$`)
	thousandsPattern = regexp.MustCompile(`^[1-9]\d{0,2}[.,]\d{3}$`)
)

func (o *options) readMetres(ws words) (int, error) {
	parts, taken := metresPattern.FindStringSubmatch(ws[0].text), 1
	if parts == nil {
		return 0, nil
	}
	if parts[2] == "" {
		parts[2], taken = ws.at(1).text, 2
	}
	switch {
	case parts[2] == "km":
		return taken, o.setDistance(event.Distance{Metres: 1000 * Decimal(parts[1])})
	case slices.Contains(metreWords, parts[2]):
		return taken, o.setDistance(event.Distance{Metres: Decimal(parts[1])})
	default:
		return 0, nil
	}
}

// Decimal reads digits that may have a mark for decimals or for thousands, as in "1,5" and "1.000".
func Decimal(typed string) float64 {
	typed = strings.ReplaceAll(typed, ",", ".")
	if thousandsPattern.MatchString(typed) {
		typed = strings.ReplaceAll(typed, ".", "")
	}
	value, _ := strconv.ParseFloat(typed, 64) // the caller has matched the digits
	return value
}

func (o *options) readBand(ws words) (int, error) {
	lead := ws.starts("distancia", "alcance", "range")
	band, n := longest(o.scope, ws[lead:], o.scope.Rules.BandIndex())
	if n == 0 {
		return 0, nil
	}
	n += lead
	return n + ws[n:].starts("distancia", "range"), o.setDistance(event.Distance{Band: band.Name})
}

func (o *options) setDistance(d event.Distance) error {
	if o.Distance != nil {
		return msg.Refuse("parse.two_distances")
	}
	o.Distance = &d
	return nil
}

// readCover takes "cobertura 4", "cobertura media", "cobertura camión" or a posture by its name alone.
func (o *options) readCover(ws words) (int, error) {
	covers := o.scope.Rules.CoverIndex()
	cover, n := longest(o.scope, ws, covers)
	if n == 0 && ws.starts(coverWords...) == 0 {
		return 0, nil
	}
	if at := 1 + ws[1:].starts("de", "of"); n == 0 && ws.at(at).Numeric() {
		value, err := ws[at].number()
		o.Cover = append(o.Cover, coverTerm("", max(value, -value)))
		return at + 1, err
	}
	if n == 0 {
		if cover, n = longest(o.scope, ws[1:], covers); n == 0 {
			cover, _ = find(o.scope, ws[1:min(len(ws), 2)], covers).One()
			n = 1
		}
		n++
	}
	if cover == nil {
		return 0, o.with(ws[:min(len(ws), 2)]).whichCover()
	}
	o.Cover = append(o.Cover, coverTerm(cover.Name, cover.Value))
	return n, nil
}

func (a Args) whichCover() error {
	var choices []Choice
	for _, cover := range a.scope.Rules.Covers {
		choices = append(choices, Choice{Label: cover.Name, Text: cover.Name})
	}
	return a.Doubt(msg.New("parse.no_cover", "Typed", a.Quoted()), choices...)
}

func (o *options) readBurst(ws words) (int, error) {
	n := ws.starts(burstWords...)
	o.Burst = o.Burst || n > 0
	return n, nil
}

// readFlank takes "flanqueo 3". With no number it is from two positions, the fewest that flank.
func (o *options) readFlank(ws words) (int, error) {
	if ws.starts(flankWords...) == 0 {
		return 0, nil
	}
	if !ws.at(1).bareNumber() || ws[2:].starts(metreWords...) > 0 {
		o.Positions = 2
		return 1, nil
	}
	var err error
	o.Positions, err = ws[1].number()
	return 2, err
}

// CutChoices takes the options of a roll out of what is left, and returns the rest.
func (a Args) CutChoices() (rules.Choices, Args, error) {
	o := a.fightOptions(nil)
	o.readers = []func(words) (int, error){o.readFlag, o.readModifier, o.readDifficulty}
	if err := o.sift(); err != nil {
		return rules.Choices{}, a, err
	}
	var rest words
	for _, r := range o.runs {
		if !slices.Contains(withWords, r.lead) || r.MatchTraits(nil).Quality == names.None { // "con hierbas" says nothing new
			rest = append(rest, r.words...)
		}
	}
	return o.Choices, a.with(rest), nil
}
