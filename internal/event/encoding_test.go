package event

import (
	"errors"
	"reflect"
	"strings"
	"testing"
	"time"
)

// blank returns the zero payload of a type.
func blank(t *testing.T, name Type) Payload {
	t.Helper()
	d := definitions[name]
	b, err := d.decode(d.version, []byte(`{"data":{}}`))
	if err != nil || b.Data.Type() != name {
		t.Fatalf("%s decodes as %T: %v", name, b.Data, err)
	}
	return b.Data
}

func TestDecodeReadsWhatEncodeWrote(t *testing.T) {
	header := Header{Action: 7, Time: time.Date(2026, time.May, 3, 18, 0, 0, 0, time.UTC), Audience: ToGMs(2), By: User{1, "Gema"}, Topic: 4}
	payloads := []Payload{
		&Post{Kind: Speech, Text: Text{{Text: "<¡Alto!>\n\u2028\x00🎲", Style: Style{Bold: true}, Roll: 3}}},
		&Condition{Horde: new(0), Distances: map[CharacterID]Distance{3: {Metres: 2.5}}, Aim: Aim{Turns: 1}},
		&Roll{Pools: []Pool{{Count: 1, Sides: 6, Faces: []int{6, 2}}}, Rival: new(-1)},
	}
	for name := range definitions {
		payloads = append(payloads, blank(t, name))
	}
	for _, data := range payloads {
		want := Event{Seq: 9, Header: header, Data: data}
		stored, err := key.Encode(want)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := key.Decode(9, stored); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s came back as %+v: %v", stored, got.Data, err)
		}
	}
}

func TestDecodeIsStrict(t *testing.T) {
	const good = `{"type":"roll","v":1,"audience":"table","later":[1],"data":{"total":3,"Total":20}}`
	if e, err := key.Decode(1, []byte(good)); err != nil || e.Data.(*Roll).Total != 3 {
		t.Errorf("unknown names must be ignored: %+v, %v", e.Data, err)
	}
	for _, c := range []struct {
		old, now string
		newer    bool
	}{
		{`"Total"`, `"total"`, false},
		{`"later":[1]`, `"type":"post"`, false},
		{`"later"`, "\"\xff\"", false},
		{`"table"`, `"all"`, false},
		{`{"total":3,"Total":20}`, `null`, false},
		{`"v":1`, `"v":0`, false},
		{`}}`, `}}{}`, false},
		{`"v":1`, `"v":3,"time":[]`, true},
		{`"roll"`, `"dream"`, true},
		{`"type":"roll","v":1`, `"v": 3, "type": "roll"`, true},
	} {
		stored := strings.Replace(good, c.old, c.now, 1)
		if _, err := key.Decode(1, []byte(stored)); err == nil || errors.Is(err, ErrNewer) != c.newer {
			t.Errorf("%s: %v", stored, err)
		}
	}
}
