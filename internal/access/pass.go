package access

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"time"

	"cronista/internal/event"
	"cronista/internal/side"
)

// How long a ticket waits to be used, and how long the sign-in that it buys lasts.
const (
	TicketLife = 15 * time.Minute
	SignInLife = 7 * 24 * time.Hour
)

// mostEach is how many tickets a GM can hold at once, and how many sign-ins. One more ends the oldest.
const mostEach = 5

// Pass says whom a ticket or a sign-in is for. Whether they are still a GM is for its user to check.
type Pass struct {
	GM event.User `json:"gm"`
	// Language is the table's, and Session the one that they asked to see.
	Language event.Language `json:"language"`
	Session  int            `json:"session,omitempty"`
}

// issued has only a hash of its secret, so that a copy of the database signs nobody in.
type issued struct {
	Pass
	Hash  string    `json:"hash"`
	Until time.Time `json:"until"`
}

// register is a campaign's tickets or its sign-ins, oldest first.
type register struct {
	side.Value[[]issued]
	life time.Duration
}

var (
	tickets = register{"desk-tickets", TicketLife}
	signIns = register{"desk-sign-ins", SignInLife}
)

func (s Secret) hash() string {
	sum := sha256.Sum256([]byte(s))
	return hex.EncodeToString(sum[:])
}

func (r register) issue(campaign side.Scope, p Pass, now time.Time) Secret {
	all, _ := r.Get(campaign)
	kept, own := []issued{}, 1
	for _, old := range slices.Backward(all) {
		if old.GM.ID == p.GM.ID {
			own++
		}
		if now.Before(old.Until) && (old.GM.ID != p.GM.ID || own <= mostEach) {
			kept = slices.Insert(kept, 0, old)
		}
	}
	secret := newSecret()
	r.Put(campaign, append(kept, issued{p, secret.hash(), now.Add(r.life)}))
	return secret
}

func (r register) find(campaign side.Scope, s Secret, now time.Time) (Pass, bool) {
	all, _ := r.Get(campaign)
	hash := s.hash()
	for _, one := range all {
		if one.Hash == hash && now.Before(one.Until) {
			return one.Pass, true
		}
	}
	return Pass{}, false
}

func (r register) end(campaign side.Scope, ends func(issued) bool) {
	if all, _ := r.Get(campaign); slices.ContainsFunc(all, ends) {
		r.Put(campaign, slices.DeleteFunc(all, ends))
	}
}

// Invite returns a new ticket to a campaign's desk.
func Invite(campaign side.Scope, p Pass, now time.Time) Secret {
	return tickets.issue(campaign, p, now)
}

// Invited returns whom a ticket is for, if it is still good. It spends nothing.
func Invited(campaign side.Scope, ticket Secret, now time.Time) (Pass, bool) {
	return tickets.find(campaign, ticket, now)
}

// SignIn spends a ticket, if it is still good, and returns the secret of the sign-in that it buys.
func SignIn(campaign side.Scope, ticket Secret, now time.Time) (Secret, bool) {
	p, good := Invited(campaign, ticket, now)
	if !good {
		return "", false
	}
	tickets.end(campaign, func(t issued) bool { return t.Hash == ticket.hash() })
	return signIns.issue(campaign, p, now), true
}

// SignedIn returns whose sign-in a secret is, if it has not ended.
func SignedIn(campaign side.Scope, s Secret, now time.Time) (Pass, bool) {
	return signIns.find(campaign, s, now)
}

// SignOut ends all of a GM's sign-ins and tickets, on every device.
func SignOut(campaign side.Scope, gm event.UserID) {
	theirs := func(one issued) bool { return one.GM.ID == gm }
	tickets.end(campaign, theirs)
	signIns.end(campaign, theirs)
}
