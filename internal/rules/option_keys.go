package rules

import (
	"reflect"
	"slices"
	"sync"

	"cronista/internal/rules/tomldoc"
)

// The groups in which house rules are listed, as catalogue ids.
const (
	tableGroup    = "rules.group.table"
	creationGroup = "rules.group.creation"
	rollsGroup    = "rules.group.rolls"
	healthGroup   = "rules.group.health"
	combatGroup   = "rules.group.combat"
	gearGroup     = "rules.group.gear"
	magicGroup    = "rules.group.magic"
	sanityGroup   = "rules.group.sanity"
)

var groups = []string{creationGroup, rollsGroup, healthGroup, combatGroup, gearGroup, magicGroup, sanityGroup}

var fumbleRules = []string{string(NoFumbles), string(FailedTriple), string(TripleOnes), string(OneAndLow)}

// diceNeed says what a field of dice may hold.
type diceNeed uint8

const (
	diceOrNone diceNeed = iota
	diceRequired
	diceOrNumber
)

// option describes a field of Options. Stored house rules must always load, so a key is never
// renamed and its bounds never narrow.
type option struct {
	key, english string
	min, max     int
	dice         diceNeed
	// when, if set, says whether the option has any effect in a ruleset.
	when  func(*Ruleset) bool
	group string
}

func hasOptional(r *Ruleset) bool {
	return slices.ContainsFunc(r.Attributes, func(a Attribute) bool { return a.Optional })
}

func withCharisma(r *Ruleset) bool     { return r.Options.Charisma }
func withJourney(r *Ruleset) bool      { return len(r.Formulas.Journey) > 0 }
func withSanity(r *Ruleset) bool       { return r.Formulas.Sanity != "" }
func withExtraActions(r *Ruleset) bool { return r.Options.ExtraActions }
func withMargins(r *Ruleset) bool      { return r.Options.MarginStep > 0 }
func withTwoWeapons(r *Ruleset) bool   { return r.Options.TwoWeapons }
func withBursts(r *Ruleset) bool       { return r.Options.BurstFactor > 0 }

func withPoints(r *Ruleset) bool { return r.Options.Pyramids == "" }

func withFire(r *Ruleset) bool {
	return slices.ContainsFunc(r.Weapons, func(w Weapon) bool { return w.Incendiary })
}

