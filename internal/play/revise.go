package play

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/msg"
)

// Store returns where the campaign's log is, for slow work outside the transaction.
func (g *Game) Store() eventlog.Reader { return g.work.Campaigns.DB }

// Period returns the session, or the break between sessions, that the campaign is in.
func (g *Game) Period() Period { return g.status().Period }

// Captioned returns the action that has the words of p's album, which a phone shows under all its
// pictures. Otherwise it returns p.
func (g *Game) Captioned(p *Past) (*Past, error) {
	if _, post := p.Post(); post == nil || len(post.Text) > 0 {
		return p, nil
	}
	album, err := g.wholeAlbum(p)
	for _, sibling := range album {
		if _, post := sibling.Post(); len(post.Text) > 0 && sibling.Retracted() == p.Retracted() {
			return sibling, nil
		}
	}
	return p, err
}

// Restore adds to an action the bringing back of a retracted post, with what was retracted of its
// album at the same time.
func (g *Game) Restore(a *campaign.Action, p *Past) error {
	retraction := p.Visibility.Retraction(p.Action)
	if retraction == nil {
		return msg.Refuse("story.adopt_recorded")
	}
	album, err := g.wholeAlbum(p)
	for _, sibling := range album {
		if r := sibling.Visibility.Retraction(sibling.Action); err == nil && r != nil && r.Action == retraction.Action {
			err = a.Revert(r.Event)
		}
	}
	return err
}

// Revoice adds to an action a change of who says a post and the rest of its album. The post itself then says text.
func (g *Game) Revoice(a *campaign.Action, p *Past, voice event.Post, text event.Text) error {
	album, err := g.wholeAlbum(p)
	if err != nil {
		return err
	}
	return campaign.Each(album, func(sibling *Past) error {
		stored, post := sibling.Post()
		edit := event.Edit{Text: post.Text, Kind: voice.Kind, Speaker: voice.Speaker, Character: voice.Character, Commanded: true}
		if sibling.Action == p.Action {
			edit.Text = text
		}
		return a.Edit(stored, edit)
	})
}

// Move adds to an action the telling of a post, with the rest of its album, before or after another.
func (g *Game) Move(a *campaign.Action, p *Past, to event.ActionID, after bool) error {
	album, err := g.wholeAlbum(p)
	if err != nil {
		return err
	}
	if after {
		slices.Reverse(album)
	}
	return campaign.Each(album, func(sibling *Past) error {
		stored, _ := sibling.Post()
		return a.Move(stored, to, after)
	})
}

// Join adds to an action the telling of a post's words as the end of another's. The second is retracted.
func (g *Game) Join(a *campaign.Action, first, second *Past) error {
	stored, head := first.Post()
	_, tail := second.Post()
	switch {
	case head == nil || tail == nil || first.Action == second.Action:
		return msg.Refuse("story.not_a_post")
	case first.Retracted() || second.Retracted():
		return msg.Refuse("mend.join.retracted")
	case first.hasSecretPost() || second.hasSecretPost():
		return msg.Refuse("mend.join.secret")
	case head.Kind != tail.Kind || head.Speaker != tail.Speaker:
		return msg.Refuse("mend.join.voices")
	case tail.Media != "":
		return msg.Refuse("mend.join.media")
	}
	text := slices.Clone(head.Text)
	if last, _ := utf8.DecodeLastRuneInString(text.String()); unicode.In(last, unicode.Letter, unicode.Digit) || strings.ContainsRune(",;", last) {
		text = text.Add(" ", event.Style{})
	} else if len(text) > 0 {
		text = text.Add("\n", event.Style{})
	}
	if err := a.Edit(stored, event.Edit{Text: append(text, tail.Text...), Commanded: true}); err != nil {
		return err
	}
	return g.Retract(a, second)
}

// Highlight adds to an action the marking of an earlier one's post or rolls as a high point, or the reverse.
func (g *Game) Highlight(a *campaign.Action, p *Past, on bool) error {
	seen := p.SeenBy(g.Viewer())
	at := slices.IndexFunc(seen, IsPostOrRoll)
	if at < 0 {
		return msg.Refuse("story.nothing_to_highlight")
	}
	return a.Highlight(seen[at], &p.Visibility, on)
}

