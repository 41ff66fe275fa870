package doctor

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/relay"
)

// kind is one thing that the bot does in a chat.
type kind struct {
	name string
	// try does it as the bot would. It runs again after a 429, and sends only through trial.send or
	// trial.post, so that its messages are deleted.
	try func(context.Context, *trial) error
	// works is the finding when it does.
	works string
	// forbidden, if set, is the advice for a chat that does not allow it.
	forbidden string
	// refused, if set, is the advice for any refusal, which is then only a warning.
	refused string
}

const withoutRich = "/publicar can do without, and posts ordinary messages and photos. If you run your own Bot API server, update it."

const allowWriting = "In the group's permissions, let members send messages, or make the bot an admin. In a private chat, unblock it."

// kinds are tried in this order. The rest are skipped if the first fails, and may use its message.
var kinds = []kind{
	{name: "Plain text", try: tryText, works: "sent", forbidden: allowWriting},
	{name: "Formatting", try: tryStyles, works: "sent with every style, a link and a mention"},
	{name: "Reply", try: tryReply, works: "sent"},
	{name: "Buttons", try: tryButtons, works: "sent"},
	{name: "Link button", try: tryLinkButton, works: "sent"},
	{name: "Editing text", try: tryEdit, works: "edited"},
	{name: "Editing buttons", try: tryButtonEdit, works: "edited"},
	{name: "Reaction", try: tryReaction, works: "set",
		refused: "The bot can do without, and answers in words. For a quieter chat, allow all reactions in the group's settings."},
	{name: "File", try: tryDocument, works: "sent",
		forbidden: "Chronicles and exports are files. In the group's permissions, let members send files, or make the bot an admin."},
	{name: "Download", try: tryDownload, works: "the file came back unchanged"},
	{name: "Rich message", try: tryRich, works: "sent with headings, a fold and pictures", refused: withoutRich},
	{name: "Editing it", try: tryRichEdit, works: "edited", refused: withoutRich},
	{name: "Photo", try: tryPhoto, works: "sent",
		refused: "Only /publicar sends photos. To publish in this chat, let its members send photos, or make the bot an admin."},
}

var testFile = []byte("A test file from Cronista's doctor: ñ, á, 🎲.\n")

func label(what string) event.Text {
	return event.Plain("🩺 Cronista test, to be deleted: " + what)
}

func button(text string) chat.Keyboard { return chat.Keyboard{{{Label: text, Data: "doctor"}}} }

func tryText(ctx context.Context, t *trial) error {
	sent, err := t.send(ctx, chat.Send{Text: label("plain text, with <, > and &")})
	t.first = sent.ID
	return err
}

func tryStyles(ctx context.Context, t *trial) error {
	text := label("formatting")
	for _, span := range []event.Span{
		{Text: "bold", Style: event.Style{Bold: true}},
		{Text: "italic", Style: event.Style{Italic: true}},
		{Text: "underline", Style: event.Style{Underline: true}},
		{Text: "strike", Style: event.Style{Strike: true}},
		{Text: "spoiler", Style: event.Style{Spoiler: true}},
		{Text: "code", Style: event.Style{Code: true}},
		{Text: "link", Style: event.Style{URL: t.botLink()}},
		// It mentions the bot, so that nobody is called.
		{Text: "mention", Style: event.Style{Bold: true, URL: fmt.Sprint("tg://user?id=", t.account.ID)}},
		{Text: "quotation", Style: event.Style{Quote: true}},
	} {
		text = append(text.Add("\n", event.Style{}), span)
	}
	_, err := t.send(ctx, chat.Send{Text: text})
	return err
}

func tryReply(ctx context.Context, t *trial) error {
	_, err := t.send(ctx, chat.Send{Text: label("a reply"), ReplyTo: t.first})
	return err
}

func tryButtons(ctx context.Context, t *trial) error {
	_, err := t.send(ctx, chat.Send{Text: label("a button"), Buttons: button("Test")})
	return err
}

func tryLinkButton(ctx context.Context, t *trial) error {
	_, err := t.send(ctx, chat.Send{Text: label("a link button"), Buttons: chat.Keyboard{{{Label: "Test", URL: t.botLink()}}}})
	return err
}

func tryEdit(ctx context.Context, t *trial) error {
	text := label("an ").Add("edit", event.Style{Bold: true})
	return t.client.Edit(ctx, chat.Edit{Chat: t.chat, Message: t.first, Text: text, Buttons: button("Test")})
}

func tryButtonEdit(ctx context.Context, t *trial) error {
	return t.client.Edit(ctx, chat.Edit{Chat: t.chat, Message: t.first, Buttons: button("Edited")})
}

func tryReaction(ctx context.Context, t *trial) error {
	return t.client.React(ctx, chat.React{Chat: t.chat, Message: t.first, Emoji: "✍"})
}

func tryDocument(ctx context.Context, t *trial) error {
	sent, err := t.send(ctx, chat.Send{Text: label("a file"), Document: &chat.Document{Name: "diagnóstico.txt", Data: testFile}})
	t.fileID = sent.FileID
	return err
}

func tryDownload(ctx context.Context, t *trial) error {
	if t.fileID == "" {
		return skipped("there is no test file to fetch")
	}
	data, err := t.client.Download(ctx, t.fileID, 1<<20)
	_, throttled := errors.AsType[*relay.ThrottledError](err)
	switch {
	case err == nil && !bytes.Equal(data, testFile):
		return failure("the file came back changed", "Check any proxy between the bot and the Bot API.")
	case err != nil && !throttled && t.client.SelfHosted():
		return failure(reason(err), "Photos would be lost. If it happens again, run your Bot API server with --local, "+
			"and let the bot's user read its --dir, at the same path.")
	default:
		return err
	}
}
