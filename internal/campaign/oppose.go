package campaign

import (
	"cmp"
	"slices"
	"strings"

	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/rules"
)

// MaxRivals is how many can answer one roll.
const MaxRivals = 6

// PrepareOpposed works out both sides of an opposed roll. The sender need not control the rival,
// but cannot then spend anything of theirs.
func (a *Action) PrepareOpposed(mine, theirs Attempt) (rules.Check, rules.Check, error) {
	first, err := a.Prepare(mine)
	if err != nil {
		return first, first, err
	}
	prepare := a.prepare
	if theirs.Token || theirs.Speciality {
		prepare = a.Prepare
	}
	second, err := prepare(theirs)
	switch rival := a.Character(theirs.Who); {
	case err != nil:
	case rival != nil && rival.NPC && !a.byGM() && (theirs.Modifier != 0 || theirs.High || theirs.Low || theirs.TwoAtOnce):
		// The table would not see it among the NPC's terms.
		err = msg.Refuse("action.npcs_modifiers", "Name", rival.Name())
	case mine.HasDifficulty() || theirs.HasDifficulty():
		err = msg.Refuse("action.opposed_with_difficulty")
	case mine.Who != 0 && mine.Who == theirs.Who:
		err = msg.Refuse("action.opposed_to_self")
	}
	first.Opposed, second.Opposed = true, true
	return first, second, err
}

// Oppose makes one roll, and then each rival's. Each of those has its verdict against the first, which
// has the worst of its own.
func (a *Action) Oppose(mine Attempt, rivals ...Attempt) error {
	if len(rivals) > MaxRivals {
		return msg.Refuse("action.too_many_rivals", "N", MaxRivals)
	}
	var myCheck rules.Check
	checks := make([]rules.Check, len(rivals))
	for i, theirs := range rivals {
		var err error
		if myCheck, checks[i], err = a.PrepareOpposed(mine, theirs); err != nil {
			return err
		}
		if theirs.Who != 0 && slices.ContainsFunc(rivals[:i], func(other Attempt) bool { return other.Who == theirs.Who }) {
			return msg.Refuse("action.opposed_to_self")
		}
	}
	me := a.Character(mine.Who)
	myRoll, err := a.throw(me, myCheck)
	if err != nil {
		return err
	}
	rolls := make([]*event.Roll, len(rivals))
	var opposed []string
	for i, theirs := range rivals {
		if rolls[i], err = a.throwRival(theirs, checks[i]); err != nil {
			return err
		}
		theirRoll := rolls[i]
		var result event.Result
		result, theirRoll.Result = a.rules().Oppose(myCheck, rules.Read(myRoll), checks[i], rules.Read(theirRoll))
		if i == 0 || cmp.Or(merit(result)-merit(myRoll.Result), *myRoll.Rival-theirRoll.Total) < 0 {
			myRoll.Result, myRoll.Rival = result, &theirRoll.Total
		}
		if theirRoll.Rival = &myRoll.Total; i > 0 {
			theirRoll.Opposes = myRoll.N
		}
		if a.setTarget(theirRoll, me); theirs.Who != 0 {
			opposed = append(opposed, theirRoll.Name)
		}
	}
	myRoll.Target = strings.Join(opposed, ", ")
	a.markCritical(me, myRoll)
	for i, theirs := range rivals {
		a.markCritical(a.Character(theirs.Who), rolls[i])
	}
	return nil
}

func (a *Action) throwRival(theirs Attempt, check rules.Check) (*event.Roll, error) {
	rival := a.Character(theirs.Who)
	if rival != nil && a.secret && a.MayActFor(rival) != nil {
		// A roll that its player neither made nor saw does not use up the penalty of a returned token.
		defer func(token event.Token) { rival.Condition.Token = token }(rival.Condition.Token)
	}
	a.Also(theirs.Motive)
	return a.throw(rival, check)
}

// merit orders verdicts from the worst.
func merit(result event.Result) int {
	return slices.Index([]event.Result{event.Fumble, event.Failure, event.Tie, event.Success, event.Critical, event.DoubleCritical}, result)
}
