package event

// RollKind says what a roll was for.
type RollKind string

// The kinds of roll.
const (
	KindSkill      RollKind = "skill"
	KindAttribute  RollKind = "attribute"
	KindFree       RollKind = "free"
	KindInitiative RollKind = "initiative"
	KindAttack     RollKind = "attack"
	KindDefence    RollKind = "defence"
	KindDamage     RollKind = "damage"
	KindHeal       RollKind = "heal"
	KindSanity     RollKind = "sanity"
	KindReality    RollKind = "reality"
	KindOther      RollKind = "other"
)

// Purpose narrows a RollKind where the kind alone would not tell a reader what was rolled.
type Purpose string

// The purposes.
const (
	ForGrenade     Purpose = "grenade"
	ForDodge       Purpose = "dodge"
	ForScatter     Purpose = "scatter"
	ForFire        Purpose = "fire"
	ForFireRounds  Purpose = "fire-rounds"
	ForBreakage    Purpose = "breakage"
	ForAimTime     Purpose = "aim-time"
	ForSuppression Purpose = "suppression"
	ForFirstAid    Purpose = "first-aid"
	ForBreather    Purpose = "breather"
	ForSanityLoss  Purpose = "sanity-loss"
	ForBeauty      Purpose = "beauty"
	// ForState is what a state, whose name is the Label, does to hit points.
	ForState Purpose = "state"
	// ForSpell and ForTreatment are rolls of the skill in the Label: to cast it, and to give first aid.
	ForSpell     Purpose = "spell"
	ForTreatment Purpose = "treatment"
	// ForSpellDodge halves the damage of a spell.
	ForSpellDodge Purpose = "spell-dodge"
)

// Result is a roll's verdict.
type Result string

// The verdicts.
const (
	NoResult       Result = "none"
	Success        Result = "success"
	Failure        Result = "failure"
	Critical       Result = "critical"
	DoubleCritical Result = "double-critical"
	Fumble         Result = "fumble"
	Tie            Result = "tie"
)

// IsCritical reports a critical, single or double.
func (r Result) IsCritical() bool { return r == Critical || r == DoubleCritical }

// Succeeded reports a success of any degree.
func (r Result) Succeeded() bool { return r == Success || r.IsCritical() }

// Mode is how a pool's faces become its value.
type Mode string

// The modes. A Sum pool that explodes draws one more die for each highest face. A Target pool that
// explodes throws all its dice again while the kept one shows the highest face, and adds the kept dice.
const (
	ModeSum     Mode = "sum"
	ModeHighest Mode = "highest"
	ModeLowest  Mode = "lowest"
	ModeTarget  Mode = "target"
)

// Pool is a handful of like dice and what they came to.
type Pool struct {
	Count int  `json:"count"`
	Sides int  `json:"sides"`
	Mode  Mode `json:"mode"`
	// Keep is how many dice count for ModeHighest and ModeLowest. For ModeTarget it is the kept
	// die's place, from 0, among the dice in rising order.
	Keep     int  `json:"keep,omitempty"`
	Explode  bool `json:"explode,omitempty"`
	Negative bool `json:"negative,omitempty"`
	// Faces are the first Count dice and then the explosions, as drawn.
	Faces []int `json:"faces"`
	// Value is what the pool adds to the total, and so is below 0 if Negative.
	Value int `json:"value"`
}

// Source says where a term or a step came from.
type Source string

// Sources of terms. A Term has a Name where the ruleset names the thing.
const (
	FromAttribute Source = "attribute"
	FromSkill     Source = "skill"
	FromNumber    Source = "number"
	FromModifier  Source = "modifier"
	FromDementia  Source = "dementia"
	FromPrecision Source = "precision"
	FromHindrance Source = "hindrance"
	FromTwoHands  Source = "two-hands"
	FromCover     Source = "cover"
	FromAim       Source = "aim"
	FromBurst     Source = "burst"
	FromFlank     Source = "flank"
	FromLevel     Source = "level"
	FromRange     Source = "range"
	FromDefence   Source = "defence"
	FromShield    Source = "shield"
	FromWill      Source = "will"
	FromCritical  Source = "critical"
	FromMana      Source = "mana"
	FromState     Source = "state" // of steps too
	FromGift      Source = "gift"  // an advantage or a race; of steps too
)

// Sources of steps, which move the target die.
const (
	FromUntrained     Source = "untrained"
	FromWounds        Source = "wounds"
	FromToken         Source = "token"
	FromReturnedToken Source = "returned-token"
	FromSpeciality    Source = "speciality"
	FromTwoAtOnce     Source = "two-at-once"
	FromHigh          Source = "high"
	FromLow           Source = "low"
)

// Term is one named number: part of a sum, a multiplier or a step.
type Term struct {
	Source Source `json:"source"`
	Name   string `json:"name,omitempty"`
	Value  int    `json:"value"`
}

