package campaign

import "cronista/internal/event"

// Skippable reports whether State comes out the same without a stored event. A recent one, since
// the latest session opened or the latest seal was made, may still be undone or counted. Whatever
// this release does not know is never skippable, so that decoding it stops the replay.
func Skippable(stored []byte, recent bool) bool {
	if !event.IsCurrent(stored) {
		return false
	}
	switch event.TypeOf(stored) {
	case event.TypePost, event.TypeEdit, event.TypePhoto, event.TypeRetract, event.TypeHighlight, event.TypeReveal,
		event.TypeUnseal, event.TypeRollTerms:
		return true
	case event.TypeRoll, event.TypeSecretRoll, event.TypeEffect:
		return !recent
	default:
		return false
	}
}
