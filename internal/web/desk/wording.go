package desk

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"slices"
	"strings"
	"unicode"

	"cronista/internal/bot/command"
	"cronista/internal/bot/edits"
	"cronista/internal/bot/parse"
	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/journal"
	"cronista/internal/journal/live"
	"cronista/internal/marks"
	"cronista/internal/msg"
	"cronista/internal/names"
)

// longestText is the bytes that the desk lets a text grow to.
const longestText = 32 << 10

// campaignTitle names, where a part's Ref would, the one text that is no part.
const campaignTitle = "title"

// partName returns a Ref as it goes in an address or a form: "120", "96e".
func partName(ref edits.Ref) string { return strings.TrimPrefix(string(ref.Arg()), "#") }

// wording is a part as its form shows it.
type wording struct {
	Name string
	// Of is as in a Ref, or event.TypeTitle or TypeEntry.
	Of event.Type
	// Text has marks for its formatting. Speaker is empty for narration.
	Text, Speaker string
	// Voiced is set if who says it can be changed.
	Voiced bool

	// target is nil for the campaign's title, and for an entry.
	target *edits.Target
	entry  campaign.Subject
}

func wordingOf(part edits.Part) wording {
	w := wording{Name: partName(part.Ref), Of: part.Of, Text: marks.Write(part.Text)}
	if w.OneLine() {
		w.Text = part.Text.Marked()
	}
	if post := part.Post; post != nil && (post.Kind == event.Narration || post.Kind == event.Speech) {
		w.Voiced, w.Speaker = true, post.Speaker
	}
	return w
}

// OneLine reports a title, which has no formatting but its spoilers.
func (w wording) OneLine() bool {
	return w.Of == event.TypeTitle || w.Of == event.TypeSession || w.Of == event.TypeScene
}

// Version tells the wording from any other. A form sends it back, to show what its writer saw.
func (w wording) Version() string {
	sum := sha256.Sum256([]byte(w.Speaker + "\x00" + w.Text))
	return hex.EncodeToString(sum[:8])
}

// current returns a named part as it now stands. It may return a Pending.
func current(c *command.Context, story *live.Chronicle, name string) (wording, error) {
	if name == campaignTitle {
		return wording{Name: name, Of: event.TypeTitle, Text: c.State().Title}, nil
	}
	if w, isEntry, err := entryWording(c, name); isEntry {
		return w, err
	}
	ref, rest, named := edits.CutRef(event.Plain("#" + name))
	if !named || len(rest) > 0 {
		return wording{}, msg.Refuse("mend.not_there")
	}
	target, err := edits.FindIn(c, ref, func() (*journal.Log, error) { return logOf(c, story) })
	if err != nil {
		return wording{}, err
	}
	w := wordingOf(target.Part)
	w.target = target
	return w, nil
}

// logOf returns the log as of a transaction, outside which it is read. The first time it returns a Pending.
func logOf(c *command.Context, story *live.Chronicle) (*journal.Log, error) {
	return command.Slow(c, c.State().Seq, func(context.Context) (*journal.Log, error) { return story.Log() })
}

// conflict is a form whose part has changed since it was loaded.
type conflict struct{ Now, Typed wording }

func (*conflict) Error() string { return "the part has changed since it was loaded" }

// showBoth answers a conflict with a slip that has the two wordings, and saves the typed one if sent again.
func (r *request) showBoth(c *conflict) error {
	body := struct {
		Now        wording
		Difference []stretch
		Form       wordingForm
	}{c.Now, difference(c.Now.Text, c.Typed.Text), newWordingForm(c.Typed, c.Now.Version(), []string{c.Now.Speaker})}
	return r.render(page{template: "conflict", title: r.p.Text("desk.conflict.title"), here: r.form.from().String(), status: http.StatusConflict, body: body})
}

// typed returns a text field, with only the control characters that a message can have.
func (f form) typed(name string) string {
	return strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, f.Get(name)))
}

// anotherVoice is the choice of speaker that means the name typed beside it. No name has a colon.
const anotherVoice = ":"

// reword saves a part's words and, for a post, who says them.
func (c *change) reword() error {
	now, err := current(c.Context, c.story, c.form.Get("part"))
	if err != nil {
		return err
	}
	typed := now
	typed.Text = c.form.typed("text")
	if now.Voiced && c.form.Has("speaker") {
		if typed.Speaker = c.form.Get("speaker"); typed.Speaker == anotherVoice {
			if typed.Speaker, err = parse.Name(c.form.typed("name")); err != nil {
				return err
			}
		}
	}
	if now.target != nil && (now.Of == event.TypePost || now.Of == event.TypeScene) {
		c.At = now.target.Action
	}
	switch {
	case typed.Text == strings.TrimSpace(now.Text) && typed.Speaker == now.Speaker:
		return nil
	case c.form.Get("version") != now.Version():
		return &conflict{now, typed}
	}
	a := c.Game.Begin()
	if err := c.write(a, now, typed); err != nil {
		return err
	}
	return c.commit(a, 1)
}

func (c *change) write(a *campaign.Action, now, typed wording) error {
	if now.Of == event.TypeTitle {
		title, err := parse.Title(typed.Text)
		if err == nil && title == "" {
			err = msg.Refuse("desk.refusal.no_title")
		}
		return cmp.Or(err, a.Retitle(title))
	}
	if now.Of == event.TypeEntry {
		return writeEntry(a, now.entry, typed.Text)
	}
	t := now.target
	if now.OneLine() {
		return edits.Write(c.Context, a, t.Part, event.Plain(typed.Text))
	}
	text, err := readText(typed.Text, t.Text)
	switch {
	case err != nil:
		return err
	case t.Retracted:
		return msg.Refuse("desk.refusal.cut")
	case t.Post != nil && len(text) == 0 && t.Post.Media == "":
		return msg.Refuse("desk.refusal.emptied")
	case typed.Speaker == now.Speaker:
		return edits.Write(c.Context, a, t.Part, text)
	}
	voice, err := c.voice(typed.Speaker)
	if err != nil {
		return err
	}
	return c.Game.Revoice(a, t.Past, voice, text)
}

// readText returns what was typed in place of a text, with that one's rolls. It refuses a roll that was
// changed or added, which would pass for one and be only words.
func readText(typed string, was event.Text) (event.Text, error) {
	text := parse.SameRolls(marks.Read(typed), was).TrimSpace()
	untied := func(t event.Text) int {
		return parse.CountRolls(slices.DeleteFunc(slices.Clone(t), func(s event.Span) bool { return s.Roll != 0 }))
	}
	switch {
	case len(text.String()) > max(longestText, len(was.String())):
		return nil, msg.Refuse("desk.refusal.too_long", "N", longestText)
	case untied(text) > untied(was):
		return nil, msg.Refuse("desk.refusal.roll")
	}
	return text, nil
}

// voice returns a post in the voice of the character with a name, or of someone with no sheet.
func (c *change) voice(speaker string) (event.Post, error) {
	if speaker == "" {
		return event.Post{Kind: event.Narration}, nil
	}
	for _, ch := range c.State().Characters {
		if ch.NameKey() == names.Key(speaker) {
			return event.Post{Kind: event.Speech, Character: ch.ID, Speaker: ch.Name()}, nil
		}
	}
	name, err := parse.Name(speaker)
	return event.Post{Kind: event.Speech, Speaker: name}, err
}
