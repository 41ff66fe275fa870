package access

import (
	"crypto/subtle"

	"cronista/internal/side"
)

// link is kept in the clear, since anyone at the table may ask for it again.
const link = side.Value[Secret]("reader-link")

// Link returns the secret of a campaign's link, if it has one.
func Link(campaign side.Scope) (Secret, bool) { return link.Get(campaign) }

// NewLink gives a campaign a link, in place of any that it had.
func NewLink(campaign side.Scope) Secret {
	secret := newSecret()
	link.Put(campaign, secret)
	return secret
}

// DropLink leaves a campaign with no link.
func DropLink(campaign side.Scope) { link.Delete(campaign) }

// IsLink reports whether a secret is that of the campaign's link.
func IsLink(campaign side.Scope, given Secret) bool {
	secret, on := Link(campaign)
	return subtle.ConstantTimeCompare([]byte(secret), []byte(given)) == 1 && on
}
