package event

// Session opens session N, counted from 1. In a forum, its topic's messages become story.
// One with the number of the session already open adds its topic, and its title if it has one.
type Session struct {
	N     int    `json:"n"`
	Title string `json:"title,omitempty"`
	// Imported is set if it was made from a chat's export, with no bot there to roll its dice.
	Imported bool `json:"imported,omitempty"`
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

// Origin is the chat message that a post was taken from. Chat is 0 for an imported one that a bot would know by another id.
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
	// Answers is the earlier post that its message replied to, or 0. The table could see that post at
	// the time, but it may have been retracted since.
	Answers ActionID `json:"answers,omitempty"`
	// Handout is the entry that the post reveals, or 0. Its text then starts with that entry's name.
	Handout EntryID `json:"handout,omitempty"`
	// Own is set for imported speech of a player's own character, who has no sheet yet. A later one
	// of that name takes over the voice.
	Own bool `json:"own,omitempty"`

	Media MediaKind `json:"media,omitempty"`
	// Covered media was posted as a spoiler.
	Covered bool `json:"covered,omitempty"`
	// Album is the same for posts whose photos were sent together.
	Album  string `json:"album,omitempty"`
	Origin Origin `json:"origin"`
}

// NamesSpeaker reports a post, by someone, that gives a voice to a figure of the story who has no sheet.
// Neither an onlooker, who speaks under their own name, nor a player is one.
func (p *Post) NamesSpeaker(by User) bool {
	return p.Kind == Speech && p.Character == 0 && p.Speaker != "" && p.Speaker != by.Name && !p.Own
}
