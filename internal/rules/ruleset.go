// Package rules is Rápido y Fácil as pure functions of a ruleset, sheets and dice.
//
// A ruleset is data. Nothing here asks which one it is running: each mechanic is switched on, and
// given its figures, by a field of Options.
package rules

import (
	"cronista/internal/dice"
	"cronista/internal/event"
)

// Named is how a ruleset names anything. Name is what sheets and events store.
type Named struct {
	Name    string   `toml:"nombre"`
	English string   `toml:"en,omitempty"`
	Aliases []string `toml:"alias,omitempty"`
	// Help and HelpEnglish say what the thing is for, in a sentence.
	Help        string `toml:"ayuda,omitempty"`
	HelpEnglish string `toml:"ayuda_en,omitempty"`

	// keys has the names.Key of each of All, since every house rule checks and indexes them again.
	keys []string
}

// Ruleset is one game's rules with its house rules applied. It is never changed once loaded.
type Ruleset struct {
	ID string `toml:"id"`
	Named
	Options  Options  `toml:"reglas"`
	Formulas Formulas `toml:"formulas"`

	// Attributes and Skills hold only those in play: see Attribute.Optional. Each spell is a skill too.
	Attributes   []Attribute  `toml:"atributos,omitempty"`
	Skills       []Skill      `toml:"habilidades,omitempty"`
	Difficulties []Difficulty `toml:"dificultades,omitempty"`

	Bands   []Band   `toml:"alcances,omitempty"`
	Covers  []Cover  `toml:"coberturas,omitempty"`
	Grenade Grenade  `toml:"granada,omitempty"`
	Weapons []Weapon `toml:"armas,omitempty"`
	Armours []Armour `toml:"armaduras,omitempty"`
	Shields []Shield `toml:"escudos,omitempty"`
	Goods   []Good   `toml:"precios,omitempty"`
	Coins   []Coin   `toml:"monedas,omitempty"`

	States     []NamedState `toml:"estados,omitempty"`
	Spells     []Spell      `toml:"hechizos,omitempty"`
	Advantages []Advantage  `toml:"ventajas,omitempty"`
	Races      []Race       `toml:"razas,omitempty"`

	Modes  []Mode  `toml:"modos,omitempty"`
	Worlds []World `toml:"ambientaciones,omitempty"`

	Archetypes []Template `toml:"arquetipos,omitempty"`
	StockNPCs  []Template `toml:"pnj,omitempty"`

	source string
	house  []event.HouseRule
	// file is the ruleset as its source has it; amended adds the house rules. Both keep the optional
	// attributes, in play or not.
	file, amended *Ruleset
	index         indexes
	export        func() string
	// readWeapons has the weapons of the house rules by their stored form, which is slow to read.
	readWeapons map[string]*Weapon
	// removed is what the house rules being applied have taken off the lists.
	removed removals
}

// Attribute is an innate capacity.
type Attribute struct {
	Named
	// Letter is its abbreviation on a sheet, as in "F9" and "(F) Pelea".
	Letter string `toml:"letra,omitempty"`
	// Physical attributes suffer the hindrance of armour and shields.
	Physical bool `toml:"fisico,omitempty"`
	// Optional attributes, and their skills, are in play only with Options.Charisma.
	Optional bool `toml:"opcional,omitempty"`
}

// Skill is a learnt capacity, rolled with its attribute.
type Skill struct {
	Named
	Attribute string `toml:"atributo,omitempty"`
	// Restricted skills need the GM's leave at creation.
	Restricted bool `toml:"restringida,omitempty"`

	spell bool
}

// IsSpell reports a skill that is one of the ruleset's Spells.
func (s Skill) IsSpell() bool { return s.spell }

// Difficulty is a named number to reach. A figure of 0 means that it has none for that kind of roll.
type Difficulty struct {
	Named
	Skill     int `toml:"habilidad,omitempty"`
	Attribute int `toml:"atributo,omitempty"`
}

// Formulas names the attributes and skills that each mechanic uses.
type Formulas struct {
	HitPoints string `toml:"pv,omitempty"`
	// Initiative and Will list attributes or skills to add up. With no Will there is no Voluntad.
	Initiative []string `toml:"iniciativa,omitempty"`
	Will       []string `toml:"voluntad,omitempty"`
	Melee      string   `toml:"cuerpo_a_cuerpo,omitempty"`
	Unarmed    string   `toml:"sin_armas,omitempty"`
	Ranged     string   `toml:"a_distancia,omitempty"`
	// Defence is DefenceAttribute plus DefenceSkill, or plus ArmedDefenceSkill, if there is one,
	// when that is higher and the defender carries a melee weapon.
	DefenceAttribute  string `toml:"defensa_atributo,omitempty"`
	DefenceSkill      string `toml:"defensa_habilidad,omitempty"`
	ArmedDefenceSkill string `toml:"defensa_con_arma,omitempty"`
	// Sanity is the attribute behind Cordura. With none there are no sanity rules.
	Sanity string `toml:"cordura,omitempty"`
	// Journey lists the skills that el Viaje raises. With none there is no Viaje.
	Journey []string `toml:"viaje,omitempty"`
	// Languages is the skill that buys languages, if any.
	Languages string `toml:"idiomas,omitempty"`
	// Magic is the attribute behind mana and spells. With none there is no magic.
	Magic string `toml:"magia,omitempty"`
	// Healing lists the skills that give first aid. With none, it needs no roll.
	Healing []string `toml:"curacion,omitempty"`
}

