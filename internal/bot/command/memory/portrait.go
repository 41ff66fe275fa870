package memory

import (
	"cronista/internal/bot/announce"
	"cronista/internal/bot/command"
	"cronista/internal/bot/edits"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/posts"
	"cronista/internal/bot/view"
	"cronista/internal/campaign"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
)

// portrait is /retrato. With no photo it shows the one that there is.
func portrait(c *command.Context) error {
	args, removes := c.Args().Cut("quitar", "borrar", "no", "remove", "delete")
	args, _ = args.Cut("de", "of")
	if before, after, found := args.AtColon(); found && after.Empty() {
		args = before
	}
	media, err := photoOf(c)
	if err != nil {
		return err
	}
	if a := sheetless(c, args); a != nil {
		return portrayEntry(c, a, media, removes)
	}
	ch := c.Actor()
	if !args.Empty() {
		if ch, err = args.Character(parse.Actor); err != nil {
			return err
		}
	}
	switch {
	case ch == nil && media == nil:
		return parse.ErrIncomplete
	case ch == nil:
		return c.Choose("wiki.whose_portrait", func(*campaign.Character) bool { return c.IsGM() })
	case !c.State().Known(ch) && !c.IsGM():
		return msg.Refuse("parse.no_character", "Typed", args.Quoted())
	case removes:
		a := c.Game.Begin()
		return announce.Finish(c, a, a.SetPortrait(ch.ID, nil))
	case media == nil:
		return showPortrait(c, ch.Name(), c.Game.Articles(c.Game.Viewer()).PortraitOf(ch.ID))
	case media.Covered:
		return msg.Refuse("wiki.covered_portrait")
	}
	a, err := posts.WithPhoto(c, media, func(a *campaign.Action, photo *event.Photo) error { return a.SetPortrait(ch.ID, photo) })
	return announce.Finish(c, a, err)
}

// photoOf is posts.Photo, but refuses a command that comes with anything else attached.
func photoOf(c *command.Context) (*chat.Media, error) {
	media := posts.Photo(c)
	if media == nil && c.Message != nil && c.Message.Media != nil {
		return nil, msg.Refuse("wiki.bad_picture")
	}
	return media, nil
}

// sheetless returns the article with just that name, if it is of no character.
func sheetless(c *command.Context, args parse.Args) *campaign.Article {
	name := names.Tidy(args.String())
	if a := c.Game.Articles(c.Game.Viewer(), name).Named(name); name != "" && a != nil && a.Character == nil {
		return a
	}
	return nil
}

// portrayEntry sets the picture of an entry, which is the portrait of someone with no sheet.
func portrayEntry(c *command.Context, article *campaign.Article, media *chat.Media, removes bool) error {
	switch {
	case removes:
		a := c.Game.Begin()
		if err := a.RemoveEntryPicture(article.Subject()); err != nil {
			return err
		}
		return edits.Finish(c, a, c.Text("effect.no-portrait", "Name", article.Name))
	case media == nil:
		return showPortrait(c, article.Name, article.Portrait())
	}
	a, err := posts.WithPhoto(c, media, func(a *campaign.Action, photo *event.Photo) error {
		return a.WriteEntry(article.Subject(), campaign.Writing{Picture: photo, Covered: media.Covered})
	})
	if err != nil {
		return err
	}
	return edits.Finish(c, a, c.Text("effect.portrait", "Name", article.Name))
}

func showPortrait(c *command.Context, name string, photo *event.Photo) error {
	if photo == nil {
		c.Reply(view.Paragraphs(c.Text("wiki.no_portrait", "Name", name), c.Command.Help(c.P())), nil)
		return nil
	}
	c.Illustrate(c.Reply(view.Bold(name), nil), photo, false)
	return nil
}
