package posts

import (
	"cmp"

	"cronista/internal/bot/announce"
	"cronista/internal/bot/command"
	"cronista/internal/campaign"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/msg"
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

// IsFetched reports a message that fetchPhoto has sent round again. A command's would have its text.
func IsFetched(m *chat.Message) bool {
	return m.Media != nil && m.Media.Kind == event.MediaPhoto && len(m.Text) == 0
}

// KeepPhoto stores the photo of the post that was taken from the context's message.
func KeepPhoto(c *command.Context, got *chat.Download) error {
	action, err := c.Recall(c.Message)
	stored, post := action.Post()
	if err != nil || post == nil {
		return err
	}
	if got.Failed || got.TooLarge || event.PhotoType(got.Data) == "" {
		return c.Say("story.photo_lost", "N", MaxPhoto>>20)
	}
	photo, err := store(c, c.Message.Media, got.Data)
	if err != nil {
		return err
	}
	a := c.Game.Begin()
	if err := a.Illustrate(stored, *photo); err != nil {
		return err
	}
	result, err := c.Game.Commit(a)
	if err == nil {
		action.Visibility.Observe(result.Events[len(result.Events)-1])
		announce.PictureArrived(c, action)
	}
	return err
}

// Photo returns the one that a command comes with or answers, or nil.
func Photo(c *command.Context) *chat.Media {
	for _, m := range []*chat.Message{c.Message, c.ReplyTo()} {
		if m != nil && m.Media != nil && m.Media.Kind == event.MediaPhoto {
			return m.Media
		}
	}
	return nil
}

// WithPhoto returns an action that has been done with a photo, which may be nil. It first tries it with
// a stand-in, so that no photo is stored for what is refused. It may return a Pending.
func WithPhoto(c *command.Context, media *chat.Media, do func(*campaign.Action, *event.Photo) error) (*campaign.Action, error) {
	a := c.Game.Begin()
	if media == nil {
		return a, do(a, nil)
	}
	if err := cmp.Or(do(a, &event.Photo{}), c.Game.MayAddPhoto(media.Size)); err != nil {
		return nil, err
	}
	data, err := c.Download(media, MaxPhoto)
	if err != nil {
		return nil, err
	}
	if event.PhotoType(data) == "" {
		return nil, msg.Refuse("wiki.bad_picture")
	}
	photo, err := store(c, media, data)
	if err != nil {
		return nil, err
	}
	a = c.Game.Begin()
	return a, do(a, photo)
}

// store keeps a downloaded photo with the campaign. The first time it returns a Pending.
func store(c *command.Context, media *chat.Media, data []byte) (*event.Photo, error) {
	blob, err := command.Slow(c, c.Game.ID, c.Game.AddBlob(data))
	if command.IsPending(err) {
		return nil, cmp.Or(c.Game.MayAddPhoto(int64(len(data))), err)
	}
	if err != nil {
		return nil, err
	}
	c.Game.CountBlob(blob)
	return &event.Photo{SHA256: blob.Sum.String(), MIME: event.PhotoType(data), Width: media.Width, Height: media.Height}, nil
}