// Band is a range band. Its far limit is UpTo metres, or just under Under metres, or else the sum
// of the weapon's ranges, each multiplied by its entry in Weights. Bands are listed nearest first.
type Band struct {
	Named
	Difficulty int       `toml:"dificultad,omitempty"`
	UpTo       float64   `toml:"hasta,omitempty"`
	Under      float64   `toml:"menos_de,omitempty"`
	Weights    []float64 `toml:"pesos,omitempty"`
	// Default marks the band of a shot whose distance nobody has given.
	Default bool `toml:"por_defecto,omitempty"`
}

// Cover is a named cover or posture. Value is how much harder it makes a shot.
type Cover struct {
	Named
	Value int `toml:"valor"`
}

// Grenade holds the grenade rules. With no Throws there are none.
type Grenade struct {
	ThrowAttribute  string    `toml:"atributo,omitempty"`
	Throws          []Throw   `toml:"lanzamientos,omitempty"`
	Centre          dice.Expr `toml:"dano_centro,omitempty"`
	Blast           dice.Expr `toml:"dano_radio,omitempty"`
	DodgeAttribute  string    `toml:"esquivar_atributo,omitempty"`
	DodgeDifficulty int       `toml:"esquivar_dificultad,omitempty"`
}

// Throw is the difficulty of throwing a grenade up to a distance.
type Throw struct {
	UpTo       float64 `toml:"hasta,omitempty"`
	Difficulty int     `toml:"dificultad,omitempty"`
}

// Weapon is a weapon's figures and special rules.
type Weapon struct {
	Named
	Damage dice.Expr `toml:"dano,omitempty"`
	// DamageByRange, if set, has one entry for each of Ranges and replaces Damage.
	DamageByRange []dice.Expr `toml:"dano_por_alcance,omitempty"`
	Precision     int         `toml:"precision,omitempty"`
	// Ranges are inclusive limits in metres, at most as many as a Band has Weights. A melee weapon has none.
	Ranges []float64 `toml:"alcance,omitempty"`
	// Throwable weapons have Ranges but are melee weapons unless a distance is given.
	Throwable bool `toml:"arrojadiza,omitempty"`
	// SingleUse is set for one that is gone after an attack, as any that is thrown is.
	SingleUse bool `toml:"desechable,omitempty"`
	// Light weapons can strike in pairs: see Options.LightPairBonus.
	Light bool `toml:"ligera,omitempty"`
	// Skill replaces the usual melee or ranged skill.
	Skill string `toml:"habilidad,omitempty"`
	// Magazine is the shots between reloads, or 0 if nobody counts them.
	Magazine  int  `toml:"cargador,omitempty"`
	Automatic bool `toml:"automatica,omitempty"`
	Scope     bool `toml:"mira,omitempty"`
	// AimTime is how many turns of aiming each shot needs.
	AimTime       dice.Expr `toml:"apuntar,omitempty"`
	Incendiary    bool      `toml:"fuego,omitempty"`
	IgnoresArmour bool      `toml:"ignora_armadura,omitempty"`
	// Breaks is a die thrown after each attack; on a 1 the weapon breaks.
	Breaks dice.Expr `toml:"rotura,omitempty"`
	Sacred bool      `toml:"sacra,omitempty"`

	// own is set on a weapon that a sheet defines.
	own event.Own
}

// Armour absorbs damage.
type Armour struct {
	Named
	Absorbs   int `toml:"absorcion"`
	Hindrance int `toml:"estorbo,omitempty"`
}

// Shield adds Melee to its bearer's defence and Ranged to the difficulty of shots at them.
type Shield struct {
	Named
	Melee     int `toml:"defensa,omitempty"`
	Ranged    int `toml:"distancia,omitempty"`
	Hindrance int `toml:"estorbo,omitempty"`
}

// Good is a line of the price list. Price is in the smallest coin.
type Good struct {
	Named
	Price int `toml:"precio"`
}

// Coin is a unit of money, worth Value of the smallest.
type Coin struct {
	Named
	Value int `toml:"valor"`
}
