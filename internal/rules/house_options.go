package rules

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"cronista/internal/dice"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
)

// A switch is stored as one of these. A formula that is off is stored as no.
const yes, no = "sí", "no"

// ReadSwitch reads a yes or a no as people type them, in either language.
func ReadSwitch(typed string) (on, ok bool) {
	switch names.Key(typed) {
	case "si", "s", "yes", "y", "on", "true", "1", "activar", "activado", "activada", "verdadero":
		return true, true
	case "no", "n", "off", "false", "0", "desactivar", "desactivado", "desactivada", "falso", "none", "ninguno", "ninguna", "nunca":
		return false, true
	default:
		return false, false
	}
}

// WriteSwitch returns the stored form of a yes or a no.
func WriteSwitch(on bool) string {
	if on {
		return yes
	}
	return no
}

func saysNo(typed string) bool {
	on, ok := ReadSwitch(typed)
	return ok && !on
}

// optionRules makes a house rule of each field of Options.
func optionRules() []houseRule {
	var all []houseRule
	for _, o := range options {
		rule := houseRule{key: o.key, english: o.english, group: o.group, when: o.when}
		rule.choices = func(*Ruleset) []string { return o.choices() }
		rule.value = func(r *Ruleset) string { return o.format(&r.Options) }
		rule.example = func(r *Ruleset) msg.Message { return valueMessage(o.key, o.example(&r.Options)) }
		rule.apply = func(r *Ruleset, value string) error { return o.set(&r.Options, value) }
		rule.read = func(r *Ruleset, typed string) (string, error) {
			scratch := r.Options
			err := o.set(&scratch, typed)
			return o.format(&scratch), err
		}
		if o.key == WorldKey {
			rule = worldRule(rule)
		}
		all = append(all, rule)
	}
	return all
}

func (o option) choices() []string {
	switch o.field(&Options{}).(type) {
	case *bool:
		return []string{yes, no}
	case *FumbleRule:
		return fumbleRules
	}
	if o.key == "dados_objetivo" {
		return []string{"3", "5", "7"}
	}
	return nil
}

func (o option) format(in *Options) string {
	switch value := o.field(in).(type) {
	case *bool:
		return WriteSwitch(*value)
	case *dice.Expr:
		if value.IsZero() {
			return no
		}
		return value.String()
	default:
		return cmp.Or(fmt.Sprint(reflect.ValueOf(value).Elem()), no)
	}
}

func (o option) example(in *Options) string {
	current := o.format(in)
	if choices := o.choices(); choices != nil {
		return choices[(slices.Index(choices, current)+1)%len(choices)]
	}
	switch {
	case current != no:
		return current
	case o.key == "piramides":
		return "1/2/3/4/5"
	default:
		return "1d6"
	}
}

func readFumbleRule(typed string) (FumbleRule, bool) {
	switch stored := keyword(names.Key(typed), event.Spanish); {
	case saysNo(typed):
		return NoFumbles, true
	case stored == "triples":
		return FailedTriple, true
	case stored == "111" || stored == "1 1 1":
		return TripleOnes, true
	default:
		return FumbleRule(stored), slices.Contains(fumbleRules, stored)
	}
}

func (o option) set(in *Options, typed string) error {
	var ok bool
	example := o.example(in)
	switch field := o.field(in).(type) {
	case *bool:
		*field, ok = ReadSwitch(typed)
	case *int:
		*field, ok = o.readNumber(typed)
	case *FumbleRule:
		if *field, ok = readFumbleRule(typed); !ok {
			return msg.Refuse("rules.house.bad_fumble")
		}
	case *Pyramids:
		*field, ok = readPyramids(typed)
	case *WorldName:
		if *field, ok = WorldName(typed), true; saysNo(typed) {
			*field = ""
		}
	case *dice.Expr:
		if *field, ok = (dice.Expr{}), saysNo(typed); !ok && strings.ContainsAny(typed, "0123456789%") {
			return field.UnmarshalText([]byte(typed))
		}
	}
	if !ok {
		return badValue(o.key, typed, valueMessage(o.key, example))
	}
	in.clearOverrides(o.key)
	return nil
}

func (o option) readNumber(typed string) (int, bool) {
	if saysNo(typed) {
		return 0, o.key != "muerte_pv" || typed == "0" // 0 would mean death at 0 HP, not "no death"
	}
	n, err := strconv.Atoi(strings.TrimLeft(names.Fold(typed), "x×* "))
	switch o.key {
	case "muerte_pv":
		n = min(n, -n)
	case "mano_buena", "mano_mala", "rafaga_resta": // penalties, which the books print with a sign
		n = max(n, -n)
	}
	return n, err == nil
}

// clearOverrides turns off whatever would keep the option just set from having its effect.
func (o *Options) clearOverrides(key string) {
	switch {
	case key == "puntos_habilidad" || key == "habilidad_maxima_inicial":
		o.Pyramids = ""
	case key == "malherido_pv":
		o.WoundedByAttribute = false
	case key == "muerte_pv":
		o.DeathByAttribute, o.DeathDamageFactor = false, 0
	case key == "muerte_dano_por" && o.DeathDamageFactor > 0:
		o.DeathByAttribute = false
	case key == "pv_por" && o.ToughFactor > 0:
		o.ToughFactor = max(o.ToughFactor, o.HPFactor)
	}
}
