package console

import (
	"cmp"
	"context"
	"io/fs"
	"mime"
	"path"
	"strconv"
	"time"

	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/msg"
)

// act plays a line and prints all that follows from it. With echo, it first prints the line itself.
// After a refusal, nothing has been played.
func (c *Console) act(ctx context.Context, l *line, echo bool) error {
	if err := c.wait(ctx, l.after); err != nil || l.who == "" {
		return err
	}
	if l.language != "" {
		c.person(l.who).Language = l.language
	}
	c.replying, c.screen.replied = false, false
	switch {
	case l.standing != "":
		return c.changeStanding(ctx, l, echo)
	case l.button > 0 || l.again:
		return c.pressButton(ctx, l, echo)
	default:
		return c.say(ctx, l, echo)
	}
}

// wait moves the clock on, and fires each timer of the console's own groups at the time that it falls due.
func (c *Console) wait(ctx context.Context, span time.Duration) error {
	until, elapsed := c.Now().Add(span), c.elapsed+span
	defer func() { c.elapsed = elapsed }()
	for {
		timer, err := c.relay.TakeTimer(func(t chat.Timer) bool { return t.Chat.InConsole() && !t.Due.After(until) })
		if timer == nil || err != nil {
			return err
		}
		c.elapsed += max(timer.Due.Sub(c.Now()), 0)
		timer.Fired, c.replying, c.screen.replied = c.Now(), false, false
		if err := c.step(ctx, chat.Update{Timer: timer}); err != nil {
			return err
		}
	}
}

func (c *Console) step(ctx context.Context, updates ...chat.Update) error {
	for i := range updates {
		updates[i].ID = int64(c.nextID())
	}
	return cmp.Or(c.relay.Step(ctx, updates...), c.screen.err)
}

func (c *Console) changeStanding(ctx context.Context, l *line, echo bool) error {
	r, person := c.room(l.who, place{group: l.group, topic: l.topic}), c.person(l.who)
	was := r.standing
	switch {
	case was != "":
	case l.standing == chat.Member:
		was = chat.Absent
	default:
		was = chat.Member
	}
	r.standing = l.standing
	if echo {
		c.screen.action(c.screen.words.Text(standingWords[l.standing], "Name", person.Name))
	}
	return c.step(ctx, chat.Update{Membership: &chat.Membership{Chat: r.Chat, By: *person, Time: c.Now(), Was: was, Now: l.standing}})
}

var standingWords = map[chat.Standing]string{
	chat.Member: "console.adds_bot", chat.Admin: "console.promotes_bot", chat.Absent: "console.removes_bot",
}

func (c *Console) say(ctx context.Context, l *line, echo bool) error {
	attachments, err := c.attach(l)
	if err != nil {
		return err
	}
	text := styled(l.text, event.Style{}).TrimSpace()
	if len(text) == 0 && attachments[0] == nil {
		return msg.Refuse("console.error.empty")
	}
	r, err := c.openRoom(l)
	if err != nil {
		return err
	}
	var updates []chat.Update
	if l.edit {
		updates, err = c.editLast(r, l, text)
	} else {
		updates, err = c.write(r, l, text, attachments)
	}
	if err != nil {
		return err
	}
	if echo {
		c.screen.speech(c.person(l.who).Name, c.describe(l), text)
	}
	return c.step(ctx, updates...)
}

// openRoom returns a line's chat. Writing in private lets the bot write back from then on.
func (c *Console) openRoom(l *line) (*room, error) {
	if l.private && c.rooms[chat.ID(UserID(l.who))] == nil {
		err := c.config.Store.Update(func(tx *eventlog.Tx) error { return tx.Side(contactsSide).Put([]byte(l.who), []byte{1}) })
		if err != nil {
			return nil, err
		}
	}
	return c.room(l.who, l.place), nil
}

