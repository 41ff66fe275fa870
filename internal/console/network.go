package console

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf16"

	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/relay"
)

// network is the console as the relay sees it. It answers at once and has no temporary failures.
type network struct{ *Console }

func (n network) Split(s chat.Send) []chat.Send { return []chat.Send{s} }

func (n network) Send(_ context.Context, s chat.Send) (chat.MessageID, error) {
	r, err := n.writable(s.Chat)
	if err != nil {
		return 0, err
	}
	if s.Document == nil && s.Photo == nil && strings.TrimSpace(s.Text.String()) == "" {
		return 0, n.refuse("a message with no text")
	}
	if err := n.checkButtons(s.Buttons); err != nil {
		return 0, err
	}
	if s.Picker != nil && !r.Private {
		return 0, n.refuse("a picker outside a private chat")
	} else if s.Picker != nil && s.Picker.Label != "" {
		s.Buttons = chat.Keyboard{{{Label: s.Picker.Label}}}
	}
	m := &message{who: botName, buttons: s.Buttons, picker: s.Picker, Message: chat.Message{
		Chat: r.Chat, Topic: s.Topic, ID: chat.MessageID(n.nextID()), From: botPerson, Time: n.Now(), Text: s.Text,
	}}
	r.messages = append(r.messages, m)
	notes := n.destination(r, s.Topic)
	if s.Document != nil {
		m.Media = &chat.Media{Kind: event.MediaFile, FileID: s.Document.Name, Name: s.Document.Name, Size: s.Document.Content().Size()}
		notes = append(notes, n.save(s.Document))
	}
	if s.Photo != nil {
		m.Media = &chat.Media{Kind: event.MediaPhoto, FileID: s.Photo.Blob, Covered: s.Photo.Covered}
		s.Text = slices.Concat(event.Plain(n.pictureMark(&s.Photo.Picture)+" "), s.Text).TrimSpace()
	}
	n.show(r, notes, s.Text, s.Buttons)
	return m.ID, nil
}

func (n network) Edit(_ context.Context, e chat.Edit) error {
	r, err := n.writable(e.Chat)
	if err != nil {
		return err
	}
	if err := n.checkButtons(e.Buttons); err != nil {
		return err
	}
	m := r.latest(1, func(p *message) bool { return p.ID == e.Message && p.who == botName })
	if m == nil || m.Media != nil && len(e.Text) > 0 {
		return fmt.Errorf("%w: that message cannot be edited", relay.ErrRefused)
	}
	what := "console.buttons_removed"
	if len(e.Text) > 0 {
		what, m.Text = "console.edited", e.Text
	} else if len(e.Buttons) > 0 {
		what = "console.buttons_changed"
	}
	m.buttons = e.Buttons
	n.show(r, append(n.destination(r, m.Topic), n.screen.words.Text(what)), e.Text, e.Buttons)
	return nil
}

func (n network) React(_ context.Context, reaction chat.React) error {
	r, err := n.writable(reaction.Chat)
	if err != nil {
		return err
	}
	n.screen.note(append(n.destination(r, 0), n.screen.words.Text("console.reacts", "Emoji", reaction.Emoji)))
	return nil
}

func (n network) Answer(_ context.Context, a chat.Answer) error {
	if n.press == nil || n.press.ID != a.Press || n.answered {
		return n.refuse("an answer to no press, or a second one")
	}
	n.answered = true
	if len(utf16.Encode([]rune(a.Text))) > chat.MaxAnswer {
		return n.refuse("an answer that is too long: " + a.Text)
	}
	if a.Text != "" {
		what := "console.toast"
		if a.Alert {
			what = "console.alert"
		}
		n.show(nil, []string{n.screen.words.Text(what, "Name", n.press.From.Name)}, event.Plain(a.Text), nil)
	}
	return nil
}

func (n network) Download(_ context.Context, fileID string, limit int64) ([]byte, error) {
	data, ok := n.files[fileID]
	switch {
	case !ok:
		return nil, fmt.Errorf("%w: no such file", relay.ErrRefused)
	case int64(len(data)) > limit:
		return nil, relay.ErrTooLarge
	default:
		return data, nil
	}
}

func (n network) Standing(_ context.Context, id chat.ID, user event.UserID) (chat.Standing, error) {
	if id < 0 && user == UserID(admin) {
		return chat.Admin, nil
	}
	return chat.Member, nil
}

func (n network) Identity(context.Context) (chat.Identity, error) { return Identity, nil }

// SetMenu does nothing, since a terminal has no menu.
func (n network) SetMenu(context.Context, chat.Menu) error { return nil }

// writable returns a chat that the bot may write to: one of the console's groups that it has not
// been removed from, or a person who has written to it.
func (n network) writable(id chat.ID) (*room, error) {
	if id <= groupID(1) {
		n.room("", place{group: int(groupID(1) - id)})
	}
	if r := n.rooms[id]; r != nil && r.standing != chat.Absent {
		return r, nil
	}
	return nil, relay.ErrForbidden
}

func (n network) checkButtons(keyboard chat.Keyboard) error {
	for _, b := range slices.Concat(keyboard...) {
		if b.Label == "" || len(b.Data) > chat.MaxData || (b.Data == "") == (b.URL == "") {
			return n.refuse(fmt.Sprintf("a button that is not valid: %+v", b))
		}
	}
	return nil
}

func (n network) refuse(fault string) error {
	n.faults = append(n.faults, fault)
	return fmt.Errorf("%w: Telegram would not take it", relay.ErrRefused)
}

func (n network) destination(r *room, topic int) []string {
	if r.channel != "" {
		return []string{"@" + r.channel}
	}
	at, private := r.place, ""
	at.topic = topic
	if r.Private {
		private = n.screen.words.Text("console.to_private", "Name", n.person(n.owner(r)).Name)
	}
	return n.describePlace(at, private)
}

func (n network) show(r *room, notes []string, text event.Text, buttons chat.Keyboard) {
	if len(text) > 0 {
		if !n.replying {
			n.reply, n.replying = "", true
		}
		n.reply += text.String() + "\n"
	}
	if len(buttons) > 0 {
		n.lastKeyboard = r
	}
	n.screen.reply(notes, text, buttons)
}

// save writes a document to the folder for them, if there is one, and returns a note saying so.
func (n network) save(d *chat.Document) string {
	if n.config.SaveTo == "" {
		return n.screen.words.Text("console.file", "File", d.Name)
	}
	path := filepath.Join(n.config.SaveTo, filepath.Base(d.Name))
	data, err := io.ReadAll(d.Content())
	if err = cmp.Or(err, os.MkdirAll(n.config.SaveTo, 0o700)); err == nil {
		err = os.WriteFile(path, data, 0o600)
	}
	if err != nil {
		return n.screen.words.Text("console.file_not_saved", "File", d.Name, "Cause", err.Error())
	}
	return n.screen.words.Text("console.file", "File", path)
}
