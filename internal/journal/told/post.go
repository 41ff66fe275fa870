package told

import (
	"cmp"
	"slices"
	"strings"

	"cronista/internal/event"
	"cronista/internal/journal"
	"cronista/internal/locale"
)

// Post is what someone told in one go: a message, or the messages of an album.
type Post struct {
	Kind event.PostKind
	// Name says whose it is: "Winston", "Susurro para Nadia". It is empty for narration.
	Name  string
	Voice Voice
	// Parts has one for each message.
	Parts []Part
	// Answers is set for a reply to a post that the viewer can read, other than the one just before.
	Answers *Answer
	// Continues is set for more speech from whoever spoke in the block before, which needs no name.
	Continues bool
	// Secret is set if the table cannot see it. Only a GM is told of one that was Retracted.
	Secret, Retracted, Highlighted bool
}

// Part is one message of a post.
type Part struct {
	Place Place
	// Action is the id by which an edit names it.
	Action event.ActionID
	// Post is the message as edited, before it is typeset.
	Post *event.Post
	// Text has the outcome of each roll in the place that asked for it. A span with a Roll is a
	// mention of the dice, and that roll is on the same page. A bare total is part of its sentence.
	Text     event.Text
	Pictures []Picture
	// Missing names what the message carried that is not stored: "🎙️ Nota de voz".
	Missing string
	// Retouched is set if these are a player's words, and someone else has changed them.
	Retouched bool
	// History is who has changed what, oldest first. Only a GM is given it.
	History []journal.Change
}

// Prose returns the text without its mentions of the dice, each of which takes the space before it.
func (p Part) Prose() event.Text {
	if !asksRolls(p.Text) {
		return p.Text
	}
	var kept event.Text
	for _, span := range p.Text {
		if span.Roll == 0 {
			kept = append(kept, span)
		} else if last := len(kept) - 1; last >= 0 {
			kept[last].Text = strings.TrimSuffix(kept[last].Text, " ")
		}
	}
	return kept.TrimSpace()
}

// Picture is a stored photo.
type Picture struct {
	*event.Photo
	// Alt describes it, and leaves the caption to the post.
	Alt string
	// Covered is set if it was posted as a spoiler.
	Covered bool
}

func (p *Post) plainSpeech() bool { return p.Kind == event.Speech && !p.Secret && !p.Highlighted }

func (t *Teller) gatherPost(e journal.Entry, data *event.Post) {
	d := t.draft
	if !t.log.Inserted(e.Action) {
		t.attend(e, data.Character)
	}
	if data.Own && !e.Secret {
		t.noteNewcomer(e, data)
	}
	voice, part := t.cast.voiceOf(data), t.part(e, data)
	if d.wanted {
		t.noteSpeaker(e, data)
		t.noteHighlight(e, data, part)
	}
	if first := d.albums[data.Album]; first != nil && first.Secret == e.Secret && first.By.ID == e.By.ID && !asksRolls(data.Text) {
		post := first.post()
		post.Parts, post.Highlighted = append(post.Parts, part), post.Highlighted || t.log.Highlighted(e.Action)
		d.posts[e.Action] = first
		return
	}
	post := &Post{
		Kind: data.Kind, Name: Whose(t.p, data, e.By), Voice: voice, Parts: []Part{part},
		Secret: e.Secret, Retracted: t.log.Retracted(e.Action), Highlighted: t.log.Highlighted(e.Action),
	}
	if len(part.Text)+len(part.Pictures) == 0 && part.Missing == "" && !post.Highlighted {
		return
	}
	next := &item{Entry: e, block: post}
	if d.posts[e.Action] = next; data.Album != "" {
		d.albums[data.Album] = next
	}
	// The log has a post after its rolls; the story has it before.
	items := t.add(next).items
	at := len(items) - 1
	for ; at > 0 && items[at-1].Action == e.Action; at-- {
		if items[at] = items[at-1]; next.fight == items[at].fight {
			next.round = items[at].round
		}
		if roll, ok := items[at].line.(*Roll); ok {
			roll.Highlighted = false // the post has the mark
		}
	}
	items[at] = next
}

