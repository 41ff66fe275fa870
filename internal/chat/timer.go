package chat

import (
	"encoding/json"
	"time"

	"cronista/internal/event"
)

// TimerKey names one of a campaign's timers or, with no Campaign, one of the bot's own. In Task.Cancel,
// an empty Name means all of a campaign's.
type TimerKey struct {
	Campaign event.CampaignID `json:"campaign"`
	Name     string           `json:"name"`
}

// Timer comes back to the game once, as an Update, at Due or as soon afterwards as the bot is
// running. It replaces any timer with the same Key, and is cancelled if its campaign is erased.
type Timer struct {
	// Key needs a name.
	Key TimerKey  `json:"key"`
	Due time.Time `json:"due"`
	// Chat is where its campaign was played when it was set. A console fires only those of its own chats.
	Chat ID `json:"chat,omitempty"`
	// Fired is set as it comes back. After an outage, it is long after Due.
	Fired time.Time `json:"fired,omitzero"`
	// Data means something only to the game.
	Data json.RawMessage `json:"data,omitempty"`
}
