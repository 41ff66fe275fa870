package campaign

import (
	"cronista/internal/event"
	"cronista/internal/msg"
)

// Voice returns a post, still without its text, in the sender's own voice: narration for a GM, and
// for a player their character's. Anyone else has none.
func (s *State) Voice(user event.UserID) (event.Post, bool) {
	if s.IsGM(user) {
		return event.Post{Kind: event.Narration}, true
	}
	if c := s.Active(user); c != nil {
		return event.Post{Kind: event.Speech, Character: c.ID, Speaker: c.Name()}, true
	}
	return event.Post{}, false
}

// Tell records narration or speech by its author, who is not the sender when a GM adopts a message.
func (a *Action) Tell(author event.User, p event.Post) error {
	a.EnsureSession()
	return a.TellLate(author, p)
}

// TellLate is Tell, but opens no session. Between sessions, the post ends the last one's story.
func (a *Action) TellLate(author event.User, p event.Post) error {
	own, plays := a.state.Voice(a.ctx.By.ID)
	if c := a.Character(p.Character); c != nil && !c.Retired && !a.byGM() && a.MayActFor(c) == nil {
		own, plays = event.Post{Kind: event.Speech, Character: c.ID, Speaker: c.Name()}, true // such as a companion
	}
	if !plays || author.ID != a.ctx.By.ID || p.Kind != own.Kind || p.Character != own.Character || p.Speaker != own.Speaker {
		if err := a.requireGM(); err != nil {
			return err
		}
	}
	if c := a.Character(p.Character); c != nil {
		a.shown[c.ID] = true
	}
	a.emit(event.ToTable(), &p)
	a.events[len(a.events)-1].By = author
	return nil
}

// Note records a note for the GMs' edition.
func (a *Action) Note(p event.Post) error {
	if err := a.requireGM(); err != nil {
		return err
	}
	p.Kind = event.Note
	a.emit(event.ToGMs(), &p)
	return nil
}

// Whisper records a secret from a GM to the players of some characters or, with none, from a
// player to the GMs.
func (a *Action) Whisper(to []event.CharacterID, p event.Post) error {
	readers := []event.UserID{a.ctx.By.ID}
	for _, id := range to {
		c, err := a.commanded(id)
		if err != nil {
			return err
		}
		if c.Owner.ID == 0 {
			return msg.Refuse("action.no_player", "Name", c.Name())
		}
		readers, p.To = append(readers, c.Owner.ID), append(p.To, c.Name())
	}
	own, plays := a.state.Voice(a.ctx.By.ID)
	if !plays {
		return msg.Refuse("action.needs_character")
	}
	p.Kind, p.Character, p.Speaker = event.Whisper, own.Character, own.Speaker
	for i, e := range a.events {
		if e.Data.Type() == event.TypeRoll {
			a.events[i].Audience = a.withGMs(readers...) // the rolls inside it are part of the whisper
		}
	}
	a.emit(a.withGMs(readers...), &p)
	return nil
}

// requireAuthor refuses a sender who neither wrote a post nor is a GM.
func (a *Action) requireAuthor(post event.Event) error {
	if post.By.ID != a.ctx.By.ID && !a.ctx.Author && !a.byGM() {
		return msg.Refuse("action.not_your_words", "Author", post.By.Name)
	}
	return nil
}

// Illustrate records that a post's photo has been stored.
func (a *Action) Illustrate(post event.Event, photo event.Photo) error {
	if err := a.requireAuthor(post); err != nil {
		return err
	}
	photo.Post = post.Action
	a.emit(post.Audience, &photo)
	return nil
}

// Retract takes a post out of all that players can get. Only its author or a GM may.
func (a *Action) Retract(post event.Event) error {
	if a.requireAuthor(post) != nil {
		return msg.Refuse("action.not_your_post", "Author", post.By.Name)
	}
	a.emit(post.Audience, &event.Retract{Post: post.Action})
	return nil
}

// Highlight marks the action of an event as a high point, or takes the mark off. The sender
// must be able to see the event, given what v knows of it.
func (a *Action) Highlight(of event.Event, v *event.Visibility, on bool) error {
	if _, plays := a.state.Voice(a.ctx.By.ID); !plays {
		return msg.Refuse("action.needs_character")
	}
	if _, seen := v.Current(of, event.Viewer{User: a.ctx.By.ID}); (!seen || !on && of.By.ID != a.ctx.By.ID) && !a.byGM() {
		return msg.Refuse("action.gm_only")
	}
	a.emit(of.Audience, &event.Highlight{Action: of.Action, Off: !on})
	return nil
}

// Reveal opens a secret to the table. The NPCs in it have then appeared.
func (a *Action) Reveal(secret event.Reveal, involved ...event.CharacterID) error {
	if err := a.requireGM(); err != nil {
		return err
	}
	for _, id := range involved {
		if c := a.Character(id); c != nil {
			a.shown[id] = true
		}
	}
	a.emit(event.ToTable(), &secret)
	return nil
}
