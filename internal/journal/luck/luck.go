// Package luck compares each player's dice with fair ones, and says whether the difference looks
// like chance.
package luck

import (
	"cmp"
	"slices"

	"cronista/internal/event"
	"cronista/internal/journal"
	"cronista/internal/rules"
)

// maxSides is the largest die that the notation allows. Only a forged log has a larger one.
const maxSides = 1000

// Die is how one kind of die fell for a player.
type Die struct {
	// Faces counts each face, from 1, so its length is the number of sides.
	Faces []int
	// Count is their sum.
	Count int
}

// Sides returns the number of sides.
func (d Die) Sides() int { return len(d.Faces) }

// Mean returns the average face.
func (d Die) Mean() float64 {
	sum := 0
	for i, times := range d.Faces {
		sum += (i + 1) * times
	}
	return float64(sum) / float64(d.Count)
}

// Expected returns a fair die's average face.
func (d Die) Expected() float64 { return float64(d.Sides()+1) / 2 }

// oddest returns the face whose count is furthest from a fair die's, and that count.
func (d Die) oddest() (face, times int) {
	gap := func(times int) int { return max(times*d.Sides()-d.Count, d.Count-times*d.Sides()) }
	times = slices.MaxFunc(d.Faces, func(a, b int) int { return cmp.Compare(gap(a), gap(b)) })
	return slices.Index(d.Faces, times) + 1, times
}

// Player is one person's luck.
type Player struct {
	// User has the person's latest name.
	User event.User
	// Dice has an entry for each kind of die, and is never empty. The first Drivers of them drive the
	// verdict, the strongest first. The others follow, the most thrown first.
	Dice []Die
	// Drivers is 0 unless the verdict is High, Low or Uneven.
	Drivers int
	// Thrown is the number of dice of all kinds.
	Thrown                    int
	Rolls, Criticals, Fumbles int
	Verdict                   Verdict
}

// Report is the luck of everyone who has rolled, in the order of their first roll.
type Report struct {
	Players []Player
	// HasCriticals and HasFumbles are set if the rules have them, or a roll that counts was one.
	HasCriticals, HasFumbles bool
	Scope
}

// Scope is which rolls a report counts. Its figures are the whole table's, so they give nobody away.
type Scope struct {
	// GM is set if secret rolls count, and SecretCounted is how many did.
	GM            bool
	SecretCounted int
	// Secret and Manual are the rolls left out, as secret or as thrown by hand. One that is both is
	// Manual only for a GM: the table does not know how a secret roll was thrown.
	Secret, Manual int
}

// Measure reads a whole log.
func Measure(l *journal.Log, v event.Viewer) (Report, error) {
	tally := NewTally(v)
	for entry, err := range l.Entries(v) {
		if err != nil {
			return Report{}, err
		}
		tally.Add(entry)
	}
	book, _ := l.Rulebook() // dice can be judged without rules
	return tally.Report(book.Rules), nil
}

// Tally measures luck entry by entry, for a caller that is already walking a log.
type Tally struct {
	scope   Scope
	gms     []event.User
	players []Player
}

// NewTally returns a tally for the entries that a viewer may see.
func NewTally(v event.Viewer) *Tally { return &Tally{scope: Scope{GM: v.GM}} }

// Add takes the next entry. Give it every one, since it follows who the GMs are.
//
// Dice thrown by hand do not count. Secret dice count only for a GM, who sees them all: those that
// get revealed are picked after the throw, and would skew the rest.
func (t *Tally) Add(entry journal.Entry) {
	switch data := entry.Data.(type) {
	case *event.Campaign:
		t.gms = []event.User{entry.By}
	case *event.Master:
		t.gms = slices.DeleteFunc(t.gms, func(gm event.User) bool { return gm.ID == data.User.ID })
		if !data.Removed {
			t.gms = append(t.gms, data.User)
		}
	case *event.SecretRoll: // a viewer gets this or its Roll, never both
		t.scope.Secret++
	case *event.Roll:
		t.addRoll(data, entry.By)
	}
}

func (t *Tally) addRoll(roll *event.Roll, by event.User) {
	switch {
	case roll.Secret && !t.scope.GM:
		t.scope.Secret++
	case roll.Manual:
		t.scope.Manual++
	case len(roll.Pools) > 0:
		if roll.Secret {
			t.scope.SecretCounted++
		}
		t.player(t.owner(roll, by)).add(roll)
	}
}

// owner is whose luck a roll is. An NPC's is a GM's, even when a player's attack caused it.
func (t *Tally) owner(roll *event.Roll, by event.User) event.User {
	isNPC := roll.Character != 0 || roll.Veiled
	switch {
	case roll.Player.ID != 0 && roll.Player.ID != by.ID:
		return roll.Player
	case roll.Player.ID != 0, !isNPC, len(t.gms) == 0,
		slices.ContainsFunc(t.gms, func(gm event.User) bool { return gm.ID == by.ID }):
		return by
	default:
		return t.gms[0]
	}
}

func (t *Tally) player(user event.User) *Player {
	at := slices.IndexFunc(t.players, func(p Player) bool { return p.User.ID == user.ID })
	if at < 0 {
		at, t.players = len(t.players), append(t.players, Player{})
	}
	t.players[at].User = user
	return &t.players[at]
}

func (p *Player) add(roll *event.Roll) {
	p.Rolls++
	if roll.Result.IsCritical() {
		p.Criticals++
	} else if roll.Result == event.Fumble {
		p.Fumbles++
	}
	for _, pool := range roll.Pools {
		for _, face := range pool.Faces {
			if face >= 1 && face <= pool.Sides && pool.Sides > 1 && pool.Sides <= maxSides {
				die := p.die(pool.Sides)
				die.Faces[face-1]++
				die.Count++
				p.Thrown++
			}
		}
	}
}

func (p *Player) die(sides int) *Die {
	at := slices.IndexFunc(p.Dice, func(d Die) bool { return d.Sides() == sides })
	if at < 0 {
		at, p.Dice = len(p.Dice), append(p.Dice, Die{Faces: make([]int, sides)})
	}
	return &p.Dice[at]
}

// Report judges the entries added so far. It shares their counts, and so is good until the next Add.
// The ruleset is the one in force, with its house rules, or nil if it cannot be read.
func (t *Tally) Report(ruleset *rules.Ruleset) Report {
	r := Report{Scope: t.scope}
	if ruleset != nil {
		o := ruleset.Options
		r.HasCriticals = o.CriticalTriple || o.CriticalTotal > 0 || o.CriticalMargin > 0
		r.HasFumbles = o.Fumble != rules.NoFumbles
	}
	r.Players = slices.DeleteFunc(slices.Clone(t.players), func(p Player) bool { return p.Thrown == 0 })
	bar := threshold(len(r.Players))
	for i := range r.Players {
		p := &r.Players[i]
		p.Verdict = judge(p.Dice, bar)
		p.Dice, p.Drivers = rank(p.Dice, p.Verdict, bar)
		// Among many fair dice, one that runs high or low can seem merely uneven.
		if alone := judge(p.Dice[:1], bar); p.Drivers == 1 && alone.unusual() {
			p.Verdict = alone
		}
		r.HasCriticals = r.HasCriticals || p.Criticals > 0
		r.HasFumbles = r.HasFumbles || p.Fumbles > 0
	}
	return r
}
