package event

// EffectKind says what happened. Each comment names the fields of Effect that the kind uses,
// beyond Character and Name.
type EffectKind string

// Changes to a sheet.
const (
	Created       EffectKind = "created"        // Subject is the occupation
	Rewritten     EffectKind = "rewritten"      // the sheet was pasted again
	ValueSet      EffectKind = "value-set"      // Subject went From, To
	DetailSet     EffectKind = "detail-set"     // Subject, a Detail, is now Value
	Assigned      EffectKind = "assigned"       // to the player called Value; to nobody yet if empty
	Picked        EffectKind = "picked"         // as the active character
	Retired       EffectKind = "retired"        // from play
	BecameNPC     EffectKind = "became-npc"     // a player character passed to the GM
	GearGained    EffectKind = "gear-gained"    // Amount of Subject
	GearLost      EffectKind = "gear-lost"      // Amount of Subject, leaving To
	PurseChanged  EffectKind = "purse"          // From, To
	Bought        EffectKind = "bought"         // Amount of Subject; the purse went From, To
	Experience    EffectKind = "experience"     // Amount, making To; From of it is thanks to Subject
	Raised        EffectKind = "raised"         // Subject went From, To for Amount experience
	Marked        EffectKind = "marked"         // Subject has To of Max marks
	TokenGiven    EffectKind = "token-returned" // by the GM
	JourneyMade   EffectKind = "journey"        // el Viaje
	SanityLoss    EffectKind = "sanity-lost"    // Amount, leaving To of Max
	DementiaGrown EffectKind = "dementia"       // Dementia is Amount; the attribute Subject is To; sanity is Max
	Maddened      EffectKind = "madness"        // for good
)

// Wounds and fighting.
const (
	Hurt           EffectKind = "hurt"            // hit points went From, To of Max; armour took Amount; Was, Status; Subject is any state that did it
	Healed         EffectKind = "healed"          // hit points went From, To of Max; Was, Status; Subject is any state that did it
	HordeFormed    EffectKind = "horde"           // of To
	Felled         EffectKind = "felled"          // Amount of a horde, leaving To; Was, Status
	FightStarted   EffectKind = "fight-started"   // no character; initiative rolls follow
	RoundStarted   EffectKind = "round"           // no character; round To
	FightEnded     EffectKind = "fight-ended"     // no character; after To rounds
	Joined         EffectKind = "joined"          // a running fight
	Left           EffectKind = "left"            // the fight
	Passed         EffectKind = "passed"          // their turn
	OutOfTurn      EffectKind = "out-of-turn"     // acted so
	RangeAssumed   EffectKind = "range-assumed"   // no distance was given, so Subject was used: the last one if Amount is 1
	Aimed          EffectKind = "aimed"           // for a bonus of Amount, or To of the Max turns that Subject needs
	Reloaded       EffectKind = "reloaded"        // Subject
	AmmoSpent      EffectKind = "ammo"            // Subject has To of Max rounds
	Suppressing    EffectKind = "suppressing"     // the characters named in Value, with Subject
	CaughtFire     EffectKind = "fire"            // for Amount rounds
	NotCarried     EffectKind = "not-carried"     // the Subject that they threw
	WeaponBroke    EffectKind = "broke"           // Subject
	BreatherCapped EffectKind = "breather-capped" // at Amount, which is what the fight cost
	Scattered      EffectKind = "scattered"       // a grenade, Amount metres towards To (1 ahead, then clockwise to 8)
)

// States, counters and the party.
const (
	StateSet       EffectKind = "state"           // called Subject; State, unless Veiled
	StateEnded     EffectKind = "state-ended"     // Subject
	Skipped        EffectKind = "skipped"         // their turn, for the state Subject
	FireOut        EffectKind = "fire-out"        // they no longer burn
	InitiativeSet  EffectKind = "initiative"      // at To, by a GM
	Counted        EffectKind = "counter"         // Subject went From, To of Max; the table's has no character
	CounterRemoved EffectKind = "counter-removed" // Subject; the table's has no character
	GearGiven      EffectKind = "gear-given"      // Amount of Subject, to the character called Value
	MoneyGiven     EffectKind = "money-given"     // Amount, to the character called Value
	SharedOut      EffectKind = "shared-out"      // no character; Amount, in shares of To, leaving From
	WentAway       EffectKind = "absent"          // for Amount days, if not 0
	Excused        EffectKind = "excused"         // a GM has the table go on without waiting for them
	CameBack       EffectKind = "present"         // after an absence
	Accompanies    EffectKind = "companion"       // the player called Value
)

// Magic and advantages.
const (
	ManaSpent EffectKind = "mana-spent" // Amount, leaving To of Max
	ManaSet   EffectKind = "mana"       // it is now To of Max
	Rerolled  EffectKind = "rerolled"   // thanks to Subject; a token was spent if Amount is 1
)

// Changes to the table, which have no character.
const (
	NewDay        EffectKind = "day"     // after a night's rest
	RuleSet       EffectKind = "rule"    // the house rule or setting Subject is now Value
	RulesetLoaded EffectKind = "ruleset" // called Value
)

// Detail names a part of a sheet that is neither attribute nor skill, as the Subject of DetailSet.
type Detail string

// The details.
const (
	DetailName       Detail = "name"
	DetailOccupation Detail = "occupation"
	DetailSpeciality Detail = "speciality"
	DetailLanguages  Detail = "languages"
	DetailHP         Detail = "hp"
	DetailSanity     Detail = "sanity"
	DetailMadness    Detail = "madness" // the Cordura lost
	DetailDementia   Detail = "dementia"
	DetailBeauty     Detail = "beauty"
	DetailTough      Detail = "tough"
	DetailRace       Detail = "race"
	DetailAdvantages Detail = "advantages" // separated by commas
)

// Effect tells one thing that an action did, for people to read. State never depends on it: the
// Character, Condition, NPC, Fight and Rules events at the end of the action hold the new values.
//
// Where the table sees an NPC hurt, healed or put under a state, it gets a Veiled effect, with no
// numbers, and the GMs get the whole one next.
type Effect struct {
	Kind      EffectKind  `json:"kind"`
	Character CharacterID `json:"character,omitempty"`
	Name      string      `json:"name,omitempty"`
	Veiled    bool        `json:"veiled,omitempty"`
	// Subject is a name from the ruleset, or a player's own; Value is free text.
	Subject string `json:"subject,omitempty"`
	Value   string `json:"value,omitempty"`
	Amount  int    `json:"amount,omitempty"`
	From    int    `json:"from,omitempty"`
	To      int    `json:"to,omitempty"`
	Max     int    `json:"max,omitempty"`
	Was     Status `json:"was,omitempty"`
	Status  Status `json:"status,omitempty"`
	State   *State `json:"state,omitempty"`
}
