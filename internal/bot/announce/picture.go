package announce

import (
	"cronista/internal/bot/command"
	"cronista/internal/bot/view"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/play"
)

// Pictures sends the stored photos of an action's post, each in a message that send has queued.
func Pictures(c *command.Context, action *play.Past, send func(caption event.Text) *chat.Send) {
	_, post := action.Post()
	if post == nil || action.Retracted() {
		return
	}
	for _, photo := range action.Visibility.Photos(action.Action) {
		s := send(view.Heading(c.P(), post))
		if post.Handout != 0 && len(post.Text) > 0 {
			s.Text = post.Text[:1] // its name
		}
		s.Tag = chat.Tag{Campaign: c.Game.ID, Action: action.Action}
		c.Illustrate(s, photo, post.Covered)
		s.Fallback.Text = view.Lines(s.Text, c.Text("secret.picture_not_sent"))
	}
}

// PictureArrived sends the photo that a post has just been given to those who got its words from the bot.
func PictureArrived(c *command.Context, action *play.Past) {
	switch stored, _ := action.Post(); {
	case !c.Chat.Private:
	case event.Has[*event.Post](action.SeenBy(event.Viewer{})):
		Pictures(c, action, toGroup(c))
	default:
		for _, user := range confidants(c, play.Result{Events: []event.Event{stored}}) {
			Pictures(c, action, To(c, user.ID))
		}
	}
}

// To returns a way for Pictures to reach a person.
func To(c *command.Context, user event.UserID) func(event.Text) *chat.Send {
	return func(caption event.Text) *chat.Send { return c.WriteTo(user, caption, nil) }
}

func toGroup(c *command.Context) func(event.Text) *chat.Send {
	return func(caption event.Text) *chat.Send { return c.Send(c.ForGroup(caption, nil)) }
}
