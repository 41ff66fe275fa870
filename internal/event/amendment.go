package event

import "cmp"

// Edit replaces a post's text, and hides its earlier ones from players. It has the post's audience.
type Edit struct {
	Post ActionID `json:"post"`
	// Of, if set, says that what is replaced is not a post but the title of that action's Session or
	// Scene, or the summary of its session (TypeSessionEnd). A scene left with no title is removed.
	Of   Type `json:"of,omitempty"`
	Text Text `json:"text,omitempty"`
	// Kind, Speaker and Character replace the post's together, if either of the first two is set.
	// Otherwise whoever said it until now still does.
	Kind      PostKind    `json:"kind,omitempty"`
	Speaker   string      `json:"speaker,omitempty"`
	Character CharacterID `json:"character,omitempty"`
	// Commanded is set if it was asked for by a command, so that the chat's message still has the old words.
	Commanded bool `json:"commanded,omitempty"`
	// Joins is set if it only adds the rest of a message that the client had cut, and so corrects nothing.
	Joins bool `json:"joins,omitempty"`
}

// Target returns the type of the event that the edit rewords.
func (e *Edit) Target() Type { return cmp.Or(e.Of, TypePost) }

// Revoices reports whether the edit says who speaks.
func (e *Edit) Revoices() bool { return e.Kind != "" || e.Speaker != "" }

// Move tells a post just before another of its session, or just after. It has the post's audience.
type Move struct {
	Post  ActionID `json:"post"`
	To    ActionID `json:"to"`
	After bool     `json:"after,omitempty"`
}

// SceneBefore starts a scene in the story, just before a post. It changes nothing in play. An Edit
// names it by its own action, as it would a Scene.
type SceneBefore struct {
	Post  ActionID `json:"post"`
	Title string   `json:"title"`
}

// Insert tells the Post that follows it, in its own action, just before or after an earlier post, and
// so in that one's session. To may instead be the action that opened a session, whose story it then starts.
type Insert struct {
	To    ActionID `json:"to"`
	After bool     `json:"after,omitempty"`
}

// Cover makes a post's picture the chronicle's cover, for as long as the post is not retracted.
type Cover struct {
	Post ActionID `json:"post"`
}

// Revert cancels the Edit, Retract, Move, SceneBefore or Cover with which an Action amended a Post. It
// has that event's audience.
type Revert struct {
	Post   ActionID `json:"post"`
	Action ActionID `json:"action"`
}

// Founding is a campaign's first action.
const Founding ActionID = 1

// Title renames the campaign. It amends the Founding.
type Title struct {
	Title string `json:"title"`
}

// Withdraw takes back session N, the latest. What it held then follows the session before, and the
// next one takes its number.
type Withdraw struct {
	N int `json:"n"`
	// Restored brings it back instead, and Open says whether it is then running.
	Restored bool `json:"restored,omitempty"`
	Open     bool `json:"open,omitempty"`
}

// Photo says that a post's photo is stored, as a blob. It has the post's audience.
//
// An Entry, a Character and an NPC hold their pictures in the same form, with no Post.
type Photo struct {
	Post ActionID `json:"post,omitempty"`
	// SHA256 is the blob's key, in hex.
	SHA256 string `json:"sha256"`
	// MIME is image/jpeg, image/png, image/gif or image/webp.
	MIME   string `json:"mime"`
	Width  int    `json:"width,omitempty"`
	Height int    `json:"height,omitempty"`
}

// Retract hides every version of a post, and its photos, from players. Its rolls stay.
type Retract struct {
	Post ActionID `json:"post"`
}

// Highlight marks an action's post or rolls as a high point, or takes the mark off.
type Highlight struct {
	Action ActionID `json:"action"`
	Off    bool     `json:"off,omitempty"`
}

// Reveal opens secret rolls, or a whisper or note, to the table. An NPC's terms stay hidden.
type Reveal struct {
	Rolls []int    `json:"rolls,omitempty"`
	Post  ActionID `json:"post,omitempty"`
}

// Undo reverts an action. The rest of its own action holds the restored values, each for its own
// audience. The reverted action's rolls stay on record, and its post stays in the story.
type Undo struct {
	Action ActionID `json:"action"`
}
