package web

import (
	"errors"
	"net/http"
	"strings"

	"cronista/internal/access"
	"cronista/internal/bot"
	"cronista/internal/bot/command"
	"cronista/internal/chat"
	"cronista/internal/eventlog"
	"cronista/internal/locale"
	"cronista/internal/side"
	"cronista/internal/web/desk"
	"cronista/internal/web/notice"
)

const cookieName = "cronista-desk"

// cookie has no Path, and so gets that of the page that sets it: one campaign's desk, under whatever prefix.
func (s *Server) cookie(value access.Secret, seconds int) *http.Cookie {
	return &http.Cookie{Name: cookieName, Value: string(value), MaxAge: seconds, HttpOnly: true, Secure: s.Bot.Web.Secure(), SameSite: http.SameSiteLaxMode}
}

// signedIn returns whose cookie a request has, if it is good for that campaign.
func (s *Server) signedIn(r *http.Request) (pass access.Pass, good bool) {
	cookie, err := r.Cookie(cookieName)
	good = err == nil && s.look(r, func(campaign side.Scope) (found bool) {
		pass, found = access.SignedIn(campaign, access.Secret(cookie.Value), s.Now())
		return found
	})
	return pass, good
}

func ticketOf(r *http.Request) access.Secret { return access.Secret(r.URL.Query().Get("ticket")) }

// invited returns whose ticket a request has. If it is no good, it answers.
func (s *Server) invited(w http.ResponseWriter, r *http.Request) (pass access.Pass, good bool) {
	good = s.look(r, func(campaign side.Scope) (found bool) {
		pass, found = access.Invited(campaign, ticketOf(r), s.Now())
		return found
	})
	if good {
		return pass, true
	}
	if earlier, in := s.signedIn(r); in { // they have tapped the same link again
		notice.Redirect(w, desk.Landing(earlier.Session))
	} else {
		s.refuse(w, r, http.StatusNotFound, "web.bad_ticket")
	}
	return pass, false
}

// greet spends nothing and shows nothing of the campaign, since a link's preview may be what asks.
func (s *Server) greet(w http.ResponseWriter, r *http.Request) {
	if pass, good := s.invited(w, r); good {
		p := locale.For(pass.Language)
		notice.Notice{Status: http.StatusOK, Text: p.Text("web.greeting"), Button: p.Text("web.enter")}.Write(w, p)
	}
}

var errSpent = errors.New("the ticket has just been spent")

func (s *Server) signIn(w http.ResponseWriter, r *http.Request) {
	pass, good := s.invited(w, r)
	if !good {
		return
	}
	var secret access.Secret
	err := s.visit(r, pass, func(c *command.Context) error {
		if secret, good = access.SignIn(c.Game.Side, ticketOf(r), s.Now()); !good {
			return errSpent
		}
		return nil
	})
	switch {
	case errors.Is(err, errSpent):
		s.refuse(w, r, http.StatusNotFound, "web.bad_ticket")
	case err != nil:
		s.fail(w, r, err)
	default:
		http.SetCookie(w, s.cookie(secret, int(access.SignInLife.Seconds())))
		notice.Redirect(w, desk.Landing(pass.Session))
	}
}

func (s *Server) signOut(w http.ResponseWriter, r *http.Request) {
	pass, in := s.signedIn(r)
	if !in {
		s.refuse(w, r, http.StatusUnauthorized, "web.signed_out")
		return
	}
	if err := s.endPasses(r, pass); err != nil {
		s.fail(w, r, err)
		return
	}
	http.SetCookie(w, s.cookie("", -1))
	p := locale.For(pass.Language)
	notice.Notice{Status: http.StatusOK, Text: p.Text("web.left")}.Write(w, p)
}

func (s *Server) endPasses(r *http.Request, pass access.Pass) error {
	return s.Submit(r.Context(), func(tx *eventlog.Tx, _ chat.Found) ([]chat.Task, error) {
		values := side.Open(tx)
		access.SignOut(values.Of(campaignOf(r)), pass.GM.ID)
		return nil, values.Flush()
	})
}

// visit acts on a request's campaign, if the holder of a pass is still its GM. If not, their passes
// end, so that their next request costs the game nothing.
func (s *Server) visit(r *http.Request, pass access.Pass, handle func(*command.Context) error) error {
	err := s.Submit(r.Context(), s.Bot.Visit(campaignOf(r), chat.Person{User: pass.GM}, handle))
	if errors.Is(err, bot.ErrNotGM) {
		return errors.Join(err, s.endPasses(r, pass))
	}
	return err
}

// errOnlyLooked rolls back a visit that has nothing to store, which spares the disk a write.
var errOnlyLooked = errors.New("there is nothing to commit")

// peek is visit for a handler that changes nothing.
func (s *Server) peek(r *http.Request, pass access.Pass, handle func(*command.Context) error) error {
	err := s.visit(r, pass, func(c *command.Context) error {
		if err := handle(c); err != nil {
			return err
		}
		return errOnlyLooked
	})
	if errors.Is(err, errOnlyLooked) {
		return nil
	}
	return err
}

// desk answers whoever is signed in, and still a GM.
func (s *Server) desk(w http.ResponseWriter, r *http.Request) {
	pass, in := s.signedIn(r)
	if !in {
		s.refuse(w, r, http.StatusUnauthorized, "web.signed_out")
		return
	}
	t := s.tables.of(campaignOf(r))
	if r.Method == http.MethodPost && !t.changes.Allow() {
		s.tooMany(w, r)
		return
	}
	s.through(t.gms, w, r, func() {
		if err := s.peek(r, pass, func(*command.Context) error { return nil }); err != nil {
			s.fail(w, r, err)
			return
		}
		seat := desk.Seat{
			Story: t.gm, Players: t.players,
			Change: func(handle func(*command.Context) error) error { return s.visit(r, pass, handle) },
			Look:   func(handle func(*command.Context) error) error { return s.peek(r, pass, handle) },
			InTurn: func(work func()) error { return s.inTurn(w, r, work) },
		}
		name := r.PathValue("file")
		switch own, err := seat.Serve(w, r, name); {
		case err != nil:
			s.fail(w, r, err)
		case own:
		case r.Method != http.MethodGet && r.Method != http.MethodHead:
			s.refuse(w, r, http.StatusMethodNotAllowed, "web.bad_request")
		case strings.HasPrefix(name, desk.PlayersFolder):
			s.serveFile(w, r, t.players, strings.TrimPrefix(name, desk.PlayersFolder), "")
		default:
			s.serveFile(w, r, t.gm, name, "")
		}
	})
}
