package event

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"slices"
)

// Key encodes and decodes one campaign's events.
//
// A site publishes the bodies of the audit's records, so those keep their Telegram ids encrypted. The
// key comes from the campaign's first record, of which a site has only the digest. The zero Key
// decodes those events without their ids, and cannot encode them.
type Key struct{ block cipher.Block }

// KeyOf returns the key of the campaign whose first record has this body.
func KeyOf(first []byte) Key {
	sum := sha256.Sum256(slices.Concat([]byte("ids:"), first))
	block, _ := aes.NewCipher(sum[:]) // the size is valid
	return Key{block}
}

const (
	saltSize = aes.BlockSize
	idSize   = 8
)

var (
	errNoKey  = errors.New("there is no key for its ids")
	errBadIDs = errors.New("its ids or its salt have the wrong length")
)

// mask returns e without ids, and those encrypted: who acted, a roll's player, and then the audience.
func (k Key) mask(e Event, salt []byte) (Event, []byte, error) {
	ids := append([]UserID{e.By.ID, 0}, e.Also...)
	e.By.ID, e.Also = 0, nil
	if roll, ok := e.Data.(*Roll); ok {
		nameless := *roll
		ids[1], nameless.Player.ID, e.Data = roll.Player.ID, 0, &nameless
	}
	switch {
	case slices.Equal(ids, []UserID{0, 0}):
		return e, nil, nil
	case k.block == nil:
		return e, nil, errNoKey
	}
	masked := make([]byte, 0, idSize*len(ids))
	for _, id := range ids {
		masked = binary.BigEndian.AppendUint64(masked, uint64(id))
	}
	cipher.NewCTR(k.block, salt).XORKeyStream(masked, masked)
	return e, masked, nil
}

// unmask puts back what mask took from e. It overwrites masked.
func (k Key) unmask(e *Event, masked, salt []byte) error {
	switch {
	case len(masked) < 2*idSize || len(masked)%idSize != 0 || len(salt) != saltSize:
		return errBadIDs
	case k.block == nil:
		return nil
	}
	cipher.NewCTR(k.block, salt).XORKeyStream(masked, masked)
	id := func(i int) UserID { return UserID(binary.BigEndian.Uint64(masked[i*idSize:])) }
	e.By.ID = id(0)
	if roll, ok := e.Data.(*Roll); ok {
		roll.Player.ID = id(1)
	}
	for i := 2; i < len(masked)/idSize; i++ {
		e.Also = append(e.Also, id(i))
	}
	return nil
}
