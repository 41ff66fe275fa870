package story

import (
	"cronista/internal/bot/announce"
	"cronista/internal/bot/command"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/posts"
	"cronista/internal/campaign"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
	"cronista/internal/play"
)

// narrate is /n.
func narrate(c *command.Context) error {
	if settled, err := narrateAbout(c); settled {
		return err
	}
	if len(c.ArgText) == 0 && !carriesMedia(c) {
		return adopt(c)
	}
	voice, plays := c.State().Voice(c.From.ID)
	if !plays {
		return parse.ErrNoActor
	}
	posts.StartAlbum(c, narrateName.With())
	return tell(c, c.Message, voice, c.ArgText, true)
}

// speakAs is /como.
func speakAs(c *command.Context) error {
	if c.IsGM() {
		if meant, err := revoice(c); meant {
			return err
		}
	}
	post, said, err := speech(c)
	if ch := c.State().Character(post.Character); !c.IsGM() && (ch == nil || !c.State().Controls(c.From.ID, ch)) {
		return msg.Refuse("party.speak_as")
	}
	if err != nil {
		return err
	}
	if post.Character != 0 {
		posts.StartAlbum(c, speakName.As(post.Character))
	} else {
		posts.StartAlbum(c, speakName.With(command.Words(post.Speaker+":")))
	}
	return tell(c, c.Message, post, said, true)
}

// speech reads "Quién: texto". A name must be whole to mean a character, since any other is a
// speaker too, and a character's needs no colon.
func speech(c *command.Context) (event.Post, event.Text, error) {
	who, said, addressed := parse.Addressed(c.ArgText)
	ch := c.Scope().Args(who).WholeName()
	if !addressed {
		var rest parse.Args
		if ch, rest = c.Args().LeadingCharacter(); ch == nil {
			return event.Post{}, nil, parse.ErrIncomplete
		}
		said = rest.From(c.ArgText)
	}
	if ch != nil {
		return event.Post{Kind: event.Speech, Character: ch.ID, Speaker: ch.Name()}, said, nil
	}
	name, err := parse.Name(who)
	return event.Post{Kind: event.Speech, Speaker: name}, said, err
}

// adopt records the message that a bare /n answers. Its [[rolls]] are not made after the fact.
func adopt(c *command.Context) error {
	m := c.ReplyTo()
	switch {
	case m == nil || c.Chat.Private:
		return parse.ErrIncomplete
	case m.From.Bot && !m.From.Anonymous:
		return msg.Refuse("story.adopt_bot")
	case m.From.ID != c.From.ID && !c.IsGM():
		return msg.Refuse("story.adopt_not_yours")
	}
	author := m.From.User
	post, plays := c.State().Voice(author.ID)
	switch {
	case m.From.Anonymous:
		post, author = event.Post{Kind: event.Narration}, c.From.User
	case !plays && !c.IsGM():
		return parse.ErrNoActor
	case !plays:
		post = event.Post{Kind: event.Speech, Speaker: author.Name}
	}
	text := parse.Unmarked(m.Text)
	if line, isCommand := parse.Command(text); isCommand {
		text = line.Args
	}
	post, err := posts.Fill(c, post, m, parse.Story(text))
	if err != nil {
		return err
	}
	a := c.Game.Begin()
	return announce.FinishWith(c, a, a.Tell(author, post), func(result play.Result) announce.Extra { return posts.Recorded(c, result, m, true) })
}

// tell records an open post. One made by command is acknowledged.
func tell(c *command.Context, m *chat.Message, post event.Post, text event.Text, commanded bool) error {
	post, err := posts.Fill(c, post, m, parse.Story(text))
	if err != nil && !commanded {
		return nil // nothing but asides
	}
	if err != nil {
		return err
	}
	actor := c.State().Character(post.Character)
	if actor == nil {
		actor = c.Actor()
	}
	return posts.Record(c, post, actor, commanded, func(a *campaign.Action, post event.Post) error { return a.Tell(c.From.User, post) })
}

func rewordSpeech(c *command.Context, of event.Event) (*event.Edit, error) {
	post, ok := of.Data.(*event.Post)
	if !ok || post.Kind != event.Speech {
		return nil, nil
	}
	now, said, err := speech(c)
	if !c.IsGM() { // only a GM changes who speaks
		return &event.Edit{Text: said}, err
	}
	if names.Key(now.Speaker) == names.Key(post.Speaker) && post.Character != 0 {
		now = *post // the same character, whatever they are called today
	}
	return &event.Edit{Text: said, Speaker: now.Speaker, Character: now.Character}, err
}
