package publication

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"time"

	"cronista/internal/bot/chapter"
	"cronista/internal/bot/command"
	"cronista/internal/bot/edits"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/journal"
	"cronista/internal/msg"
	"cronista/internal/side"
)

const (
	// maxPreview is how many messages a preview shows, so that its question need not wait for the pace.
	maxPreview = 8
	// maxUnderWay bounds the chapters that a campaign has stored, waiting to be posted.
	maxUnderWay = 5
)

// Draft is a subject, rendered.
type Draft struct {
	Subject
	chapter.Chapter
	rich, ordinary []outline
	from, until    event.ActionID
}

// Render returns a subject's draft. The first time it returns a Pending.
func Render(c *command.Context, s Subject) (Draft, error) {
	render, what := chapter.Story, "chapter"
	if s.Recap {
		render, what = chapter.Recap, "recap"
	}
	return edits.Read(c, what, func(l *journal.Log) (d Draft, err error) {
		if d.Chapter, err = render(l, s.Session); err != nil {
			return d, err
		}
		session, _ := l.Session(s.Session)
		d.Subject, d.from, d.until = s, session.Opened, math.MaxUint64
		if next, exists := l.Session(s.Session + 1); exists {
			d.until = next.Opened
		}
		d.rich, d.ordinary = outlines(d.Rich), outlines(d.Ordinary)
		return d, nil
	})
}

// Updates reports whether the draft is of the session that a publication tells, and not of another that
// has taken its number.
func (d Draft) Updates(p Publication) bool { return d.Subject == p.Subject && d.from == p.From }

func outlines(messages []chat.Content) []outline {
	all := make([]outline, len(messages))
	for i, m := range messages {
		encoded, _ := json.Marshal(m) // it is all strings and flags
		sum := sha256.Sum256(encoded)
		all[i] = outline{Form: m.Form, Sum: hex.EncodeToString(sum[:8])}
	}
	return all
}

// Publish posts a draft in a place or, if it is there already, updates those messages. The sender is
// told when it is done.
func Publish(c *command.Context, d Draft, place Place) error {
	retry := command.Confirm
	p, there := Find(c.Game.Side, d.Subject, place)
	if there {
		place.Topic = p.Place.Topic
	} else {
		p = Publication{ID: newID(c.Game.Side), Subject: d.Subject}
	}
	if len(p.Messages) > 0 {
		retry = Update
	}
	if others := slices.DeleteFunc(All(c.Game.Side), func(other Publication) bool { return other.Job == nil || other.ID == p.ID }); len(others) >= maxUnderWay {
		return msg.Refuse("publish.busy", "N", len(others))
	}
	p.Place, p.By, p.Offered = place, c.From.ID, time.Time{}
	p.From, p.Until, p.Quotes = d.from, min(d.until, event.ActionID(c.State().Seq)+1), d.Quotes
	w := order(c, p)
	w.Job.Retry = c.Buttons(c.Choice("publish.button.retry", Call(c, retry, p.Subject, place)))
	w.want(d)
	w.advance()
	return nil
}

// Preview shows the sender the start of a draft in private, and then sends a question, which says so
// if there was more. It takes the place of any preview of theirs that is still being sent.
func Preview(c *command.Context, d Draft, question chat.Send) {
	p := Publication{ID: newID(c.Game.Side), Subject: d.Subject, Place: Place{Chat: chat.ID(c.From.ID)}}
	for _, old := range publications.All(c.Game.Side) {
		if old.Place == p.Place { // it waits for that one's call, so that previews cannot pile up
			p.ID, p.Job, old.Job.Call.Abandoned = old.ID, old.Job, true
		}
	}
	w := order(c, p)
	w.Job.Question = &question
	// One more than is shown, to know that there is more.
	d.rich, d.ordinary = d.rich[:min(len(d.rich), maxPreview+1)], d.ordinary[:min(len(d.ordinary), maxPreview+1)]
	w.want(d)
	w.advance()
}

// TakeDown removes a publication's messages. The sender is told when it is done.
func TakeDown(c *command.Context, p Publication) {
	w := order(c, p)
	w.Job.Retry = c.Buttons(c.Choice("publish.button.retry", Call(c, Remove, p.Subject, p.Place)))
	w.advance()
}

// TakeDownAll is for a campaign that is about to be erased. The work goes on without it.
func TakeDownAll(c *command.Context) {
	for _, p := range All(c.Game.Side) {
		w := order(c, p)
		w.scope, w.Job.Erased = c.Lobby.Shared(), true
		w.advance()
	}
}

// newID returns an id that no publication has, in the order of their making.
func newID(scope side.Scope) int64 {
	id := time.Now().UnixNano()
	for _, taken := publications.Get(scope, id); taken; _, taken = publications.Get(scope, id) {
		id++
	}
	return id
}

// order gives a publication a new job, which so far wants no messages. A call under way stays its own.
func order(c *command.Context, p Publication) *worker {
	w := &worker{p, c, c.Game.Side}
	next := &job{Campaign: c.Game.ID, Language: c.P().Language(), Tell: Place{Chat: c.Chat.ID, Topic: c.Topic}, Fresh: len(p.Messages) == 0}
	if c.Chat.Private {
		next.Signature = c.Signed(c.From.ID, nil)
	}
	if p.Job != nil {
		next.Call, next.Fresh = p.Job.Call, next.Fresh || p.Job.Fresh
		w.dropWanted()
	}
	for i, m := range w.Messages {
		w.Messages[i].Seen = false
		next.AsOrdinary = next.AsOrdinary || m.Form != chat.AsRich
	}
	w.Job = next
	return w
}

func (w *worker) want(d Draft) {
	w.Job.Rich, w.Job.Ordinary = slices.Clone(d.rich), slices.Clone(d.ordinary)
	for i := range d.rich {
		wanted.Put(w.scope, wantedKey{w.ID, false, int32(i)}, d.Rich[i])
	}
	for i := range d.ordinary {
		wanted.Put(w.scope, wantedKey{w.ID, true, int32(i)}, d.Ordinary[i])
	}
}

func (w *worker) dropWanted() {
	for i := range w.Job.Rich {
		wanted.Delete(w.scope, wantedKey{w.ID, false, int32(i)})
	}
	for i := range w.Job.Ordinary {
		wanted.Delete(w.scope, wantedKey{w.ID, true, int32(i)})
	}
}

// The keywords of /publicar.
const (
	// Update confirms only what is published already, so an old button cannot post anything anew.
	Update command.Words = "actualizar"
	Remove command.Words = "quitar"
	Recap  command.Words = "resumen"
	Whole  command.Words = "entera"
	Group  command.Words = "grupo"
)

// Call returns the call of /publicar that does something, or "" for a preview, to a subject in a place.
func Call(c *command.Context, verb command.Words, s Subject, place Place) command.Call {
	call := command.Publish.With(verb, command.Number(s.Session))
	if s.Recap {
		call.Args = append(call.Args, Recap)
	} else if verb == Remove {
		call.Args = append(call.Args, Whole)
	}
	switch {
	case place.Chat == 0:
	case place.Chat == c.Home().Chat:
		call.Args = append(call.Args, Group)
	default: // by id, since a name can pass to another channel
		call.Args = append(call.Args, command.Words(strconv.FormatInt(int64(place.Chat), 10)))
	}
	return call
}
