package event

// CampaignID identifies a campaign for good, whatever chat it is played in.
type CampaignID string

// Campaign is the first event of every log. Whoever wrote it is the first GM.
type Campaign struct {
	Format int        `json:"format"`
	ID     CampaignID `json:"id"`
	Title  string     `json:"title"`
	// Ruleset is the whole TOML file, so that no later release changes the game unasked.
	Ruleset  string   `json:"ruleset"`
	Settings Settings `json:"settings"`
}

// Language is the language of a table's messages.
type Language string

// The languages that have a catalogue.
const (
	Spanish Language = "es"
	English Language = "en"
)

// Settings are a table's choices that are not rules of the game.
type Settings struct {
	Language Language `json:"language"`
	// Zone is an IANA time zone.
	Zone string `json:"zone"`
	// MarkedOnly records only posts that are marked as story.
	MarkedOnly bool `json:"marked_only,omitempty"`
	// TableDice allows dice thrown by hand.
	TableDice bool `json:"table_dice,omitempty"`
}

// HouseRule is one change to a ruleset, in the form that /regla takes.
type HouseRule struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Rules holds the settings and all house rules in force from here on.
type Rules struct {
	// Ruleset replaces the campaign's TOML file, unless it is empty.
	Ruleset  string      `json:"ruleset,omitempty"`
	House    []HouseRule `json:"house,omitempty"`
	Settings Settings    `json:"settings"`
}

// Master makes a person a GM, or ends their role.
type Master struct {
	User User `json:"user"`
	// Claimed is set when a chat admin took the role rather than being given it.
	Claimed bool `json:"claimed,omitempty"`
	Removed bool `json:"removed,omitempty"`
}

// Session opens session N, counted from 1. In a forum, its topic's messages become story.
// One with the number of the session already open adds its topic, and its title if it has one.
type Session struct {
	N     int    `json:"n"`
	Title string `json:"title,omitempty"`
}

// SessionEnd closes session N, and every scene, with the GM's summary.
type SessionEnd struct {
	N       int  `json:"n"`
	Summary Text `json:"summary,omitempty"`
}

// Scene starts a scene in the event's topic. With no title it ends that topic's scene.
type Scene struct {
	Title string `json:"title,omitempty"`
}

// Seal commits to the seeds of the rolls that follow, and ends the seal before it.
type Seal struct {
	// Open and Secret are the SHA-256 of each seed, in hex.
	Open   string `json:"open"`
	Secret string `json:"secret"`
	// Rolls is how many rolls came before, so that the last of them cannot be hidden.
	Rolls int `json:"rolls"`
}

// Unseal reveals one seed, in hex: the open one to the table, the secret one to the GMs.
// A seal that was in force when its campaign was exported is never unsealed on the new machine.
type Unseal struct {
	// Seal is the sequence number of the Seal event.
	Seal   uint64 `json:"seal"`
	Secret bool   `json:"secret,omitempty"`
	Seed   string `json:"seed"`
}

// Undo reverts an action. The rest of its own action holds the restored values, each for its own
// audience. The reverted action's rolls stay on record, and its post stays in the story.
type Undo struct {
	Action ActionID `json:"action"`
}
