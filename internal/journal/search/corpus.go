package search

import (
	"iter"
	"slices"
	"sync"

	"cronista/internal/event"
	"cronista/internal/journal"
)

// mostKept is the bytes of docs that a corpus keeps, which is some 150,000 events' worth. It reads any
// later sessions again each time.
const mostKept = 48 << 20

// Corpus is the story and the rolls of one log, for one viewer. It reads a session when that is first
// needed, and is safe for concurrent use.
type Corpus struct {
	log    *journal.Log
	viewer event.Viewer
	// secretsOnly leaves out what the table can see.
	secretsOnly bool

	mu sync.Mutex
	// kept has the first sessions, from session 0.
	kept []shard
}

// shard is one session's docs.
type shard struct {
	session int
	docs    []*Doc
	// size counts the earlier shards too.
	size, lastRoll int
}

// NewCorpus returns one that has read nothing yet.
func NewCorpus(l *journal.Log, v event.Viewer) *Corpus { return &Corpus{log: l, viewer: v} }

// Advance returns the corpus of a log that has grown from this one's, with the sessions that nothing new has changed.
func (c *Corpus) Advance(l *journal.Log) (*Corpus, error) {
	if l.Last == c.log.Last {
		return c, nil
	}
	reach, err := l.ReachSince(c.log)
	if err != nil {
		return nil, err
	}
	next := &Corpus{log: l, viewer: c.viewer, secretsOnly: c.secretsOnly}
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, s := range c.kept {
		if s.session >= reach.Session || s.lastRoll >= reach.Roll {
			break
		}
		next.kept = append(next.kept, s)
	}
	return next, nil
}

// Sessions yields the docs of each session, in the order told. An error ends it.
func (c *Corpus) Sessions() iter.Seq2[[]*Doc, error] {
	return func(yield func([]*Doc, error) bool) {
		for at, session := range slices.Concat([]journal.Session{{}}, c.log.Sessions()) {
			docs, err := c.session(at, session.N)
			if !yield(docs, err) || err != nil {
				return
			}
		}
	}
}

func (c *Corpus) session(at, n int) ([]*Doc, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if at < len(c.kept) {
		return c.kept[at].docs, nil
	}
	s, p := shard{session: n}, c.log.Printer()
	if len(c.kept) > 0 {
		s.size = c.kept[len(c.kept)-1].size
	}
	for e, err := range c.log.SessionEntries(c.viewer, n) {
		if err != nil {
			return nil, err
		}
		switch data := e.Data.(type) {
		case *event.Roll:
			s.lastRoll = data.N
		case *event.SecretRoll:
			s.lastRoll = data.N
		}
		if c.secretsOnly && !e.Secret {
			continue
		}
		if d := DocOf(c.log, p, e); d != nil {
			s.docs, s.size = append(s.docs, d), s.size+d.size()
		}
	}
	if at == len(c.kept) && s.size <= mostKept {
		c.kept = append(c.kept, s)
	}
	return s.docs, nil
}
