package sheets

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"cronista/internal/bot/announce"
	"cronista/internal/bot/command"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/view"
	"cronista/internal/campaign"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/paste"
	"cronista/internal/play"
	"cronista/internal/side"
)

// pastes holds each speaker's latest sheet.
const pastes = side.Bucket[chat.Seat, partialPaste]("pastes")

// partialPaste is a sheet that may go on in its writer's next message.
type partialPaste struct {
	Text string `json:"text,omitempty"`
	NPC  bool   `json:"npc,omitempty"`
	// Read is set if the text so far has made a character.
	Read bool      `json:"read,omitempty"`
	Time time.Time `json:"time"`
}

// pasteWindow is how long after a sheet its writer's next message may be the rest of it.
const pasteWindow = 2 * time.Minute

func (p partialPaste) openAt(now time.Time) bool { return now.Sub(p.Time) <= pasteWindow }

func awaitPaste(c *command.Context, text string, npc bool) {
	pastes.Put(c.Game.Side, c.Speaker(), partialPaste{Text: text, NPC: npc, Time: c.Time})
}

// AwaitsPaste reports whether the sender's message may be the rest of a sheet in a campaign.
func AwaitsPaste(in command.Input, campaign side.Scope) bool {
	sofar, waiting := pastes.Get(campaign, in.Speaker())
	return waiting && sofar.openAt(in.Time)
}

// takePaste reads the sheet in a command's arguments, or in its file.
func takePaste(c *command.Context, npc bool) error {
	text := c.ArgText.String()
	if c.Attachment() != nil {
		if !c.HasFile() {
			return msg.Refuse("sheet.not_text")
		}
		content, err := c.TextFile(4 * paste.MaxBytes)
		if err != nil {
			return err
		}
		text = strings.TrimSpace(text + "\n" + content)
	}
	return readSheet(c, text, npc)
}

// ContinuePaste takes a plain message as the rest of a sheet that its writer has just begun.
func ContinuePaste(c *command.Context) (bool, error) {
	sofar, waiting := pastes.Get(c.Game.Side, c.Speaker())
	if !waiting {
		return false, nil
	}
	next := c.Message.Text.String()
	switch fresh := sofar.openAt(c.Time) && parse.CountRolls(c.Message.Text) == 0; {
	case fresh && c.HasFileNamed(".txt"):
		c.ArgText = event.Plain(sofar.Text)
		if sofar.Read {
			c.ArgText = nil
		}
		return true, takePaste(c, sofar.NPC)
	case sofar.Read && sofar.Text == "":
	case fresh && (paste.Continues(c.Rules(), sofar.Text, next) || !sofar.Read && paste.LooksLikeSheet(c.Rules(), next)):
		return true, readSheet(c, strings.TrimSpace(sofar.Text+"\n"+next), sofar.NPC)
	}
	pastes.Delete(c.Game.Side, c.Speaker())
	return false, nil
}

// readSheet creates the character of a pasted sheet, or updates the one of that name.
func readSheet(c *command.Context, text string, npc bool) error {
	if len(text) <= paste.MaxBytes {
		awaitPaste(c, text, npc)
	}
	if err := c.Charge(); err != nil {
		return err
	}
	ruleset := c.Rules()
	readings, err := command.Slow(c, ruleset, func(context.Context) ([]paste.Reading, error) {
		if npc {
			return paste.ReadNPCs(ruleset, text)
		}
		reading, err := paste.Read(ruleset, text, false)
		return []paste.Reading{reading}, err
	})
	if command.IsPending(err) {
		return err
	}
	if why, refused := c.P().Refusal(err); refused {
		// The numbers may be in the next message, so this one is remembered.
		if c.Press == nil {
			c.Lobby.NoteRefusal(c.Message)
		}
		c.Reply(event.Plain(why), nil)
		return nil
	}
	a := c.Game.Begin()
	kept := make([]keptSheet, len(readings))
	for i, reading := range readings {
		ch, warnings, err := keepSheet(c, a, reading, npc)
		if err != nil {
			return err
		}
		kept[i] = keptSheet{ch.ID, warnings}
	}
	result, err := c.Commit(a)
	if err != nil {
		return err
	}
	if c.HasFile() {
		text = "" // a file comes whole, so the next message is not the rest of it
	}
	pastes.Put(c.Game.Side, c.Speaker(), partialPaste{Text: text, NPC: npc, Read: true, Time: c.Time})
	if len(kept) > 1 {
		presentNPCs(c, result, kept)
	} else {
		presentSheet(c, result, c.State().Character(kept[0].id), kept[0].warnings)
	}
	return nil
}

