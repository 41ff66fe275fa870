package chat

import (
	"bytes"
	"encoding/json"
	"image"
	"image/color"
	"image/png"
	"iter"
	"sync"

	"cronista/internal/event"
)

// Telegram's limits on a rich message. Blocks inside others count too.
const (
	MaxRichText     = 32768
	MaxRichBlocks   = 500
	MaxRichPictures = 50
)

// BlockKind says how a Block is shown.
type BlockKind string

// The kinds of block.
const (
	// Title, Heading and Subheading are headings, from the largest.
	Title      BlockKind = "title"
	Heading    BlockKind = "heading"
	Subheading BlockKind = "subheading"
	Paragraph  BlockKind = "paragraph"
	Footer     BlockKind = "footer"
	Divider    BlockKind = "divider"
	// Photo has a Picture, and any Text is its caption.
	Photo BlockKind = "photo"
	// These three hold Blocks. A Fold shows only its Text until it is tapped.
	Quotation BlockKind = "quotation"
	Collage   BlockKind = "collage"
	Fold      BlockKind = "fold"
)

// Block is a piece of a rich message.
type Block struct {
	Kind    BlockKind  `json:"kind"`
	Text    event.Text `json:"text,omitempty"`
	Blocks  []Block    `json:"blocks,omitempty"`
	Picture *Picture   `json:"picture,omitempty"`
}

// Picture names a stored photo. The game fills in Data just before it is sent.
type Picture struct {
	// Blob is the photo's key. Without one, or if it cannot be shown, a blank goes, with Missing as its caption.
	Blob    string `json:"blob,omitempty"`
	Missing string `json:"missing,omitempty"`
	Covered bool   `json:"covered,omitempty"`
	Data    []byte `json:"-"`
}

// Form is a kind of message that can be published.
type Form string

// The forms.
const (
	// AsRich is a rich message.
	AsRich Form = "rich"
	// AsText is an ordinary message, of one Paragraph. Its long quotations are folded.
	AsText Form = "text"
	// AsPhoto is an ordinary photo, of one Photo. It can take the place of a text, but no text can take its place.
	AsPhoto Form = "photo"
)

// Content is what a published message shows. It must fit in one message.
type Content struct {
	Form   Form    `json:"form"`
	Blocks []Block `json:"blocks"`
}

// All yields every block, each before those inside it.
func (c Content) All() iter.Seq[*Block] {
	return func(yield func(*Block) bool) { walk(c.Blocks, yield) }
}

// Pictures returns those of every block.
func (c Content) Pictures() (all []*Picture) {
	for block := range c.All() {
		if block.Picture != nil {
			all = append(all, block.Picture)
		}
	}
	return all
}

// FillBlanks makes each picture that has no Data a blank that says so, so that the story goes on.
func (c Content) FillBlanks() {
	for block := range c.All() {
		if p := block.Picture; p != nil && p.Data == nil {
			p.Data, block.Text = blank(), event.Plain(p.Missing)
		}
	}
}

var blank = sync.OnceValue(func() []byte {
	var file bytes.Buffer
	_ = png.Encode(&file, image.NewPaletted(image.Rect(0, 0, 640, 80), color.Palette{color.Gray{Y: 0xcc}})) // a buffer takes anything
	return file.Bytes()
})

func walk(blocks []Block, yield func(*Block) bool) bool {
	for i := range blocks {
		if !yield(&blocks[i]) || !walk(blocks[i].Blocks, yield) {
			return false
		}
	}
	return true
}

// Post sends, rewrites, removes or looks for one published message. Unlike a Send it is never split,
// merged or simplified, and the game always gets a Posted, in the transaction that deletes the task.
type Post struct {
	Chat  ID  `json:"chat"`
	Topic int `json:"topic,omitempty"`
	// Message is 0 for a new one.
	Message MessageID `json:"message,omitempty"`
	// Content is zero to find out whether the message is still there.
	Content Content `json:"content,omitzero"`
	// Remove deletes the message. If it is too old for that, Content takes its place.
	Remove bool `json:"remove,omitempty"`
	// Quiet sends it without a sound.
	Quiet bool `json:"quiet,omitempty"`
	// Campaign has the pictures.
	Campaign event.CampaignID `json:"campaign,omitempty"`
	// Ticket means something only to the game.
	Ticket json.RawMessage `json:"ticket,omitempty"`
}

// Failure is why a Post was not done.
type Failure string

// The failures.
const (
	// Gone is a message that someone has deleted.
	Gone Failure = "gone"
	// Forbidden is a chat that the bot is not in, or where it lacks a right.
	Forbidden Failure = "forbidden"
	// Refused is content that Telegram will not take.
	Refused Failure = "refused"
	// Unanswered is a request that kept failing.
	Unanswered Failure = "unanswered"
)

// Posted is the outcome of a Post.
type Posted struct {
	Ticket json.RawMessage
	// Message is the one that is there now, or 0 if it was deleted.
	Message MessageID
	Failure Failure
}

// ChannelQuery asks whether a person and the bot may post in a channel.
type ChannelQuery struct {
	// Name is "@name", or the channel's id in figures.
	Name string
	User event.UserID
}

// Channel answers a ChannelQuery.
type Channel struct {
	ID              ID
	Title, Username string
	Access          Access
}

// Access says whether a channel can be posted in, or else why not. It is empty if Telegram did not answer.
type Access string

// The kinds of access, in the order that they are checked.
const (
	// Unseen is a channel that does not exist, or a private one that the bot is not in.
	Unseen       Access = "unseen"
	NotAChannel  Access = "not_a_channel"
	BotMayNot    Access = "bot_may_not"
	PersonMayNot Access = "person_may_not"
	Granted      Access = "granted"
)

// Picker is a button, in place of a person's keyboard, that opens Telegram's list of their channels.
// It works only in a private chat. With no Label, it takes that button away.
type Picker struct {
	Label string `json:"label,omitempty"`
	// Request comes back in the Pick.
	Request int32 `json:"request,omitempty"`
}

// Pick is the channel that someone chose with a Picker. A client can name any chat.
type Pick struct {
	Channel ID    `json:"channel"`
	Request int32 `json:"request"`
}
