package verify

import (
	"encoding/binary"
	"iter"
	"time"

	"cronista/internal/event"
)

// pending holds the rolls that wait for their seed. One seal may cover a million, so they are packed
// as varints: the record, the place, how many dice, and each one's sides and face.
type pending struct {
	rolls  int
	packed []byte
}

func (p *pending) add(roll placedRoll) {
	thrown := roll.data.Dice()
	p.packed = binary.AppendUvarint(binary.AppendUvarint(p.packed, roll.seq), uint64(roll.Time.Unix()))
	p.put(roll.Roll, roll.Session, len(thrown))
	for _, die := range thrown {
		p.put(die.Sides, die.Value)
	}
	p.rolls++
}

func (p *pending) put(values ...int) {
	for _, value := range values {
		p.packed = binary.AppendUvarint(p.packed, uint64(value))
	}
}

// all yields each roll with its dice, which are valid until the next step.
func (p *pending) all() iter.Seq2[placedRoll, []event.Die] {
	return func(yield func(placedRoll, []event.Die) bool) {
		rest := p.packed
		next := func() uint64 {
			value, size := binary.Uvarint(rest)
			rest = rest[size:]
			return value
		}
		var thrown []event.Die
		for range p.rolls {
			roll := placedRoll{seq: next(), Place: Place{Time: time.Unix(int64(next()), 0).UTC(), Roll: int(next()), Session: int(next())}}
			thrown = thrown[:0]
			for range next() {
				thrown = append(thrown, event.Die{Sides: int(next()), Value: int(next())})
			}
			if !yield(roll, thrown) {
				return
			}
		}
	}
}
