package rules

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cronista/internal/dice"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
)

// The limits of one state, which keep a sheet on one screen and a roll within its dice.
const (
	MaxModifiers    = 6
	MaxModifier     = 100
	MaxModifierDice = 10
	MaxRounds       = 100
	maxEffectsBytes = 300
)

// The words of effects and durations, folded, in Spanish and English.
var (
	aspectWords = map[string]event.Aspect{
		"todo": event.OnRolls, "tiradas": event.OnRolls, "todas las tiradas": event.OnRolls, "all": event.OnRolls, "rolls": event.OnRolls, "all rolls": event.OnRolls,
		"ataque": event.OnAttack, "ataques": event.OnAttack, "atacar": event.OnAttack, "ata": event.OnAttack, "attack": event.OnAttack, "attacks": event.OnAttack,
		"ataque cuerpo a cuerpo": event.OnMeleeAttack, "melee attack": event.OnMeleeAttack,
		"ataque a distancia": event.OnRangedAttack, "ranged attack": event.OnRangedAttack,
		"dano": event.OnDamage, "damage": event.OnDamage,
		"dano cuerpo a cuerpo": event.OnMeleeDamage, "melee damage": event.OnMeleeDamage,
		"dano a distancia": event.OnRangedDamage, "ranged damage": event.OnRangedDamage,
		"defensa": event.OnDefence, "def": event.OnDefence, "defence": event.OnDefence, "defense": event.OnDefence,
		"cobertura": event.OnCover, "cover": event.OnCover,
		"iniciativa": event.OnInitiative, "ini": event.OnInitiative, "initiative": event.OnInitiative,
		"absorcion": event.OnAbsorption, "abs": event.OnAbsorption, "armadura": event.OnAbsorption,
		"absorption": event.OnAbsorption, "armour": event.OnAbsorption, "armor": event.OnAbsorption,
		"conjurar": event.OnCasting, "conjuros": event.OnCasting, "hechizos": event.OnCasting, "magia": event.OnCasting,
		"casting": event.OnCasting, "spells": event.OnCasting, "magic": event.OnCasting,
		"estorbo": event.OnHindrance, "hindrance": event.OnHindrance,
		"curacion": event.OnHealing, "curacion recibida": event.OnHealing, "healing received": event.OnHealing,
		"px": event.OnExperience, "experiencia": event.OnExperience, "xp": event.OnExperience, "experience": event.OnExperience,
		"pv": event.OnRecovery, "hp": event.OnRecovery, "vida": event.OnRecovery,
	}
	durationWords = map[string]event.Duration{
		"asalto": event.LastsRounds, "asaltos": event.LastsRounds, "turno": event.LastsRounds, "turnos": event.LastsRounds,
		"ronda": event.LastsRounds, "rondas": event.LastsRounds,
		"round": event.LastsRounds, "rounds": event.LastsRounds, "turn": event.LastsRounds, "turns": event.LastsRounds,
		"combate": event.LastsFight, "fight": event.LastsFight, "combat": event.LastsFight,
		"escena": event.LastsScene, "scene": event.LastsScene,
		"dia": event.LastsDay, "day": event.LastsDay,
		"sesion": event.LastsSession, "session": event.LastsSession,
	}
	stepWords = map[string]int{"alto": 1, "dado alto": 1, "high": 1, "high die": 1, "bajo": -1, "dado bajo": -1, "low": -1, "low die": -1}
	// plainWords are the effects that have no figure.
	plainWords = map[string]event.Aspect{
		"sin accion": event.OnTurns, "sin acciones": event.OnTurns, "no actua": event.OnTurns, "pierde el turno": event.OnTurns,
		"no action": event.OnTurns, "no actions": event.OnTurns,
		"repetir tirada": event.OnReroll, "reroll": event.OnReroll,
		"repetir dano": event.OnDamageReroll, "reroll damage": event.OnDamageReroll,
	}
	factorWords = map[string]event.Aspect{"pv": event.OnHPFactor, "hp": event.OnHPFactor, "mana": event.OnManaFactor}
	countWords  = map[string]int{"un": 1, "una": 1, "dos": 2, "tres": 3, "cuatro": 4, "cinco": 5, "seis": 6, "one": 1, "two": 2, "three": 3}
	// eachRoundWords only repeat what an effect on hit points means.
	eachRoundWords = map[string]bool{
		"por asalto": true, "cada asalto": true, "por turno": true, "cada turno": true, "por ronda": true,
		"per round": true, "each round": true, "a round": true,
	}
	hitPointWords = []string{"pv", "hp"}
	// nameLinkWords go on with a name, as in "fuera de combate".
	nameLinkWords = []string{"de", "del", "en", "of", "in"}
	// linkWords join the rest, and mean nothing by themselves.
	linkWords = strings.Fields("a al de del el la las los en y e con por para su durante hasta fin final toda todo este esta " +
		"to on for the this of and with until end in")
)

// effectWord is a word or a figure, folded, and where it was typed.
type effectWord struct {
	text, typed string
	from, to    int
}