// keptSheet is the character that a pasted sheet made or changed.
type keptSheet struct {
	id       event.CharacterID
	warnings []msg.Message
}

// withAllowedGear takes off a sheet the new figures that its sender may not give, and says so.
func withAllowedGear(a *campaign.Action, sheet, old event.Sheet, warnings []msg.Message) (event.Sheet, []msg.Message) {
	sheet.Gear = slices.Clone(sheet.Gear)
	for i, item := range sheet.Gear {
		if refusal, refused := errors.AsType[*msg.Refusal](a.MayDefine(item, old)); refused {
			had, _ := old.Item(item.Name)
			sheet.Gear[i].Own = had.Own
			warnings = append(paste.WithoutFiguresOf(warnings, item.Name), refusal.Message)
		}
	}
	return sheet, warnings
}

func keepSheet(c *command.Context, a *campaign.Action, reading paste.Reading, npc bool) (*campaign.Character, []msg.Message, error) {
	if name, n, counted := c.Scope().Args(reading.Sheet.Name).Copies(); npc && counted {
		reading.Sheet.Name = name
		reading.Warnings = append(reading.Warnings, msg.New("sheet.one_npc", "Name", name, "N", n))
	}
	ch, sheet, warnings := a.Named(reading.Sheet.Name), reading.Sheet, reading.Warnings
	var err error
	switch {
	case ch == nil:
		sheet, warnings = withAllowedGear(a, sheet, event.Sheet{}, warnings)
		ch, err = a.Create(sheet, npc)
	case npc && !ch.NPC || !c.State().Controls(c.From.ID, ch):
		err = msg.Refuse("cast.name_taken", "Name", ch.Name())
	default:
		sheet, warnings = reading.Update(ch.Sheet, ch.NPC)
		sheet, warnings = withAllowedGear(a, sheet, ch.Sheet, warnings)
		err = a.Rewrite(ch.ID, sheet)
	}
	if err != nil {
		return nil, nil, err
	}
	if ch.NPC && reading.Horde > 0 {
		err = a.FormHorde(ch.ID, reading.Horde)
	}
	if ch.Sheet.XP != sheet.XP || !maps.Equal(ch.Sheet.Marks, sheet.Marks) || ch.Sheet.Journey != sheet.Journey {
		warnings = append(warnings, msg.New("sheet.growth_kept"))
	}
	// Someone who has begun to grow is past the limits of creation, but attributes never grow.
	old := c.State().Character(ch.ID)
	if !ch.NPC && (old == nil || c.State().Session == 0 || !maps.Equal(old.Sheet.Attributes, sheet.Attributes)) {
		warnings = append(warnings, c.Rules().CreationWarnings(sheet)...)
	}
	return ch, warnings, err
}

// presentSheet shows what was understood of a sheet, and tells the table of a player's that was
// pasted in private.
func presentSheet(c *command.Context, result play.Result, ch *campaign.Character, warnings []msg.Message) {
	tag := c.Tag(result)
	for _, sent := range showSheet(c, ch) {
		sent.Tag = tag
	}
	// The warnings go apart, so that the sheet can be copied and pasted back as it is.
	switch text := view.Lines(warningText(c, warnings), c.Text("sheet.mend")); {
	case len(warnings) == 0:
	case ch.NPC && !c.Chat.Private:
		c.WriteTo(c.From.ID, text, nil)
	default:
		c.Reply(text, nil)
	}
	turn, turnButtons := announce.Turn(c, result)
	open := event.Unveil(result.Events, &event.Visibility{}, event.Viewer{})
	told := view.Action(c.P(), open, c.State().Settings)
	switch {
	case c.Chat.Private && !ch.NPC:
		if ch.Owner.ID == c.From.ID {
			told = view.Lines(told, c.Text("sheet.played_by", "Player", ch.Owner.Name))
		}
		turnButtons = append(c.Buttons(c.Choice("button.see_sheet", command.Sheet.With(command.Character(ch.ID)))), turnButtons...)
	case len(slices.DeleteFunc(slices.Collect(event.Payloads[*event.Effect](open)), isOnTheCard)) < 2:
		told = nil // the sheet itself has said it
	}
	if told = view.Paragraphs(told, turn); len(told) > 0 {
		c.Send(c.ForGroup(told, turnButtons)).Tag = tag
	}
}

func isOnTheCard(e *event.Effect) bool { return e.Kind == event.GearDefined }

func warningText(c *command.Context, warnings []msg.Message) event.Text {
	lines := make([]event.Text, len(warnings))
	for i, warning := range warnings {
		lines[i] = event.Plain("⚠️ " + c.P().Say(warning))
	}
	return view.Lines(lines...)
}
