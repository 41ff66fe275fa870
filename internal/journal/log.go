// Package journal replays a campaign's log: its events as they now stand, for one viewer.
// The sub-packages turn that into chronicles, roll lists, exports and proofs.
package journal

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/locale"
	"cronista/internal/rules"
)

// Log is a campaign frozen at record Last, whatever is appended afterwards. It is as safe for
// concurrent use as its Reader.
type Log struct {
	eventlog.Reader
	ID   eventlog.ID
	Last uint64
	Key  event.Key
	*event.Visibility

	// head is the last record of the first pass, less its body.
	head eventlog.Record

	title   string
	started time.Time
	updated time.Time
	// titled is the record that last renamed the campaign, or 0.
	titled uint64
	outline
	// placings are the moves and what was inserted, and covers the choices of a cover, in order.
	placings, covers []event.Event
	insertions       map[event.ActionID]insertion
	// staffing is the founding, and each change of GMs.
	staffing []event.Event
	book     campaign.Rulebook
	// rulesErr is why book has no Rules. A log can be verified and exported without them.
	rulesErr error
}

// Open makes a first pass over a campaign, decoding only its rules, sessions and amendments.
// If there is no such campaign the error is eventlog.ErrNotFound.
func Open(r eventlog.Reader, id event.CampaignID) (*Log, error) {
	head, err := r.Head(eventlog.ID(id))
	if err != nil {
		return nil, err
	}
	l := &Log{Reader: r, ID: eventlog.ID(id), Visibility: &event.Visibility{}, outline: newOutline(), insertions: map[event.ActionID]insertion{}}
	if err := l.readTo(head); err != nil {
		return nil, err
	}
	return l, nil
}

// readTo takes the first pass on to a later record.
func (l *Log) readTo(head eventlog.Record) error {
	l.Last = head.Seq
	for record, err := range l.Records(l.ID, l.head.Seq+1, l.Last) {
		if err != nil {
			return err
		}
		first, inserted := l.staffing == nil, l.followsInsert(record)
		if first {
			l.Key = event.KeyOf(record.Body)
		} else if !inserted && !inFirstPass(event.TypeOf(record.Body)) {
			continue
		}
		e, err := l.Key.Decode(record.Seq, record.Body)
		if err != nil {
			return cmp.Or(l.firstFault(), err)
		}
		if _, opens := e.Data.(*event.Campaign); opens != first {
			return errMisplaced(e.Seq)
		}
		if l.note(e); inserted {
			l.noteInserted(e, record.Hash)
		}
	}
	l.head = eventlog.Record{Seq: head.Seq, Hash: head.Hash}
	l.wordSessions()
	if e, err := l.Key.Decode(head.Seq, head.Body); err == nil { // a replay will say what is wrong
		l.updated = e.Time
	}
	if l.book.Rules == nil {
		l.restoreRules()
	}
	return nil
}

func (l *Log) restoreRules() {
	if l.book.Rules, l.rulesErr = rules.Restore(l.book.Source, l.book.House); l.rulesErr != nil {
		l.rulesErr = fmt.Errorf("the campaign's rules cannot be read: %w", l.rulesErr)
	}
}

// firstFault finds the earliest bad record, and tells damage from a body that is only too new.
func (l *Log) firstFault() error {
	for _, err := range l.Checked() {
		if err != nil {
			return err
		}
	}
	return nil
}

func errMisplaced(seq uint64) error {
	return errDamaged(seq, "a log must begin with its campaign, and name it only once")
}

func inFirstPass(t event.Type) bool {
	switch t {
	case event.TypeCampaign, event.TypeMaster, event.TypeRules, event.TypeSession, event.TypeSessionEnd:
		return true
	default:
		return t.Amends()
	}
}

func (l *Log) note(e event.Event) {
	switch data := e.Data.(type) {
	case *event.Campaign:
		l.title, l.started = data.Title, e.Time
		l.book = campaign.Rulebook{Source: data.Ruleset, Settings: data.Settings}
		l.staffing = append(l.staffing, e)
	case *event.Master:
		l.staffing = append(l.staffing, e)
	case *event.Rules:
		l.book = campaign.Rulebook{Source: cmp.Or(data.Ruleset, l.book.Source), House: data.House, Settings: data.Settings}
	case *event.Title:
		l.title, l.titled = data.Title, e.Seq
	case *event.Session, *event.SessionEnd, *event.Withdraw:
		l.noteSession(e)
	case *event.Move, *event.SceneBefore, *event.Insert:
		l.placings = append(l.placings, e)
		l.Observe(e)
	case *event.Cover:
		l.covers = append(l.covers, e)
		l.Observe(e)
	default:
		l.Observe(e)
	}
}

// Title returns the campaign's title.
func (l *Log) Title() string { return l.title }

// Cover returns the post whose picture a GM has chosen for the cover, or 0.
func (l *Log) Cover() event.ActionID {
	for _, e := range slices.Backward(l.covers) {
		if post, _ := event.Amends(e.Data); !l.Reverted(e) && !l.Retracted(post) {
			return post
		}
	}
	return 0
}

// Span returns the times of the first event and the last.
func (l *Log) Span() (started, updated time.Time) { return l.started, l.updated }

// Rulebook returns the rules and settings in force at the end.
func (l *Log) Rulebook() (campaign.Rulebook, error) { return l.book, l.rulesErr }

// Printer returns the table's language, with its ruleset's names if the ruleset can be read.
func (l *Log) Printer() locale.Printer {
	p := locale.For(l.book.Settings.Language)
	if l.rulesErr == nil {
		return p.With(l.book.Rules)
	}
	return p
}

// Zone returns the table's time zone.
func (l *Log) Zone() *time.Location { return locale.Zone(l.book.Settings.Zone) }

// State folds the events that a viewer may see, checking the hash chain.
func (l *Log) State(v event.Viewer) (*campaign.State, error) {
	state := &campaign.State{}
	for s, err := range l.Checked() {
		if err == nil && l.Visibility.Visible(s.Event, v) {
			err = state.Apply(s.Event)
		}
		if err != nil {
			return nil, err
		}
	}
	if state.Rules == nil {
		return nil, errMisplaced(1)
	}
	return state, nil
}

// URN returns a lasting name for something of this campaign, such as a book or a page, as a UUID made
// from a hash. It does not give away the campaign's id.
func (l *Log) URN(what ...string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "cronista %s %d %q", l.ID, l.started.Unix(), what))
	sum[6], sum[8] = sum[6]&0x0f|0x80, sum[8]&0x3f|0x80 // version 8, and RFC 9562's variant
	return fmt.Sprintf("urn:uuid:%x-%x-%x-%x-%x", sum[:4], sum[4:6], sum[6:8], sum[8:10], sum[10:16])
}
