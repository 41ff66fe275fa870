package creator

import (
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/side"
)

// Drafts holds each person's draft, among the shared buckets: a person makes one character at a time.
const Drafts = side.Bucket[event.UserID, Draft]("drafts")

// Draft is a character being made in private.
type Draft struct {
	Campaign event.CampaignID `json:"campaign"`
	// Message is the one that edits itself, once a button of it has been pressed.
	Message chat.MessageID `json:"message,omitempty"`
	// Naming is set when all that is left is to type the name.
	Naming bool        `json:"naming,omitempty"`
	Random bool        `json:"random,omitempty"`
	Sheet  event.Sheet `json:"sheet"`
	// World is the setting that was chosen, if the ruleset has some.
	World string `json:"world,omitempty"`
	// Suggested is the gear of the archetype that it started from.
	Suggested []string `json:"suggested,omitempty"`
}

// EraseDrafts deletes the drafts that were for a campaign.
func EraseDrafts(shared side.Scope, id event.CampaignID) {
	for user, draft := range Drafts.All(shared) {
		if draft.Campaign == id {
			Drafts.Delete(shared, user)
		}
	}
}
