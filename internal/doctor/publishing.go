package doctor

import (
	"bytes"
	"context"
	"image"
	"image/png"

	"cronista/internal/chat"
	"cronista/internal/event"
)

// tryRich sends one block of each kind that a chapter has.
func tryRich(ctx context.Context, t *trial) (err error) {
	t.rich, err = t.post(ctx, richSample("a rich message"))
	return err
}

func tryRichEdit(ctx context.Context, t *trial) error {
	if t.rich == 0 {
		return skipped("there is no rich message to edit")
	}
	_, err := t.client.Post(ctx, chat.Post{Chat: t.chat, Message: t.rich, Content: richSample("an edited rich message")})
	return err
}

func tryPhoto(ctx context.Context, t *trial) error {
	photo := samplePhoto()
	photo.Text = label("a photo")
	_, err := t.post(ctx, chat.Content{Form: chat.AsPhoto, Blocks: []chat.Block{photo}})
	return err
}

func richSample(what string) chat.Content {
	words := chat.Block{Kind: chat.Paragraph, Text: event.Plain("<text> & a ").Add("spoiler", event.Style{Spoiler: true, Bold: true})}
	return chat.Content{Form: chat.AsRich, Blocks: []chat.Block{
		{Kind: chat.Title, Text: label(what)},
		{Kind: chat.Heading, Text: event.Plain("A heading")},
		{Kind: chat.Quotation, Blocks: []chat.Block{words}},
		{Kind: chat.Collage, Blocks: []chat.Block{samplePhoto(), samplePhoto()}},
		{Kind: chat.Divider},
		{Kind: chat.Fold, Text: event.Plain("A fold"), Blocks: []chat.Block{words}},
		{Kind: chat.Footer, Text: event.Plain("A footer")},
	}}
}

func samplePhoto() chat.Block {
	var file bytes.Buffer
	_ = png.Encode(&file, image.NewGray(image.Rect(0, 0, 160, 90))) // a buffer takes anything
	return chat.Block{Kind: chat.Photo, Picture: &chat.Picture{Data: file.Bytes()}}
}

// post publishes a message in the chat, to be deleted later.
func (t *trial) post(ctx context.Context, content chat.Content) (chat.MessageID, error) {
	id, err := t.client.Post(ctx, chat.Post{Chat: t.chat, Content: content})
	return id, t.note(id, err)
}
