package wiki

import (
	"bytes"
	"cmp"
	"slices"

	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/journal"
)

// Read returns a viewer's wiki as the log ends. It decodes only the cast, the entries and a few posts, so
// it costs little beside a replay. It leaves checking the hash chain to one.
func Read(l *journal.Log, v event.Viewer) (*Wiki, error) {
	r := reader{log: l, viewer: v, heard: map[string]bool{}}
	for record, err := range l.Records(l.ID, 1, l.Last) {
		if err == nil {
			err = r.take(record.Seq, record.Body)
		}
		if err != nil {
			return nil, err
		}
	}
	for _, post := range r.revoiced {
		if err := r.reread(post); err != nil {
			return nil, err
		}
	}
	slices.SortFunc(r.speakers, func(a, b campaign.Speaker) int { return cmp.Compare(a.Post, b.Post) })
	return New(&r.state, v, r.speakers), nil
}

type reader struct {
	log    *journal.Log
	viewer event.Viewer
	state  campaign.State

	speakers []campaign.Speaker
	heard    map[string]bool
	// revoiced are the posts that an edit has given to someone with no sheet.
	revoiced []event.ActionID
}

func (r *reader) take(seq uint64, body []byte) error {
	switch event.TypeOf(body) {
	case event.TypeCampaign, event.TypeCharacter, event.TypeNPC, event.TypeEntry:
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
	default:
		if r.log.Visibility.Visible(e, r.viewer) {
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
	if ok && seen && post.Kind == event.Speech && post.Character == 0 && post.Speaker != "" && post.Speaker != e.By.Name && !r.heard[post.Speaker] {
		r.heard[post.Speaker] = true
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