// IsPostOrRoll reports an event that can be highlighted.
func IsPostOrRoll(e event.Event) bool {
	return e.Data.Type() == event.TypePost || e.Data.Type() == event.TypeRoll
}

// Anchor returns the action among whose neighbours in the log another is told: itself, unless it was inserted.
func (g *Game) Anchor(id event.ActionID) (event.ActionID, error) {
	for {
		events, err := g.readAction(id)
		if err != nil || len(events) == 0 {
			return id, err
		}
		insert, inserted := events[0].Data.(*event.Insert)
		if !inserted || insert.To >= id {
			return id, nil
		}
		id = insert.To
	}
}

// Revises reports whether the action changed how the story is told, or the wiki. p may be nil.
func (p *Past) Revises() bool {
	return p != nil && len(p.Events) > 0 && (p.Events[0].Data.Type().Revises() || p.Events[0].Data.Type() == event.TypeEntry)
}

// Reverse adds to an action the taking back of all that an earlier one changed in the story. It
// refuses if some of its words have been changed again.
func (g *Game) Reverse(a *campaign.Action, p *Past) error {
	if event.Has[*event.Entry](p.Events) {
		return g.reverseEntries(a, p)
	}
	reversed := false
	for _, e := range p.Events {
		done, err := g.reverse(a, e)
		if err != nil {
			return err
		}
		reversed = reversed || done
	}
	if !reversed {
		return msg.Refuse("mend.nothing_to_reverse")
	}
	return nil
}

// reverse takes back one event. It returns false if that leaves nothing to do.
func (g *Game) reverse(a *campaign.Action, e event.Event) (bool, error) {
	switch data := e.Data.(type) {
	case *event.Title:
		return true, g.reverseTitle(a, e, data)
	case *event.Withdraw:
		if data.Restored {
			return false, nil
		}
		return true, a.RestoreSession(data.N)
	case *event.Insert:
		inserted, err := g.Recall(e.Action)
		if err != nil || inserted.Retracted() {
			return false, err
		}
		return true, g.Retract(a, inserted)
	case *event.Highlight:
		marked, err := g.Recall(data.Action)
		if err != nil || marked.Visibility.Highlighted(data.Action) == data.Off {
			return false, err
		}
		return true, g.Highlight(a, marked, data.Off)
	}
	if !e.Data.Type().Revises() {
		return false, nil
	}
	id, _ := event.Amends(e.Data)
	target, err := g.Recall(id)
	if err != nil || target.Visibility.Reverted(e) {
		return false, err
	}
	switch data := e.Data.(type) {
	case *event.Revert:
		if stored, post := target.Post(); post != nil && !target.Retracted() && target.restoredBy(e) {
			return true, a.Retract(stored)
		}
		return false, nil
	case *event.Edit:
		if last := target.Visibility.LastEdit(id, data.Target()); last == nil || last.Seq != e.Seq {
			return false, msg.Refuse("mend.changed_since")
		}
	}
	return true, a.Revert(e)
}

// restoredBy reports whether a Revert cancelled a retraction of the action's post.
func (p *Past) restoredBy(revert event.Event) bool {
	return slices.ContainsFunc(p.Visibility.Revisions(p.Action), func(r event.Revision) bool {
		return r.Revert != nil && r.Revert.Seq == revert.Seq && r.Data.Type() == event.TypeRetract
	})
}

// reverseTitle gives the campaign the title that it had before e.
func (g *Game) reverseTitle(a *campaign.Action, e event.Event, data *event.Title) error {
	if data.Title != g.State.Title {
		return msg.Refuse("mend.changed_since")
	}
	renamings, _ := amendmentIndex.Get(g.Side, event.Founding)
	previous := event.Founding
	if at := slices.Index(renamings, e.Action); at > 0 {
		previous = renamings[at-1]
	}
	events, err := g.readAction(previous)
	if err != nil {
		return err
	}
	if renamed, ok := events[0].Data.(*event.Title); ok {
		return a.Retitle(renamed.Title)
	}
	return a.Retitle(events[0].Data.(*event.Campaign).Title)
}
