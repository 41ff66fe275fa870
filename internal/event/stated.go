package event

// Stat is a figure that the rules derive from a sheet, unless the sheet states it.
type Stat string

// The stats. Each is also the Detail of the DetailSet that changes it.
const (
	// StatInitiative, StatAttack and StatShot are added to the target die. StatAttack serves for
	// shots too, unless StatShot is stated.
	StatInitiative Stat = "initiative"
	StatAttack     Stat = "attack"
	StatShot       Stat = "ranged"
	// StatDefence is the whole Defence, as in a ruleset that does not roll it.
	StatDefence    Stat = "defence"
	StatAbsorption Stat = "absorption"
	StatWill       Stat = "will"
)

// DetailDamage is Sheet.Damage.
const DetailDamage Detail = "damage"

// Sources of the terms that a sheet states. A stated Defence is FromDefence.
const (
	FromInitiative Source = "initiative"
	FromAttack     Source = "attack"
)

// GearDefined is the effect of giving the item Subject figures of its own, which Value spells in Spanish.
const GearDefined EffectKind = "gear-defined"

// Own makes an item a weapon, an armour or a shield of its bearer's own. On an item that the
// ruleset has, it stands in place of the ruleset's figures.
type Own struct {
	// Weapon is a weapon's figures as its house rule would store them: "2d6+3 +1 10/20/30m".
	Weapon  string `json:"weapon,omitempty"`
	Absorbs int    `json:"absorbs,omitempty"`
	// Melee and Ranged are a shield's.
	Melee     int `json:"melee,omitempty"`
	Ranged    int `json:"ranged,omitempty"`
	Hindrance int `json:"hindrance,omitempty"`
}

// IsZero reports an item with no figures of its own.
func (o Own) IsZero() bool { return o == Own{} }

// Flat reports a monster's block, which has stated figures in the place of attributes.
func (s Sheet) Flat() bool { return len(s.Attributes) == 0 && len(s.Stated) > 0 }

// Item returns the piece of gear with exactly this name, and whether the sheet lists it.
func (s Sheet) Item(name string) (Item, bool) {
	for _, item := range s.Gear {
		if item.Name == name {
			return item, true
		}
	}
	return Item{}, false
}
