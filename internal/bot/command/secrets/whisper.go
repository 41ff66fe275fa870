package secrets

import (
	"slices"

	"cronista/internal/bot/command"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/posts"
	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
)

// onlyInPrivate answers a secret typed where everyone has already read it. Nothing is recorded.
func onlyInPrivate(c *command.Context) error {
	c.Reply(c.Text("secret.only_private", "Command", c.CommandName()), c.Link("button.open_private", command.Start, 0))
	return nil
}

// note is /nota.
func note(c *command.Context) error {
	if !c.Chat.Private {
		return onlyInPrivate(c)
	}
	if page, asked := listedPage(c); asked {
		return listSecrets(c, page)
	}
	post, err := posts.Fill(c, event.Post{Kind: event.Note}, c.Message, c.ArgText)
	if err != nil {
		return err
	}
	posts.StartAlbum(c, command.Note.With())
	return posts.Record(c, post, c.Actor(), true, (*campaign.Action).Note)
}

// whisper is /susurro.
func whisper(c *command.Context) error {
	if !c.Chat.Private {
		return onlyInPrivate(c)
	}
	var to []event.CharacterID
	text, rest := c.ArgText, command.Whisper.With()
	if c.IsGM() {
		who, said, addressed := parse.Addressed(c.ArgText)
		if len(c.ArgText) == 0 {
			return parse.ErrIncomplete
		}
		var err error
		if to, err = c.Scope().Args(who).Players(); err != nil {
			return err
		}
		if !addressed || len(to) == 0 {
			whisperTo := func(id event.CharacterID) command.Call { return command.Whisper.As(id, command.Words(said.String())) }
			return &command.Question{Message: msg.New("secret.whisper_whom"), Choices: c.CharacterChoices(whisperTo, isPlayed)}
		}
		for _, id := range to {
			if owner := c.State().Character(id).Owner; c.IsOut(owner.ID) {
				return msg.Refuse("secret.recipient_out", "Name", owner.Name)
			}
			rest.Args = append(rest.Args, command.Character(id))
		}
		text, rest.Args = said, append(rest.Args, command.Words(":"))
	}
	post, err := posts.Fill(c, event.Post{Kind: event.Whisper}, c.Message, text)
	if err != nil {
		return err
	}
	posts.StartAlbum(c, rest)
	actor := c.Actor()
	if len(to) == 1 {
		actor = c.State().Character(to[0])
	}
	return posts.Record(c, post, actor, true, func(a *campaign.Action, post event.Post) error { return a.Whisper(to, post) })
}

func isPlayed(ch *campaign.Character) bool { return ch.Owner.ID != 0 }

// rewordWhisper refuses an edit that addresses the whisper to others, since it has been delivered.
func rewordWhisper(c *command.Context, of event.Event) (*event.Edit, error) {
	post, ok := of.Data.(*event.Post)
	if !ok || len(post.To) == 0 {
		return posts.Reword(c, of)
	}
	who, said, _ := parse.Addressed(c.ArgText)
	// Names that are nobody's today are read as the recipients were called then.
	var then names.Index[string]
	for _, name := range post.To {
		then.Add(name, name)
	}
	var meant, today []string
	for _, part := range c.Scope().Args(who).Parts() {
		name, _ := parse.Find(part, &then).One()
		meant = append(meant, name)
	}
	ids, _ := c.Scope().Args(who).Players()
	for _, id := range ids {
		today = append(today, c.State().Character(id).Name())
	}
	if !slices.Equal(today, post.To) && (len(today) > 0 || !slices.Equal(meant, post.To)) {
		return nil, msg.Refuse("secret.readdressed", "Names", post.To)
	}
	return &event.Edit{Text: said}, nil
}
