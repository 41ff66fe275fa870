package parse

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
	"cronista/internal/rules"
)

// ErrNoActor means that a command needs a character, and neither names one nor has one by default.
var ErrNoActor = errors.New("no character to act")

// ErrIncomplete means that a command lacks what it is about.
var ErrIncomplete = errors.New("incomplete command")

// Roll reads "[Quién:] qué [options] [contra Quién: qué [options]]". With ErrNoActor, the roll is
// still whole but for who makes it.
func (a Args) Roll() (campaign.Roll, error) {
	at := a.rivalAt()
	if at < 0 {
		return a.side(a.scope.Actor)
	}
	roll, err := a.with(a.words[:at]).side(a.scope.Actor)
	if err != nil && !errors.Is(err, ErrNoActor) {
		return roll, err
	}
	theirs := a.with(a.words[at+1:])
	if _, _, named := theirs.AtColon(); roll.Motive != "" && !named && !theirs.HasDice() && theirs.words.index(willWords...) < 0 {
		return a.side(a.scope.Actor) // "1d20 salvación contra veneno"
	}
	if rivalErr := theirs.rivals(&roll); rivalErr != nil {
		return roll, rivalErr
	}
	return roll, err
}

// side reads one side of a roll, for a character who is meant if none is named and may be nil.
func (a Args) side(actor *campaign.Character) (campaign.Roll, error) {
	named, rest, err := a.roller()
	if err != nil {
		return campaign.Roll{}, err
	}
	if named != nil {
		actor = named
	}
	o := rest.rollOptions(actor)
	sanity := rest.words.index(SanityWords...) >= 0 || a.scope.Rules.HasSanity() && rest.words.starts(MadnessWords...) > 0
	if o.withDice(sanity); !o.hasDice && !sanity {
		if err := rest.refuseArithmetic(); err != nil {
			return campaign.Roll{}, err
		}
	}
	o.readers, o.rollerNamed = append(o.readers, o.readMotive), named != nil
	if err := o.sift(); err != nil {
		return campaign.Roll{}, err
	}
	roll := campaign.Roll{Attempt: campaign.Attempt{Choices: o.Choices}, Secret: o.secret, Stakes: o.stakesOrNil()}
	subject := o.joined()
	switch {
	case o.dice != nil:
		if subject.Empty() && named == nil && o.motive.isOwnCharacter() {
			subject, o.motive = o.motive, subject
		}
		roll.Dice, roll.Motive = *o.dice, names.Tidy(o.motive.String())
		actor, err = subject.diceRoller(named, actor, len(roll.Dice.Named) > 0)
	case subject.Empty():
		err = ErrIncomplete
	default:
		who, unknown := subject.subject(&roll, actor, named == nil)
		if actor, err = who, unknown; err != nil {
			err = cmp.Or(subject.motive(who), err)
		}
	}
	switch err = cmp.Or(a.scope.Err(), err); {
	case err != nil:
	case roll.Stakes != nil && roll.Special != campaign.SanityRoll:
		err = msg.Refuse("parse.stakes_need_sanity")
	case actor != nil:
		roll.Who = actor.ID
	case o.dice == nil || len(roll.Dice.Named) > 0:
		err = ErrNoActor
	}
	return roll, err
}

// roller takes "Quién:" off the front of a roll. A colon after some dice is part of their motive.
func (a Args) roller() (*campaign.Character, Args, error) {
	if before, _, found := a.AtColon(); found && before.HasDice() && before.WholeName() == nil {
		return nil, a, nil
	}
	return a.named(Actor)
}

// isOwnCharacter reports the start of the name of a player character whom the sender controls.
func (a Args) isOwnCharacter() bool {
	if a.Empty() || a.words.starts(fillerWords...) > 0 {
		return false
	}
	match := a.MatchCharacters(Actor)
	return match.Quality >= names.Prefix && !match.Values[0].NPC && a.scope.State.Controls(a.scope.User, match.Values[0])
}

// withDice adds the readers of dice. A sanity roll takes "1d6/2" for its two losses.
func (o *options) withDice(sanity bool) {
	o.hasDice = o.HasDice()
	stakes := func(ws words) (int, error) { return o.readStakes(ws, sanity) }
	o.readers = append([]func(words) (int, error){stakes, o.refuseRepeat, o.readDice}, o.readers...)
}

// diceRoller reads what is left beside some dice, which can only be who rolls them. A GM's dice are
// nobody's unless they say, or the dice read a sheet.
func (a Args) diceRoller(named, actor *campaign.Character, readsSheet bool) (*campaign.Character, error) {
	switch {
	case !a.Empty() && (named != nil || a.scope.characters(a.words, Actor).Quality == names.None):
		return nil, msg.Refuse("parse.beside_dice", "Typed", a.Quoted())
	case !a.Empty():
		return a.Character(Actor)
	case named == nil && actor != nil && actor.NPC && !readsSheet && !a.scope.ActorChosen:
		return nil, nil
	default:
		return actor, nil
	}
}

var rollLeads = slices.Concat(withWords, []string{",", ";"})

func (a Args) rollOptions(actor *campaign.Character) *options {
	o := &options{Args: a, leads: rollLeads}
	own := a.scope.ownSkills(actor)
	o.named = func(ws words) int {
		_, trait := longest(a.scope, ws, a.scope.Rules.Traits())
		_, custom := longest(a.scope, ws, own)
		_, character := a.scope.leadingCharacter(ws)
		n := max(trait, custom, character)
		for n > 1 && strings.Trim(ws[n-1].text, operators) == "" { // the search for a name skips signs
			n--
		}
		return n
	}
	o.readers = []func(words) (int, error){o.readFlag, o.readModifier, o.readDifficulty, o.readAttribute}
	return o
}

// joined returns all the words that were no option.
func (o *options) joined() Args {
	var ws words
	for _, r := range o.runs {
		ws = append(ws, r.words...)
	}
	return o.with(ws)
}

// Options reads all that is left as the options of a roll.
func (a Args) Options() (rules.Choices, error) {
	o := a.rollOptions(nil)
	if err := o.sift(); err != nil {
		return o.Choices, err
	}
	if rest := o.joined(); !rest.Empty() {
		return o.Choices, msg.Refuse("parse.no_option", "Typed", rest.Quoted())
	}
	return o.Choices, nil
}

// PlainDice reads "[Quién:] 2d6+1", with no difficulty or other option but a modifier.
func (a Args) PlainDice() (campaign.Attempt, error) {
	if !a.HasDice() {
		return campaign.Attempt{}, ErrIncomplete
	}
	roll, err := a.side(a.scope.Actor)
	if err == nil && (roll.Choices != rules.Choices{Modifier: roll.Modifier} || roll.Secret) {
		err = ErrIncomplete
	}
	if err == nil && roll.Modifier != 0 && !roll.Dice.Scale.IsZero() {
		err = msg.Refuse("dice.scaled_modifier", "Dice", roll.Dice.String())
	}
	roll.Dice.Flat += roll.Modifier
	return roll.Attempt, err
}

// Asked takes "Marta, Bruno:" off the front of a roll, if it is there.
func (a Args) Asked() ([]event.CharacterID, Args, error) {
	who, rest, found := a.AtColon()
	if rival := a.rivalAt(); !found || rival >= 0 && rival < len(who.words) {
		a, _ = a.Cut(everyoneWords...)
		return nil, a, nil
	}
	ids, err := who.Players()
	return ids, rest, err
}
