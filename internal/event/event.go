// Package event defines what a campaign stores and who may see it.
//
// These types are the file format. Adding an optional field that old readers can ignore is safe;
// any other change needs a new version of that type, and the old one must stay readable.
package event

import (
	"bytes"
	"crypto/rand"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	// Twice as fast as encoding/json, and strict: it refuses a repeated name and ignores one in the
	// wrong case, so that no other reader of a body can see different values in it.
	jsonv2 "github.com/go-json-experiment/json"
)

// Format is the version of the log as a whole, named in every campaign's first event.
const Format = 1

// version is the current version of every event type.
const version = 1

// ErrNewer marks a record that only a later release can read.
var ErrNewer = errors.New("written by a newer version of Cronista; upgrade to read it")

// Type names a payload in a stored body.
type Type string

// ActionID identifies the events that one command appended. It is the sequence number of the first.
type ActionID uint64

// Payload is a pointer to one of this package's event types.
type Payload interface{ Type() Type }

// Header is what every event says about itself.
type Header struct {
	Action ActionID  `json:"action"`
	Time   time.Time `json:"time"`
	Audience
	// By is who acted. It is zero where naming them would give a secret away.
	By User `json:"by,omitzero"`
	// Topic is the forum topic in which the action took place, or 0.
	Topic int `json:"topic,omitempty"`
}

// Event is one fact of a campaign.
type Event struct {
	// Seq is the event's place in the log, from 1. It is not part of the body.
	Seq uint64
	Header
	Data Payload
}

// body is the stored form. The type comes first so that TypeOf need not parse the rest.
type body struct {
	Type    Type `json:"type"`
	Version int  `json:"v"`
	Header
	// Salt keeps a hidden body from being guessed from its digest.
	Salt string  `json:"salt"`
	Data Payload `json:"data"`
}

// decoded is what Decode reads of a body. Data is nil if it is null or missing.
type decoded[Data any] struct {
	Type    Type `json:"type"`
	Version int  `json:"v"`
	Header
	Data Data `json:"data"`
}

// A decoder reads the bodies of one type.
type decoder func(stored []byte) (decoded[Payload], error)

var decoders = registry(
	entry[Campaign], entry[Master], entry[Rules], entry[Session], entry[SessionEnd], entry[Scene],
	entry[Seal], entry[Unseal], entry[Roll], entry[RollTerms], entry[SecretRoll], entry[Effect],
	entry[Character], entry[Condition], entry[SecretMarks], entry[NPC], entry[Fight], entry[Undo],
	entry[Post], entry[Edit], entry[Photo], entry[Retract], entry[Highlight], entry[Reveal],
)

// entry returns a payload's name and decoder. The JSON library is given the concrete type, since it
// would make a copy of one held in an interface.
func entry[T any, P interface {
	*T
	Payload
}]() (Type, decoder) {
	return P(new(T)).Type(), func(stored []byte) (decoded[Payload], error) {
		var typed decoded[P]
		err := jsonv2.Unmarshal(stored, &typed)
		b := decoded[Payload]{Type: typed.Type, Version: typed.Version, Header: typed.Header}
		if typed.Data != nil {
			b.Data = typed.Data
		}
		return b, err
	}
}

func registry(entries ...func() (Type, decoder)) map[Type]decoder {
	byType := make(map[Type]decoder, len(entries))
	for _, entry := range entries {
		kind, decode := entry()
		byType[kind] = decode
	}
	return byType
}

// Encode returns the body to store for e, with fresh salt.
func Encode(e Event) ([]byte, error) {
	var salt [16]byte
	_, _ = rand.Read(salt[:]) // documented never to fail
	e.Time = e.Time.UTC().Truncate(time.Second)

	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(body{e.Data.Type(), version, e.Header, hex.EncodeToString(salt[:]), e.Data})
	if err != nil {
		return nil, fmt.Errorf("encode %s event: %w", e.Data.Type(), err)
	}
	return bytes.TrimSuffix(out.Bytes(), []byte("\n")), nil
}

// TypeOf returns a stored body's type, usually without decoding it, or "" if it has none.
func TypeOf(stored []byte) Type {
	if rest, ok := bytes.CutPrefix(stored, []byte(`{"type":"`)); ok {
		if name, _, ok := bytes.Cut(rest, []byte(`"`)); ok {
			return Type(name)
		}
	}
	var head struct {
		Type Type `json:"type"`
	}
	_ = jsonv2.Unmarshal(stored, &head) // a body that is not JSON has no type
	return head.Type
}

// Decode reads the body stored as record seq. An unknown type, version or format wraps ErrNewer.
func Decode(seq uint64, stored []byte) (Event, error) {
	kind := TypeOf(stored)
	decode, known := decoders[kind]
	if kind == "" {
		return Event{}, fmt.Errorf("record %d is not an event", seq)
	}
	if !known {
		return Event{}, fmt.Errorf("record %d has the unknown type %q: %w", seq, kind, ErrNewer)
	}
	b, err := decode(stored)
	switch {
	case b.Version > version:
		return Event{}, fmt.Errorf("record %d is version %d of %q: %w", seq, b.Version, kind, ErrNewer)
	case err != nil:
		return Event{}, fmt.Errorf("record %d is damaged: %w", seq, err)
	case b.Type != kind || b.Version != version || b.Data == nil || !b.valid():
		return Event{}, fmt.Errorf("record %d is damaged: its type, version, audience or data is wrong", seq)
	}
	if start, ok := b.Data.(*Campaign); ok && start.Format > Format {
		return Event{}, fmt.Errorf("the campaign is in format %d: %w", start.Format, ErrNewer)
	}
	return Event{Seq: seq, Header: b.Header, Data: b.Data}, nil
}
