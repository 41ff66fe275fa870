package relay

import (
	"context"
	"errors"
	"fmt"
	"time"

	"cronista/internal/chat"
	"cronista/internal/event"
)

// Network carries a relay's work. Its methods are called concurrently, and their errors are logged,
// so those hold no story text. Any error other than this package's is temporary, and is retried.
type Network interface {
	// Split returns the messages that a Send becomes, each of which one call of Send can deliver.
	Split(chat.Send) []chat.Send
	// Send returns the new message's id, or 0 if it was delivered but its id is not known.
	Send(context.Context, chat.Send) (chat.MessageID, error)
	Edit(context.Context, chat.Edit) error
	React(context.Context, chat.React) error
	// Post returns the message that is then there, which is 0 if it was deleted or its id is not known.
	Post(context.Context, chat.Post) (chat.MessageID, error)
	Answer(context.Context, chat.Answer) error
	// Download returns a whole file, or ErrTooLarge if it has more than limit bytes.
	Download(ctx context.Context, fileID string, limit int64) ([]byte, error)
	// Standing returns a person's place in a group, which is Unknown if Telegram keeps it from the bot.
	Standing(context.Context, chat.ID, event.UserID) (chat.Standing, error)
	// Channel returns a channel, and whether the bot and a person may both post in it.
	Channel(context.Context, chat.ChannelQuery) (chat.Channel, error)
	// Identity returns the bot's account as it is now.
	Identity(context.Context) (chat.Identity, error)
	SetMenu(context.Context, chat.Menu) error
}

// Source is where updates come from.
type Source interface {
	// Poll confirms the batch that it last returned and waits for the next. It returns an empty
	// batch every minute or so, to show that the connection still works.
	Poll(context.Context) ([]chat.Update, error)
}

// The failures that retrying would not fix.
var (
	// ErrRefused is a request that will never be accepted.
	ErrRefused = errors.New("refused")
	// ErrForbidden is a chat that the bot may not write to.
	ErrForbidden = fmt.Errorf("%w: the bot may not write there", ErrRefused)
	// ErrGone is a Post's message that no longer exists.
	ErrGone = fmt.Errorf("%w: the message has been deleted", ErrRefused)
	// ErrTooLarge is a file over the limit.
	ErrTooLarge = fmt.Errorf("%w: the file is too large", ErrRefused)
	// ErrUnauthorized from a Source stops the relay. Work owed is kept for the next start.
	ErrUnauthorized = errors.New("the bot's token was not accepted")
)

// ThrottledError asks for a wait before the next request for that chat.
type ThrottledError struct{ Wait time.Duration }

func (e *ThrottledError) Error() string { return "too many requests: told to wait " + e.Wait.String() }

// MovedError says that a chat has a new id. As the old one is gone for good, it is an ErrRefused.
type MovedError struct{ To chat.ID }

func (e *MovedError) Error() string { return fmt.Sprint("the chat has moved to ", e.To) }
func (e *MovedError) Unwrap() error { return ErrRefused }