var (
	// A sign takes its figure, and dice the rest of their sum if it is written with no spaces.
	effectPattern = regexp.MustCompile(`(?i)[+\p{Pd}−]\s*(?:\d*d\d+(?:[+\p{Pd}−]\d+(?:d\d+)?)*|\d+(?:[.,]\d+\b)?)[\pL\d!*]*|[\pL\pN][^\s\p{Z},;:()+\p{Pd}−/]*|[^\s\p{Z},;:()/\p{Pd}]+`)
	dashes        = regexp.MustCompile(`[\p{Pd}−]`)
)

func splitEffects(typed string) []effectWord {
	var words []effectWord
	for _, at := range effectPattern.FindAllStringIndex(typed, maxEffectsBytes) {
		word := typed[at[0]:at[1]]
		text := strings.Join(strings.Fields(names.Fold(dashes.ReplaceAllString(word, "-"))), "")
		if text = strings.TrimRight(text, "."); text != "" {
			words = append(words, effectWord{text, word, at[0], at[1]})
		}
	}
	return words
}

func (w effectWord) is(words []string) bool { return slices.Contains(words, w.text) }
func (w effectWord) signed() bool           { return w.text[0] == '+' || w.text[0] == '-' }
func (w effectWord) hasFigure() bool        { return w.signed() || w.text[0] >= '0' && w.text[0] <= '9' }

// effectReader reads effects and a duration into a state with no name.
type effectReader struct {
	words  []effectWord
	traits traitFinder
	state  event.State
	dice   int
}

func readEffects(words []effectWord, traits traitFinder) (event.State, *msg.Refusal) {
	r := effectReader{words: words, traits: traits}
	for len(r.words) > 0 {
		if refusal := r.clause(); refusal != nil {
			return event.State{}, refusal
		}
	}
	return r.state, nil
}

func refusal(id string, args ...any) *msg.Refusal { return &msg.Refusal{Message: msg.New(id, args...)} }

// phrase returns the value of the longest phrase that words start with, and its length.
func phrase[T any](words []effectWord, find func(string) (T, bool)) (T, int) {
	const longest = 5
	var value T
	length, typed := 0, ""
	for n, word := range words[:min(len(words), longest)] {
		if word.signed() {
			break
		}
		typed = strings.TrimSpace(typed + " " + word.text)
		if found, ok := find(typed); ok {
			value, length = found, n+1
		}
	}
	return value, length
}

func among[T any](known map[string]T) func(string) (T, bool) {
	return func(typed string) (T, bool) {
		value, ok := known[typed]
		return value, ok
	}
}

// take reads one of some phrases, if it comes next.
func take[T any](r *effectReader, known map[string]T) (T, bool) {
	value, n := phrase(r.words, among(known))
	r.words = r.words[n:]
	return value, n > 0
}

// clause reads one effect, such as "+2 ataque y daño" or "pv -1d6", or the duration.
func (r *effectReader) clause() *msg.Refusal {
	first := r.words[0]
	if aspect, plain := take(r, plainWords); plain {
		return r.add(event.Modifier{On: aspect})
	}
	if m, isFactor := r.factor(); isFactor {
		return r.add(m)
	}
	if _, again := take(r, eachRoundWords); again {
		if all := r.state.Modifiers; len(all) > 0 && len(Ticks(event.State{Modifiers: all[len(all)-1:]})) == 0 {
			return refusal("state.each_round")
		}
		return nil
	}
	if read, refusal := r.duration(); read {
		return refusal
	}
	targets := r.targets(false)
	steps, isStep := take(r, stepWords)
	var figure effectWord
	switch {
	case isStep:
		figure = first
	case len(r.words) > 0 && r.words[0].signed():
		figure, r.words = r.words[0], r.words[1:]
	case len(targets) > 0 && !first.is(linkWords):
		return refusal("state.needs_figure", "Typed", first.typed)
	case len(targets) > 0:
		return nil
	case first.is(linkWords):
		r.words = r.words[1:]
		return nil
	case first.hasFigure():
		return refusal("state.bare_figure", "Typed", names.Clip(first.typed, MaxStateName))
	default:
		return refusal("state.unknown_effect", "Typed", names.Clip(first.typed, MaxStateName))
	}
	if len(targets) == 0 {
		targets = r.targets(true)
	}
	if len(targets) == 0 {
		targets = []event.Modifier{{On: event.OnRolls}}
	}
	if len(targets) == 2 && targets[0].On == event.OnDamage && targets[1].On == event.OnCasting {
		return refusal("state.spell_damage")
	}
	for _, m := range targets {
		if refusal := r.quantify(m, figure, steps); refusal != nil {
			return refusal
		}
	}
	return nil
}

var factorPattern = regexp.MustCompile(`^[x×*]([1-9]\d?)$`)

// factor reads "pv x5" or "maná × 4", if it comes next.
func (r *effectReader) factor() (event.Modifier, bool) {
	aspect, known := factorWords[r.words[0].text]
	typed := ""
	for n := 1; known && n < min(len(r.words), 3); n++ {
		typed += r.words[n].text
		if m := factorPattern.FindStringSubmatch(typed); m != nil {
			value, _ := strconv.Atoi(m[1]) // the pattern has matched the digits
			r.words = r.words[n+1:]
			return event.Modifier{On: aspect, Value: value}, true
		}
	}
	return event.Modifier{}, false
}

