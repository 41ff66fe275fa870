package access

import (
	"path/filepath"
	"testing"
	"time"

	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/side"
)

func TestParseAddress(t *testing.T) {
	for typed, want := range map[string]Address{
		" https://Example.org/ ": "https://example.org", "http://[::1]:8080/rol/cronista/": "http://[::1]:8080/rol/cronista",
		"example.org": "", "ftp://example.org": "", "https://": "", "https://me:pw@example.org": "",
		"https://example.org/a b": "", "https://example.org/../a": "", "https://example.org//a": "", "https://example.org/#a": "",
	} {
		if got, err := ParseAddress(typed); got != want || (err == nil) != (want != "") {
			t.Errorf("%q gives %q, %v", typed, got, err)
		}
	}
}

func TestOneMoreTicketEndsOnlyItsHoldersOldest(t *testing.T) {
	db, err := eventlog.Open(filepath.Join(t.TempDir(), "game.db"))
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	err = db.Update(func(tx *eventlog.Tx) error {
		campaign, now := side.Open(tx).Of("abcdefghij"), time.Now()
		tickets := []Secret{Invite(campaign, Pass{GM: event.User{ID: 1}}, now)}
		for range mostEach + 1 {
			tickets = append(tickets, Invite(campaign, Pass{GM: event.User{ID: 2}}, now))
		}
		for i, ticket := range tickets {
			if _, good := Invited(campaign, ticket, now); good != (i != 1) {
				t.Errorf("ticket %d is good: %v", i, good)
			}
			if _, in := SignedIn(campaign, ticket, now); in {
				t.Errorf("ticket %d passes for a sign-in", i)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
