// Package edits is what the commands that mend the story share: finding a part of it, committing a
// change with its way back, and taking one back.
package edits

import (
	"context"
	"iter"
	"slices"

	"cronista/internal/bot/command"
	"cronista/internal/chatter"
	"cronista/internal/event"
	"cronista/internal/journal"
	"cronista/internal/msg"
)

// Part is something in the story that has words: a post, a scene's title, or a session's title or summary.
type Part struct {
	Ref
	// Session is 0 before the first.
	Session int
	// Text has a title's spoilers covered.
	Text event.Text

	// Post is nil for a title or a summary, and all that follows it zero.
	Post              *event.Post
	Header            event.Header
	Retracted, Secret bool
	// Chatter is set if it looks like talk out of character. That is only ever a guess.
	Chatter bool
}

// Read works something out from the whole log, outside the update loop: see command.Slow. What it is
// tells apart the readings of one command.
func Read[V any](c *command.Context, what string, work func(*journal.Log) (V, error)) (V, error) {
	type key struct {
		what string
		seq  uint64
	}
	store, id := c.Game.Store(), c.Game.ID
	return command.Slow(c, key{what, c.State().Seq}, func(context.Context) (V, error) {
		l, err := journal.Open(store, id)
		if err != nil {
			return *new(V), err
		}
		return work(l)
	})
}

// Parts yields the parts that a viewer may see, in the order told. Of an album it gives the first post
// and those that have words.
func Parts(l *journal.Log, v event.Viewer) iter.Seq2[Part, error] {
	return func(yield func(Part, error) bool) {
		albums := map[string]bool{}
		for e, err := range l.Entries(v) {
			if err != nil {
				yield(Part{}, err)
				return
			}
			if post, ok := e.Data.(*event.Post); ok && post.Album != "" {
				if albums[post.Album] && len(post.Text) == 0 {
					continue
				}
				albums[post.Album] = true
			}
			for _, part := range partsOf(l, e) {
				if !yield(part, nil) {
					return
				}
			}
		}
	}
}

func partsOf(l *journal.Log, e journal.Entry) []Part {
	switch data := e.Data.(type) {
	case *event.Session:
		if s, _ := l.Session(data.N); s.Opened == e.Action {
			return slices.DeleteFunc([]Part{SessionPart(s, event.TypeSession), SessionPart(s, event.TypeSessionEnd)}, func(p Part) bool { return len(p.Text) == 0 })
		}
	case *event.Scene:
		if data.Title != "" {
			return []Part{{Ref: Ref{e.Action, event.TypeScene}, Session: e.Session, Text: event.Unmarked(data.Title, event.Style{})}}
		}
	case *event.Post:
		retracted := l.Retracted(e.Action)
		return []Part{{
			Ref: Ref{e.Action, event.TypePost}, Session: e.Session, Text: data.Text,
			Post: data, Header: e.Header, Retracted: retracted, Secret: e.Secret && !retracted,
		}}
	}
	return nil
}

// SessionPart returns a session's title or its summary. Both are edited through the action that opened it.
func SessionPart(s journal.Session, of event.Type) Part {
	part := Part{Ref: Ref{s.Opened, of}, Session: s.N, Text: s.Summary}
	if of == event.TypeSession {
		part.Text = event.Unmarked(s.Title, event.Style{})
	}
	return part
}

// OfSession returns the title (event.TypeSession) or the summary (event.TypeSessionEnd) of session n,
// which may have no words yet. The first time it returns a Pending.
func OfSession(c *command.Context, n int, of event.Type) (Part, error) {
	if err := CheckSession(c, n); err != nil {
		return Part{}, err
	}
	return Read(c, "session", func(l *journal.Log) (Part, error) {
		s, _ := l.Session(n)
		return SessionPart(s, of), nil
	})
}

// CheckSession refuses the number of a session that the campaign has not had.
func CheckSession(c *command.Context, n int) error {
	switch last := c.State().Session; {
	case last == 0:
		return msg.Refuse("mend.no_sessions")
	case n < 1 || n > last:
		return msg.Refuse("mend.no_session", "Asked", n, "N", last)
	default:
		return nil
	}
}

// InSession returns a viewer's parts of session n and of what followed it before the next, with their
// chatter marked.
func InSession(l *journal.Log, v event.Viewer, n int) (parts []Part, err error) {
	for part, err := range Parts(l, v) {
		if err != nil || part.Session > n {
			return parts, err
		}
		if part.Session == n {
			part.Chatter = part.Post != nil && !l.Highlighted(part.Action) && LooksLikeChatter(part.Post)
			parts = append(parts, part)
		}
	}
	return parts, nil
}

// LooksLikeChatter leaves out what was plainly meant for the story: a secret, a picture, a roll, or
// the words that a GM gave to someone.
func LooksLikeChatter(post *event.Post) bool {
	rolls := slices.ContainsFunc(post.Text, func(s event.Span) bool { return s.Roll != 0 })
	spoken := post.Kind == event.Narration || post.Kind == event.Speech && (post.Character != 0 || post.Own)
	return spoken && post.Media == "" && !rolls && chatter.Likely(post.Text.String())
}

// CountChatter returns how many of the posts that session n tells look like chatter.
func CountChatter(l *journal.Log, n int) (int, error) {
	parts, err := InSession(l, event.Viewer{}, n)
	return len(slices.DeleteFunc(parts, func(p Part) bool { return !p.Chatter })), err
}
