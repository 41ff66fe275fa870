package told

import (
	"iter"
	"time"

	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/journal"
	"cronista/internal/locale"
	"cronista/internal/msg"
)

// Options choose what is told, and to whom.
type Options struct {
	Viewer event.Viewer
	// Wanted, if set, says which sessions to tell. The rest are read only for the state that they leave.
	Wanted func(session int) bool
	// Observe, if set, is given every entry that is read.
	Observe func(journal.Entry)
}

// Teller replays a log. It holds one session at a time, and keeps of the earlier ones only what the
// cast needs. It is good for one replay. What it keeps between sessions must be copied by fork.
type Teller struct {
	// State is the campaign as of the last entry read.
	State campaign.State
	// Cover is the picture that a GM has chosen, once it has been read. Until then it is the first of the
	// narration that anyone may see uncovered, or nil.
	Cover *Picture

	options Options
	log     *journal.Log
	p       locale.Printer
	dashes  bool
	rules   ruleWords

	// draft is the session being read, and latest the time of the last thing in it.
	draft  *draft
	latest time.Time
	cast   cast
	// fight is the one running, which may outlast a session.
	fight *fight
}

// New returns a teller that has read nothing yet.
func New(l *journal.Log, o Options) *Teller {
	book, _ := l.Rulebook() // if the rules cannot be read, the replay will say so
	return &Teller{
		options: o, log: l, p: l.Printer(), dashes: book.Settings.Dashes, rules: newRuleWords(l.Printer()),
		cast: newCast(),
	}
}

// Sessions yields each wanted session, from session 0, once its last entry has been read. An error ends it.
func (t *Teller) Sessions() iter.Seq2[*Session, error] {
	return func(yield func(*Session, error) bool) {
		t.begin(0)
		for e, err := range t.log.Entries(t.options.Viewer) {
			if err == nil && e.Session != t.draft.N {
				if s := t.finish(); s != nil && !yield(s, nil) {
					return
				}
				t.begin(e.Session)
			}
			if err == nil {
				err = t.read(e)
			}
			if err != nil {
				yield(nil, err)
				return
			}
		}
		if s := t.finish(); s != nil {
			yield(s, nil)
		}
	}
}

func (t *Teller) read(e journal.Entry) error {
	if err := t.State.Apply(e.Event); err != nil {
		return err
	}
	if e.Time.After(t.latest) {
		t.latest = e.Time
	}
	if t.gather(e); t.options.Observe != nil {
		t.options.Observe(e)
	}
	return nil
}

func (t *Teller) begin(n int) {
	outline, _ := t.log.Session(n)
	t.draft, t.latest = newDraft(outline, t.options.Wanted == nil || t.options.Wanted(n)), time.Time{}
}

// finish returns the session that has been gathered, or nil if it is not wanted.
func (t *Teller) finish() *Session {
	d, changes := t.draft, t.changes()
	if !d.wanted {
		return nil
	}
	t.cast.remember(d.N, changes)
	s := &Session{Session: d.Session, Latest: t.latest, Rolls: d.rolls, Ledger: d.ledger, Empty: len(d.Summary) == 0}
	s.Summary = t.typeset(d.Summary)
	var items []*item
	for _, sc := range d.scenes {
		items = append(items, sc.items...)
	}
	s.Empty = s.Empty && !hasStory(items)
	parts := paginate(d.scenes)
	s.Breaks = breaksOf(parts)
	t.completePosts(s.Breaks)
	for _, part := range parts {
		s.Pages = append(s.Pages, t.composePage(part))
	}
	s.Opening, s.Recap = opening(items, blurbLength), t.recap(items, changes)
	return s
}

// One tells session n alone. A session that does not exist is a refusal.
func One(l *journal.Log, v event.Viewer, n int) (*Session, error) {
	if err := Require(l, n); err != nil {
		return nil, err
	}
	for s, err := range New(l, Options{Viewer: v, Wanted: func(session int) bool { return session == n }}).Sessions() {
		return s, err
	}
	return nil, msg.Refuse("recap.no_sessions")
}

// Require returns a refusal unless the campaign has session n.
func Require(l *journal.Log, n int) error {
	sessions := l.Sessions()
	if len(sessions) == 0 {
		return msg.Refuse("recap.no_sessions")
	}
	if _, ok := l.Session(n); !ok {
		return msg.Refuse("recap.no_such_session", "Number", n, "N", sessions[len(sessions)-1].N)
	}
	return nil
}

// Heading names a session: "Sesión 2: La muralla". Its spoilers are marked, as in a stored title.
func Heading(p locale.Printer, s journal.Session) string {
	switch {
	case s.N == 0:
		return p.Text("chronicle.prologue")
	case s.Title == "":
		return p.Text("recap.session", "Number", s.N)
	default:
		return p.Text("recap.session_titled", "Number", s.N, "Title", s.Title)
	}
}
