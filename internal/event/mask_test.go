package event

import (
	"reflect"
	"strings"
	"testing"
)

var key = KeyOf([]byte("the first record"))

func TestAuditedBodiesHoldNoID(t *testing.T) {
	header := Header{Action: 1, Audience: ToGMs(7000000003, -7000000004), By: User{ID: 7000000001, Name: "Gema"}}
	for name := range definitions {
		want := Event{Seq: 1, Header: header, Data: blank(t, name)}
		if name == TypeRoll {
			want.Data = &Roll{Player: User{ID: 7000000002, Name: "Ana"}, Pools: []Pool{}}
		}
		stored, err := key.Encode(want)
		if err != nil || strings.Contains(string(stored), "700000000") == name.Audited() {
			t.Errorf("a %s is stored as %s: %v", name, stored, err)
		}
		if !name.Audited() {
			continue
		}
		if got, err := key.Decode(1, stored); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s came back as %+v: %v", stored, got, err)
		}
		if got, err := (Key{}).Decode(1, stored); err != nil || got.By != (User{Name: "Gema"}) || got.Also != nil {
			t.Errorf("with no key, %s came back as %+v: %v", stored, got, err)
		}
		if _, err := (Key{}).Encode(want); err == nil {
			t.Errorf("a %s is stored with no key", name)
		}
	}
}

// The ids were encrypted with openssl, by the recipe in docs/format.md.
func TestIDsOfAStoredBody(t *testing.T) {
	const stored = `{"type":"undo","v":2,"audience":"gm","salt":"000102030405060708090a0b0c0d0e0f","ids":"V+fDNGcDKHYZzv3+Y9+9YqOFNQRo53hS","data":{}}`
	if e, err := key.Decode(1, []byte(stored)); err != nil || e.By.ID != 258 || !reflect.DeepEqual(e.Also, []UserID{5}) {
		t.Errorf("%+v, %v", e.Header, err)
	}
	for _, damage := range [][2]string{{`"salt":"00`, `"salt":"`}, {`"salt":"00`, `"salt":"zz`}, {`"ids":"`, `"ids":"AAAA`}} {
		if _, err := key.Decode(1, []byte(strings.Replace(stored, damage[0], damage[1], 1))); err == nil {
			t.Errorf("%q is read", damage[1])
		}
	}
}
