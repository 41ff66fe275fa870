package command

import (
	"slices"

	"cronista/internal/bot/lobby"
	"cronista/internal/bot/parse"
	"cronista/internal/campaign"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/play"
	"cronista/internal/rules"
)

// State returns the campaign's state.
func (c *Context) State() *campaign.State { return c.Game.State }

// Rules returns the campaign's rules.
func (c *Context) Rules() *rules.Ruleset { return c.Game.State.Rules }

// IsGM reports whether there is a campaign and the sender is one of its GMs.
func (c *Context) IsGM() bool { return c.Game != nil && c.Game.IsGM() }

// Home returns where the campaign is played.
func (c *Context) Home() lobby.Home { return c.Lobby.Home(c.Game.ID) }

// Enrol makes the campaign the one that a person's private chat acts on, unless they are barred from it.
func (c *Context) Enrol(user event.UserID) {
	if !c.State().IsBarred(user) {
		c.Lobby.Enrol(user, c.Game.ID)
	}
}

// IsOut reports whether a person is barred from the campaign, or known to have left its group.
func (c *Context) IsOut(user event.UserID) bool {
	return c.State().IsBarred(user) || c.Lobby.HasLeft(c.Lobby.Seat(c.Game.ID, user))
}

// Actor is who is meant when a command names nobody: for a GM in a fight the NPC whose turn it is,
// and otherwise the sender's active character. A shortcut is for its own.
func (c *Context) Actor() *campaign.Character {
	if c.shortcutOf != nil {
		return c.shortcutOf
	}
	return c.usualActor()
}

func (c *Context) usualActor() *campaign.Character {
	if current := c.State().Character(c.State().Fight.Current()); current != nil && current.NPC && c.IsGM() {
		return current
	}
	return c.State().Active(c.From.ID)
}

// Scope is the setting in which the sender's words are read.
func (c *Context) Scope() *parse.Scope {
	return &parse.Scope{
		Rules: c.Rules(), State: c.State(), User: c.From.ID, Public: c.Game.Caller.View == play.TableView,
		Actor: c.Actor(), ActorChosen: c.shortcutOf != nil, Now: c.Time,
	}
}

// Args returns the command's arguments, ready to read.
func (c *Context) Args() parse.Args { return c.Scope().Args(c.ArgText.String()) }

// BeginRolling begins the action of a command that may end with dice thrown by hand and a motive. It
// returns the arguments before them.
func (c *Context) BeginRolling() (*campaign.Action, parse.Args, error) {
	a := c.Game.Begin()
	args, err := parse.ApplyTail(a, parse.Rolling(c.ArgText))
	return a, c.Scope().Args(args), err
}

// Commit commits an action, and notes the message that caused it, so that a reply can name it.
func (c *Context) Commit(a *campaign.Action) (play.Result, error) {
	result, err := c.Game.Commit(a)
	if err != nil || len(result.Events) == 0 {
		return result, err
	}
	c.Committed = append(c.Committed, result.Events...)
	if c.Message != nil && !c.Message.Edited {
		c.Lobby.NoteCause(c.Tag(result), c.Message)
	}
	if !c.Chat.Private && c.Chat.Forum && slices.ContainsFunc(result.Events, movesStory) {
		c.Lobby.MoveToTopic(c.Game.ID, c.Topic)
	}
	return result, nil
}

func movesStory(e event.Event) bool {
	return slices.Contains([]event.Type{event.TypeSession, event.TypeSessionEnd, event.TypeScene, event.TypeFight}, e.Data.Type())
}

// Tag ties a message to the action that it tells of.
func (c *Context) Tag(result play.Result) chat.Tag {
	return chat.Tag{Campaign: c.Game.ID, Action: result.Action}
}
