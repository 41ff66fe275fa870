package bot

import (
	"cronista/internal/bot/command"
	"cronista/internal/bot/command/sheets"
	"cronista/internal/bot/command/story"
	"cronista/internal/bot/command/table"
	"cronista/internal/bot/edits"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/posts"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/paste"
)

// onGroupText takes a message that is no command: as part of a post, a sheet or an album, as story, or not at all.
func (c *conversation) onGroupText(m *chat.Message) error {
	id := c.destination()
	if id == "" {
		return nil
	}
	// In privacy mode a bot still gets the replies to its own messages.
	if m.ReplyTo == nil {
		c.Lobby.Heard(c.Chat.ID)
	}
	seam := posts.SeamBefore(c.Lobby, m)
	if seam == nil && c.isChatter(id) {
		return nil
	}
	if err := c.Enter(id); err != nil {
		return err
	}
	switch {
	case c.State().IsBarred(c.From.ID):
		return nil
	case seam != nil:
		if joined, err := story.Continue(&c.Context, seam); joined || err != nil {
			return err
		}
	default:
		story.OfferUnderAside(&c.Context)
	}
	switch {
	case parse.IsAside(c.Message.Text), posts.FollowsAside(c.Lobby, m):
		posts.SkipAlbum(&c.Context)
		return nil
	case m.From.Anonymous:
		return story.Listen(&c.Context)
	}
	if handled, err := c.continueEarlier(); handled {
		return err
	}
	return story.Listen(&c.Context)
}

// isChatter reports, without loading a campaign, a group's message that can be nothing to it.
func (c *conversation) isChatter(id event.CampaignID) bool {
	return c.Message.Album == "" && (parse.IsAside(c.Message.Text) && !story.HasStoryUnderAside(c.Message) ||
		!c.work.Period(id).InSession && story.IsSmallTalk(c.Input, c.work.Side.Of(id)) && !sheets.AwaitsPaste(c.Input, c.work.Side.Of(id)))
}

// onForward never runs a command or makes a roll. What is forwarded can still be a sheet, and /n makes it story.
func (c *conversation) onForward(isCommand bool) error {
	switch {
	case c.Message.Edited, isCommand && !c.Chat.Private:
		return nil
	case isCommand:
		return msg.Refuse("bot.forwarded")
	case c.Chat.Private:
		return c.onPrivateText()
	default:
		return c.onGroupText(c.Message)
	}
}

// onPrivateText never records story. It asks what the message was meant as.
func (c *conversation) onPrivateText() error {
	if c.Message.Part > 0 && parse.IsAside(c.Message.Text) {
		return nil // a remark among commands
	}
	if handled, err := sheets.NameDraft(&c.Context); handled {
		return err
	}
	if err := c.enterHere(); err != nil {
		return err
	}
	if c.Game == nil {
		table.Greet(&c.Context)
		return nil
	}
	if seam := posts.SeamBefore(c.Lobby, c.Message); seam != nil {
		if joined, err := posts.Continue(&c.Context, seam); joined || err != nil {
			return err
		}
	}
	if handled, err := c.continueEarlier(); handled {
		return err
	}
	if edits.AnswersCard(c.Message) {
		return c.onCommand(parse.Line{Name: command.Correct.In(c.P().Language()), Args: c.Message.Text})
	}
	text := command.Words(c.Message.Text.String())
	q := &command.Question{Message: msg.New("sheet.what_is_this")}
	offer := func(id string, call command.Call) { q.Choices = append(q.Choices, c.Choice(id, call)) }
	switch _, plays := c.State().Voice(c.From.ID); {
	case c.HasFileNamed(".toml") && c.IsGM():
		offer("button.as_ruleset", command.Rules.With())
	case c.HasFile() || c.Message.Media == nil && paste.LooksLikeSheet(c.Rules(), string(text)):
		if offer("button.as_sheet", command.Sheet.With(text)); c.IsGM() {
			offer("button.as_npc", command.NPC.With(text))
		}
	case !plays:
		q.Message = msg.New("create.use_buttons")
		offer("create.carry_on", command.Create.With(command.Attributes))
	case c.IsGM():
		q.Message = msg.New("secret.plain_text")
		offer("button.as_note", command.Note.With(text))
		offer("button.as_whisper", command.Whisper.With(command.Words(":"), text))
	default:
		q.Message = msg.New("secret.plain_text")
		offer("button.whisper_gm", command.Whisper.With(text))
	}
	return q
}

// continueEarlier takes the message as the rest of an album or of a sheet, if it is.
func (c *conversation) continueEarlier() (handled bool, err error) {
	switch line, continues := posts.ContinueAlbum(&c.Context); {
	case !continues || c.Message.Forwarded:
		return sheets.ContinuePaste(&c.Context)
	case line.Name == "":
		return true, nil
	default:
		return true, c.run(line)
	}
}
