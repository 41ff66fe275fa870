package view

import (
	"slices"

	"cronista/internal/event"
	"cronista/internal/locale"
)

// Without returns the events that are of none of some types.
func Without(events []event.Event, types ...event.Type) []event.Event {
	unwanted := func(e event.Event) bool { return slices.Contains(types, e.Data.Type()) }
	if !slices.ContainsFunc(events, unwanted) {
		return events
	}
	return slices.DeleteFunc(slices.Clone(events), unwanted)
}

// Action words events that event.Unveil has chosen. Those that only hold values say nothing.
func Action(p locale.Printer, events []event.Event, settings event.Settings) event.Text {
	var text event.Text
	afterRoll := false
	events, untold := fewerStates(p, events)
	for len(events) > 0 {
		e := events[0]
		var part event.Text
		if part, events = wordNext(p, events, settings); len(part) == 0 {
			continue
		}
		roll, isRoll := e.Data.(*event.Roll)
		gap := "\n"
		if opensParagraph(e) || isRoll && afterRoll && isHeadline(roll) && !isTickRoll(e) {
			gap = "\n\n"
		}
		if len(text) > 0 {
			text = text.Add(gap, event.Style{})
		}
		text = append(text, part...)
		afterRoll = afterRoll || isRoll && !isTickRoll(e)
	}
	if untold > 0 {
		return Lines(text, plain(p.Text("party.more_ticks", "N", untold)))
	}
	return slices.Clip(text)
}

// wordNext words the first of some events, with any that are told together with it, and returns the rest.
func wordNext(p locale.Printer, events []event.Event, settings event.Settings) (event.Text, []event.Event) {
	if len(events) > 1 && isTickRoll(events[0]) && ofStates(events[1]) {
		return Inline(word(p, events[1], settings), tickDice(p, events[0].Data.(*event.Roll))), events[2:]
	}
	if part, rest := runOfRolls(p, events); len(part) > 0 {
		return part, rest
	}
	return word(p, events[0], settings), events[1:]
}

func opensParagraph(e event.Event) bool {
	effect, ok := e.Data.(*event.Effect)
	return ok && effect.Kind == event.RoundStarted || e.Data.Type() == event.TypePost || e.Data.Type() == event.TypeScene
}

func word(p locale.Printer, e event.Event, settings event.Settings) event.Text {
	switch data := e.Data.(type) {
	case *event.Roll:
		return Roll(p, data, e.By)
	case *event.SecretRoll:
		return plain(p.Text("view.secret_roll", "Number", p.RollNumber(data.N)))
	case *event.Effect:
		return effect(p, data)
	case *event.Post:
		return post(p, data)
	case *event.Session:
		return session(p, data, settings)
	case *event.SessionEnd:
		return Bold(p.Text("view.session_end", "N", data.N))
	case *event.Scene:
		if data.Title == "" {
			return plain(p.Text("view.scene_end"))
		}
		return Title("🎬 " + data.Title)
	case *event.Master:
		return master(p, data)
	case *event.Ban:
		if data.Lifted {
			return plain(p.Text("view.readmitted", "Name", data.User.Name))
		}
		return plain(p.Text("view.barred", "Name", data.User.Name))
	default:
		return nil
	}
}

var effectIcons = map[event.EffectKind]string{
	event.Hurt: "🩸", event.Healed: "💚", event.Felled: "🩸", event.CaughtFire: "🔥", event.SanityLoss: "🌀",
	event.DementiaGrown: "🌀", event.Maddened: "🌀", event.Experience: "✨", event.Raised: "⬆️", event.Marked: "✨",
	event.FightStarted: "⚔️", event.FightEnded: "🏁", event.RoundStarted: "🔔", event.NewDay: "🌅", event.OutOfTurn: "⚠️", event.NotCarried: "⚠️",
	event.Aimed: "🎯", event.TokenGiven: "🪙", event.RuleSet: "⚙️", event.RulesetLoaded: "⚙️",
	event.StateSet: "⏳", event.StateEnded: "⌛", event.Skipped: "⏭", event.FireOut: "💨", event.Counted: "🧮", event.CounterRemoved: "🧮",
	event.GearGiven: "🤝", event.MoneyGiven: "🤝", event.WentAway: "💤", event.Excused: "⏭", event.CameBack: "👋", event.Accompanies: "🐾",
	event.ManaSpent: "💧", event.ManaSet: "💧", event.Rerolled: "🍀",
}

func effect(p locale.Printer, e *event.Effect) event.Text {
	icon := effectIcons[e.Kind]
	if e.Status == event.Dead && e.Was != event.Dead {
		icon = "💀"
	}
	if icon != "" {
		icon += " "
	}
	switch e.Kind {
	case event.FightStarted, event.FightEnded, event.RoundStarted, event.Maddened:
		return Bold(icon + p.Effect(e))
	default:
		return plain(icon + p.Effect(e))
	}
}

func post(p locale.Printer, post *event.Post) event.Text {
	switch post.Media {
	case "":
		return Lines(Heading(p, post), post.Text)
	case event.MediaPhoto:
		return Lines(Heading(p, post), post.Text, Italic(p.Text("view.picture")))
	default:
		return Lines(Heading(p, post), post.Text, Italic(p.Text("view.attachment")))
	}
}

// Heading says whose a post is. It is empty for narration.
func Heading(p locale.Printer, post *event.Post) event.Text {
	switch {
	case post.Handout != 0:
		return plain(p.Text("secret.revealed"))
	case post.Kind == event.Note:
		return Bold(p.Text("view.note"))
	case post.Kind == event.Whisper && len(post.To) > 0:
		return Bold(p.Text("view.whisper_to", "Names", post.To))
	case post.Kind == event.Whisper:
		return Bold(p.Text("view.whisper_from", "Name", post.Speaker))
	case post.Kind == event.Speech:
		return Bold(post.Speaker)
	default:
		return nil
	}
}

func session(p locale.Printer, s *event.Session, settings event.Settings) event.Text {
	heading := p.Text("view.session", "N", s.N)
	if s.Title != "" {
		heading += ": " + s.Title
	}
	if settings.MarkedOnly {
		return Lines(Title(heading), plain(p.Text("view.recording_marked")))
	}
	return Lines(Title(heading), plain(p.Text("view.recording_all")))
}

func master(p locale.Printer, m *event.Master) event.Text {
	switch {
	case m.Removed:
		return plain(p.Text("view.master_removed", "Name", m.User.Name))
	case m.Claimed:
		return plain(p.Text("view.master_claimed", "Name", m.User.Name))
	default:
		return plain(p.Text("view.master", "Name", m.User.Name))
	}
}

// Seal words a new seal's hash, which people may keep to check the log against.
func Seal(p locale.Printer, hash string) event.Text {
	if hash == "" {
		return nil
	}
	return Lines(plain(p.Text("view.seal")), Code(hash))
}
