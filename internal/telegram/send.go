package telegram

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"

	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/relay"
)

var (
	// A preview needs an address, and an address needs a dot with a letter or a digit after it.
	addressPattern = regexp.MustCompile(`\.[\pL\pN]`)
	noPreview      = &models.LinkPreviewOptions{IsDisabled: new(true)}
)

// previews turns link previews off for a text that might get one, and otherwise omits the option.
func previews(text string) *models.LinkPreviewOptions {
	if addressPattern.MatchString(text) {
		return noPreview
	}
	return nil
}

// Sent is a message that Telegram has accepted.
type Sent struct {
	// ID is 0 if the answer could not be read.
	ID chat.MessageID
	// FileID names its document, if Telegram said.
	FileID string
	// Refusals are Telegram's reasons for each part that was left out.
	Refusals []error
}

// Send implements relay.Network.
func (c *Client) Send(ctx context.Context, s chat.Send) (chat.MessageID, error) {
	sent, err := c.Deliver(ctx, s)
	return sent.ID, err
}

// Deliver is Send, and says how it went. If Telegram refuses a message for its topic, its buttons or
// its formatting, it goes without them rather than not at all.
func (c *Client) Deliver(ctx context.Context, s chat.Send) (Sent, error) {
	if s.Document != nil && s.Document.Content().Size() > chat.MaxUpload {
		return Sent{}, relay.ErrTooLarge
	}
	var sent Sent
	for plain := false; ; {
		m, err := c.send(ctx, s, plain)
		switch {
		case err == nil:
			if sent.ID = chat.MessageID(m.ID); m.Document != nil {
				sent.FileID = m.Document.FileID
			}
			return sent, nil
		case errors.Is(err, errUnreadable):
			return sent, nil
		case !errors.Is(err, relay.ErrRefused):
			return Sent{}, err
		case s.Topic != 0 && errorContains(err, "thread not found", "topic_closed", "topic_deleted"):
			s.Topic, s.ReplyTo = 0, 0
		case len(s.Buttons) > 0 && errorContains(err, "button", "reply_markup", "reply markup"):
			s.Buttons = nil
		case !plain && errorContains(err, "entit", "too long"):
			s.Text, plain = event.Plain(s.Text.String()), true
		default:
			return Sent{}, err
		}
		sent.Refusals = append(sent.Refusals, err)
		c.log.Warn("sending a simpler message, as Telegram refused it", "chat", s.Chat, "error", err)
	}
}

func (c *Client) send(ctx context.Context, s chat.Send, plain bool) (*models.Message, error) {
	text, mode := render(s.Text), models.ParseModeHTML
	if plain {
		text, mode = strings.ToValidUTF8(s.Text.String(), "\ufffd"), ""
	}
	var quote *models.ReplyParameters
	if s.ReplyTo != 0 {
		quote = &models.ReplyParameters{MessageID: int(s.ReplyTo), AllowSendingWithoutReply: true}
	}
	if s.Document == nil && s.Photo == nil {
		return call(ctx, c.timeout, c.api.SendMessage, &bot.SendMessageParams{
			ChatID: int64(s.Chat), MessageThreadID: s.Topic, Text: text, ParseMode: mode,
			LinkPreviewOptions: previews(text), ReplyParameters: quote, ReplyMarkup: markup(s),
		})
	}
	params := uploadParams{Chat: s.Chat, Topic: s.Topic, Caption: text, ParseMode: mode, Quote: quote, Keyboard: keyboard(s.Buttons)}
	if s.Photo != nil {
		params.Covered = s.Photo.Covered
		return c.upload(ctx, "sendPhoto", "photo", &chat.Document{Name: "picture", Data: s.Photo.Data}, params)
	}
	return c.upload(ctx, "sendDocument", "document", s.Document, params)
}

// Edit implements relay.Network.
func (c *Client) Edit(ctx context.Context, e chat.Edit) error {
	var err error
	switch _, fits := chat.Fit(e.Text, maxText); {
	case !fits:
		return fmt.Errorf("%w: the new text needs more than one message", relay.ErrRefused)
	case len(e.Text) == 0:
		_, err = call(ctx, c.timeout, c.api.EditMessageReplyMarkup, &bot.EditMessageReplyMarkupParams{
			ChatID: int64(e.Chat), MessageID: int(e.Message), ReplyMarkup: keyboard(e.Buttons),
		})
	default:
		_, err = call(ctx, c.timeout, c.api.EditMessageText, &bot.EditMessageTextParams{
			ChatID: int64(e.Chat), MessageID: int(e.Message), Text: render(e.Text), ParseMode: models.ParseModeHTML,
			LinkPreviewOptions: noPreview, ReplyMarkup: keyboard(e.Buttons),
		})
	}
	if errors.Is(err, errUnreadable) || errorContains(err, "message is not modified") {
		return nil
	}
	return err
}

// React implements relay.Network. A message that has been deleted needs no acknowledging.
func (c *Client) React(ctx context.Context, r chat.React) error {
	emoji := strings.ReplaceAll(r.Emoji, "\ufe0f", "") // Telegram's list has no variation selectors
	_, err := call(ctx, c.timeout, c.api.SetMessageReaction, &bot.SetMessageReactionParams{
		ChatID: int64(r.Chat), MessageID: int(r.Message),
		Reaction: []models.ReactionType{{Type: models.ReactionTypeTypeEmoji, ReactionTypeEmoji: &models.ReactionTypeEmoji{Emoji: emoji}}},
	})
	if errors.Is(err, errUnreadable) || errorContains(err, "message to react not found") {
		return nil
	}
	return err
}

// Delete removes one of the bot's messages. One that is already gone is no error.
func (c *Client) Delete(ctx context.Context, in chat.ID, id chat.MessageID) error {
	_, err := call(ctx, c.timeout, c.api.DeleteMessage, &bot.DeleteMessageParams{ChatID: int64(in), MessageID: int(id)})
	if errors.Is(err, errUnreadable) || errorContains(err, "message to delete not found") {
		return nil
	}
	return err
}

// Answer implements relay.Network.
func (c *Client) Answer(ctx context.Context, a chat.Answer) error {
	_, err := call(ctx, c.timeout, c.api.AnswerCallbackQuery, &bot.AnswerCallbackQueryParams{
		CallbackQueryID: a.Press, Text: shorten(a.Text, chat.MaxAnswer), ShowAlert: a.Alert,
	})
	return err
}

// keyboard returns nil for no buttons, which in an edit takes the old ones away.
func keyboard(buttons chat.Keyboard) models.ReplyMarkup {
	var rows [][]models.InlineKeyboardButton
	for _, row := range buttons {
		var cells []models.InlineKeyboardButton
		for _, b := range row {
			cells = append(cells, models.InlineKeyboardButton{Text: b.Label, CallbackData: b.Data, URL: b.URL})
		}
		if len(cells) > 0 {
			rows = append(rows, cells)
		}
	}
	if len(rows) == 0 {
		return nil
	}
	return &models.InlineKeyboardMarkup{InlineKeyboard: rows}
}
