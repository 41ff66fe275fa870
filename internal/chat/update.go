// Package chat has the types that pass between the game and a network: updates come in and tasks go
// out. Their JSON is a stored format, because a task is kept until it is done.
package chat

import (
	"time"

	"cronista/internal/event"
)

// ID identifies a chat. A private chat has the id of its person.
type ID int64

// MessageID identifies a message within its chat.
type MessageID int

// Chat is where something was said.
type Chat struct {
	ID      ID   `json:"id"`
	Private bool `json:"private,omitempty"`
	Forum   bool `json:"forum,omitempty"`
	// Super marks a supergroup, which is what a basic group becomes under a new id.
	Super bool   `json:"super,omitempty"`
	Title string `json:"title,omitempty"`
}

// Person is who said or pressed something.
type Person struct {
	event.User
	// Language is the IETF tag of their client, if it says.
	Language string `json:"language,omitempty"`
	Bot      bool   `json:"bot,omitempty"`
	// Anonymous is an admin posting as the group, or someone posting as a channel. Their id is 0.
	Anonymous bool `json:"anonymous,omitempty"`
}

// Identity is the bot's own account.
type Identity struct {
	ID       event.UserID
	Username string
	// ReadsAll is false in privacy mode, where the bot reads a group only as its admin.
	ReadsAll bool
}

// Media is an attachment. For a photo it is the largest size.
type Media struct {
	Kind    event.MediaKind `json:"kind"`
	FileID  string          `json:"file_id"`
	Name    string          `json:"name,omitempty"`
	MIME    string          `json:"mime,omitempty"`
	Size    int64           `json:"size,omitempty"`
	Width   int             `json:"width,omitempty"`
	Height  int             `json:"height,omitempty"`
	Covered bool            `json:"covered,omitempty"`
}

// Message is a message that has text, media or both, or else a Pick. Other service messages, stickers and GIFs never get
// here, but the caption of a GIF does, as text.
type Message struct {
	Chat Chat `json:"chat"`
	// Topic is the forum topic, or 0 outside one.
	Topic int       `json:"topic,omitempty"`
	ID    MessageID `json:"id"`
	From  Person    `json:"from"`
	// Time is when it was sent or, if Edited, last changed.
	Time   time.Time `json:"time"`
	Edited bool      `json:"edited,omitempty"`
	// Forwarded is set if From passed it on, and so did not write it here.
	Forwarded bool `json:"forwarded,omitempty"`
	// Text is the text or the caption.
	Text  event.Text `json:"text,omitempty"`
	Media *Media     `json:"media,omitempty"`
	Album string     `json:"album,omitempty"`
	Pick  *Pick      `json:"pick,omitempty"`
	// ReplyTo is the message that the person chose to answer; never a topic's opening message.
	ReplyTo *Message `json:"reply_to,omitempty"`

	// The game sets these two. Part counts from 1 the posts and commands of a message that has
	// several; Text is then that part's. Length is that of the whole text as sent, in UTF-16 units.
	Part   int `json:"part,omitempty"`
	Length int `json:"length,omitempty"`
}

// MaxText is the length of a message's text, in UTF-16 units. Clients send a longer one as several.
const MaxText = 4096

// Press is a tap on a button. Anyone can send any Data, at any time.
type Press struct {
	ID      string    `json:"id"`
	Chat    Chat      `json:"chat"`
	Topic   int       `json:"topic,omitempty"`
	Message MessageID `json:"message"`
	From    Person    `json:"from"`
	// Time is when it was received, since Telegram does not date presses.
	Time time.Time `json:"time"`
	Data string    `json:"data"`
	// Stray is set if the message has no such button: it has changed since, or the data is made up.
	Stray bool `json:"stray,omitempty"`
}

// Standing is the status of a person, or of the bot, in a group.
type Standing string

// The standings.
const (
	// Unknown means that Telegram would not say.
	Unknown Standing = "unknown"
	Absent  Standing = "absent"
	Member  Standing = "member"
	Admin   Standing = "admin"
)

// Membership says that the bot's standing in a group changed.
type Membership struct {
	Chat Chat      `json:"chat"`
	By   Person    `json:"by"`
	Time time.Time `json:"time"`
	Was  Standing  `json:"was"`
	Now  Standing  `json:"now"`
}

// Departure says that a person has left a group, or been removed from it.
type Departure struct {
	Chat ID           `json:"chat"`
	User event.UserID `json:"user"`
	// Willing is set if they are known to have left of their own accord.
	Willing bool `json:"willing,omitempty"`
}

// Arrival says that some people have joined a group.
type Arrival struct {
	Chat  ID             `json:"chat"`
	Users []event.UserID `json:"users"`
}

// Migration says that a group has a new id. It may arrive more than once.
type Migration struct {
	From ID `json:"from"`
	To   ID `json:"to"`
}

// Receipt says that some Sends became a message. It comes for one that has a Tag, or was merged.
type Receipt struct {
	Chat    ID
	Message MessageID
	Tags    []Tag
	// Merged is set if the message holds several Sends, so that rewriting it would lose the others.
	Merged bool
}

// Outage says that the bot was offline for longer than Telegram keeps updates.
type Outage struct {
	From time.Time `json:"from"`
	To   time.Time `json:"to"`
}

// Download is the outcome of a Fetch. With neither flag set, Data is the whole file.
type Download struct {
	Data     []byte
	TooLarge bool
	Failed   bool
}

// Update is one thing for the game to handle. At most one of the fields from Message to Timer is
// set; with none, it is something that the game has no use for.
type Update struct {
	// ID is Telegram's number for it, or 0 for an update that the relay made.
	ID         int64       `json:"id,omitempty"`
	Message    *Message    `json:"message,omitempty"`
	Press      *Press      `json:"press,omitempty"`
	Membership *Membership `json:"membership,omitempty"`
	Arrival    *Arrival    `json:"arrival,omitempty"`
	Departure  *Departure  `json:"departure,omitempty"`
	Migration  *Migration  `json:"migration,omitempty"`
	Receipt    *Receipt    `json:"-"`
	Posted     *Posted     `json:"-"`
	Outage     *Outage     `json:"outage,omitempty"`
	Timer      *Timer      `json:"timer,omitempty"`

	// Later has the parts of the Message that come after this one. Surplus is the first line of those
	// beyond the game's limit, which are not handled.
	Later   []Message `json:"later,omitempty"`
	Surplus string    `json:"surplus,omitempty"`

	// WasAdmin is in some updates that format 1 stored. It is not used, since the game asks again.
	WasAdmin *bool `json:"is_admin,omitempty"`

	// Download is set when the update comes back from a Fetch.
	Download *Download `json:"-"`
	// Found has the answers to the Needs that it has had so far.
	Found Found `json:"-"`
	// SetAside, if set, says why it will not be played. The game may only tell its sender so.
	SetAside Cause `json:"-"`
}

// Chat returns the chat that the update comes from, or 0.
func (u Update) Chat() ID {
	switch {
	case u.Message != nil:
		return u.Message.Chat.ID
	case u.Press != nil:
		return u.Press.Chat.ID
	case u.Membership != nil:
		return u.Membership.Chat.ID
	case u.Arrival != nil:
		return u.Arrival.Chat
	case u.Departure != nil:
		return u.Departure.Chat
	default:
		return 0
	}
}
