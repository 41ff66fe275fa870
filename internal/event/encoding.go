package event

import (
	"bytes"
	"crypto/rand"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"time"

	// Twice as fast as encoding/json, and strict: it refuses a repeated name and ignores one in the
	// wrong case, so that no other reader of a body can see different values in it.
	jsonv2 "github.com/go-json-experiment/json"
)

// ErrNewer marks a record that only a later release can read.
var ErrNewer = errors.New("written by a newer version of Cronista; upgrade to read it")

// body is the stored form. The type and version come first, so that they can be read without
// parsing the rest.
type body struct {
	Type    Type `json:"type"`
	Version int  `json:"v"`
	Header
	// Salt keeps a hidden body from being guessed from its digest.
	Salt string `json:"salt"`
	// IDs are those of an audited event: see Key.
	IDs  []byte  `json:"ids,omitempty"`
	Data Payload `json:"data"`
}

// Encode returns the body to store for e, with fresh salt.
func (k Key) Encode(e Event) (stored []byte, err error) {
	var salt [saltSize]byte
	_, _ = rand.Read(salt[:]) // documented never to fail
	e.Time = e.Time.UTC().Truncate(time.Second)

	name := e.Data.Type()
	var ids []byte
	if name.Audited() {
		if e, ids, err = k.mask(e, salt[:]); err != nil {
			return nil, fmt.Errorf("encode %s event: %w", name, err)
		}
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(body{name, definitions[name].version, e.Header, hex.EncodeToString(salt[:]), ids, e.Data}); err != nil {
		return nil, fmt.Errorf("encode %s event: %w", name, err)
	}
	return bytes.TrimSuffix(out.Bytes(), []byte("\n")), nil
}

// Decode reads the body stored as record seq, upgrading an older version of its type. An unknown
// type, version or format wraps ErrNewer.
func (k Key) Decode(seq uint64, stored []byte) (Event, error) {
	name, version := TypeOf(stored), versionOf(stored)
	d, known := definitions[name]
	switch {
	case name == "":
		return Event{}, fmt.Errorf("record %d is not an event", seq)
	case !known:
		return Event{}, fmt.Errorf("record %d has the unknown type %q: %w", seq, name, ErrNewer)
	case version > d.version:
		return Event{}, fmt.Errorf("record %d is version %d of %q: %w", seq, version, name, ErrNewer)
	}
	b, err := d.decode(max(version, 1), stored)
	if err != nil {
		return Event{}, fmt.Errorf("record %d is damaged: %w", seq, err)
	}
	if b.Type != name || !d.reads(b.Version) || b.Data == nil || !b.valid() {
		return Event{}, fmt.Errorf("record %d is damaged: its type, version, audience or data is wrong", seq)
	}
	if start, ok := b.Data.(*Campaign); ok && start.Format > Format {
		return Event{}, fmt.Errorf("the campaign is in format %d: %w", start.Format, ErrNewer)
	}
	e := Event{Seq: seq, Header: b.Header, Data: b.Data}
	if b.IDs != nil {
		salt, _ := hex.DecodeString(b.Salt) // unmask refuses a bad one
		if err := k.unmask(&e, b.IDs, salt); err != nil {
			return Event{}, fmt.Errorf("record %d is damaged: %w", seq, err)
		}
	}
	return e, nil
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

// versionOf returns a stored body's version, usually without decoding it, or 0 if it has none.
func versionOf(stored []byte) int {
	_, rest, _ := bytes.Cut(stored, []byte(","))
	field, _, _ := bytes.Cut(rest, []byte(","))
	if digits, ok := bytes.CutPrefix(field, []byte(`"v":`)); ok && bytes.HasPrefix(stored, []byte(`{"type":"`)) {
		if version, err := strconv.Atoi(string(digits)); err == nil {
			return version
		}
	}
	var head struct {
		Version int `json:"v"`
	}
	_ = jsonv2.Unmarshal(stored, &head) // a body that is not JSON has no version
	return head.Version
}

// envelope is what is read of a body. Data is nil if it is null or missing.
type envelope[Data any] struct {
	Type    Type `json:"type"`
	Version int  `json:"v"`
	Header
	Salt string `json:"salt"`
	IDs  []byte `json:"ids"`
	Data Data   `json:"data"`
}

// A decoder reads the bodies of one version of a type, as its current payload T.
type decoder[T any] func(stored []byte) (envelope[*T], error)

// unmarshal gives the JSON library a concrete type, since it would copy one held in an interface.
func unmarshal[T any](stored []byte) (b envelope[*T], err error) {
	err = jsonv2.Unmarshal(stored, &b)
	return b, err
}

// upgrade returns the decoder of an earlier version, whose data had the shape of Old.
func upgrade[Old, T any](current func(*Old) *T) decoder[T] {
	return func(stored []byte) (envelope[*T], error) {
		old, err := unmarshal[Old](stored)
		return convert(old, current), err
	}
}

// convert returns b with its data, if it has any, passed through f.
func convert[From, To any](b envelope[*From], f func(*From) To) envelope[To] {
	converted := envelope[To]{Type: b.Type, Version: b.Version, Header: b.Header, Salt: b.Salt, IDs: b.IDs}
	if b.Data != nil {
		converted.Data = f(b.Data)
	}
	return converted
}
