package telegram

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/go-telegram/bot"
	"github.com/go-telegram/bot/models"

	"cronista/internal/chat"
	"cronista/internal/relay"
)

// Channel implements relay.Network.
func (c *Client) Channel(ctx context.Context, q chat.ChannelQuery) (chat.Channel, error) {
	about, err := call(ctx, c.timeout, c.api.GetChat, &bot.GetChatParams{ChatID: q.Name})
	if errors.Is(err, relay.ErrRefused) {
		return chat.Channel{Access: chat.Unseen}, nil
	} else if err != nil {
		return chat.Channel{}, err
	}
	found := chat.Channel{ID: chat.ID(about.ID), Title: about.Title, Username: about.Username, Access: chat.NotAChannel}
	if about.Type != models.ChatTypeChannel {
		return found, nil
	}
	figures, _, _ := strings.Cut(c.token, ":")
	me, _ := strconv.ParseInt(figures, 10, 64) // New has checked the token's shape
	found.Access = chat.BotMayNot
	if may, err := c.mayPost(ctx, about.ID, me); !may {
		return found, err
	}
	found.Access = chat.PersonMayNot
	if may, err := c.mayPost(ctx, about.ID, int64(q.User)); !may {
		return found, err
	}
	found.Access = chat.Granted
	return found, nil
}

// mayPost reports whether someone owns a channel, or is an admin with the right to post in it.
func (c *Client) mayPost(ctx context.Context, channel, user int64) (bool, error) {
	m, err := call(ctx, c.timeout, c.api.GetChatMember, &bot.GetChatMemberParams{ChatID: channel, UserID: user})
	if errors.Is(err, relay.ErrRefused) {
		return false, nil
	}
	return err == nil && (m.Type == models.ChatMemberTypeOwner || m.Administrator != nil && m.Administrator.CanPostMessages), err
}

// markup returns a message's buttons or its picker. The picker lists the channels where the person
// may post, and Telegram offers to give the bot that same right in the one that they choose.
func markup(s chat.Send) models.ReplyMarkup {
	switch {
	case s.Picker == nil:
		return keyboard(s.Buttons)
	case s.Picker.Label == "":
		return &models.ReplyKeyboardRemove{RemoveKeyboard: true}
	}
	rights := &models.ChatAdministratorRights{CanManageChat: true, CanPostMessages: true}
	request := &models.KeyboardButtonRequestChat{
		RequestID: s.Picker.Request, ChatIsChannel: true, UserAdministratorRights: rights, BotAdministratorRights: rights,
	}
	return &models.ReplyKeyboardMarkup{
		Keyboard: [][]models.KeyboardButton{{{Text: s.Picker.Label, RequestChat: request}}}, ResizeKeyboard: true, OneTimeKeyboard: true,
	}
}