func (c *Console) editLast(r *room, l *line, text event.Text) ([]chat.Update, error) {
	last := r.latest(1, by(l.who))
	if last == nil {
		return nil, msg.Refuse("console.error.no_message", "Name", l.who)
	}
	last.Text = text
	edited := last.Message
	edited.Edited, edited.Time = true, c.Now()
	return []chat.Update{{Message: &edited}}, nil
}

// write posts a message for each attachment, with the text on the first.
func (c *Console) write(r *room, l *line, text event.Text, attachments []*chat.Media) ([]chat.Update, error) {
	base := chat.Message{Chat: r.Chat, Topic: l.topic, From: *c.person(l.who), Time: c.Now(), Forwarded: l.forwarded}
	if l.anonymous {
		base.From = chat.Person{User: event.User{Name: r.Title}, Anonymous: true}
	}
	if l.replyTo != "" {
		target := r.latest(l.replyBack, by(l.replyTo))
		if target == nil {
			return nil, msg.Refuse("console.error.no_message", "Name", l.replyTo)
		}
		quoted := target.Message
		quoted.ReplyTo = nil
		base.ReplyTo, base.Topic = &quoted, quoted.Topic
	}
	switch {
	case !l.album && len(attachments) == 1:
		c.album = ""
	case c.album == "" || len(attachments) > 1:
		c.album = strconv.Itoa(c.nextID())
	}
	var updates []chat.Update
	for _, media := range attachments {
		m := base
		m.ID, m.Text, m.Media, m.Album = chat.MessageID(c.nextID()), text, media, c.album
		r.messages = append(r.messages, &message{Message: m, who: l.who})
		updates, text = append(updates, chat.Update{Message: &m}), nil
	}
	return updates, nil
}

// attach returns the media of each message that a line makes: one nil, if it has none.
func (c *Console) attach(l *line) ([]*chat.Media, error) {
	if l.media == "" {
		return []*chat.Media{nil}, nil
	}
	if len(l.files) == 0 {
		return []*chat.Media{{Kind: l.media, FileID: string(l.media)}}, nil
	}
	var attachments []*chat.Media
	for _, name := range l.files {
		data, err := []byte(nil), fs.ErrNotExist
		if c.config.Files != nil {
			data, err = fs.ReadFile(c.config.Files, path.Clean(name))
		}
		if err != nil {
			return nil, msg.Refuse("console.error.file", "File", name)
		}
		c.files[name] = data
		kind, _, _ := mime.ParseMediaType(mime.TypeByExtension(path.Ext(name))) // unknown is empty
		attachments = append(attachments, &chat.Media{Kind: l.media, FileID: name, Name: path.Base(name), MIME: kind, Size: int64(len(data))})
	}
	return attachments, nil
}

// describe returns notes on how a line was said.
func (c *Console) describe(l *line) []string {
	words := c.screen.words
	how := c.describePlace(l.place, words.Text("console.in_private"))
	if l.edit {
		how = append(how, words.Text("console.edits"))
	}
	if l.forwarded {
		how = append(how, words.Text("console.forwarded"))
	}
	if l.replyTo == botName {
		how = append(how, words.Text("console.replies_to_bot"))
	} else if l.replyTo != "" {
		how = append(how, words.Text("console.replies_to", "Name", c.person(l.replyTo).Name))
	}
	for _, name := range l.files {
		how = append(how, "📎 "+name)
	}
	if l.media != "" && len(l.files) == 0 {
		how = append(how, words.Text("console.recording"))
	}
	return how
}

// describePlace names a place, or returns nothing for the first group.
func (c *Console) describePlace(at place, private string) []string {
	var where []string
	if at.private {
		where = append(where, private)
	} else if at.group > 0 {
		where = append(where, c.screen.words.Text("console.group", "Number", at.group+1))
	}
	if at.topic != 0 {
		where = append(where, c.screen.words.Text("console.topic", "Number", at.topic))
	}
	return where
}
