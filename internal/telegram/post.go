package telegram

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"

	"cronista/internal/chat"
	"cronista/internal/relay"
)

// Post implements relay.Network.
func (c *Client) Post(ctx context.Context, p chat.Post) (chat.MessageID, error) {
	if p.Message == 0 {
		sent, err := c.publish(ctx, p)
		switch {
		case err == nil:
			return chat.MessageID(sent.ID), nil
		case errors.Is(err, errUnreadable): // it was sent, so it must not be sent again
			return 0, nil
		case errorContains(err, "thread not found", "topic_closed", "topic_deleted"):
			return 0, fmt.Errorf("%w: %w", relay.ErrForbidden, err)
		default:
			return 0, err
		}
	}
	if p.Remove {
		if err := c.Delete(ctx, p.Chat, p.Message); !errorContains(err, "can't be deleted", "message_delete_forbidden") {
			return 0, err
		}
	}
	switch err := c.rewrite(ctx, p); {
	case err == nil, errors.Is(err, errUnreadable), errorContains(err, "message is not modified"):
		return p.Message, nil
	case errorContains(err, "message to edit not found", "message_id_invalid"):
		return 0, relay.ErrGone
	default:
		return 0, err
	}
}

func (c *Client) publish(ctx context.Context, p chat.Post) (*models.Message, error) {
	switch in := int64(p.Chat); p.Content.Form {
	case chat.AsRich:
		return call(ctx, transferTimeout, c.api.SendRichMessage, &bot.SendRichMessageParams{
			ChatID: in, MessageThreadID: p.Topic, DisableNotification: p.Quiet, RichMessage: inputRich(p.Content.Blocks),
		})
	case chat.AsPhoto:
		photo := ordinaryPhoto(p.Content)
		return call(ctx, transferTimeout, c.api.SendPhoto, &bot.SendPhotoParams{
			ChatID: in, MessageThreadID: p.Topic, DisableNotification: p.Quiet, Caption: photo.Caption, HasSpoiler: photo.HasSpoiler,
			Photo: &models.InputFileUpload{Filename: "picture", Data: photo.MediaAttachment},
		})
	default:
		return call(ctx, c.timeout, c.api.SendMessage, &bot.SendMessageParams{
			ChatID: in, MessageThreadID: p.Topic, DisableNotification: p.Quiet,
			Text: ordinaryText(p.Content), ParseMode: models.ParseModeHTML, LinkPreviewOptions: noPreview,
		})
	}
}

// rewrite edits a message. With no content it takes away buttons that were never there, which is
// the only way that a bot has to ask whether a message exists.
func (c *Client) rewrite(ctx context.Context, p chat.Post) (err error) {
	switch in, id := int64(p.Chat), int(p.Message); p.Content.Form {
	case chat.AsRich:
		_, err = call(ctx, transferTimeout, c.api.EditMessageText, &bot.EditMessageTextParams{
			ChatID: in, MessageID: id, RichMessage: new(inputRich(p.Content.Blocks)),
		})
	case chat.AsPhoto:
		_, err = call(ctx, transferTimeout, c.api.EditMessageMedia, &bot.EditMessageMediaParams{ChatID: in, MessageID: id, Media: ordinaryPhoto(p.Content)})
	case chat.AsText:
		_, err = call(ctx, c.timeout, c.api.EditMessageText, &bot.EditMessageTextParams{
			ChatID: in, MessageID: id, Text: ordinaryText(p.Content), ParseMode: models.ParseModeHTML, LinkPreviewOptions: noPreview,
		})
	default:
		_, err = call(ctx, c.timeout, c.api.EditMessageReplyMarkup, &bot.EditMessageReplyMarkupParams{ChatID: in, MessageID: id})
	}
	return err
}

// ordinaryText can look for the tag, since render has escaped any that was typed.
func ordinaryText(content chat.Content) string {
	return strings.ReplaceAll(render(content.Blocks[0].Text), "<blockquote>", "<blockquote expandable>")
}

func ordinaryPhoto(content chat.Content) *models.InputMediaPhoto {
	photo := new(uploads).photo(content.Blocks[0].Picture)
	photo.Caption = content.Blocks[0].Text.String()
	return &photo
}
