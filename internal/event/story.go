package event

// PostKind says whose voice a post is in.
type PostKind string

// The kinds of post. Notes and whispers start out secret.
const (
	Narration PostKind = "narration"
	Speech    PostKind = "speech"
	Note      PostKind = "note"
	Whisper   PostKind = "whisper"
)

// MediaKind is what a message carried besides text. Only photos are stored.
type MediaKind string

// The kinds of media.
const (
	MediaPhoto MediaKind = "photo"
	MediaVoice MediaKind = "voice"
	MediaVideo MediaKind = "video"
	MediaAudio MediaKind = "audio"
	MediaFile  MediaKind = "file"
)

// Origin is the chat message that a post was taken from.
type Origin struct {
	Chat    int64 `json:"chat"`
	Message int   `json:"message"`
}

// Post is a piece of the story. An action has at most one, and the action's id is the post's.
// Rolls made inside it come before it in the same action.
type Post struct {
	Kind PostKind `json:"kind"`
	// Character is 0 for narration and for a speaker who has no sheet.
	Character CharacterID `json:"character,omitempty"`
	Speaker   string      `json:"speaker,omitempty"`
	// To names a whisper's recipients. It is empty for a whisper to the GMs.
	To   []string `json:"to,omitempty"`
	Text Text     `json:"text,omitempty"`

	Media MediaKind `json:"media,omitempty"`
	// Covered media was posted as a spoiler.
	Covered bool `json:"covered,omitempty"`
	// Album is the same for posts whose photos were sent together.
	Album  string `json:"album,omitempty"`
	Origin Origin `json:"origin"`
}

// Edit replaces a post's text, and hides its earlier ones from players. It has the post's audience.
type Edit struct {
	Post ActionID `json:"post"`
	// Of, if set, says that what is replaced is not a post but the title of that action's Session or
	// Scene, or the summary of its SessionEnd. Those stay visible, since the state is folded from them.
	Of   Type `json:"of,omitempty"`
	Text Text `json:"text,omitempty"`
	// Speaker, if set, replaces the post's, and Character with it.
	Speaker   string      `json:"speaker,omitempty"`
	Character CharacterID `json:"character,omitempty"`
}

// Photo says that a post's photo is stored, as a blob. It has the post's audience.
type Photo struct {
	Post ActionID `json:"post"`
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
