package request

import (
	"cmp"
	"slices"

	"cronista/internal/campaign"
	"cronista/internal/msg"
	"cronista/internal/play"
	"cronista/internal/rules"
)

// Typed takes a roll that someone has typed as the answer to a request of this session, if it is the roll
// asked for, and reports whether it did. It returns the roll to make, with what was left out taken from the
// request. A secret request's answer is secret, and is refused unless mayHide.
func Typed(g *play.Game, a *campaign.Action, typed campaign.Roll, mayHide bool) (campaign.Roll, bool, error) {
	secret := typed.Secret || g.Caller.Secret
	fits := func(r Request) bool {
		if r.Session != sessionOf(g.State) || !slices.Contains(r.Of, typed.Who) || secret && !r.Roll.Secret {
			return false
		}
		asked, whole := r.Roll.By(typed.Who, g.State)
		return whole && repeats(typed, asked)
	}
	// Most rolls fit none, and are spared looking up what has been undone.
	if all, _ := stored.Get(g.Side); !slices.ContainsFunc(all, fits) {
		return typed, false, nil
	}
	latest, err := Latest(g)
	for at, r := range slices.Backward(latest) {
		if r.Done[typed.Who] != 0 || !fits(r) {
			continue
		}
		roll, _ := r.Roll.By(typed.Who, g.State)
		if roll.Secret && !mayHide {
			return typed, false, msg.Refuse("request.in_secret")
		}
		if typed.Modifier == roll.Modifier { // it only repeats the request's
			typed.Modifier = 0
		}
		roll.Choices, roll.Motive = roll.Plus(typed.Choices), cmp.Or(typed.Motive, roll.Motive)
		Answer(g, latest, at, a, typed.Who)
		return roll, true, nil
	}
	return typed, false, err
}

// repeats reports whether all that a typed roll says of what is rolled, and against what, is as asked.
// Nobody can know a secret request's difficulty.
func repeats(typed, asked campaign.Roll) bool {
	sameRival := func(a, b campaign.Attempt) bool { return a.Who == b.Who && a.Trait == b.Trait }
	return typed.Special == asked.Special && typed.Trait == asked.Trait && typed.Dice.String() == asked.Dice.String() &&
		(!typed.HasDifficulty() || asked.Secret || sameDifficulty(typed.Choices, asked.Choices)) &&
		(typed.With == "" || typed.With == asked.With) &&
		(typed.Sways == 0 || typed.Sways == asked.Sways) &&
		(len(typed.Rivals) == 0 || slices.EqualFunc(typed.Rivals, asked.Rivals, sameRival))
}

// sameDifficulty takes a named difficulty and its figure for the same.
func sameDifficulty(a, b rules.Choices) bool {
	switch {
	case a.Number != nil && b.Number != nil:
		return *a.Number == *b.Number
	case a.Number != nil && b.Level != nil:
		return *a.Number == b.Level.Skill || *a.Number == b.Level.Attribute
	case b.Number != nil:
		return a.Level != nil && sameDifficulty(b, a)
	default:
		return a.Level != nil && a.Level == b.Level
	}
}
