package dice

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"hash"
	"io"
	"strconv"

	"cronista/internal/msg"
)

// Seed decides every die of the rolls made under one seal.
type Seed [32]byte

// NewSeed reads a seed from a source of random bytes.
func NewSeed(chance io.Reader) (Seed, error) {
	var seed Seed
	if _, err := io.ReadFull(chance, seed[:]); err != nil {
		return Seed{}, fmt.Errorf("drawing a seed: %w", err)
	}
	return seed, nil
}

// ParseSeed reads a seed in hex.
func ParseSeed(text string) (Seed, error) {
	raw, err := hex.DecodeString(text)
	if err != nil || len(raw) != len(Seed{}) {
		return Seed{}, fmt.Errorf("a seed is %d hex digits", 2*len(Seed{}))
	}
	return Seed(raw), nil
}

// String returns the seed in hex.
func (s Seed) String() string { return hex.EncodeToString(s[:]) }

// Commitment returns the SHA-256 of the seed's bytes, in hex.
func (s Seed) Commitment() string {
	sum := sha256.Sum256(s[:])
	return hex.EncodeToString(sum[:])
}

// Sealed returns the dice of roll n. Die i, from 0, is 1 + x mod sides, where x is the first 8
// bytes, big-endian, of HMAC-SHA256(seed, "n:i").
func Sealed(seed Seed, n int) Source {
	return &sealed{mac: hmac.New(sha256.New, seed[:]), roll: n}
}

type sealed struct {
	mac       hash.Hash
	roll, die int
	scratch   [64]byte
}

func (s *sealed) Draw(sides int) (int, error) {
	label := append(strconv.AppendInt(s.scratch[:0], int64(s.roll), 10), ':')
	label = strconv.AppendInt(label, int64(s.die), 10)
	if s.die > 0 {
		s.mac.Reset()
	}
	s.die++
	s.mac.Write(label)
	return face(s.mac.Sum(s.scratch[:0]), sides)
}

// face favours the low faces by less than one part in 10^16, which no number of games could show.
func face(chance []byte, sides int) (int, error) {
	if sides < 1 {
		return 0, fmt.Errorf("%w: a die of %d sides", errBadPool, sides)
	}
	return 1 + int(binary.BigEndian.Uint64(chance)%uint64(sides)), nil
}

// maxTableDice keeps hand-thrown explosions from reaching MaxDrawn.
const maxTableDice = MaxDrawn / 2

// Table is a Source of dice thrown by hand, used in the order given.
type Table struct {
	faces []int
	used  int
}

// NewTable returns a source of the given faces.
func NewTable(faces []int) *Table { return &Table{faces: faces} }

// Left is how many dice have not been used.
func (t *Table) Left() int { return len(t.faces) - t.used }

// Draw returns the next face. It refuses when there is none, or when such a die could not show it.
func (t *Table) Draw(sides int) (int, error) {
	if len(t.faces) > maxTableDice {
		return 0, msg.Refuse("dice.table_too_many", "Max", maxTableDice)
	}
	if t.Left() == 0 {
		return 0, msg.Refuse("dice.table_too_few", "N", t.used, "Sides", sides)
	}
	face := t.faces[t.used]
	if face < 1 || face > sides {
		return 0, msg.Refuse("dice.table_bad_face", "Place", t.used+1, "Face", face, "Sides", sides)
	}
	t.used++
	return face, nil
}
