package edits

import (
	"regexp"
	"slices"
	"strconv"

	"cronista/internal/bot/command"
	"cronista/internal/event"
	"cronista/internal/journal"
	"cronista/internal/msg"
	"cronista/internal/play"
)

// Ref names a part for good, whatever is edited or moved.
type Ref struct {
	Action event.ActionID
	// Of is event.TypePost, TypeScene, TypeSession for a title or TypeSessionEnd for a summary.
	Of event.Type
}

// PostRef returns the Ref of a post.
func PostRef(post event.ActionID) Ref { return Ref{post, event.TypePost} }

// suffixes follow the number of a Ref as it is typed. Live buttons hold them.
var suffixes = map[event.Type]string{event.TypePost: "", event.TypeScene: "e", event.TypeSession: "t", event.TypeSessionEnd: "r"}

var refPattern = regexp.MustCompile(`^#(\d{1,15})([etr]?)(?:\s+|$)`)

// Arg returns the Ref as it is typed, such as #123.
func (r Ref) Arg() command.Words {
	return command.Words("#" + strconv.FormatUint(uint64(r.Action), 10) + suffixes[r.Of])
}

// CutRef takes a Ref off the front of some arguments.
func CutRef(args event.Text) (ref Ref, rest event.Text, found bool) {
	whole := args.String()
	match := refPattern.FindStringSubmatch(whole)
	if match == nil {
		return Ref{}, args, false
	}
	id, _ := strconv.ParseUint(match[1], 10, 64) // it is a few digits
	ref.Action = event.ActionID(id)
	for of, suffix := range suffixes {
		if suffix == match[2] {
			ref.Of = of
		}
	}
	return ref, args.Slice(len(match[0]), len(whole)), true
}

// Target is the part that a command is to change.
type Target struct {
	Part
	// Past is its action.
	Past *play.Past
}

// Aim returns the part that a command names by a Ref or answers, and the rest of its arguments. The
// target is nil if there is none. It may return a Pending.
func Aim(c *command.Context) (*Target, event.Text, error) {
	if ref, rest, named := CutRef(c.ArgText); named && (c.Press != nil || c.ReplyTo() == nil) { // in a reply, "#1" is text
		target, err := Find(c, ref)
		return target, rest, err
	}
	target, err := Answered(c)
	return target, c.ArgText, err
}

// Answered returns the part that the command answers, or nil. The notice of an edit stands for what was edited.
func Answered(c *command.Context) (*Target, error) {
	past, err := c.RecallReply(func(p *play.Past) bool { return refOf(p) != Ref{} })
	if err != nil || past == nil || refOf(past) == (Ref{}) {
		return nil, err
	}
	if past, err = c.Game.Captioned(past); err != nil {
		return nil, err
	}
	return Find(c, refOf(past))
}

// refOf returns the part that an action wrote or changed, or the zero Ref.
func refOf(p *play.Past) Ref {
	var ref Ref
	for _, e := range p.Events {
		switch data := e.Data.(type) {
		case *event.Post:
			return PostRef(p.Action)
		case *event.SceneBefore:
			return Ref{p.Action, event.TypeScene}
		case *event.Scene:
			if data.Title != "" {
				return Ref{p.Action, event.TypeScene}
			}
		case *event.Session, *event.SessionEnd:
			ref = Ref{p.Action, data.Type()}
		case *event.Edit:
			return Ref{data.Post, data.Target()}
		case *event.Retract, *event.Revert, *event.Move:
			post, _ := event.Amends(data)
			return PostRef(post)
		}
	}
	return ref
}

// Find returns the part with a Ref. One that is not for the sender to see is refused like one that does
// not exist. It may return a Pending.
func Find(c *command.Context, ref Ref) (*Target, error) {
	return FindIn(c, ref, func() (*journal.Log, error) {
		return Read(c, "log", func(l *journal.Log) (*journal.Log, error) { return l, nil })
	})
}

// FindIn is Find for a caller with a way of its own to the log, which only a session's title and summary need.
func FindIn(c *command.Context, ref Ref, open func() (*journal.Log, error)) (*Target, error) {
	past, err := c.Game.Recall(ref.Action)
	if err != nil {
		return nil, err
	}
	t := &Target{Part: Part{Ref: ref}, Past: past}
	switch ref.Of {
	case event.TypePost:
		var stored event.Event
		stored, t.Post = past.Post()
		if t.Post == nil {
			break
		}
		_, shown := past.Visibility.Current(stored, event.Viewer{})
		t.Text, t.Header, t.Retracted, t.Secret = t.Post.Text, stored.Header, past.Retracted(), !stored.Open() && !shown
		if !t.Secret || c.IsGM() || slices.Contains(stored.Also, c.From.ID) {
			return t, nil
		}
	case event.TypeScene:
		if title, ok := sceneTitle(past); ok {
			t.Text = event.Unmarked(title, event.Style{})
			return t, nil
		}
	default:
		if at := slices.IndexFunc(past.Events, isSessionMark); at >= 0 {
			l, err := open()
			if err != nil {
				return nil, err
			}
			if s, ok := l.Session(l.SessionOf(ref.Action)); ok && !l.Withdrawn(past.Events[at]) {
				t.Part = SessionPart(s, ref.Of)
				return t, nil
			}
		}
	}
	return nil, msg.Refuse("mend.not_there")
}

func isSessionMark(e event.Event) bool {
	return e.Data.Type() == event.TypeSession || e.Data.Type() == event.TypeSessionEnd
}

// sceneTitle returns the title that an action's scene now has, which is empty if it was removed.
func sceneTitle(p *play.Past) (string, bool) {
	for _, e := range p.Events {
		if inserted, ok := e.Data.(*event.SceneBefore); ok {
			e.Data = &event.Scene{Title: inserted.Title}
		}
		if scene, ok := e.Data.(*event.Scene); ok && scene.Title != "" {
			e, _ = p.Visibility.Current(e, event.Viewer{})
			return e.Data.(*event.Scene).Title, true
		}
	}
	return "", false
}

// MayChange reports whether a part is the sender's to reword. campaign has the last word.
func MayChange(c *command.Context, part Part) bool {
	return c.IsGM() || part.Post != nil && part.Header.By.ID == c.From.ID
}
