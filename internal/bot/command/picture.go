package command

import (
	"cronista/internal/chat"
	"cronista/internal/event"
)

// Illustrate puts a stored photo, which may be nil, with a message that is complete. If the text is too
// long for a caption, the photo follows it. Where photos cannot be sent, the text goes alone.
func (c *Context) Illustrate(s *chat.Send, photo *event.Photo, covered bool) {
	if photo == nil {
		return
	}
	stored := &chat.StoredPhoto{Campaign: c.Game.ID, Picture: chat.Picture{Blob: photo.SHA256, Covered: covered}}
	if _, fits := chat.Fit(s.Text, chat.MaxCaption); fits {
		alone := *s
		s.Photo, s.Fallback = stored, &alone
		return
	}
	c.Send(&chat.Send{Chat: s.Chat, Topic: s.Topic, Tag: s.Tag, MemberOf: s.MemberOf, Photo: stored})
}
