package wiki

import (
	"bytes"
	"cmp"
	"maps"
	"slices"

	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/journal"
)

// Read returns a viewer's wiki as the log ends. It decodes only the cast, the entries and a few posts, so
// it costs little beside a replay. It leaves checking the hash chain to one.
func Read(l *journal.Log, v event.Viewer) (*Wiki, error) {
	r := &reader{log: l, viewer: v, heard: map[string]bool{}}
	if err := r.readFrom(1); err != nil {
		return nil, err
	}
	return r.wiki(), nil
}

// Advance returns the wiki of a log that has grown from this one's, reading only what is new.
func (w *Wiki) Advance(l *journal.Log) (*Wiki, error) {
	was := w.read
	if l.Last == was.log.Last {
		return w, nil
	}
	for _, s := range was.speakers {
		if revisions := l.Revisions(s.Post); len(revisions) != len(was.log.Revisions(s.Post)) || slices.ContainsFunc(revisions, reverted(was.log.Last)) {
			return Read(l, was.viewer) // any other post may now be their only one
		}
	}
	r := &reader{log: l, viewer: was.viewer, state: was.state.Fork(), speakers: slices.Clone(was.speakers), heard: maps.Clone(was.heard)}
	if err := r.readFrom(was.log.Last + 1); err != nil {
		return nil, err
	}
	if r.changed {
		return r.wiki(), nil
	}
	same := *w
	same.read = r
	return &same, nil
}

func reverted(after uint64) func(event.Revision) bool {
	return func(r event.Revision) bool { return r.Revert != nil && r.Revert.Seq > after }
}

type reader struct {
	log    *journal.Log
	viewer event.Viewer
	state  campaign.State

	speakers []campaign.Speaker
	heard    map[string]bool
	// revoiced are the posts that an edit may have given to someone with no sheet.
	revoiced []event.ActionID
	// changed is set once it has read anything that an article has.
	changed bool
}

func (r *reader) readFrom(first uint64) error {
	for record, err := range r.log.Records(r.log.ID, first, r.log.Last) {
		if err == nil {
			err = r.take(record.Seq, record.Body)
		}
		if err != nil {
			return err
		}
	}
	for _, post := range r.revoiced {
		if err := r.reread(post); err != nil {
			return err
		}
	}
	slices.SortFunc(r.speakers, func(a, b campaign.Speaker) int { return cmp.Compare(a.Post, b.Post) })
	return nil
}

func (r *reader) take(seq uint64, body []byte) error {
	switch event.TypeOf(body) {
	case event.TypeCampaign, event.TypeCharacter, event.TypeNPC, event.TypeEntry, event.TypeRevert:
	case event.TypePost, event.TypeEdit:
		if !r.mayHaveNewSpeaker(body) {
			return nil
		}
	default:
		return nil
	}
	e, err := r.log.Key.Decode(seq, body)
	if err != nil {
		return err
	}
	switch data := e.Data.(type) {
	case *event.Post:
		r.hear(e)
	case *event.Edit:
		r.revoiced = append(r.revoiced, data.Post)
	case *event.Revert:
		r.revoiced = append(r.revoiced, data.Post)
	default:
		if r.log.Visibility.Visible(e, r.viewer) {
			r.changed = true
			return r.state.Apply(e)
		}
	}
	return nil
}

// mayHaveNewSpeaker spares decoding most posts. A quotation mark in a text is escaped, so typed words
// cannot pass for these fields.
func (r *reader) mayHaveNewSpeaker(body []byte) bool {
	before, rest, speaks := bytes.Cut(body, []byte(`"speaker":`))
	if !speaks || bytes.Contains(before, []byte(`"character":`)) {
		return false
	}
	name, _, _ := bytes.Cut(bytes.TrimPrefix(rest, []byte(`"`)), []byte(`"`))
	return bytes.IndexByte(name, '\\') >= 0 || !r.heard[string(name)]
}

// hear notes the speaker of a post as it now stands for the table, if they have no sheet and are no onlooker.
func (r *reader) hear(stored event.Event) {
	e, seen := r.log.Current(stored, event.Viewer{})
	post, ok := e.Data.(*event.Post)
	if ok && seen && post.NamesSpeaker(e.By) && !r.heard[post.Speaker] {
		r.heard[post.Speaker], r.changed = true, true
		r.speakers = append(r.speakers, campaign.Speaker{Name: post.Speaker, Post: e.Action})
	}
}

func (r *reader) reread(post event.ActionID) error {
	for record, err := range r.log.Records(r.log.ID, uint64(post), r.log.Last) {
		if err != nil {
			return err
		}
		e, err := r.log.Key.Decode(record.Seq, record.Body)
		if err != nil || e.Action != post {
			return err
		}
		r.hear(e)
	}
	return nil
}
