// Package eventlog keeps append-only, hash-chained logs in one bbolt file, with blobs and side
// buckets that change in the same transaction, and lets other processes read them meanwhile.
// It does not know what a record means. docs/format.md describes the file.
package eventlog

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"
)

// The most bytes that can be stored in one piece. Anything longer in a file is damage.
const (
	MaxBody = 4 << 20
	MaxBlob = 32 << 20
	maxID   = 128
)

// ID names a log. It has 1 to 128 bytes and no slash.
type ID string

// Check returns an error if id cannot name a log.
func (id ID) Check() error {
	if id == "" || len(id) > maxID || strings.Contains(string(id), "/") {
		return fmt.Errorf("%.40q cannot name a log: use 1 to %d bytes and no slash", id, maxID)
	}
	return nil
}

// Hash is a SHA-256 sum.
type Hash [sha256.Size]byte

// Sum returns the SHA-256 of data: a body's digest, or a blob's key.
func Sum(data []byte) Hash { return sha256.Sum256(data) }

// ParseHash reads 64 hexadecimal digits, in either case.
func ParseHash(text string) (Hash, error) {
	var h Hash
	if len(text) == hex.EncodedLen(len(h)) {
		if _, err := hex.Decode(h[:], []byte(text)); err == nil {
			return h, nil
		}
	}
	return Hash{}, fmt.Errorf("%.80q is not a hash, which has 64 hexadecimal digits", text)
}

// String returns the hash in lower-case hex.
func (h Hash) String() string { return hex.EncodeToString(h[:]) }

// Record is one entry of a log.
type Record struct {
	// Seq counts from 1.
	Seq uint64
	// Digest is the sum of Body; Hash, that of the previous record's Hash followed by Digest.
	Digest, Hash Hash
	Body         []byte
}

// Next returns the record that follows prev with body. The zero Record precedes the first.
func Next(prev Record, body []byte) Record {
	digest := Sum(body)
	return Record{Seq: prev.Seq + 1, Digest: digest, Hash: Link(prev.Hash, digest), Body: body}
}

// Link returns the hash of a record from its digest and the hash of the one before.
func Link(prev, digest Hash) Hash {
	var both [2 * sha256.Size]byte
	copy(both[:], prev[:])
	copy(both[sha256.Size:], digest[:])
	return Sum(both[:])
}