// Sum adds up terms.
func Sum(terms []Term) int {
	total := 0
	for _, term := range terms {
		total += term.Value
	}
	return total
}

// Roll is one throw of the dice and what came of it.
//
// An open roll is one Roll for the table. A secret one is a SecretRoll for the table and then a Roll
// for the GMs and the roller. An NPC's Roll is Veiled, and a RollTerms for the GMs follows it.
type Roll struct {
	// N is the roll's number in its campaign: from 1, with no gaps.
	N int `json:"n"`
	// Seal is the sequence number of the Seal in force.
	Seal uint64 `json:"seal"`
	// Secret rolls draw on the secret seed, and stay marked so after they are revealed.
	Secret bool `json:"secret,omitempty"`
	// Manual dice were thrown by hand and come from no seed.
	Manual bool `json:"manual,omitempty"`

	Kind      RollKind    `json:"kind"`
	Purpose   Purpose     `json:"purpose,omitempty"`
	Character CharacterID `json:"character,omitempty"`
	// Name is the character's name at the time; empty when a person rolled for no character.
	Name string `json:"name,omitempty"`
	// Player owns the character, who may not be the one who acted, as with a defence. Zero for an NPC.
	Player User `json:"player,omitzero"`
	// Label is the skill, the attribute or the dice notation.
	Label  string `json:"label"`
	Weapon string `json:"weapon,omitempty"`
	// Target names who was attacked, hurt, healed or opposed.
	Target string `json:"target,omitempty"`
	// Targets has their ids, if the roller may have a way to repeat the roll.
	Targets []CharacterID `json:"targets,omitempty"`
	// Replaces is the number of the roll that this one repeats, which stays on record.
	Replaces int    `json:"replaces,omitempty"`
	Motive   string `json:"motive,omitempty"`
	// Repeat is the roll's place, from 1, among those of a command that asked for it several times.
	Repeat int `json:"repeat,omitempty"`

	Pools  []Pool `json:"pools"`
	Steps  []Term `json:"steps,omitempty"`
	Terms  []Term `json:"terms,omitempty"`
	Veiled bool   `json:"veiled,omitempty"`
	// Total is the pools plus the terms, times each of Factors, then halved upwards if Halved.
	// Damage is never below 0.
	Factors []Term `json:"factors,omitempty"`
	Halved  bool   `json:"halved,omitempty"`
	Total   int    `json:"total"`

	// Against is the difficulty, term by term. It is empty if there was none.
	Against []Term `json:"against,omitempty"`
	// Rival is the other side's total in an opposed roll. Of several, it is the one that decided the result.
	Rival *int `json:"rival,omitempty"`
	// Opposes is set on each rival after the first, to the number of the roll that they all answer.
	Opposes int    `json:"opposes,omitempty"`
	Result  Result `json:"result"`
	// Triple is set if a triple would have decided the result, and there was no difficulty to say how.
	Triple bool `json:"triple,omitempty"`
}

// Difficulty returns the number to reach, if there was one.
func (r *Roll) Difficulty() (int, bool) { return Sum(r.Against), len(r.Against) > 0 }

// Margin returns how far the total is above the difficulty.
func (r *Roll) Margin() int { return r.Total - Sum(r.Against) }

// Reckon works out the total from the pools' values and the terms.
func (r *Roll) Reckon() int {
	total := Sum(r.Terms)
	for _, pool := range r.Pools {
		total += pool.Value
	}
	for _, factor := range r.Factors {
		total *= factor.Value
	}
	if r.Halved {
		total = (total + 1) >> 1
	}
	if r.Kind == KindDamage {
		return max(total, 0)
	}
	return total
}

// Die is one die as it fell.
type Die struct {
	Sides int `json:"sides"`
	Value int `json:"value"`
}

// Dice returns the dice in the order drawn: each pool's first throw, then each pool's explosions.
func (r *Roll) Dice() []Die {
	var first, later []Die
	for _, pool := range r.Pools {
		for i, face := range pool.Faces {
			if i < pool.Count {
				first = append(first, Die{pool.Sides, face})
			} else {
				later = append(later, Die{pool.Sides, face})
			}
		}
	}
	return append(first, later...)
}

// Unveiled returns a copy of an NPC's roll with its terms put back.
func (r *Roll) Unveiled(terms *RollTerms) *Roll {
	whole := *r
	whole.Steps, whole.Terms, whole.Veiled = terms.Steps, terms.Terms, false
	return &whole
}

// RollTerms is the part of an NPC's roll that comes from its sheet.
type RollTerms struct {
	N     int    `json:"n"`
	Steps []Term `json:"steps,omitempty"`
	Terms []Term `json:"terms,omitempty"`
}

// SecretRoll tells the table that roll N was made, and nothing else.
type SecretRoll struct {
	N    int    `json:"n"`
	Seal uint64 `json:"seal"`
}
