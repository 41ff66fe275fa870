package told

import (
	"cmp"
	"slices"

	"cronista/internal/event"
	"cronista/internal/journal"
	"cronista/internal/locale"
)

// maxKeyMoments is how many a recap keeps, by highest Weight.
const maxKeyMoments = 8

// Weight ranks key moments.
type Weight int

// The weights, from the least.
const (
	// Slight is a critical, a fumble or the fall of an NPC that is one of many.
	Slight Weight = iota
	// Notable is the end of a fight, or what befalls any other NPC short of death.
	Notable
	// Grave is what befalls a player character, short of the end.
	Grave
	// Deadly is the death of an NPC who has a name of their own.
	Deadly
	// Final is a player character's death or madness.
	Final
)

// OfThePlayers reports whether a moment of this weight befell a player character.
func (w Weight) OfThePlayers() bool { return w == Grave || w == Final }

// Moment is a place in a session, told in one line. As a Block it is a key moment, such as a death.
type Moment struct {
	Place      Place
	Icon, Text string
	// Secret is set if the table cannot see it.
	Secret bool
	Weight Weight

	action event.ActionID
	// fallen is who lost consciousness or died, if that is what happened.
	fallen event.CharacterID
	died   bool
}

// keyMoment returns an effect as a key moment, or nil if it is none.
func (t *Teller) keyMoment(e journal.Entry, effect *event.Effect) *Moment {
	m := Moment{Place: Place{Seq: e.Seq}, Secret: e.Secret, Weight: Notable}
	switch fell := effect.Kind == event.Hurt && effect.Status != effect.Was; {
	case fell && effect.Status == event.Dead:
		m.Icon, m.Text, m.fallen, m.died = "💀", t.p.Text("becomes.dead", "Name", effect.Name), effect.Character, true
	case fell && effect.Status == event.Unconscious:
		m.Icon, m.Text, m.fallen = "🩸", t.p.Text("becomes.unconscious", "Name", effect.Name), effect.Character
	case effect.Kind == event.Felled && effect.To == 0:
		m.Icon, m.Text = "💀", t.p.Effect(effect)
	case effect.Kind == event.Maddened, effect.Kind == event.DementiaGrown:
		m.Icon, m.Text = "🌀", t.p.Effect(effect)
	case effect.Kind == event.JourneyMade:
		m.Icon, m.Text = "🌒", t.p.Effect(effect)
	default:
		return nil
	}
	switch c := t.State.Character(effect.Character); {
	case c != nil && !c.NPC && (m.died || effect.Kind == event.Maddened):
		m.Weight = Final
	case c != nil && !c.NPC:
		m.Weight = Grave
	case c != nil && c.CopyOf != "":
		m.Weight = Slight
	case m.died:
		m.Weight = Deadly
	}
	return &m
}

// noteMoment keeps one fall for each character: their death, or else the first time that they went down.
func (t *Teller) noteMoment(m Moment) {
	all := &t.draft.notes.moments
	same := func(earlier Moment) bool {
		return m.fallen != 0 && earlier.fallen == m.fallen && earlier.Secret == m.Secret
	}
	if m.died {
		*all = slices.DeleteFunc(*all, same)
	} else if slices.ContainsFunc(*all, same) {
		return
	}
	*all = append(*all, m)
}

// keyMoments returns the weightiest: first the deaths, and then the rest in the order played.
func keyMoments(all []Moment) []Moment {
	order := make([]int, len(all))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(all[b].Weight, all[a].Weight) })
	order = order[:min(len(order), maxKeyMoments)]
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(max(all[b].Weight, Grave), max(all[a].Weight, Grave)), cmp.Compare(a, b))
	})
	var kept []Moment
	for _, i := range order {
		kept = append(kept, all[i])
	}
	return kept
}

// headline tells a roll: "Winston · Escalar: crítico".
func headline(p locale.Printer, r *event.Roll, by event.User) string {
	return join(" · ", locale.Roller(r, by), p.What(r)) + ": " + p.Outcome(r)
}

func rollMoment(p locale.Printer, e journal.Entry, r *event.Roll) Moment {
	return Moment{
		Place: Place{Roll: r.N}, Icon: locale.Icon(r.Result), Text: join(" — ", headline(p, r, e.By), event.Masked(r.Motive)),
		Secret: e.Secret, action: e.Action,
	}
}

func (t *Teller) noteRoll(e journal.Entry, roll *Roll) {
	notes, r := &t.draft.notes, roll.Data
	switch {
	case roll.Highlighted:
		if !notes.lastHighlightIs(e.Action) {
			notes.highlights = append(notes.highlights, rollMoment(t.p, e, r))
		}
	case r.Player.ID != 0 && (r.Result.IsCritical() || r.Result == event.Fumble):
		t.noteMoment(rollMoment(t.p, e, r))
	}
}

// noteHighlight makes a highlighted post take the place of the rolls inside it.
func (t *Teller) noteHighlight(e journal.Entry, post *event.Post, part Part) {
	const length = 140
	if !t.log.Highlighted(e.Action) || t.log.Retracted(e.Action) {
		return
	}
	notes := &t.draft.notes
	if notes.lastHighlightIs(e.Action) {
		notes.highlights = notes.highlights[:len(notes.highlights)-1]
	}
	text := join(": ", post.Speaker, t.quote(part.Text, post.Media, length))
	notes.highlights = append(notes.highlights, Moment{Place: part.Place, Text: text, Secret: e.Secret, action: e.Action})
}

func (n *recapNotes) lastHighlightIs(action event.ActionID) bool {
	return len(n.highlights) > 0 && n.highlights[len(n.highlights)-1].action == action
}
