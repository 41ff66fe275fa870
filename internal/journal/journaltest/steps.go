package journaltest

import (
	"cronista/internal/campaign"
	"cronista/internal/dice"
	"cronista/internal/event"
	"cronista/internal/rules"
)

// Action is campaign.Action, so that a test can write a Step without importing that package.
type Action = campaign.Action

// Step is one part of an action. It may run more than once, under Game.Until.
type Step func(*Action) error

// Secret makes the rolls that follow secret.
func Secret(a *Action) error { a.InSecret(); return nil }

// Because gives the motive of the next roll.
func Because(motive string) Step { return func(a *Action) error { a.Because(motive); return nil } }

// ByHand gives the faces of the rolls that follow. The campaign's settings must allow table dice.
func ByHand(faces ...int) Step { return func(a *Action) error { return a.ByHand(faces) } }

// Dice rolls some notation for no character.
func Dice(notation string) Step {
	return func(a *Action) error {
		expr, err := dice.Parse(notation)
		if err != nil {
			return err
		}
		return a.Roll(campaign.Attempt{Dice: expr})
	}
}

// Check rolls a character's skill against a difficulty.
func Check(c *campaign.Character, skill string, difficulty int) Step {
	return func(a *Action) error {
		return a.Roll(campaign.Attempt{Who: c.ID, Trait: skill, Choices: rules.Choices{Number: &difficulty}})
	}
}

// Fight starts a fight between an NPC and the party.
func Fight(c *campaign.Character) Step {
	return func(a *Action) error { return a.Fight([]event.CharacterID{c.ID}) }
}

// Attack attacks with bare hands.
func Attack(c, target *campaign.Character) Step {
	return func(a *Action) error {
		return a.Attack(campaign.Assault{Who: c.ID, Target: target.ID, Weapons: []*rules.Weapon{nil}})
	}
}

// SetHP wounds or heals a character to so many hit points.
func SetHP(c *campaign.Character, hp int) Step {
	return func(a *Action) error { return a.ChangeHP(c.ID, campaign.Become, dice.Expr{Flat: hp}) }
}

// Undo reverts the last action.
func Undo(a *Action) error {
	_, err := a.Undo(0)
	return err
}

// Note records a note for the GMs.
func Note(text string) Step {
	return func(a *Action) error { return a.Note(event.Post{Text: event.Plain(text)}) }
}

// Whisper records a GM's whisper to a character's player.
func Whisper(to *campaign.Character, text string) Step {
	return func(a *Action) error {
		return a.Whisper([]event.CharacterID{to.ID}, event.Post{Text: event.Plain(text)})
	}
}

// Edit rewords a post.
func Edit(post event.Event, text event.Text) Step {
	return func(a *Action) error { return a.Edit(post, event.Edit{Text: text}) }
}

// Retract takes a post back.
func Retract(post event.Event) Step { return func(a *Action) error { return a.Retract(post) } }

// Highlight marks the action of an event.
func Highlight(of event.Event) Step {
	return func(a *Action) error { return a.Highlight(of, &event.Visibility{}, true) }
}

// Reveal opens secret rolls to the table.
func Reveal(rolls ...int) Step {
	return func(a *Action) error { return a.Reveal(event.Reveal{Rolls: rolls}) }
}

// Configure changes one of the table's settings.
func Configure(key, typed string) Step {
	return func(a *Action) error { return a.Configure(key, typed) }
}

// Revoice changes who says a post, keeping its words. With no speaker it is the narrator.
func Revoice(post event.Event, speaker string) Step {
	edit := event.Edit{Text: post.Data.(*event.Post).Text, Kind: event.Speech, Speaker: speaker}
	if speaker == "" {
		edit.Kind = event.Narration
	}
	return func(a *Action) error { return a.Edit(post, edit) }
}

// Move tells a post before another, or after it.
func Move(post, to event.Event, after bool) Step {
	return func(a *Action) error { return a.Move(post, to.Action, after) }
}

// SceneBefore inserts a scene.
func SceneBefore(post event.Event, title string) Step {
	return func(a *Action) error { return a.SceneBefore(post.Action, title) }
}

// Heading rewords the title or the summary of an action's session, or the title of its scene.
func Heading(action event.ActionID, of event.Type, text string) Step {
	return func(a *Action) error { return a.EditHeading(action, of, event.Plain(text)) }
}

// Revert cancels an edit, a retraction, a move or an inserted scene.
func Revert(revision event.Event) Step { return func(a *Action) error { return a.Revert(revision) } }

// Insert adds narration before an earlier action's post, or after it.
func Insert(text string, to event.ActionID, after bool) Step {
	return func(a *Action) error { return a.Insert(event.Plain(text), to, after) }
}

// Cover chooses a post's picture for the cover.
func Cover(post event.Event) Step {
	return func(a *Action) error {
		var v event.Visibility
		v.Observe(event.Event{Data: &event.Photo{Post: post.Action}})
		return a.Cover(post, &v)
	}
}

// Write writes an entry.
func Write(s campaign.Subject, w campaign.Writing) Step {
	return func(a *Action) error { return a.WriteEntry(s, w) }
}
