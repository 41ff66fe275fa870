package movein

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"time"

	"cronista/internal/bot/parse"
	"cronista/internal/bot/posts"
	"cronista/internal/desktop"
	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/names"
)

// Result is what a campaign was given.
type Result struct {
	Sessions []Session
	Posts    int
	Photos   int
	// Lost are the photos that have a placeholder instead, by cause.
	Lost map[Loss]Losses
	// Unrolled counts the [[rolls]] that stay as text.
	Unrolled int
}

// Session is one that was made.
type Session struct {
	Start, End time.Time
	Posts      int
}

// Loss is why a photo was not taken.
type Loss int

// The losses.
const (
	NotExported Loss = iota
	Missing
	Outside
	TooLarge
	NoPicture
)

// Losses counts photos that were not taken, and has the path of the first.
type Losses struct {
	Count int
	First string
}

// store is an eventlog.Loader.
type store interface {
	Append(body []byte) (eventlog.Record, error)
	PutBlob(data []byte) error
}

type nowhere struct{}

func (nowhere) Append([]byte) (eventlog.Record, error) { return eventlog.Record{}, nil }
func (nowhere) PutBlob([]byte) error                   { return nil }

// writer turns posts into events, each an action of its own. Its first error stops it.
type writer struct {
	*Plan
	Result
	store store
	err   error
	last  event.ActionID

	people map[personKey]*Person
	// actions has the post that each message became, and speakers the names that a GM has voiced, by key.
	actions  map[int]event.ActionID
	speakers map[string]string
	// scenes are the topics that the open session has.
	scenes map[*Topic]bool
}

func (p *Plan) write(to store) (Result, error) {
	w := &writer{
		Plan: p, Result: Result{Lost: map[Loss]Losses{}}, store: to,
		people: map[personKey]*Person{}, actions: map[int]event.ActionID{}, speakers: map[string]string{},
	}
	for _, person := range p.People {
		w.people[person.key] = person
	}
	if _, err := p.sift(Writing, w.add); err != nil {
		return Result{}, err
	}
	w.closeSession()
	return w.Result, w.err
}

// emit needs no event.Key, since none of these events is audited.
func (w *writer) emit(by event.User, at time.Time, topic int, data event.Payload) {
	if w.err != nil {
		return
	}
	w.last++
	header := event.Header{Action: w.last, Time: at, Audience: event.ToTable(), By: by, Topic: topic}
	var body []byte
	if body, w.err = (event.Key{}).Encode(event.Event{Header: header, Data: data}); w.err == nil {
		_, w.err = w.store.Append(body)
	}
}

func (w *writer) gm() event.User { return w.People[0].User }

func (w *writer) add(next *post) error {
	author := w.people[keyOf(next.From)]
	if author == nil {
		return errors.New("the file changed while it was being read; wait for Telegram Desktop to finish")
	}
	if author.Role == Skipped {
		return nil
	}
	if w.last == 0 {
		w.found(next.time)
	}
	if n := len(w.Sessions); n == 0 || next.time.Sub(w.Sessions[n-1].End) >= w.Gap {
		w.closeSession()
		w.Sessions, w.scenes = append(w.Sessions, Session{Start: next.time}), map[*Topic]bool{}
		w.emit(w.gm(), next.time, 0, &event.Session{N: n + 1, Imported: true})
	}
	topic := next.topic.id
	if topic != 0 && !w.scenes[next.topic] {
		w.scenes[next.topic] = true
		w.emit(w.gm(), next.time, topic, &event.Scene{Title: next.topic.Title})
	}
	by, told := w.voice(author, next)
	w.emit(by, next.time, topic, told)
	for _, id := range append(next.rest, next.ID) {
		w.actions[id] = w.last
	}
	if photo := w.photo(next); photo != nil {
		w.emit(by, next.time, topic, photo)
	}
	session := &w.Sessions[len(w.Sessions)-1]
	session.End, session.Posts = next.time, session.Posts+1
	w.Posts, w.Unrolled = w.Posts+1, w.Unrolled+parse.CountRolls(told.Text)
	if w.err != nil {
		return fmt.Errorf("message %d: %w", next.ID, w.err)
	}
	return nil
}

func (w *writer) found(at time.Time) {
	w.emit(w.gm(), at, 0, &event.Campaign{Format: event.Format, ID: w.ID, Title: w.Title, Ruleset: w.Ruleset.Source(), Settings: w.Settings})
	for _, p := range w.People[1:] {
		if p.Role == GM {
			w.emit(w.gm(), at, 0, &event.Master{User: p.User})
		}
	}
}

func (w *writer) closeSession() {
	if n := len(w.Sessions); n > 0 {
		w.emit(w.gm(), w.Sessions[n-1].End, 0, &event.SessionEnd{N: n})
	}
}

// voice returns a post as its author's role has it told, and whom to credit.
func (w *writer) voice(author *Person, next *post) (event.User, *event.Post) {
	told := &event.Post{Kind: event.Speech, Text: next.Text, Media: next.Media, Covered: next.Covered, Album: next.album}
	if next.ReplyTo != 0 {
		told.Answers = w.actions[next.ReplyTo]
	}
	if told.Origin.Message = next.ID; next.ID > 0 {
		told.Origin.Chat = w.chat.BotID()
	}
	if next.FromBot || author.Role == Bot {
		for i := range told.Text {
			told.Text[i].Quote = true
		}
	}
	switch who, said, quoted := parse.OneVoice(next.Text); {
	case author.Role == Bot:
		told.Speaker = author.Name
		return event.User{Name: author.Name}, told // with no id, it is not listed among those who played
	case next.speaker != "" && author.Role == GM:
		told.Speaker, w.speakers[names.Key(next.speaker)] = next.speaker, next.speaker
	case next.speaker != "":
		told.Speaker, told.Own = next.speaker, true
	case author.Role == Player:
		told.Speaker, told.Own = author.Voice, true
	case quoted && w.speakers[names.Key(who)] != "":
		told.Speaker, told.Text = w.speakers[names.Key(who)], said
	default:
		told.Kind = event.Narration
	}
	return author.User, told
}

// photo stores the latest post's, and returns nil if it has none that can be taken.
func (w *writer) photo(of *post) *event.Photo {
	if of.Media != event.MediaPhoto || w.err != nil {
		return nil
	}
	loss := Missing
	switch data, err := w.export.File(of.Path, posts.MaxPhoto); {
	case errors.Is(err, desktop.ErrNotExported):
		loss = NotExported
	case errors.Is(err, desktop.ErrOutside):
		loss = Outside
	case errors.Is(err, desktop.ErrTooLarge):
		loss = TooLarge
	case err != nil:
	case event.PhotoType(data) == "":
		loss = NoPicture
	default:
		w.Photos, w.err = w.Photos+1, w.store.PutBlob(data)
		return &event.Photo{Post: w.last, SHA256: eventlog.Hash(sha256.Sum256(data)).String(), MIME: event.PhotoType(data), Width: of.Width, Height: of.Height}
	}
	lost := w.Lost[loss]
	if lost.Count++; lost.Count == 1 {
		lost.First = of.Path
	}
	w.Lost[loss] = lost
	return nil
}