func (t *Teller) part(e journal.Entry, data *event.Post) Part {
	part := Part{Place: Place{Seq: e.Seq}, Action: e.Action, Post: data, Text: t.typeset(data.Text), Retouched: e.Retouched, History: e.History}
	for _, photo := range t.log.Photos(e.Action) {
		alt := t.p.Text("chronicle.post.photo", "Name", cmp.Or(data.Speaker, e.By.Name))
		part.Pictures = append(part.Pictures, Picture{photo, alt, data.Covered})
	}
	switch {
	case len(part.Pictures) == 0:
		part.Missing = Media(t.p, data.Media)
	case !t.draft.wanted || e.Secret || data.Covered:
	case t.Cover == nil && data.Kind == event.Narration, e.Action == t.log.Cover():
		t.Cover = &part.Pictures[0]
	}
	return part
}

// typeset returns typed text as the table has chosen to have it set.
func (t *Teller) typeset(text event.Text) event.Text {
	if t.dashes && t.draft.wanted {
		return Rayas(text)
	}
	return text
}

// Whose returns the Name of a post.
func Whose(p locale.Printer, data *event.Post, by event.User) string {
	switch {
	case data.Kind == event.Speech:
		return cmp.Or(data.Speaker, by.Name)
	case data.Kind == event.Note:
		return p.Text("chronicle.post.note")
	case data.Kind == event.Whisper && len(data.To) > 0:
		return p.Text("chronicle.post.whisper_to", "Names", data.To)
	case data.Kind == event.Whisper:
		return p.Text("chronicle.post.whisper_from", "Name", cmp.Or(data.Speaker, by.Name))
	default:
		return ""
	}
}

func asksRolls(text event.Text) bool {
	return slices.ContainsFunc(text, func(s event.Span) bool { return s.Roll != 0 })
}

// completePosts gives each post what depends on the rest of its session, since an edit can move a
// post away from its rolls, or before the one that it answers.
func (t *Teller) completePosts(breaks Breaks) {
	for _, s := range t.draft.scenes {
		var previous *item
		for _, next := range s.items {
			post := next.post()
			if post == nil {
				continue
			}
			post.Answers = t.answer(next, previous)
			if first := &post.Parts[0]; asksRolls(first.Text) {
				first.Text = t.withRolls(*first, breaks)
			}
			if !next.Secret {
				previous = next
			}
		}
	}
}

func (t *Teller) withRolls(part Part, breaks Breaks) event.Text {
	var text event.Text
	previous := 0
	for _, span := range part.Text {
		asked := span.Roll
		outcome, mention := t.outcomeOf(asked)
		if outcome != "" && asked == previous { // one request in several styles
			continue
		}
		if span.Text = cmp.Or(outcome, span.Text); !mention || breaks.Page(Place{Roll: asked}) != breaks.Page(part.Place) {
			span.Roll = 0
		}
		previous, text = asked, append(text, span)
	}
	return text
}

// outcomeOf words roll n, or returns "" if it is not of this session. A total with no verdict is no
// mention of the dice, but part of its sentence: "caigo 4 metros".
func (t *Teller) outcomeOf(n int) (outcome string, mention bool) {
	at, found := slices.BinarySearchFunc(t.draft.rolls, n, func(r *Roll, n int) int { return cmp.Compare(r.N, n) })
	if !found {
		return "", false
	}
	switch roll := t.draft.rolls[at]; {
	case roll.Data == nil:
		return t.p.Text("chronicle.roll.secret") + " " + t.p.RollNumber(n), true
	case roll.Undone:
		return "🎲 " + t.p.Outcome(roll.Data) + " · " + t.p.Text("chronicle.roll.undone"), true
	case roll.Data.Result == event.NoResult && roll.Data.Kind == event.KindFree:
		return t.p.Outcome(roll.Data), false
	default:
		return "🎲 " + t.p.Outcome(roll.Data), true
	}
}
