package event

// Aspect is what a Modifier changes.
type Aspect string

// The aspects.
const (
	// OnRolls is every roll made from the sheet, except damage.
	OnRolls Aspect = "rolls"
	// OnTrait is the rolls of one skill, or of an attribute and its skills.
	OnTrait        Aspect = "trait"
	OnAttack       Aspect = "attack"
	OnMeleeAttack  Aspect = "melee-attack"
	OnRangedAttack Aspect = "ranged-attack"
	OnDamage       Aspect = "damage"
	OnMeleeDamage  Aspect = "melee-damage"
	OnRangedDamage Aspect = "ranged-damage"
	OnDefence      Aspect = "defence"
	// OnCover is the difficulty of shots at the character.
	OnCover      Aspect = "cover"
	OnInitiative Aspect = "initiative"
	OnAbsorption Aspect = "absorption"
	// OnLoss and OnRecovery are the hit points lost and regained as each round starts.
	OnLoss     Aspect = "loss"
	OnRecovery Aspect = "recovery"
	// OnCasting is the rolls of spells, and OnHindrance what armour and shields take off rolls.
	OnCasting   Aspect = "casting"
	OnHindrance Aspect = "hindrance"
	// OnHealing is each healing received, and OnExperience a session's first award.
	OnHealing    Aspect = "healing"
	OnExperience Aspect = "experience"
	// OnHPFactor and OnManaFactor replace what the ruleset multiplies an attribute by. No state has them.
	OnHPFactor   Aspect = "hp-factor"
	OnManaFactor Aspect = "mana-factor"

	// The rest have no figure. With OnTurns, the character's turns are skipped.
	OnTurns Aspect = "turns"
	// OnReroll repeats one roll a scene, and OnDamageReroll a roll of damage for a token.
	OnReroll       Aspect = "reroll"
	OnDamageReroll Aspect = "damage-reroll"
)

// Modifier is one thing that a state, or anything else with a name, does to a character.
type Modifier struct {
	On Aspect `json:"on"`
	// Trait is the skill or the attribute, for OnTrait.
	Trait string `json:"trait,omitempty"`
	// Value is added to the total, and Steps move the target die.
	Value int `json:"value,omitempty"`
	Steps int `json:"steps,omitempty"`
	// Dice is the notation of dice that are added too. Only damage and hit points have any.
	Dice string `json:"dice,omitempty"`
}

// Duration is how long a state lasts. With none, it lasts until someone ends it.
type Duration string

// The durations.
const (
	LastsRounds  Duration = "rounds"
	LastsFight   Duration = "fight"
	LastsScene   Duration = "scene"
	LastsDay     Duration = "day"
	LastsSession Duration = "session"
)

// State is something with a name that a character is under for a while, such as a poison.
type State struct {
	Name string `json:"name"`
	// Modifiers are never changed in place, so copies of a state share them.
	Modifiers []Modifier `json:"modifiers,omitempty"`
	Lasts     Duration   `json:"lasts,omitempty"`
	// Rounds counts down as each round starts. With a Place, the state ends there in the round in which
	// it is 0. With none, it ends in place of reaching 0.
	Rounds int   `json:"rounds,omitempty"`
	Place  Point `json:"place,omitzero"`
}

// Point is a place in a round: a fighter's turn in one phase.
type Point struct {
	Phase   int         `json:"phase"`
	Fighter CharacterID `json:"fighter"`
	// Initiative locates it once that fighter has left.
	Initiative int `json:"initiative"`
}

// Here returns the place of the current turn, or the zero Point while nobody has it.
func (f Fight) Here() Point {
	if f.Current() == 0 {
		return Point{}
	}
	return Point{Phase: f.Phase, Fighter: f.Current(), Initiative: f.Order[f.Turn].Initiative}
}

// Reaches reports whether the turn at an index of Order, in a phase, is at or after p.
func (f Fight) Reaches(phase, turn int, p Point) bool {
	if phase != p.Phase {
		return phase > p.Phase
	}
	if at := f.Place(p.Fighter); at >= 0 {
		return turn >= at
	}
	return f.Order[turn].Initiative <= p.Initiative
}
