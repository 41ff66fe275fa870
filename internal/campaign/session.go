package campaign

import (
	"slices"

	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/rules"
)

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

func (a *Action) openSession(title string) {
	a.emit(event.ToTable(), &event.Session{N: a.state.Session + 1, Title: title})
	a.expireAll(rules.NewSession)
}

// EnsureSession opens a session if none is open and the sender has a voice in the story. It comes
// first in an action that tells story.
func (a *Action) EnsureSession() {
	opened := slices.ContainsFunc(a.events, func(e event.Event) bool { return e.Data.Type() == event.TypeSession })
	if _, plays := a.state.Voice(a.ctx.By.ID); plays && !a.state.Open && !opened {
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
	a.expireAll(rules.SessionEnd)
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
	a.expireAll(rules.SceneEnd)
	a.emit(event.ToTable(), &event.Scene{Title: title})
	return nil
}
