package posts

import (
	"cmp"
	"net/http"
	"slices"

	"cronista/internal/bot/command"
	"cronista/internal/chat"
	"cronista/internal/event"
)

// MaxPhoto is all that Telegram lets a bot download.
const MaxPhoto = 20 << 20

// fetchPhoto has a recorded message's photo downloaded, if it has one. It comes back to KeepPhoto.
func fetchPhoto(c *command.Context, m *chat.Message) {
	if m == nil || m.Media == nil || m.Media.Kind != event.MediaPhoto {
		return
	}
	if why, refused := c.P().Refusal(c.Game.MayAddPhoto(m.Media.Size)); refused {
		if c.Charge() == nil {
			c.Reply(event.Plain(why), nil)
		}
		return
	}
	again := &chat.Message{Chat: c.Chat, Topic: c.Topic, ID: m.ID, Part: m.Part, From: c.From, Time: c.Time, Media: m.Media}
	c.Queue(chat.Task{Fetch: &chat.Fetch{FileID: m.Media.FileID, Limit: MaxPhoto, Then: chat.Update{Message: again}, Lane: c.Lane()}})
}

// KeepPhoto stores the photo of the post that was taken from the context's message.
func KeepPhoto(c *command.Context, got *chat.Download) error {
	action, err := c.Recall(c.Message)
	stored, post := action.Post()
	if err != nil || post == nil {
		return err
	}
	kind := http.DetectContentType(got.Data)
	if got.Failed || got.TooLarge || !slices.Contains([]string{"image/jpeg", "image/png", "image/gif", "image/webp"}, kind) {
		return c.Say("story.photo_lost", "N", MaxPhoto>>20)
	}
	blob, err := command.Slow(c, c.Game.ID, c.Game.AddBlob(got.Data))
	if command.IsPending(err) {
		return cmp.Or(c.Game.MayAddPhoto(int64(len(got.Data))), err)
	}
	if err != nil {
		return err
	}
	c.Game.CountBlob(blob)
	a, media := c.Game.Begin(), c.Message.Media
	if err := a.Illustrate(stored, event.Photo{SHA256: blob.Sum.String(), MIME: kind, Width: media.Width, Height: media.Height}); err != nil {
		return err
	}
	_, err = c.Game.Commit(a)
	return err
}
