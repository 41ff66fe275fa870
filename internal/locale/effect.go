package locale

import (
	"cmp"
	"strconv"
	"strings"

	"cronista/internal/event"
	"cronista/internal/msg"
)

// Effect words an effect as one sentence.
func (p Printer) Effect(e *event.Effect) string {
	id := "effect." + string(e.Kind)
	switch e.Kind {
	case event.Hurt, event.Healed:
		return p.causedBy(e.Subject, p.hitPoints(e))
	case event.StateSet:
		return p.Text(id, "Name", e.Name, "State", p.State(*cmp.Or(e.State, &event.State{Name: e.Subject})))
	case event.Counted:
		return p.counted(e)
	case event.GearGiven, event.MoneyGiven, event.SharedOut:
		return p.Text(id+variant(e), "Name", e.Name, "Value", e.Value, "Item", p.Item(e.Subject, e.Amount),
			"Money", msg.Money(e.Amount), "Share", msg.Money(e.To), "Rest", msg.Money(e.From))
	case event.PurseChanged, event.Bought:
		return p.Text(id, "Name", e.Name, "Item", p.Item(e.Subject, e.Amount),
			"Change", msg.Money(max(e.To-e.From, e.From-e.To)), "From", msg.Money(e.From), "To", msg.Money(e.To))
	case event.GearGained, event.GearLost:
		if e.Kind == event.GearLost && e.To > 0 {
			return p.Text(id+"_some", "Name", e.Name, "Item", msg.Name(e.Subject), "N", e.Amount, "From", e.To+e.Amount, "To", e.To)
		}
		return p.Text(id, "Name", e.Name, "Item", p.Item(e.Subject, e.Amount))
	case event.GearDefined:
		return p.Text(id+variant(e), "Name", e.Name, "Item", msg.Name(e.Subject), "Figures", msg.ValueOf("figures", e.Value))
	case event.DetailSet:
		value := p.Name(e.Value)
		if detail := event.Detail(e.Subject); detail == event.DetailAdvantages || detail == event.DetailRace {
			value = p.nameList(e.Value)
		}
		if event.Detail(e.Subject) == event.DetailTough { // a switch, stored as a rule's is
			value = p.ruleValue(msg.ValueOf("", e.Value))
		}
		return p.Text(id, "Name", e.Name, "Detail", p.Text("detail."+e.Subject), "Value", value)
	case event.RuleSet:
		return p.Text(id+variant(e), "Subject", msg.RuleKey(e.Subject), "Value", msg.ValueOf(e.Subject, e.Value))
	case event.RulesetLoaded:
		return p.Text(id, "Value", msg.ValueOf("reglamento", e.Value))
	case event.Scattered:
		return p.Text(id, "N", e.Amount, "Direction", p.Text("direction."+strconv.Itoa(e.To)))
	case event.FightEnded:
		return p.Text(id, "N", e.To)
	default:
		return p.Text(id+variant(e), "Name", e.Name, "Subject", msg.Name(e.Subject), "Value", e.Value,
			"N", e.Amount, "From", e.From, "To", e.To, "Max", e.Max)
	}
}

// variant picks the wording of the effects that have two.
func variant(e *event.Effect) string {
	switch {
	case e.Kind == event.Assigned && e.Value == "":
		return "_nobody"
	case e.Kind == event.GearDefined && e.Value == "":
		return "_none"
	case e.Kind == event.Raised && e.Amount == 0:
		return "_by_marks"
	case e.Kind == event.Aimed && e.Max > 0:
		return "_slowly"
	case e.Kind == event.RangeAssumed && e.Amount > 0:
		return "_last"
	case e.Kind == event.RuleSet && (e.Subject == "arma" || e.Subject == "weapon"):
		return "_weapon"
	case e.Kind == event.RuleSet && e.Subject == "hechizo":
		return "_spell"
	case e.Kind == event.Experience && e.From != 0:
		return "_extra"
	case e.Kind == event.Rerolled && e.Amount > 0:
		return "_token"
	case e.Kind == event.Felled && e.To == 0:
		return "_last"
	case e.Kind == event.CounterRemoved && e.Name == "":
		return "_table"
	case e.Kind == event.SharedOut && e.From > 0:
		return "_rest"
	case e.Kind == event.WentAway && e.Amount > 0:
		return "_days"
	default:
		return ""
	}
}

// nameList translates the ruleset's names in a list with commas.
func (p Printer) nameList(list string) string {
	all := strings.Split(list, ", ")
	for i, name := range all {
		all[i] = p.Name(name)
	}
	return cmp.Or(strings.Join(all, ", "), p.Text("gift.none"))
}

// Item writes a piece of gear, with its count if there are several.
func (p Printer) Item(name string, count int) string {
	if count > 1 {
		return p.Name(name) + " ×" + strconv.Itoa(count)
	}
	return p.Name(name)
}

func (p Printer) hitPoints(e *event.Effect) string {
	if e.Veiled {
		if e.Status != e.Was {
			return p.Text(statusChange(e), "Name", e.Name)
		}
		return p.Text("effect."+string(e.Kind)+"_veiled_"+string(e.Status), "Name", e.Name)
	}
	id := "effect." + string(e.Kind)
	if e.From == e.To {
		id += "_nothing"
	}
	if e.Amount > 0 {
		id += "_armour"
	}
	text := p.Text(id, "Name", e.Name, "N", max(e.To-e.From, e.From-e.To), "To", e.To, "Max", e.Max, "Armour", e.Amount)
	if e.Status != e.Was {
		text += " " + p.Text(statusChange(e), "Name", e.Name)
	}
	return text
}

func statusChange(e *event.Effect) string {
	if e.Was.Down() && !e.Status.Down() {
		return "becomes.conscious"
	}
	return "becomes." + string(e.Status)
}
