package event

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// dream is a type at version 2. Version 1 had a single omen.
type (
	dream struct {
		Omens []string `json:"omens"`
	}
	dreamV1 struct {
		Omen string `json:"omen"`
	}
)

func (*dream) Type() Type { return "dream" }

func TestATypeAtVersion2ReadsBothVersions(t *testing.T) {
	name := define("dream", spec[dream]{skip: always, older: []decoder[dream]{
		upgrade(func(old *dreamV1) *dream { return &dream{Omens: []string{old.Omen}} }),
	}})
	t.Cleanup(func() { delete(definitions, name) })

	want := Event{Seq: 1, Header: Header{Action: 1, Audience: ToTable()}, Data: &dream{Omens: []string{"crow"}}}
	current, err := key.Encode(want)
	if err != nil || !strings.HasPrefix(string(current), `{"type":"dream","v":2,`) {
		t.Fatalf("wrote %s: %v", current, err)
	}
	const old = `{"type":"dream","v":1,"action":1,"audience":"table","data":{"omen":"crow"}}`
	for _, stored := range []string{old, string(current)} {
		if got, err := key.Decode(1, []byte(stored)); err != nil || !reflect.DeepEqual(got, want) || !Skippable([]byte(stored), true) {
			t.Errorf("%s came back as %+v: %v", stored, got.Data, err)
		}
	}
	for _, newer := range []string{`"dream","v":3`, `"post","v":2`, `"nightmare","v":1`} {
		stored := []byte(strings.Replace(old, `"dream","v":1`, newer, 1))
		if _, err := key.Decode(1, stored); !errors.Is(err, ErrNewer) || Skippable(stored, false) {
			t.Errorf("%s: %v, skippable %t", newer, err, Skippable(stored, false))
		}
	}
	if _, err := key.Decode(1, []byte(strings.Replace(old, `{"omen":"crow"}`, "null", 1))); err == nil || errors.Is(err, ErrNewer) {
		t.Errorf("an old version with no data: %v", err)
	}
}

func TestSkippable(t *testing.T) {
	for name, want := range map[Type][2]bool{TypePost: {true, true}, TypeRoll: {true, false}, TypeCondition: {false, false}} {
		stored := fmt.Appendf(nil, `{"type":%q,"v":1,"data":{}}`, name)
		if got := [2]bool{Skippable(stored, false), Skippable(stored, true)}; got != want {
			t.Errorf("an old and a recent %s: %v, want %v", name, got, want)
		}
	}
}

func TestAmends(t *testing.T) {
	amending := []Payload{&Edit{Post: 7}, &Photo{Post: 7}, &Retract{Post: 7}, &Reveal{Post: 7}, &Highlight{Action: 7}, &Undo{Action: 7},
		&Move{Post: 7}, &SceneBefore{Post: 7}, &Insert{To: 7}, &Cover{Post: 7}, &Revert{Post: 7}}
	for _, p := range amending {
		if id, ok := Amends(p); id != 7 || !ok {
			t.Errorf("%s amends %d, %t", p.Type(), id, ok)
		}
	}
	amending = append(amending, &Title{}, &Withdraw{}, &Entry{})
	for name := range definitions {
		want := slices.ContainsFunc(amending, func(p Payload) bool { return p.Type() == name })
		if _, ok := Amends(blank(t, name)); ok != want || name.Amends() != want {
			t.Errorf("%s amends: %t, want %t", name, ok, want)
		}
	}
}

func TestPayloads(t *testing.T) {
	first, second := &Roll{N: 1}, &Roll{N: 2}
	events := []Event{{Data: first}, {Data: &Post{}}, {Data: second}}
	if got := slices.Collect(Payloads[*Roll](events)); !slices.Equal(got, []*Roll{first, second}) {
		t.Errorf("the rolls are %v", got)
	}
	if !Has[*Roll](events) || Has[*Scene](events) {
		t.Error("Has is wrong")
	}
}
