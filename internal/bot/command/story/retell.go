package story

import (
	"strings"

	"cronista/internal/bot/command"
	"cronista/internal/bot/edits"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/view"
	"cronista/internal/event"
	"cronista/internal/msg"
)

// restore brings back a retracted post.
func restore(c *command.Context, t *edits.Target) error {
	switch {
	case !t.Retracted:
		return msg.Refuse("story.adopt_recorded")
	case !edits.MayChange(c, t.Part):
		return msg.Refuse("story.adopt_not_yours")
	case t.Past.RetractedBy != c.From.ID && !c.IsGM():
		return msg.Refuse("story.adopt_retracted")
	}
	a := c.Game.Begin()
	if err := c.Game.Restore(a, t.Past); err != nil {
		return err
	}
	return edits.Finish(c, a, c.Text("mend.restored"))
}

// narrateAbout is /n about a post that is already recorded. It reports whether that settles the command.
func narrateAbout(c *command.Context) (bool, error) {
	_, rest, named := edits.CutRef(c.ArgText)
	bare := len(c.ArgText) == 0 || named && len(rest) == 0
	if carriesMedia(c) || !bare && (named || c.State().Open || c.Press != nil) {
		return false, nil
	}
	t, _, err := edits.Aim(c)
	switch {
	case err != nil || t == nil || t.Post == nil:
		return err != nil, err
	case bare:
		return true, restore(c, t)
	case t.Retracted || !edits.MayChange(c, t.Part):
		return false, nil
	}
	text := command.Words(c.ArgText.String())
	return true, &command.Question{Message: msg.New("mend.correction_or_post", "N", c.State().Session+1), Choices: []command.Choice{
		c.Choice("mend.button.correction", command.Correct.With(t.Arg(), text)),
		c.Choice("mend.button.new_post", command.Narrate.With(text)),
	}}
}

func carriesMedia(c *command.Context) bool { return c.Message != nil && c.Message.Media != nil }

// revoice is /como with only a name, about a post. It reports whether that is what was sent.
func revoice(c *command.Context) (bool, error) {
	_, args, _ := edits.CutRef(c.ArgText)
	voice, isName := voiceNamed(c, strings.TrimSuffix(args.String(), ":"))
	if !isName || carriesMedia(c) {
		return false, nil
	}
	t, _, err := edits.Aim(c)
	switch {
	case err != nil:
		return true, err
	case t == nil && c.ReplyTo() == nil:
		return false, nil
	case t == nil || t.Post == nil:
		return true, msg.Refuse("mend.not_recorded")
	case t.Retracted:
		return true, msg.Refuse("mend.retracted")
	case t.Post.Kind == voice.Kind && t.Post.Speaker == voice.Speaker && t.Post.Character == voice.Character:
		return true, msg.Refuse("mend.same")
	}
	a := c.Game.Begin()
	if err := c.Game.Revoice(a, t.Past, voice, t.Text); err != nil {
		return true, err
	}
	done := c.Text("mend.revoiced", "Name", voice.Speaker)
	if voice.Kind == event.Narration {
		done = c.Text("mend.narrated")
	}
	return true, edits.Finish(c, a, view.Lines(done, edits.Quote(c, t.Part, t.Text, 0)))
}

// voiceNamed reads some words as the narrator, a character or another speaker, unless they look more
// like a speech that lacks its colon.
func voiceNamed(c *command.Context, typed string) (event.Post, bool) {
	const mostWords = 4
	args := c.Scope().Args(typed)
	ch, rest := args.LeadingCharacter()
	switch {
	case ch != nil:
		return event.Post{Kind: event.Speech, Character: ch.ID, Speaker: ch.Name()}, rest.Empty()
	case args.Is("narrador", "narradora", "el narrador", "la narradora", "narracion", "master", "narrator", "the narrator", "narration", "gm"):
		return event.Post{Kind: event.Narration}, true
	case args.Len() > mostWords || strings.ContainsAny(typed, "¿¡?!—\n") || strings.HasSuffix(typed, "."):
		return event.Post{}, false
	}
	name, err := parse.Name(typed)
	return event.Post{Kind: event.Speech, Speaker: name}, err == nil
}
