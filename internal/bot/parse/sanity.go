package parse

import (
	"regexp"
	"strings"

	"cronista/internal/campaign"
	"cronista/internal/dice"
	"cronista/internal/msg"
)

var stakesPattern = regexp.MustCompile(`(?i)^((?:\d|d\d|\()[^\s/]*) ?/ ?((?:\d|d\d|\()[^\s,;]*)`)

var plainStakes = regexp.MustCompile(`(?i)^\d+ ?/ ?\d*d\d+$`)

// Sanity reads "[Quién:] [15] [1/1d6]", which is also the form of the reality roll.
func (a Args) Sanity() (campaign.Roll, error) {
	actor, rest, err := a.named(Actor)
	if err != nil {
		return campaign.Roll{}, err
	}
	o := rest.rollOptions(nil)
	o.withDice(true)
	if err := o.sift(); err != nil {
		return campaign.Roll{}, err
	}
	roll := campaign.Roll{Attempt: campaign.Attempt{Choices: o.Choices}, Special: campaign.SanityRoll, Secret: o.secret, Stakes: o.stakesOrNil()}
	if o.dice != nil && roll.Stakes == nil {
		roll.Stakes = &campaign.Stakes{Fail: *o.dice}
	}
	switch name := o.joined(); {
	case actor != nil && !name.Empty():
		return roll, msg.Refuse("parse.no_option", "Typed", name.Quoted())
	case !name.Empty():
		if actor, err = name.Character(Actor); err != nil {
			return roll, err
		}
	case actor == nil:
		actor = a.scope.Actor
	}
	if actor == nil {
		return roll, ErrNoActor
	}
	roll.Who = actor.ID
	return roll, nil
}

func (o *options) stakesOrNil() *campaign.Stakes {
	if o.stakes == nil {
		return nil
	}
	return &campaign.Stakes{Pass: o.stakes[0], Fail: o.stakes[1]}
}

// readStakes takes "1/1d6": the loss on a pass and on a failure. Outside a sanity roll it leaves
// whatever could be a division.
func (o *options) readStakes(ws words, sanity bool) (int, error) {
	if !strings.Contains(o.text, "/") {
		return 0, nil
	}
	found := stakesPattern.FindStringSubmatch(o.with(ws).String())
	switch {
	case found != nil && !sanity && plainStakes.MatchString(found[0]):
		return 0, msg.Refuse("parse.stakes_need_sanity")
	case found == nil, !sanity:
		return 0, nil
	}
	var stakes [2]dice.Expr
	for i, typed := range found[1:] {
		var err error
		if stakes[i], _, err = dice.Scan(typed, o.scope.attributeTerm); err != nil {
			return 0, err
		}
	}
	o.stakes = &stakes
	return ws.before(ws[0].from + len(found[0])), nil
}
