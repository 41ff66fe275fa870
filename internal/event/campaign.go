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
	// Dashes has the chronicle set the hyphens of dialogue as rayas. Posts are stored as typed.
	Dashes bool `json:"dashes,omitempty"`
	// RemindMinutes is how long the table waits for someone before they are reminded, or 0 for ever.
	RemindMinutes int `json:"remind_minutes,omitempty"`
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

// Ban bars a person from the campaign, or lets them back in.
type Ban struct {
	User   User `json:"user"`
	Lifted bool `json:"lifted,omitempty"`
}