var options = slices.Concat(
	grouped(creationGroup, []option{
		{key: "puntos_atributo", english: "attribute_points", min: 1, max: maxAttributes * maxLevel},
		{key: "atributo_minimo", english: "attribute_min", min: 1, max: maxLevel},
		{key: "atributo_maximo", english: "attribute_max", min: 1, max: maxLevel},
		{key: "puntos_habilidad", english: "skill_points", max: maxFigure, when: withPoints},
		{key: "habilidad_maxima_inicial", english: "starting_skill_max", min: 1, max: maxLevel, when: withPoints},
		{key: "habilidad_maxima", english: "skill_max", min: 1, max: maxLevel},
		{key: "piramides", english: "pyramids"},
		{key: "suma_maxima_inicial", english: "starting_sum_max", max: 2 * maxLevel},
		{key: "ventajas", english: "advantages", max: MaxAdvantages - 1, when: func(r *Ruleset) bool { return len(r.Advantages) > 0 }},
		{key: "razas", english: "races", when: func(r *Ruleset) bool { return len(r.Races) > 0 }},
		{key: WorldKey, english: "setting", when: func(r *Ruleset) bool { return len(r.Worlds) > 0 }},
		{key: "carisma", english: "charisma", when: hasOptional},
		{key: "carisma_puntos_atributo", english: "charisma_attribute_points", max: maxLevel, when: withCharisma},
		{key: "carisma_puntos_habilidad", english: "charisma_skill_points", max: maxLevel, when: withCharisma},
		{key: "especialidades", english: "specialities"},
		{key: "puntos_por_idioma", english: "points_per_language", max: maxLevel},
		{key: "belleza", english: "beauty"},
		{key: "px_por_defecto", english: "default_xp", min: 1, max: maxFigure},
		{key: "px_maximo", english: "max_xp", min: 1, max: maxFigure},
		{key: "marcas", english: "marks"},
		{key: "viaje_bono", english: "journey_bonus", max: maxLevel, when: withJourney},
		{key: "viaje_regeneracion", english: "journey_regeneration", max: maxLevel, when: withJourney},
	}),
	grouped(rollsGroup, []option{
		{key: "dados_objetivo", english: "target_dice", min: 3, max: 7},
		{key: "atributo_por", english: "attribute_times", min: 1, max: 5},
		{key: "atributo_explota", english: "attribute_explodes"},
		{key: "uno_falla", english: "one_fails"},
		{key: "diez_falla_atributo", english: "ten_fails_attribute"},
		{key: "critico_triple", english: "critical_triple"},
		{key: "critico_total", english: "critical_total", max: maxFigure},
		{key: "critico_margen", english: "critical_margin", max: maxLevel},
		{key: "pifia", english: "fumble"},
		{key: "pifia_umbral", english: "fumble_threshold", min: 1, max: targetSides,
			when: func(r *Ruleset) bool { return r.Options.Fumble == OneAndLow }},
		{key: "token", english: "tokens"},
		{key: "malherido_a_la_vez", english: "wounded_two_at_once"},
		{key: "voluntad_base", english: "will_base", max: maxLevel,
			when: func(r *Ruleset) bool { return len(r.Formulas.Will) > 0 }},
	}),
	grouped(healthGroup, []option{
		{key: "pv_por", english: "hp_times", min: 1, max: maxLevel},
		{key: "tio_duro", english: "tough", max: maxLevel},
		{key: "malherido_pv", english: "wounded_hp", max: maxFigure},
		{key: "malherido_por_fisico", english: "wounded_by_physique"},
		{key: "muerte_por_fisico", english: "death_by_physique"},
		{key: "muerte_dano_por", english: "death_damage_times", max: maxLevel},
		{key: "muerte_pv", english: "death_hp", min: -maxFigure},
		{key: "auxilios", english: "first_aid"},
		{key: "auxilios_dificultad", english: "first_aid_difficulty", min: 1, max: maxFigure, when: (*Ruleset).RollsFirstAid},
		{key: "coger_aire", english: "breather"},
		{key: "coger_aire_tope", english: "breather_cap", when: func(r *Ruleset) bool { return !r.Options.Breather.IsZero() }},
		{key: "descanso", english: "rest", max: maxFigure},
		{key: "descanso_comodo", english: "comfortable_rest", max: maxFigure},
	}),
	grouped(combatGroup, []option{
		{key: "turnos_multiples", english: "extra_actions"},
		{key: "segunda_accion", english: "second_action", min: 1, max: maxFigure, when: withExtraActions},
		{key: "accion_cada", english: "action_every", min: 1, max: maxFigure, when: withExtraActions},
		{key: "defensa_tirada", english: "rolled_defence"},
		{key: "defensa_base", english: "defence_base", max: maxLevel,
			when: func(r *Ruleset) bool { return !r.Options.RolledDefence }},
		{key: "dano_sin_armas", english: "unarmed_damage", dice: diceRequired},
		{key: "critico_dano_por", english: "critical_damage_times", max: 10},
		{key: "margen_dano_cada", english: "margin_damage_every", max: maxLevel},
		{key: "margen_dano", english: "margin_damage", dice: diceOrNumber, when: withMargins},
		{key: "margen_a_distancia", english: "margin_for_shots", when: withMargins},
		{key: "cobertura_resta", english: "cover_lowers_roll"},
		{key: "horda_cada", english: "horde_every", max: maxLevel},
		{key: "esbirros", english: "minions"},
		{key: "dos_ligeras", english: "two_light", max: maxLevel},
		{key: "dos_armas", english: "two_weapons"},
		{key: "mano_buena", english: "main_hand", max: maxLevel, when: withTwoWeapons},
		{key: "mano_mala", english: "off_hand", max: maxLevel, when: withTwoWeapons},
	}),
	grouped(gearGroup, []option{
		{key: "estorbo_total", english: "hindrance_on_all"},
		{key: "estorbo_combate", english: "hindrance_in_combat"},
		{key: "estorbo_iniciativa", english: "hindrance_on_initiative"},
		{key: "fuego_dano", english: "fire_damage", dice: diceRequired, when: withFire},
		{key: "fuego_asaltos", english: "fire_rounds", dice: diceRequired, when: withFire},
		{key: "apuntar_bono", english: "aim_bonus", max: maxLevel},
		{key: "flanqueo_bono", english: "flank_bonus", max: maxLevel},
		{key: "flanqueo_facilita", english: "flank_eases", when: func(r *Ruleset) bool { return r.Options.FlankBonus > 0 }},
		{key: "rafaga_dano_por", english: "burst_damage_times", max: 10},
		{key: "rafaga_resta", english: "burst_penalty", max: maxLevel, when: withBursts},
		{key: "rafaga_balas", english: "burst_rounds", max: maxFigure, when: withBursts},
		{key: "supresion", english: "suppression"},
	}),
	grouped(magicGroup, []option{
		{key: "mana_por", english: "mana_times", max: maxLevel, when: (*Ruleset).HasMagic},
		{key: "mana_extra_cada", english: "extra_mana_every", max: maxLevel, when: (*Ruleset).HasMagic},
		{key: "esquivar_hechizo", english: "spell_dodge", min: 1, max: maxFigure, when: (*Ruleset).HasMagic},
	}),
	grouped(sanityGroup, []option{
		{key: "cordura_por", english: "sanity_times", max: maxLevel, when: withSanity},
		{key: "cordura_dificultad", english: "sanity_difficulty", min: 1, max: maxFigure, when: withSanity},
		{key: "cordura_perdida", english: "sanity_loss", dice: diceOrNumber, when: withSanity},
		{key: "rotura_dificultad", english: "reality_difficulty", min: 1, max: maxFigure, when: withSanity},
	}),
)

func grouped(group string, list []option) []option {
	for i := range list {
		list[i].group = group
	}
	return list
}

var optionFields = sync.OnceValue(func() map[string]int {
	fields := map[string]int{}
	for key := range tomldoc.Fields(reflect.ValueOf(Options{})) {
		fields[key] = len(fields)
	}
	return fields
})

// field points to the option's value: a *bool, an *int, a *dice.Expr, a *FumbleRule, a *Pyramids or a *WorldName.
func (o option) field(in *Options) any {
	return reflect.ValueOf(in).Elem().Field(optionFields()[o.key]).Addr().Interface()
}
