package rules

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
)

// MaxStateName is the length of a state's name, in characters.
const MaxStateName = 30

// ReadState reads "nombre [efectos] [duración]" for the owner of a sheet. The name is the fewest
// words that leave the rest readable, or all that is in quotes. A state that the ruleset names has its
// effects from there, unless others are given.
func (r *Ruleset) ReadState(typed string, s event.Sheet) (event.State, error) {
	return r.readState(typed, r.traitFinder(s))
}

func (r *Ruleset) readState(typed string, traits traitFinder) (event.State, error) {
	if len(typed) > maxEffectsBytes {
		return event.State{}, msg.Refuse("state.too_long", "N", MaxModifiers)
	}
	name, state, refusal := readNamed(strings.TrimSpace(typed), traits)
	if refusal != nil {
		return event.State{}, refusal
	}
	if state.Name = names.Tidy(name); !validStateName(state.Name) {
		return event.State{}, msg.Refuse("state.bad_name", "N", MaxStateName)
	}
	if slices.ContainsFunc(state.Modifiers, isFactor) {
		return event.State{}, msg.Refuse("state.no_factors")
	}
	known := r.NamedState(state.Name)
	if known == nil {
		return state, nil
	}
	if key := names.Key(state.Name); key == known.key() || key == names.Key(known.English) {
		state.Name = known.Name
	}
	if len(state.Modifiers) > 0 {
		return state, nil
	}
	usual, refusal := readEffects(splitEffects(known.Effects), traits)
	if refusal != nil {
		return event.State{}, refusal
	}
	if state.Modifiers = usual.Modifiers; state.Lasts == "" {
		state.Lasts, state.Rounds = usual.Lasts, usual.Rounds
	}
	return state, nil
}

// readNamed finds where a state's name ends, and reads the rest.
func readNamed(typed string, traits traitFinder) (string, event.State, *msg.Refusal) {
	const quotes = `"“”«»`
	if rest := strings.TrimLeft(typed, quotes); rest != typed {
		if end := strings.IndexAny(rest, quotes); end >= 0 {
			state, refusal := readEffects(splitEffects(strings.TrimLeft(rest[end:], quotes)), traits)
			return rest[:end], state, refusal
		}
	}
	words := splitEffects(typed)
	longest := slices.IndexFunc(words, effectWord.hasFigure)
	switch {
	case longest == 0 || len(words) == 0 || words[0].is(hitPointWords) && longest == 1:
		return "", event.State{}, &msg.Refusal{Message: msg.New("state.needs_name", "Typed", names.Clip(typed, MaxStateName))}
	case longest < 0:
		longest = len(words)
	}
	var state event.State
	var refusal *msg.Refusal
	n := 0
	for n < longest {
		if n++; n < longest && (words[n-1].is(linkWords) || words[n].is(nameLinkWords)) {
			continue
		}
		if state, refusal = readEffects(words[n:], traits); refusal == nil {
			break
		}
	}
	return typed[words[0].from:words[n-1].to], state, refusal
}

// validStateName keeps out the marks that commands, lists and spoilers give a meaning to.
func validStateName(name string) bool {
	return utf8.RuneCountInString(name) <= MaxStateName && strings.ContainsFunc(name, unicode.IsLetter) &&
		!strings.ContainsAny(name, ":#§,|") && !strings.ContainsAny(name[:1], "/-+")
}

// traitFinder returns the exact name of the skill or attribute that some folded words stand for.
type traitFinder func(typed string) (string, bool)

// exactTraits finds traits and spells by their whole names. It needs no indexes, and makes its own
// only when it is first asked.
func (r *Ruleset) exactTraits() traitFinder {
	index := sync.OnceValue(func() *names.Index[string] { return newIndex(slices.Concat(r.traitsOf(anyTrait), namesOf(r.Spells))) })
	return func(typed string) (string, bool) { return index().Exact(typed) }
}

// traitFinder takes a sheet's own skills only by their whole name, since they may be an NPC's secret.
func (r *Ruleset) traitFinder(s event.Sheet) traitFinder {
	own := make(map[string]string, len(s.Custom))
	for skill := range s.Custom {
		own[names.Key(skill)] = skill
	}
	return func(typed string) (string, bool) {
		if skill, ok := own[names.Key(typed)]; ok {
			return skill, true
		}
		trait, ok := r.Traits().Exact(typed)
		if shortest := 4; !ok && len(typed) >= shortest && !strings.Contains(typed, " ") {
			match := r.Traits().Find(typed)
			trait, ok = match.One()
			ok = ok && !match.Risky
		}
		return trait.Name, ok
	}
}
