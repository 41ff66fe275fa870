// Package memo keeps what the bot must remember beside the log: which chat plays which campaign,
// the seeds still sealed, what each message was, and buttons and drafts in progress.
//
// None of it is history. But it is stored, so its JSON is part of the database's format.
package memo

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"iter"

	"cronista/internal/event"
	"cronista/internal/eventlog"
)

// Pad reads a transaction's side buckets and holds back its own writes until Flush, so that a
// command that fails halfway leaves nothing behind.
type Pad struct {
	tx     *eventlog.Tx
	cache  *Cache
	writes map[slot][]byte
	notes  []note
	err    error
}

// Cache keeps, decoded, the few values that nearly every update reads. The zero value is empty. It
// must be emptied when a transaction is not committed.
type Cache struct{ values map[slot]any }

// maxCached bounds a Cache, which starts again when it is full.
const maxCached = 10_000

func (c *Cache) keep(at slot, value any) {
	if c.values == nil || len(c.values) >= maxCached {
		c.values = map[slot]any{}
	}
	c.values[at] = value
}

type slot struct {
	campaign   event.CampaignID
	shelf, key string
}

// Open returns an empty pad over a transaction.
func Open(tx *eventlog.Tx, cache *Cache) *Pad { return &Pad{tx: tx, cache: cache} }

// Flush stores what was written. It fails if anything on the pad could not be encoded or decoded.
func (p *Pad) Flush() error {
	for at, value := range p.writes {
		if p.err != nil {
			break
		}
		delete(p.cache.values, at)
		if side := p.side(at.campaign, at.shelf); value == nil {
			p.err = side.Delete([]byte(at.key))
		} else {
			p.err = side.Put([]byte(at.key), value)
		}
	}
	for _, n := range p.notes {
		if p.err == nil {
			p.err = p.store(n)
		}
	}
	return p.err
}

func (p *Pad) write(at slot, value []byte) {
	if p.writes == nil {
		p.writes = map[slot][]byte{}
	}
	p.writes[at] = value
}

// Err reports a stored value that could not be read.
func (p *Pad) Err() error { return p.err }

func (p *Pad) side(campaign event.CampaignID, name string) eventlog.Side {
	if campaign == "" {
		return p.tx.Side(name)
	}
	return p.tx.SideOf(eventlog.ID(campaign), name)
}

// Shelf is one side bucket. K has a fixed size, such as an int64 or a struct of them.
type Shelf[K comparable, V any] struct {
	pad      *Pad
	campaign event.CampaignID
	name     string
	// cached shelves hand out the same value again, so what it refers to must not be changed.
	cached bool
}

func shelf[K comparable, V any](p *Pad, campaign event.CampaignID, name string) Shelf[K, V] {
	return Shelf[K, V]{pad: p, campaign: campaign, name: name}
}

func (s Shelf[K, V]) withCache() Shelf[K, V] {
	s.cached = true
	return s
}

func (s Shelf[K, V]) slot(key K) slot {
	encoded, err := binary.Append(make([]byte, 0, 16), binary.BigEndian, key)
	s.fail(err)
	return slot{s.campaign, s.name, string(encoded)}
}

func (s Shelf[K, V]) fail(err error) {
	if err != nil && s.pad.err == nil {
		s.pad.err = fmt.Errorf("side bucket %s: %w", s.name, err)
	}
}

// Get returns the value under a key, or the zero value and false.
func (s Shelf[K, V]) Get(key K) (V, bool) {
	at := s.slot(key)
	stored, written := s.pad.writes[at]
	if !written {
		if value, ok := s.pad.cache.values[at].(V); ok {
			return value, true
		}
		stored = s.pad.side(s.campaign, s.name).Get([]byte(at.key))
	}
	var value V
	if stored == nil {
		return value, false
	}
	s.fail(json.Unmarshal(stored, &value))
	if s.cached && !written && s.pad.err == nil {
		s.pad.cache.keep(at, value)
	}
	return value, true
}

// Put stores a value.
func (s Shelf[K, V]) Put(key K, value V) {
	encoded, err := json.Marshal(value)
	s.fail(err)
	s.pad.write(s.slot(key), encoded)
}

// Delete removes a value.
func (s Shelf[K, V]) Delete(key K) { s.pad.write(s.slot(key), nil) }

// Keys lists the keys that are stored, in order, without those still on the pad.
func (s Shelf[K, V]) Keys() iter.Seq[K] {
	return func(yield func(K) bool) {
		for stored := range s.pad.side(s.campaign, s.name).All() {
			var key K
			_, err := binary.Decode(stored, binary.BigEndian, &key)
			if s.fail(err); !yield(key) {
				return
			}
		}
	}
}
