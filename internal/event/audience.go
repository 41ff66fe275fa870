package event

import "slices"

// UserID is a person's Telegram id.
type UserID int64

// FirstConsoleID puts a console's people and groups far from any id in use on Telegram, since the two
// may share a database, yet within the 52 bits that Telegram allows.
const FirstConsoleID = 4_000_000_000_000_000

// InConsole reports one of a console's people.
func (u User) InConsole() bool { return u.ID >= FirstConsoleID }

// User is a person, with the name that they had at the time.
type User struct {
	ID   UserID `json:"id,omitempty"`
	Name string `json:"name"`
}

// Scope is the group of people that an event is for.
type Scope string

// The two scopes. GMs see everything.
const (
	ScopeTable Scope = "table"
	ScopeGM    Scope = "gm"
)

// Audience is who may see an event when it is written. Later events may change that: see Visibility.
type Audience struct {
	Scope Scope `json:"audience"`
	// Also names players who may see an event of ScopeGM.
	Also []UserID `json:"also,omitempty"`
}

// ToTable is the audience of an open event.
func ToTable() Audience { return Audience{Scope: ScopeTable} }

// ToGMs is the audience of a secret, shared with the players named.
func ToGMs(also ...UserID) Audience { return Audience{Scope: ScopeGM, Also: also} }

// Open reports whether the whole table is in the audience.
func (a Audience) Open() bool { return a.Scope == ScopeTable }

func (a Audience) valid() bool { return a.Scope == ScopeTable || a.Scope == ScopeGM }

// Viewer is who is looking. The zero value is the table: what every player may see.
type Viewer struct {
	GM bool `json:"gm,omitempty"`
	// User, if set, also sees the secrets shared with that player.
	User UserID `json:"user,omitempty"`
}

func (a Audience) includes(v Viewer) bool {
	return a.Open() || v.GM || v.User != 0 && slices.Contains(a.Also, v.User)
}
