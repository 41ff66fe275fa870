package chat

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"reflect"

	"cronista/internal/event"
)

// MaxData is the length of a Button's Data, in bytes.
const MaxData = 64

// Button is an inline button. It has Data or a URL.
type Button struct {
	Label string `json:"label"`
	Data  string `json:"data,omitempty"`
	URL   string `json:"url,omitempty"`
	// Fleeting marks a button that stops working with the next Send that Outdates it.
	Fleeting bool `json:"fleeting,omitempty"`
	// Adjacent marks one that would mislead anywhere but right under its own text.
	Adjacent bool `json:"adjacent,omitempty"`
}

// Keyboard is rows of buttons.
type Keyboard [][]Button

// Tag ties a message of the bot's to the action that it reports.
type Tag struct {
	Campaign event.CampaignID `json:"campaign"`
	Action   event.ActionID   `json:"action"`
}

// MaxUpload is the size of the largest Document that Telegram takes from a bot, in bytes.
const MaxUpload = 50_000_000

// Document is a file to upload. It has Data or a File.
type Document struct {
	Name string `json:"name"`
	Data []byte `json:"data"`
	// File is for a report's documents, which are large and are not stored. The relay closes it.
	File File `json:"-"`
}

// File is content that waits on disk.
type File interface {
	io.ReaderAt
	io.Closer
	Size() int64
}

// Content returns a new reader of the whole document.
func (d *Document) Content() *io.SectionReader {
	if d.File != nil {
		return io.NewSectionReader(d.File, 0, d.File.Size())
	}
	return io.NewSectionReader(bytes.NewReader(d.Data), 0, int64(len(d.Data)))
}

// Send is a new message. Text of any length is delivered, in parts if need be, with the buttons
// on the last. A span whose URL is tg://user?id=N mentions that person.
type Send struct {
	Chat  ID  `json:"chat"`
	Topic int `json:"topic,omitempty"`
	// ReplyTo is quoted if it still exists.
	ReplyTo MessageID  `json:"reply_to,omitempty"`
	Text    event.Text `json:"text"`
	Buttons Keyboard   `json:"buttons,omitempty"`
	// Document, if set, has Text as its caption.
	Document *Document `json:"document,omitempty"`
	// Photo, if set, has Text as its caption. If it cannot be sent, for whatever reason, the Fallback is.
	Photo *StoredPhoto `json:"photo,omitempty"`
	// Picker, if set, takes the place of Buttons.
	Picker *Picker `json:"picker,omitempty"`
	// Tag, if set, asks for a Receipt.
	Tag Tag `json:"tag,omitzero"`
	// Fallback is sent instead if the bot may not write to Chat.
	Fallback *Send `json:"fallback,omitempty"`
	// Outdates says that the Fleeting buttons of the chat's earlier messages no longer work.
	Outdates bool `json:"outdates,omitempty"`
	// MemberOf is for a secret, sent to a person. It is dropped if Telegram says that they are no
	// longer in that group, and the game gets their Departure.
	MemberOf ID `json:"member_of,omitempty"`
}

// MaxCaption is the length of the Text that goes with a Photo or a Document, in UTF-16 units.
const MaxCaption = 1024

// StoredPhoto is a picture of a campaign's.
type StoredPhoto struct {
	Campaign event.CampaignID `json:"campaign"`
	Picture
}

// Edit rewrites one of the bot's messages. With no Text it changes only the buttons. If it has
// Text and the message cannot be edited, that is sent as a new message.
type Edit struct {
	Chat    ID         `json:"chat"`
	Topic   int        `json:"topic,omitempty"`
	Message MessageID  `json:"message"`
	Text    event.Text `json:"text,omitempty"`
	Buttons Keyboard   `json:"buttons,omitempty"`
}

// React acknowledges a message with an emoji from Telegram's list of reactions.
type React struct {
	Chat    ID        `json:"chat"`
	Message MessageID `json:"message"`
	Emoji   string    `json:"emoji"`
	// Fallback is sent instead where the chat allows no such reaction.
	Fallback *Send `json:"fallback,omitempty"`
}

// MaxAnswer is the length of an Answer's text, in UTF-16 units.
const MaxAnswer = 200

// Answer acknowledges a Press. It expires in seconds, so it is neither stored nor queued nor retried.
type Answer struct {
	Press string `json:"press"`
	Text  string `json:"text,omitempty"`
	// Alert shows the text in a box, until it is dismissed.
	Alert bool `json:"alert,omitempty"`
}

// Fetch downloads a file of at most Limit bytes, and hands Then back with its Download set.
type Fetch struct {
	FileID string `json:"file_id"`
	Limit  int64  `json:"limit"`
	Then   Update `json:"then"`
	Lane   Lane   `json:"lane,omitempty"`
}

// AdminCheck is how format 1 stored an update that waited for a Standing. Then is handled again.
type AdminCheck struct {
	Chat ID           `json:"chat"`
	User event.UserID `json:"user"`
	Then Update       `json:"then"`
}

// MaxReports is how many reports a chat can be owed at once.
const MaxReports = 10

// Report is slow work, such as a chronicle, whose messages the game writes outside the update loop.
type Report struct {
	Chat ID `json:"chat"`
	// Request means something only to the game.
	Request json.RawMessage `json:"request"`
	Lane    Lane            `json:"lane,omitempty"`
	// Same is equal for reports that have the same answer. While a chat is owed one, others are dropped.
	Same string `json:"same,omitempty"`
	// Busy is sent instead if the chat is already owed MaxReports.
	Busy *Send `json:"busy,omitempty"`
	// SetAside, if set, says why the work is not to be done. The game may only say so.
	SetAside Cause `json:"-"`
}

// Task is one piece of work that the game asks for. Exactly one field is set.
type Task struct {
	Send       *Send       `json:"send,omitempty"`
	Edit       *Edit       `json:"edit,omitempty"`
	React      *React      `json:"react,omitempty"`
	Answer     *Answer     `json:"answer,omitempty"`
	Fetch      *Fetch      `json:"fetch,omitempty"`
	AdminCheck *AdminCheck `json:"admin_check,omitempty"`
	Report     *Report     `json:"report,omitempty"`
	Menu       *Menu       `json:"menu,omitempty"`
	Post       *Post       `json:"post,omitempty"`
	// Next is what is left of the update. It must be the last task. It is handled as an update of its
	// own, before its chat's later ones, so what came before it is never done again.
	Next *Update `json:"next,omitempty"`
	// Need must be the only task of its update.
	Need *Need `json:"-"`
	// Timer is set, and Cancel applied, in the transaction that returns them, in the order given.
	Timer  *Timer    `json:"timer,omitempty"`
	Cancel *TimerKey `json:"cancel,omitempty"`
}

// Check returns an error unless exactly one field is set.
func (t Task) Check() error {
	set := 0
	for _, field := range reflect.ValueOf(t).Fields() {
		if !field.IsZero() {
			set++
		}
	}
	if set != 1 {
		return fmt.Errorf("a task has %d fields set, and needs exactly one", set)
	}
	return nil
}
