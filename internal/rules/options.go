package rules

import "cronista/internal/dice"

// FumbleRule says which throws are fumbles.
type FumbleRule string

// The fumble rules.
const (
	NoFumbles FumbleRule = "no"
	// FailedTriple is any triple that fails.
	FailedTriple FumbleRule = "triple"
	// TripleOnes is 1, 1, 1.
	TripleOnes FumbleRule = "unos"
	// OneAndLow is a natural 1 with the next die up at Options.FumbleNextDie or less.
	OneAndLow FumbleRule = "uno_y_bajo"
)

// Options holds a ruleset's figures and switches. Each is a house rule under its TOML key.
// Unless a comment says otherwise, 0, false or no dice turns a mechanic off.
type Options struct {
	// Creation and growth.
	AttributePoints int `toml:"puntos_atributo"`
	AttributeMin    int `toml:"atributo_minimo"`
	AttributeMax    int `toml:"atributo_maximo"`
	SkillPoints     int `toml:"puntos_habilidad"`
	SkillStartMax   int `toml:"habilidad_maxima_inicial"`
	SkillMax        int `toml:"habilidad_maxima"`
	// Pyramids, if set, stand in place of SkillPoints and SkillStartMax.
	Pyramids Pyramids `toml:"piramides"`
	// StartSumMax is the most that a new character's attribute and skill add up to.
	StartSumMax int `toml:"suma_maxima_inicial"`
	// Advantages is how many a character chooses. It and Races matter only where the ruleset lists some.
	Advantages int  `toml:"ventajas"`
	Races      bool `toml:"razas"`
	// World is the name of the setting that the table plays in. With none, each player is asked.
	World WorldName `toml:"ambientacion"`
	// Charisma brings the optional attributes into play, and adds the two figures below to the budgets.
	Charisma                bool      `toml:"carisma"`
	CharismaAttributePoints int       `toml:"carisma_puntos_atributo"`
	CharismaSkillPoints     int       `toml:"carisma_puntos_habilidad"`
	Specialities            bool      `toml:"especialidades"`
	PointsPerLanguage       int       `toml:"puntos_por_idioma"`
	Beauty                  dice.Expr `toml:"belleza"`
	DefaultXP               int       `toml:"px_por_defecto"`
	MaxXP                   int       `toml:"px_maximo"`
	CriticalMarks           bool      `toml:"marcas"`
	JourneyBonus            int       `toml:"viaje_bono"`
	JourneyRegeneration     int       `toml:"viaje_regeneracion"`

	// The target die. AttributeFactor multiplies the attribute in an attribute roll, and
	// AttributeExplodes lets an unopposed one explode.
	TargetDice        int  `toml:"dados_objetivo"`
	AttributeFactor   int  `toml:"atributo_por"`
	AttributeExplodes bool `toml:"atributo_explota"`
	OneFails          bool `toml:"uno_falla"`
	// TenFailsAttribute makes a kept 10, instead of a 1, fail an attribute roll.
	TenFailsAttribute bool       `toml:"diez_falla_atributo"`
	CriticalTriple    bool       `toml:"critico_triple"`
	CriticalTotal     int        `toml:"critico_total"`
	CriticalMargin    int        `toml:"critico_margen"`
	Fumble            FumbleRule `toml:"pifia"`
	FumbleNextDie     int        `toml:"pifia_umbral"`
	Tokens            bool       `toml:"token"`
	// WoundedTwoAtOnce lets the wounded do two things at once.
	WoundedTwoAtOnce bool `toml:"malherido_a_la_vez"`
	WillBase         int  `toml:"voluntad_base"`

	// Hit points are the attribute times HPFactor, or times ToughFactor with Tío duro, which player
	// characters have wherever ToughFactor is set.
	HPFactor    int `toml:"pv_por"`
	ToughFactor int `toml:"tio_duro"`
	// A character is wounded at WoundedAt or less, or at their attribute with WoundedByAttribute.
	WoundedAt          int  `toml:"malherido_pv"`
	WoundedByAttribute bool `toml:"malherido_por_fisico"`
	// Death comes at minus twice the attribute with DeathByAttribute; otherwise after the attribute
	// times DeathDamageFactor in damage, if that is set; otherwise at DeathAt.
	DeathByAttribute  bool      `toml:"muerte_por_fisico"`
	DeathDamageFactor int       `toml:"muerte_dano_por"`
	DeathAt           int       `toml:"muerte_pv"`
	FirstAid          dice.Expr `toml:"auxilios"`
	// FirstAidDifficulty is for the skills of Formulas.Healing.
	FirstAidDifficulty int       `toml:"auxilios_dificultad"`
	Breather           dice.Expr `toml:"coger_aire"`
	// With CappedBreather, a breather heals no more than the latest fight cost.
	CappedBreather  bool `toml:"coger_aire_tope"`
	Rest            int  `toml:"descanso"`
	ComfortableRest int  `toml:"descanso_comodo"`

	// With ExtraActions, an initiative of SecondActionAt gives two, and each ActionEvery more another.
	ExtraActions   bool `toml:"turnos_multiples"`
	SecondActionAt int  `toml:"segunda_accion"`
	ActionEvery    int  `toml:"accion_cada"`
	// RolledDefence puts a target die in the place of DefenceBase.
	RolledDefence bool      `toml:"defensa_tirada"`
	DefenceBase   int       `toml:"defensa_base"`
	BareHands     dice.Expr `toml:"dano_sin_armas"`
	// CriticalFactor multiplies damage once for a critical and twice for a double one.
	CriticalFactor int `toml:"critico_dano_por"`
	// Each full MarginStep over the defence adds MarginDamage: in melee, and to shots with MarginShots.
	MarginStep   int       `toml:"margen_dano_cada"`
	MarginDamage dice.Expr `toml:"margen_dano"`
	MarginShots  bool      `toml:"margen_a_distancia"`
	// CoverLowersRoll takes cover off the roll instead of adding it to the difficulty.
	CoverLowersRoll bool `toml:"cobertura_resta"`
	// HordeStep is the margin that fells one more of a horde.
	HordeStep int `toml:"horda_cada"`
	// With Minions, any hit fells a sheet that has a printed maximum of 1 hit point.
	Minions bool `toml:"esbirros"`
	// LightPairBonus is added to the one attack that two light weapons make.
	LightPairBonus int `toml:"dos_ligeras"`
	// TwoWeapons allows two attacks in one action, less MainHand and OffHand.
	TwoWeapons bool `toml:"dos_armas"`
	MainHand   int  `toml:"mano_buena"`
	OffHand    int  `toml:"mano_mala"`
	// HindersAll takes an armour's hindrance off every roll of a skill or an attribute, physical or not.
	HindersAll bool `toml:"estorbo_total"`
	// HindersFighting takes it off attacks and defence, and HindersInitiative off initiative.
	HindersFighting   bool      `toml:"estorbo_combate"`
	HindersInitiative bool      `toml:"estorbo_iniciativa"`
	FireDamage        dice.Expr `toml:"fuego_dano"`
	FireRounds        dice.Expr `toml:"fuego_asaltos"`
	AimBonus          int       `toml:"apuntar_bono"`
	FlankBonus        int       `toml:"flanqueo_bono"`
	// FlankEases takes FlankBonus off the difficulty instead of adding it to the roll.
	FlankEases bool `toml:"flanqueo_facilita"`
	// A burst is BurstPenalty harder and does BurstFactor times the damage. It spends half a
	// magazine, and never more than BurstRounds.
	BurstFactor  int  `toml:"rafaga_dano_por"`
	BurstPenalty int  `toml:"rafaga_resta"`
	BurstRounds  int  `toml:"rafaga_balas"`
	Suppression  bool `toml:"supresion"`

	// Mana is its attribute times ManaFactor. Each ManaStep spent beyond a spell's cost adds 1 to its roll.
	ManaFactor int `toml:"mana_por"`
	ManaStep   int `toml:"mana_extra_cada"`
	// SpellDodge is the difficulty of halving a spell's damage, with the attribute of defence.
	SpellDodge int `toml:"esquivar_hechizo"`

	// Sanity is its attribute times SanityFactor. SanityLoss is what a failed roll costs by default.
	SanityFactor      int       `toml:"cordura_por"`
	SanityDifficulty  int       `toml:"cordura_dificultad"`
	SanityLoss        dice.Expr `toml:"cordura_perdida"`
	RealityDifficulty int       `toml:"rotura_dificultad"`
}
