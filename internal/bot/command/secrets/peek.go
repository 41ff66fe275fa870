package secrets

import (
	"slices"
	"strings"

	"cronista/internal/bot/announce"
	"cronista/internal/bot/command"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/view"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/play"
)

// bookmarks has the place that each person has reached in a secret too long for one alert.
type bookmarks map[event.UserID]bookmark

type bookmark struct {
	campaign event.CampaignID
	action   event.ActionID
	page     int
}

// peek is /ver: it shows the sender what they may see of an action and the table may not.
func (marks bookmarks) peek(c *command.Context) error {
	action, err := c.RecallReply((*play.Past).HasSecret)
	if n, numbered := c.Args().Figure(); numbered {
		action, err = c.Game.Recall(event.ActionID(n))
	}
	switch {
	case err != nil:
		return err
	case action == nil:
		return parse.ErrIncomplete
	}
	text, err := secretsOf(c, action)
	if err != nil {
		return err
	}
	if len(text) == 0 {
		return msg.Refuse("secret.not_for_you")
	}
	if c.Press == nil || c.Chat.Private {
		c.Confide(text, nil, c.Text("secret.sent"), announce.PeekButtons(c, action.Action))
		if event.Has[*event.Post](action.SeenBy(c.Game.ViewerOf(c.From.ID))) {
			announce.Pictures(c, action, announce.To(c, c.From.ID))
		}
		return nil
	}
	pages, at := alertPages(text.String()), bookmark{c.Game.ID, action.Action, 0}
	if last := marks[c.From.ID]; last.campaign == at.campaign && last.action == at.action {
		at.page = (last.page + 1) % len(pages)
	}
	page := pages[at.page]
	if len(pages) > 1 {
		marks[c.From.ID] = at
		page += "\n" + c.P().Text("secret.page", "Page", at.page+1, "Pages", len(pages))
	}
	c.Answer(page, true)
	return nil
}

// secretsOf words an action's secrets for the sender or, for a press on a merged message, those of all its actions.
func secretsOf(c *command.Context, action *play.Past) (event.Text, error) {
	ids, _ := c.PressedOnMerged()
	if !slices.Contains(ids, action.Action) || c.Meant != 0 {
		return announce.Secrets(c, action, c.From.ID), nil
	}
	var text event.Text
	for _, id := range ids {
		part, err := c.Game.Recall(id)
		if err != nil {
			return nil, err
		}
		if part.HasSecret() || id == action.Action {
			text = view.Paragraphs(text, announce.Secrets(c, part, c.From.ID))
		}
	}
	return text, nil
}

// alertPages parts a text into what fits an alert, with room for a line under each part.
func alertPages(text string) []string {
	if command.FitsAlert(text) {
		return []string{text}
	}
	room := strings.Repeat(" ", 36)
	var pages []string
	page := ""
	for _, letter := range text {
		if !command.FitsAlert(page + string(letter) + room) {
			cut := strings.LastIndexAny(page, " \n") + 1
			if cut < len(page)/2 {
				cut = len(page)
			}
			pages, page = append(pages, strings.TrimSpace(page[:cut])), page[cut:]
		}
		page += string(letter)
	}
	return append(pages, page)
}
