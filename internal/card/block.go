package card

import (
	"strings"

	"cronista/internal/event"
	"cronista/internal/locale"
	"cronista/internal/rules"
)

// Block returns the figures that an NPC fights with, in the few lines of a monster's block.
func Block(p locale.Printer, r *rules.Ruleset, f rules.Figure) event.Text {
	v, s := view{p: p.With(r), r: r, Figure: f, npc: true}, f.Sheet
	size := v.row("card.row.hp", locale.Number(r.MaxHP(s)))
	if f.Condition.Horde != nil {
		size = v.row("card.row.horde", locale.Number(*f.Condition.Horde))
	}
	text := event.Text{}.Add(s.Name, bold).Add(separator+spaced(size.Label, size.Value)+"\n", event.Style{})
	text = text.Add(p.Text("card.block", "Initiative", r.Stat(s, event.StatInitiative), "Attack", r.Stat(s, event.StatAttack),
		"Defence", r.Stat(s, event.StatDefence), "Absorption", r.Stat(s, event.StatAbsorption)), event.Style{})
	var attacks []string
	if s.Damage != "" {
		attacks = append(attacks, spaced(p.Text("detail.damage"), s.Damage))
	}
	for _, w := range r.Carried(s) {
		attacks = append(attacks, spaced(v.p.Name(w.Name), w.Damage.String()))
	}
	if attacks != nil {
		text = text.Add("\n"+strings.Join(attacks, separator), event.Style{})
	}
	return text
}
