package command

import (
	"time"

	"cronista/internal/bot/lobby"
	"cronista/internal/bot/parse"
	"cronista/internal/campaign"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/play"
)

// Context is all that a handler is given. If the handler returns an error, all that it did through
// the context is dropped, and the sender is told why.
type Context struct {
	Input
	Conversation
	// Game is the campaign that the command acts on, opened for the sender. It is nil where there is
	// none, which only a command declared Anywhere meets.
	Game  *play.Game
	Lobby *lobby.Lobby
	// Committed has the events that Commit has stored in this update.
	Committed []event.Event

	// shortcutOf is the character whose shortcut is running, or nil.
	shortcutOf *campaign.Character
}

// Conversation is what a handler can ask of the bot.
type Conversation interface {
	// Queue owes a message, or other work, for when the update has been stored.
	Queue(chat.Task)
	// Answer sets what the presser of a button reads: in passing, or in an alert.
	Answer(text string, alert bool)
	// Offer returns the buttons for some choices.
	Offer(Terms, ...Choice) chat.Keyboard
	// Download returns a file. The first time it returns a Pending.
	Download(file *chat.Media, limit int64) ([]byte, error)
	// Charge counts the update towards its sender's rate limit, once, and refuses it if they are over.
	Charge() error
	// Vouch asks Telegram afresh whether the sender is still in the campaign's group, for what must
	// not rest on an older answer. The first time it returns a Pending.
	Vouch() error
	// Enter makes another campaign the Game, if the sender may reach it. It may return a Pending.
	Enter(event.CampaignID) error
	// Run hands the sender over to another command.
	Run(Call) error
}

// Input is what was sent, by whom and where.
type Input struct {
	// Command is nil for a message that is no command. TypedIn is the language of the name used for it.
	Command *Spec
	TypedIn event.Language
	ArgText event.Text

	Chat  chat.Chat
	Topic int
	From  chat.Person
	Time  time.Time
	// Found has what the update has waited for so far.
	Found chat.Found
	// Message is the one being handled. For a Press, it is the one that the button stands in for, or nil.
	Message *chat.Message
	Press   *chat.Press
	// Meant is the action that the sender has picked among those of a merged message, or 0.
	Meant event.ActionID

	// Language is that of replies where there is no campaign.
	Language event.Language
	// Bot is the bot's username.
	Bot string
}

// Caller returns the sender as package play takes them. A group gets the table's view, whoever
// asks, and what is rolled in private is secret.
func (in Input) Caller() play.Caller {
	caller := play.Caller{User: in.From.User, Time: in.Time, Topic: in.Topic, Admin: in.Found.Standings[in.Speaker()] == chat.Admin}
	if in.Chat.Private {
		caller.View, caller.Secret = play.OwnView, true
	}
	return caller
}

// Speaker returns the sender in this chat.
func (in Input) Speaker() chat.Seat { return chat.Seat{Chat: in.Chat.ID, User: in.From.ID} }

// ReplyTo returns the message that the command answered, or nil.
func (in Input) ReplyTo() *chat.Message {
	if in.Message == nil {
		return nil
	}
	return in.Message.ReplyTo
}

// Again returns a call of the same command, with other arguments.
func (in Input) Again(args ...Arg) Call { return in.Command.Name.With(args...).In(in.TypedIn) }

// TailOf returns all that was typed from where some arguments start, punctuation included.
func (in Input) TailOf(rest parse.Args) string { return rest.From(in.ArgText).String() }
