package campaign

import (
	"slices"

	"cronista/internal/event"
	"cronista/internal/msg"
)

// The most people that a campaign can have as GMs, each of whom is sent every secret, and barred.
const (
	MaxGMs    = 20
	MaxBarred = 200
)

// Appoint makes a person a GM too.
func (a *Action) Appoint(user event.User) error {
	if err := a.requireGM(); err != nil {
		return err
	}
	if a.state.IsGM(user.ID) {
		return msg.Refuse("action.already_gm", "Name", user.Name)
	}
	if len(a.state.GMs) >= MaxGMs {
		return msg.Refuse("action.too_many_gms", "N", MaxGMs)
	}
	a.emit(event.ToTable(), &event.Master{User: user})
	return nil
}

// Claim makes the sender a GM, if they are an admin.
func (a *Action) Claim() error {
	if !a.ctx.Admin {
		return msg.Refuse("table.cannot_claim", "GM", a.state.GMs[0].Name)
	}
	a.emit(event.ToTable(), &event.Master{User: a.ctx.By, Claimed: true})
	return nil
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

// Bar shuts a person out of the campaign, although they stay in its group. Their characters stay too.
func (a *Action) Bar(user event.User) error {
	switch err := a.requireGM(); {
	case err != nil:
		return err
	case a.state.IsGM(user.ID):
		return msg.Refuse("action.bar_gm", "Name", user.Name)
	case a.state.IsBarred(user.ID):
		return msg.Refuse("action.already_barred", "Name", user.Name)
	case len(a.state.Barred) >= MaxBarred:
		return msg.Refuse("action.too_many_barred", "N", MaxBarred)
	}
	a.emit(event.ToTable(), &event.Ban{User: user})
	return nil
}

// Readmit lets a barred person back in.
func (a *Action) Readmit(user event.User) error {
	switch err := a.requireGM(); {
	case err != nil:
		return err
	case !a.state.IsBarred(user.ID):
		return msg.Refuse("action.not_barred", "Name", user.Name)
	}
	a.emit(event.ToTable(), &event.Ban{User: user, Lifted: true})
	return nil
}

// MayPlay refuses a sender who is barred, unless they are an admin, who could take the campaign over.
func (a *Action) MayPlay() error {
	if a.state.IsBarred(a.ctx.By.ID) && !a.ctx.Admin {
		return msg.Refuse("action.barred", "Title", a.state.Title)
	}
	return nil
}

// IsGM reports whether a person is one of the campaign's GMs.
func (s *State) IsGM(user event.UserID) bool { return listed(s.GMs, user) }

// Credits returns the names of the GMs, but for one who only tidies, in a console, a campaign from Telegram.
func (s *State) Credits() (credited []string) {
	fromTelegram := slices.ContainsFunc(s.GMs, func(gm event.User) bool { return !gm.InConsole() })
	for _, gm := range s.GMs {
		if !fromTelegram || !gm.InConsole() {
			credited = append(credited, gm.Name)
		}
	}
	return credited
}

// IsBarred reports whether a GM has shut a person out.
func (s *State) IsBarred(user event.UserID) bool { return listed(s.Barred, user) }

func listed(people []event.User, user event.UserID) bool {
	return slices.ContainsFunc(people, func(p event.User) bool { return p.ID == user })
}

// ApplyMaster returns the GMs as they are after an appointment or a dismissal.
func ApplyMaster(gms []event.User, m *event.Master) []event.User {
	return relist(gms, m.User, !m.Removed)
}

// relist returns a copy of a list, with a person at its end or else without them.
func relist(people []event.User, user event.User, with bool) []event.User {
	people = slices.DeleteFunc(slices.Clone(people), func(p event.User) bool { return p.ID == user.ID })
	if with {
		return append(people, user)
	}
	return people
}
