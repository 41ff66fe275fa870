package campaign

import (
	"cronista/internal/event"
	"cronista/internal/msg"
)

// Edit rewords a post, a title or a summary, given as its stored event. An author may change the
// words of their post; all else is the GM's.
func (a *Action) Edit(of event.Event, edit event.Edit) error {
	post, isPost := of.Data.(*event.Post)
	if !isPost {
		return a.emitAsGM(event.ToTable(), &event.Edit{Post: of.Action, Of: event.EditedAs(of.Data), Text: edit.Text})
	}
	err := a.requireAuthor(of)
	if edit.Revoices() || edit.Character != 0 {
		err = a.requireGM()
	}
	switch {
	case err != nil:
		return err
	case isTold(post.Kind) && !a.byGM() && !a.ctx.Author && !a.speaksIn(post):
		return msg.Refuse("mend.revoiced_away")
	case edit.Kind != "" && (!isTold(edit.Kind) || !isTold(post.Kind)):
		return msg.Refuse("mend.secret_speaker")
	}
	if a.Character(edit.Character) != nil && of.Open() {
		a.shown[edit.Character] = true
	}
	edit.Post, edit.Of = of.Action, ""
	a.emit(of.Audience, &edit)
	return nil
}

// speaksIn reports whether a post is in the sender's voice. A GM may have given their words to another.
func (a *Action) speaksIn(post *event.Post) bool {
	if c := a.Character(post.Character); c != nil {
		return c.Owner.ID == a.ctx.By.ID
	}
	return post.Kind == event.Speech && (post.Own || post.Speaker == a.ctx.By.Name)
}

func isTold(kind event.PostKind) bool { return kind == event.Narration || kind == event.Speech }

// EditHeading rewords, by command, the title of an action's session or scene, or its session's summary.
// A scene that is left with no title is removed from the story.
func (a *Action) EditHeading(action event.ActionID, of event.Type, text event.Text) error {
	return a.emitAsGM(event.ToTable(), &event.Edit{Post: action, Of: of, Text: text, Commanded: true})
}

// Retitle renames the campaign.
func (a *Action) Retitle(title string) error {
	return a.emitAsGM(event.ToTable(), &event.Title{Title: title})
}

// SceneBefore starts a scene in the story before a post. It opens no session, and ends nothing in play.
func (a *Action) SceneBefore(post event.ActionID, title string) error {
	return a.emitAsGM(event.ToTable(), &event.SceneBefore{Post: post, Title: title})
}

// Move tells a post before or after another. A move out of its session has no effect.
func (a *Action) Move(post event.Event, to event.ActionID, after bool) error {
	return a.emitAsGM(post.Audience, &event.Move{Post: post.Action, To: to, After: after})
}

// Insert records narration that is told before or after an earlier post. It opens no session, and must
// be all that the action does.
func (a *Action) Insert(text event.Text, to event.ActionID, after bool) error {
	if err := a.emitAsGM(event.ToTable(), &event.Insert{To: to, After: after}); err != nil {
		return err
	}
	a.emit(event.ToTable(), &event.Post{Kind: event.Narration, Text: text})
	return nil
}

// Cover makes a post's picture the cover. Everyone must be able to see it, given what v knows of it.
func (a *Action) Cover(of event.Event, v *event.Visibility) error {
	if err := a.requireGM(); err != nil {
		return err
	}
	post, isPost := of.Data.(*event.Post)
	if _, open := v.Current(of, event.Viewer{}); !isPost || !open || post.Covered || len(v.Photos(of.Action)) == 0 {
		return msg.Refuse("mend.not_a_cover")
	}
	a.emit(event.ToTable(), &event.Cover{Post: of.Action})
	return nil
}

// Revert cancels an edit, a retraction, a move, an inserted scene or a cover. A player may cancel only what
// they did to a post themselves.
func (a *Action) Revert(revision event.Event) error {
	if revision.By.ID != a.ctx.By.ID && !a.byGM() {
		return msg.Refuse("mend.not_your_edit", "Name", revision.By.Name)
	}
	if edit, ok := revision.Data.(*event.Edit); revision.Data.Type() != event.TypeRetract && (!ok || edit.Of != "" || edit.Revoices()) {
		if err := a.requireGM(); err != nil {
			return err
		}
	}
	post, _ := event.Amends(revision.Data)
	a.emit(revision.Audience, &event.Revert{Post: post, Action: revision.Action})
	return nil
}

func (a *Action) emitAsGM(to event.Audience, data event.Payload) error {
	if err := a.requireGM(); err != nil {
		return err
	}
	a.emit(to, data)
	return nil
}