// targets reads what an effect is on: one thing, or a list of them.
func (r *effectReader) targets(afterFigure bool) []event.Modifier {
	var targets []event.Modifier
	for words := r.words; len(words) > 0; {
		target, n := r.target(words)
		switch {
		case n == 0 && words[0].is(linkWords):
			words = words[1:]
			continue
		case n == 0:
			return targets
		case afterFigure && words[0].is(hitPointWords) && r.startsOwnEffect(words[1:]):
			return targets
		case len(targets) > 0 && target.On == event.OnRolls:
			return targets // as in "todo el combate"
		}
		targets, words = append(targets, target), words[n:]
		r.words = words
	}
	return targets
}

// startsOwnEffect tells the "pv" of "-2 pv -1", which goes with what follows, from that of "-2 pv -1 ataque".
func (r *effectReader) startsOwnEffect(after []effectWord) bool {
	if len(after) == 0 || !after[0].signed() {
		return false
	}
	next := effectReader{words: after[1:], traits: r.traits}
	return len(next.targets(false)) == 0
}

func (r *effectReader) target(words []effectWord) (event.Modifier, int) {
	aspect, n := phrase(words, among(aspectWords))
	_, lasts := durationWords[words[0].text]
	_, counts := countWords[words[0].text]
	_, steps := stepWords[words[0].text]
	// A skill that is called Magia is meant before casting is.
	reserved := n > 0 && aspect != event.OnCasting || lasts || counts || steps || words[0].is(linkWords) || words[0].text == "cada"
	if trait, length := phrase(words, r.traits); length > max(n, 1) || length == 1 && !reserved {
		return event.Modifier{On: event.OnTrait, Trait: trait}, length
	}
	return event.Modifier{On: aspect}, n
}

// duration reads one, if it comes next.
func (r *effectReader) duration() (bool, *msg.Refusal) {
	words := r.words
	count, counted := countWords[words[0].text]
	if n, err := strconv.Atoi(words[0].text); err == nil && !words[0].signed() {
		count, counted = n, true
	}
	if counted {
		words = words[1:]
	} else {
		count = 1
	}
	if len(words) == 0 {
		return false, nil
	}
	lasts, known := durationWords[words[0].text]
	switch {
	case !known && !counted:
		return false, nil
	case !known || lasts != event.LastsRounds && count != 1:
		return true, refusal("state.unknown_duration", "Typed", names.Clip(r.words[0].typed+" "+words[0].typed, MaxStateName))
	case r.state.Lasts != "":
		return true, refusal("state.two_durations")
	case count < 1 || count > MaxRounds:
		return true, refusal("state.rounds", "Max", MaxRounds)
	}
	if r.state.Lasts, r.words = lasts, words[1:]; lasts == event.LastsRounds {
		r.state.Rounds = count
	}
	return true, nil
}

// quantify gives a modifier its steps or else its figure, and adds it.
func (r *effectReader) quantify(m event.Modifier, figure effectWord, steps int) *msg.Refusal {
	if m.Steps = steps; steps != 0 {
		if aspectsOf(m.On)&(targetDice|anyAttack|ToCasting) == 0 {
			return refusal("state.step_needs_die")
		}
		return r.add(m)
	}
	negative := figure.text[0] == '-'
	e, err := dice.Parse(figure.text[1:])
	plain := dice.Expr{Pools: e.Pools, Flat: e.Flat}
	odd := func(p dice.Pool) bool { return p.Mode != dice.Sum || p.Explode || p.Negative }
	for _, pool := range e.Pools {
		r.dice += pool.Count
	}
	switch {
	case err != nil || e.IsZero() || e.String() != plain.String() || slices.ContainsFunc(e.Pools, odd):
		return refusal("state.bad_figure", "Typed", names.Clip(figure.typed, MaxStateName))
	case max(e.Flat, -e.Flat) > MaxModifier || r.dice > MaxModifierDice:
		return refusal("state.too_strong", "Max", MaxModifier, "Dice", MaxModifierDice)
	case m.On == event.OnRecovery && negative:
		m.On = event.OnLoss
	case m.On == event.OnRecovery:
	case len(e.Pools) > 0 && (negative || aspectsOf(m.On)&anyDamage == 0):
		return refusal("state.dice_unfit", "Typed", names.Clip(figure.typed, MaxStateName))
	case negative:
		e.Flat = -e.Flat
	}
	if m.Value = e.Flat; len(e.Pools) > 0 {
		m.Dice = dice.Expr{Pools: e.Pools}.String()
	}
	return r.add(m)
}

func (r *effectReader) add(m event.Modifier) *msg.Refusal {
	if r.state.Modifiers = append(r.state.Modifiers, m); len(r.state.Modifiers) > MaxModifiers {
		return refusal("state.too_long", "N", MaxModifiers)
	}
	return nil
}
