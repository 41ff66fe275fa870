package campaign

import (
	"slices"

	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/rules"
)

// Found starts a campaign, on an empty state. The sender is its GM.
func (a *Action) Found(id event.CampaignID, title string, r *rules.Ruleset, settings event.Settings) error {
	a.book = Rulebook{Source: r.Source(), Settings: settings, Rules: r}
	a.emit(event.ToTable(), &event.Campaign{Format: event.Format, ID: id, Title: title, Ruleset: r.Source(), Settings: settings})
	return a.Renew()
}

// Shelve closes a campaign that is being replaced, so that all its dice can be checked.
func (a *Action) Shelve() error {
	if a.state.Open {
		a.emit(event.ToTable(), &event.SessionEnd{N: a.state.Session})
	}
	return a.Renew()
}

// Appoint makes a person a GM too.
func (a *Action) Appoint(user event.User) error {
	if err := a.requireGM(); err != nil {
		return err
	}
	if a.state.IsGM(user.ID) {
		return msg.Refuse("action.already_gm", "Name", user.Name)
	}
	a.emit(event.ToTable(), &event.Master{User: user})
	return nil
}

// Claim makes the sender a GM. The caller has checked that they administer the chat.
func (a *Action) Claim() {
	a.emit(event.ToTable(), &event.Master{User: a.ctx.By, Claimed: true})
}

// Dismiss ends a person's role as GM. A campaign always keeps one.
func (a *Action) Dismiss(user event.User) error {
	switch err := a.requireGM(); {
	case err != nil:
		return err
	case !a.state.IsGM(user.ID):
		return msg.Refuse("action.not_a_gm", "Name", user.Name)
	case len(a.state.GMs) == 1:
		return msg.Refuse("action.last_gm")
	}
	a.emit(event.ToTable(), &event.Master{User: user, Removed: true})
	return nil
}

// OpenSession opens the next session. In one that is open, it starts recording the action's topic
// or gives the session the title that it lacked.
func (a *Action) OpenSession(title string) error {
	if err := a.requireGM(); err != nil {
		return err
	}
	if !a.state.Open {
		a.openSession(title)
		return nil
	}
	_, recording := a.state.Scenes[a.ctx.Topic]
	if title != "" && a.state.SessionTitle != "" || title == "" && recording {
		return msg.Refuse("action.session_open", "N", a.state.Session)
	}
	a.emit(event.ToTable(), &event.Session{N: a.state.Session, Title: title})
	return nil
}

// openSession also gives every token back, with no penalty.
func (a *Action) openSession(title string) {
	a.emit(event.ToTable(), &event.Session{N: a.state.Session + 1, Title: title})
	for _, c := range a.cast() {
		if c.Condition.Token != event.TokenHeld {
			a.Character(c.ID).Condition.Token = event.TokenHeld
		}
	}
}

// EnsureSession opens a session if none is open. It comes first in an action that tells story.
func (a *Action) EnsureSession() {
	opened := slices.ContainsFunc(a.events, func(e event.Event) bool { return e.Data.Type() == event.TypeSession })
	if !a.state.Open && !opened {
		a.openSession("")
	}
}

// CloseSession ends the session and renews the seal.
func (a *Action) CloseSession(summary event.Text) error {
	if err := a.requireGM(); err != nil {
		return err
	}
	if !a.state.Open {
		return msg.Refuse("action.no_session")
	}
	a.emit(event.ToTable(), &event.SessionEnd{N: a.state.Session, Summary: summary})
	return a.Renew()
}

// SetScene starts a scene in the action's topic or, with no title, ends the one there.
func (a *Action) SetScene(title string) error {
	if err := a.requireGM(); err != nil {
		return err
	}
	if title == "" && a.state.Scenes[a.ctx.Topic] == "" {
		return msg.Refuse("action.no_scene")
	}
	a.EnsureSession()
	a.emit(event.ToTable(), &event.Scene{Title: title})
	return nil
}
