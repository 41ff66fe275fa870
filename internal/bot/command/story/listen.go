package story

import (
	"slices"

	"cronista/internal/bot/announce"
	"cronista/internal/bot/command"
	"cronista/internal/bot/lobby"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/posts"
	"cronista/internal/event"
	"cronista/internal/side"
)

// Listen records a group's message if it is story, or else offers to if it reads like story. Its
// [[rolls]] are made either way.
func Listen(c *command.Context) error {
	state, m := c.State(), c.Message
	voice, plays := state.Voice(c.From.ID)
	_, recordedTopic := state.Scenes[c.Topic]
	recording := state.Open && recordedTopic
	switch {
	case m.Forwarded:
		if recording && plays {
			warn(c, lobby.Forwarded, "story.forwarded")
		}
		return nil
	case m.From.Anonymous && recording:
		if !hold(c, anonymous, maybeStory) {
			warn(c, lobby.Anonymous, "story.anonymous")
		}
		return nil
	case m.From.Anonymous:
		hold(c, anonymous, surelyStory)
		return nil
	case !plays:
		if recording {
			hold(c, noCharacter, surelyStory)
		}
		return nil
	}
	speech, said, quoted := npcSpeech(c, c.From.ID, m.Text)
	switch {
	case !state.Open && state.Session > 0:
		hold(c, noSession, maybeStory)
	case !state.Open:
		hold(c, noSession, surelyStory)
	case !recordedTopic:
		hold(c, otherTopic, surelyStory)
	case quoted:
		posts.StartAlbum(c, speakName.With(command.Words(speech.Speaker+":")))
		return tell(c, m, speech, said, true)
	case !state.Settings.MarkedOnly || parse.IsMarkedStory(parse.Story(m.Text)):
		if state.Settings.MarkedOnly {
			posts.StartAlbum(c, narrateName.With())
		}
		c.Enrol(c.From.ID)
		return tell(c, m, voice, m.Text, false)
	case c.IsGM():
		hold(c, unmarked, maybeStory)
	default:
		hold(c, unmarked, surelyStory)
	}
	return rollLoose(c)
}

// rollLoose makes the [[rolls]] of a message that is not recorded. A refusal does not take back the
// offer to record it.
func rollLoose(c *command.Context) error {
	text := parse.Story(c.Message.Text)
	if parse.CountRolls(text) == 0 {
		return nil
	}
	a := c.Game.Begin()
	_, err := posts.RollInline(c, a, text, c.Actor())
	if _, held := heldMessages.Get(c.Game.Side, keyOf(c.Message)); err != nil && held {
		posts.ExplainUnrolled(c, "record.not_rolled", err)
		return nil
	}
	return announce.Finish(c, a, err)
}

// npcSpeech reads a GM's "Puri: …" as the words of an NPC, or of someone who has spoken through /como.
// Narration is never a wrong reading, so it stays narration if it has more paragraphs or speakers, or
// names a player's character, whom it more likely addresses.
func npcSpeech(c *command.Context, author event.UserID, text event.Text) (post event.Post, said event.Text, ok bool) {
	if !c.State().IsGM(author) {
		return post, nil, false
	}
	who, said, quoted := parse.OneVoice(parse.Story(text))
	if !quoted {
		return post, nil, false
	}
	if ch := c.Scope().Args(who).WholeName(); ch != nil {
		return event.Post{Kind: event.Speech, Character: ch.ID, Speaker: ch.Name()}, said, ch.NPC
	}
	name, known := c.Game.Speaker(who)
	return event.Post{Kind: event.Speech, Speaker: name}, said, known
}

// Continue takes a group's message as the rest of one that was cut, and reports whether that is all
// there is to do. If it is not, the message is left inside the aside that was open at the cut, if any.
func Continue(c *command.Context, seam *posts.Seam) (bool, error) {
	if joined, err := posts.Continue(c, seam); joined || err != nil {
		return true, err
	}
	rest := *c.Message
	rest.Text = seam.After(rest.Text)
	if c.Message = &rest; !holdRest(c, seam) {
		return false, nil
	}
	if _, plays := c.State().Voice(c.From.ID); !plays {
		return true, nil
	}
	return true, rollLoose(c)
}

// IsSmallTalk reports a message that Listen does nothing with, between the sessions of a campaign.
func IsSmallTalk(in command.Input, campaign side.Scope) bool {
	switch seems := looksOf(in.Message.Text); {
	case seems > unclear || parse.CountRolls(in.Message.Text) > 0:
		return false
	case seems == notStory:
		return true
	}
	h, _ := holdings.Get(campaign)
	return !slices.ContainsFunc(h.Offers, func(o offer) bool { return slices.Contains(o.Authors, in.From.ID) })
}

// warn gives a notice of why messages are not being recorded, unless the group has had it.
func warn(c *command.Context, notice lobby.Notice, id string) {
	if c.Lobby.Warn(c.Chat.ID, notice) {
		c.Reply(c.Text(id), nil)
	}
}
