package desk

import (
	"cmp"
	"net/url"
	"strings"

	"cronista/internal/bot/edits"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
	"cronista/internal/swap"
)

// longestPhrase is the bytes of what is sought, and of what takes its place.
const longestPhrase = 500

func (f form) swap() (swap.Swap, error) {
	old, replacement := names.Tidy(f.typed("old")), names.Tidy(f.typed("new"))
	if max(len(old), len(replacement)) > longestPhrase {
		return swap.Swap{}, msg.Refuse("desk.refusal.too_long", "N", longestPhrase)
	}
	return swap.Swap{Old: old, New: event.Plain(replacement)}, nil
}

// match is a part that has the words sought.
type match struct {
	// Choice has the part's name and the Version that was shown.
	Choice, Where, Link string
	Secret              bool
	Difference          []stretch
}

// find shows what a replacement would change, across the campaign.
func (r *request) find() error {
	s, err := r.form.swap()
	if err != nil {
		return err
	}
	var hits edits.Hits
	if s.Old != "" {
		search := func() {
			hits, err = edits.Search(r.log, event.Viewer{GM: true}, edits.MostAtOnce, func(p edits.Part, how swap.Spelling) swap.Result { return s.Apply(p.Text, how) })
		}
		if waited := r.InTurn(search); waited != nil || err != nil {
			return cmp.Or(waited, err)
		}
	}
	body := struct {
		Old, New string
		Matches  []match
		Unlisted int
	}{Old: s.Old, New: s.New.String()}
	for _, hit := range hits.Last {
		if w := wordingOf(hit.Part); !hit.Found.Excessive {
			body.Matches = append(body.Matches, match{
				Choice: w.Name + " " + w.Version(), Where: r.where(hit.Session) + " · " + edits.Label(r.p, hit.Part), Link: showLink(hit.Session, hit.Action),
				Secret: hit.Secret, Difference: difference(hit.Text.String(), hit.Found.Text.String()),
			})
		}
	}
	body.Unlisted = hits.Count - len(body.Matches)
	here := url.URL{Path: "find", RawQuery: url.Values{"old": {body.Old}, "new": {body.New}}.Encode()}
	return r.render(page{template: "find", title: r.p.Text("desk.find.title"), here: here.String(), body: body})
}

// replace makes a replacement in the chosen parts, unless one has changed since it was shown.
func (c *change) replace() error {
	s, err := c.form.swap()
	if err != nil {
		return err
	}
	chosen, err := ticked(c.form.Values["match"])
	if err != nil {
		return err
	}
	a := c.Game.Begin()
	for _, choice := range chosen {
		name, seen, _ := strings.Cut(choice, " ")
		now, err := current(c.Context, c.story, name)
		if err != nil {
			return err
		}
		if now.target == nil || now.target.Retracted || now.Version() != seen {
			return msg.Refuse("desk.refusal.matches_changed")
		}
		result := s.Best(now.target.Text)
		switch {
		case result.Count == 0 || result.Excessive:
			return msg.Refuse("desk.refusal.matches_changed")
		case len(result.Text) == 0 && now.Of == event.TypePost && now.target.Post.Media == "":
			return msg.Refuse("desk.refusal.emptied")
		}
		if err := edits.Write(c.Context, a, now.target.Part, result.Text); err != nil {
			return err
		}
	}
	return c.commit(a, len(chosen))
}
