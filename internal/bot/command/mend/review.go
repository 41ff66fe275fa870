package mend

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"cronista/internal/access"
	"cronista/internal/bot/command"
	"cronista/internal/bot/edits"
	"cronista/internal/bot/parse"
	"cronista/internal/event"
	"cronista/internal/journal"
)

// The words of /revisar's buttons: "3 página 2 quitar #120". Each says what is to be, so that a second
// tap changes nothing.
const (
	cut     command.Words = "quitar"
	restore command.Words = "devolver"
	// cutAll and restoreAll are for the chatter up to a post, so that they never reach one that was not listed.
	cutAll     command.Words = "limpiar"
	restoreAll command.Words = "recuperar"
)

// request is what /revisar was asked for. Pages count from 1.
type request struct {
	session, page int
	do            command.Words
	post          edits.Ref
	// paged is set if it names its page, as only the list's own buttons do.
	paged bool
}

func (r request) call() command.Call {
	call := command.Review.With(command.Number(r.session), command.Page, command.Number(r.page))
	if r.do != "" {
		call.Args = append(call.Args, r.do, r.post.Arg())
	}
	return call
}

func readRequest(c *command.Context) (request, error) {
	r := request{session: c.State().Session, page: 1}
	typed, ref, named := strings.Cut(c.ArgText.String(), "#")
	args, _ := c.Scope().Args(typed).Cut("sesion", "session")
	if first, rest := args.First(); first.At(0).Numeric() {
		r.session, _ = strconv.Atoi(first.String())
		args = rest
	}
	if rest, paged := args.Cut("pagina", "page"); paged {
		var first parse.Args
		first, args = rest.First()
		r.page, _ = first.Figure()
		r.paged = true
	}
	if named {
		r.post, _, named = edits.CutRef(event.Plain("#" + ref))
		r.do = command.Words(args.At(0).String())
		if args.Len() != 1 || !named || !slices.Contains([]command.Words{cut, restore, cutAll, restoreAll}, r.do) {
			return r, parse.ErrIncomplete
		}
	} else if !args.Empty() {
		return r, parse.ErrIncomplete
	}
	if r.session == 0 { // what came before the first
		return r, nil
	}
	return r, edits.CheckSession(c, r.session)
}

// review is /revisar. A tap rewrites its message once, whatever it changes.
func review(c *command.Context, web access.Address) error {
	r, err := readRequest(c)
	if err != nil {
		return err
	}
	if !c.Chat.Private {
		c.Reply(c.Text("mend.review.in_private"), c.Link("mend.button.review", command.Review, r.session))
		return nil
	}
	if err := c.Vouch(); err != nil {
		return err
	}
	parts, err := edits.Read(c, "review", func(l *journal.Log) ([]edits.Part, error) {
		return edits.InSession(l, event.Viewer{GM: true}, r.session)
	})
	if err != nil {
		return err
	}
	if web != "" && !r.paged {
		ticket := access.Invite(c.Game.Side, access.Pass{GM: c.From.User, Language: c.P().Language(), Session: r.session}, time.Now())
		invitation := c.Text("link.desk", "URL", web.Entrance(c.Game.ID, ticket), "N", int(access.TicketLife.Minutes()))
		c.Reply(c.Signed(c.From.ID, invitation), nil)
	}
	if len(parts) == 0 {
		return c.Say("mend.review.empty", "N", r.session)
	}
	if r.do != "" {
		parts = slices.Clone(parts)
		if err := r.apply(c, parts); err != nil {
			return err
		}
	}
	text, buttons := newSheet(c, r.session, parts).page(r.page)
	if c.MayRewrite() {
		c.Rewrite(text, buttons)
	} else {
		c.Reply(text, buttons)
	}
	return nil
}

// apply cuts or restores the posts that the request names, and marks them so among the parts.
func (r request) apply(c *command.Context, parts []edits.Part) error {
	cuts, all := r.do == cut || r.do == cutAll, r.do == cutAll || r.do == restoreAll
	a, changed := c.Game.Begin(), 0
	for i, part := range parts {
		named := part.Ref == r.post || all && part.Chatter && part.Action <= r.post.Action
		if !named || part.Post == nil || part.Retracted == cuts || changed == edits.MostAtOnce {
			continue
		}
		past, err := c.Game.Recall(part.Action)
		switch {
		case err != nil:
		case cuts:
			err = c.Game.Retract(a, past)
		default:
			err = c.Game.Restore(a, past)
		}
		if err != nil {
			return err
		}
		parts[i].Retracted, changed = cuts, changed+1
	}
	switch {
	case changed == 0:
		return nil
	case cuts:
		c.Answer(c.P().Text("mend.review.cut", "N", changed), false)
	default:
		c.Answer(c.P().Text("mend.review.restored", "N", changed), false)
	}
	_, err := edits.Commit(c, a)
	return err
}
