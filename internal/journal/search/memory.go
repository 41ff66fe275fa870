package search

import (
	"iter"
	"slices"
	"sync"

	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/journal"
	"cronista/internal/journal/wiki"
)

// mostWikis is how many viewers' wikis a Memory keeps.
const mostWikis = 16

// Memory keeps up with one campaign's log, for anyone who may ask. The zero Memory has read nothing.
// It is safe for concurrent use.
type Memory struct {
	mu  sync.Mutex
	log *journal.Log
	// open is read from the table's events alone, and secret from the GMs'.
	open, secret *Corpus
	wikis        map[event.Viewer]*wiki.Wiki
}

// View is what one viewer can find, as of one record.
type View struct {
	Log  *journal.Log
	Wiki *wiki.Wiki

	viewer       event.Viewer
	open, secret *Corpus
}

// View catches up with a campaign, which must always be the same one.
func (m *Memory) View(r eventlog.Reader, id event.CampaignID, v event.Viewer) (*View, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.log == nil || m.advance() != nil {
		l, err := journal.Open(r, id)
		if err != nil {
			return nil, err
		}
		m.log, m.wikis = l, map[event.Viewer]*wiki.Wiki{}
		m.open, m.secret = NewCorpus(l, event.Viewer{}), &Corpus{log: l, viewer: event.Viewer{GM: true}, secretsOnly: true}
	}
	w, err := m.wiki(v)
	if err != nil {
		return nil, err
	}
	if len(m.wikis) == mostWikis {
		clear(m.wikis)
	}
	m.wikis[v] = w
	return &View{m.log, w, v, m.open, m.secret}, nil
}

func (m *Memory) wiki(v event.Viewer) (*wiki.Wiki, error) {
	if w := m.wikis[v]; w != nil {
		return w.Advance(m.log)
	}
	return wiki.Read(m.log, v)
}

func (m *Memory) advance() error {
	l, err := m.log.Advance()
	if err != nil {
		return err
	}
	open, err := m.open.Advance(l)
	if err != nil {
		return err
	}
	secret, err := m.secret.Advance(l)
	if err == nil {
		m.log, m.open, m.secret = l, open, secret
	}
	return err
}

// Story yields the viewer's docs but for the entries: the table's in the order told, and then their secrets.
func (v *View) Story() iter.Seq2[*Doc, error] {
	return func(yield func(*Doc, error) bool) {
		_ = v.each(v.open, yield) && v.each(v.secret, yield)
	}
}

// Secrets yields the notes, whispers and rolls that the viewer can see and the table cannot.
func (v *View) Secrets() iter.Seq2[*Doc, error] {
	return func(yield func(*Doc, error) bool) { v.each(v.secret, yield) }
}

func (v *View) each(c *Corpus, yield func(*Doc, error) bool) bool {
	if c.secretsOnly && v.viewer == (event.Viewer{}) {
		return true
	}
	for docs, err := range c.Sessions() {
		if err != nil {
			yield(nil, err)
			return false
		}
		for _, d := range docs {
			if (!c.secretsOnly || v.viewer.GM || slices.Contains(d.readers, v.viewer.User)) && !yield(d, nil) {
				return false
			}
		}
	}
	return true
}
