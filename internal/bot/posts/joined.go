package posts

import (
	"cmp"
	"slices"

	"cronista/internal/bot/announce"
	"cronista/internal/bot/command"
	"cronista/internal/bot/lobby"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/view"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/side"
)

// MaxPieces is how many messages one post can be joined from. Each stores the whole text again.
const MaxPieces = 8

// joins has the posts that were joined from several messages.
const joins = side.Bucket[event.ActionID, joined]("joined-posts")

type joined struct {
	Pieces []piece `json:"pieces"`
	// Sum is that of the text that the pieces' lengths are of.
	Sum uint32 `json:"sum"`
}

// piece is the stretch of a post that came from one message.
type piece struct {
	Message chat.MessageID `json:"message"`
	// Gap and Open are those of the seam before it. Length is in bytes, with the gap.
	Gap    string `json:"gap,omitempty"`
	Open   string `json:"open,omitempty"`
	Length int    `json:"length"`
	// Sum is that of its text.
	Sum uint32 `json:"sum"`
}

// of returns what a message with some text adds to a post.
func (p piece) of(text event.Text, post *event.Post) event.Text {
	if isStory(*post) {
		text = parse.Story(slices.Concat(event.Plain(p.Open), text))
	}
	if len(text) == 0 {
		return nil
	}
	return slices.Concat(event.Plain(p.Gap), text.TrimSpace())
}

// Continue adds the context's message to the post from before a seam, and reports whether there was one.
func Continue(c *command.Context, seam *Seam) (bool, error) {
	action, err := c.Recall(seam.Before)
	stored, post := action.Post()
	if post == nil || action.Retracted() {
		return false, err
	}
	j, exists := joins.Get(c.Game.Side, action.Action)
	if !exists {
		j.Pieces = []piece{{Message: seam.Before.ID, Length: len(post.Text.String()), Sum: lobby.Sum(post.Text)}}
	}
	if len(j.Pieces) == MaxPieces {
		return false, nil
	}
	head, next := post.Text, piece{Message: c.Message.ID, Gap: seam.Gap, Open: seam.Open}
	if isStory(*post) {
		last := &j.Pieces[len(j.Pieces)-1]
		head = seam.Head(head)
		last.Length = max(last.Length-len(post.Text.String())+len(head.String()), 0)
		last.Sum = lobby.Sum(head.Slice(len(head.String())-last.Length, len(head.String())))
	}
	rest := next.of(c.Message.Text, post)
	whole := slices.Concat(head, rest)
	if whole.String() != post.Text.String() {
		a := c.Game.Begin()
		if err := a.Edit(stored, event.Edit{Text: whole, Joins: true}); err != nil {
			return true, err
		}
		if _, err := c.Game.Commit(a); err != nil {
			return true, err
		}
	}
	next.Length, next.Sum = len(rest.String()), lobby.Sum(rest)
	joins.Put(c.Game.Side, action.Action, joined{append(j.Pieces, next), lobby.Sum(whole)})
	tag := chat.Tag{Campaign: c.Game.ID, Action: action.Action}
	c.Lobby.NoteCause(tag, c.Message)
	if c.Chat.Private && len(rest) > 0 {
		passOn(c, stored, rest.TrimSpace(), tag)
	}
	return true, rollRest(c, post, rest)
}

// passOn sends the rest of a post that was written in private to those who were sent its start.
func passOn(c *command.Context, post event.Event, rest event.Text, tag chat.Tag) {
	c.Reply(c.Signed(c.From.ID, c.Text("record.joined")), nil).Tag = tag
	if post.Open() {
		c.Send(c.ForGroup(rest, nil)).Tag = tag
		return
	}
	readers := slices.Clone(post.Also)
	for _, gm := range c.State().GMs {
		readers = append(readers, gm.ID)
	}
	slices.Sort(readers)
	for _, reader := range slices.Compact(readers) {
		if reader != c.From.ID {
			c.WriteTo(reader, view.Lines(view.Bold(c.P().Text("record.secret_goes_on")), rest), nil).Tag = tag
		}
	}
}

// rollRest makes the [[rolls]] in the rest of a post. They follow it in the chronicle.
func rollRest(c *command.Context, post *event.Post, rest event.Text) error {
	if parse.CountRolls(rest) == 0 {
		return nil
	}
	a := c.Game.Begin()
	if _, refusal := RollInline(c, a, rest, cmp.Or(c.State().Character(post.Character), c.Actor())); refusal != nil {
		ExplainUnrolled(c, "story.not_rolled", refusal)
		return nil
	}
	return announce.Finish(c, a, nil)
}

// Rejoin returns a post's text once the context's message, which it was taken from, has been edited.
// first words the post's first message anew. ok is false if the edit has no bearing on the post.
func Rejoin(c *command.Context, stored event.Event, first func() (event.Text, error)) (text event.Text, ok bool, err error) {
	post, _ := stored.Data.(*event.Post)
	j, _ := joins.Get(c.Game.Side, stored.Action)
	at := slices.IndexFunc(j.Pieces, func(p piece) bool { return p.Message == c.Message.ID })
	switch {
	case post.Origin.Message == int(c.Message.ID):
		if text, err = first(); err != nil || at < 0 {
			return text, true, err
		}
	case at < 0:
		return nil, false, nil
	default:
		text = j.Pieces[at].of(c.Message.Text, post)
	}
	if at+1 < len(j.Pieces) && j.Pieces[at+1].Open == parse.InBrackets && isStory(*post) {
		text, _ = parse.Unclosed(text)
	}
	switch corrected := lobby.Sum(post.Text) != j.Sum; {
	case corrected && lobby.Sum(text) == j.Pieces[at].Sum: // Telegram also reports edits that change nothing
		return nil, false, nil
	case corrected:
		return nil, true, msg.Refuse("record.joined_changed")
	}
	from := 0
	for _, p := range j.Pieces[:at] {
		from += p.Length
	}
	whole := slices.Concat(post.Text.Slice(0, from), text, post.Text.Slice(from+j.Pieces[at].Length, len(post.Text.String())))
	j.Pieces[at].Length, j.Pieces[at].Sum, j.Sum = len(text.String()), lobby.Sum(text), lobby.Sum(whole)
	joins.Put(c.Game.Side, stored.Action, j)
	return whole, true, nil
}
