package movein

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"cronista/internal/bot"
	"cronista/internal/bot/command"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/posts"
	"cronista/internal/chat"
	"cronista/internal/desktop"
	"cronista/internal/event"
)

// Reason is why a message is no story.
type Reason int

// The reasons.
const (
	taken Reason = iota
	Aside
	Command
	Forwarded
	OtherTopic
	// Wordless is a sticker, a GIF, a poll or the like.
	Wordless
	Notice
	Unreadable
)

// post is a piece of story, before it is known who is the GM.
type post struct {
	// Message is the first that it came from, with only the story for its text.
	desktop.Message
	time  time.Time
	topic *Topic
	// rest are the later messages of a text that its client cut.
	rest []int
	// speaker is the name that /como gave, and album is set if it was sent with other photos.
	speaker, album string
}

// sifter takes a chat's messages in order, and passes on its posts.
type sifter struct {
	take     func(*post) error
	zone     *time.Location
	commands *command.Set

	people  map[personKey]*Person
	topics  *topics
	leftOut map[Reason]int
	unrun   map[string]int

	// held is the latest post, which the next message may complete.
	held *post
	// previous is the latest written message, with its fate.
	previous sifted
	// commanded is whether it had a command.
	commanded bool
	// endings has how each person's latest message ended, if it may have been cut or was an aside.
	endings map[personKey]posts.Ending
}

type sifted struct {
	desktop.Message
	time   time.Time
	reason Reason
}

func newSifter(o Options, take func(*post) error) *sifter {
	return &sifter{
		take: take, zone: o.Zone(), commands: bot.Commands(bot.Config{}), topics: newTopics(o.Topics),
		people: map[personKey]*Person{}, leftOut: map[Reason]int{}, unrun: map[string]int{}, endings: map[personKey]posts.Ending{},
	}
}

func (s *sifter) add(m desktop.Message) (err error) {
	reason := Notice
	switch m.Kind {
	case desktop.Unreadable:
		reason = Unreadable
	case desktop.NewTopic:
		s.topics.open(m.ID, m.Text.String())
	case desktop.Written:
		next := post{Message: m, time: m.Time(s.zone), topic: s.topics.place(m.ID, m.ReplyTo)}
		if next.time.Before(s.previous.time) { // as when the clocks go back, in a file with no zone
			next.time = s.previous.time
		}
		s.noteWriter(next)
		s.commanded = false
		reason, err = s.written(next)
		s.previous = sifted{m, next.time, reason}
	}
	if reason != taken {
		s.leftOut[reason]++
	}
	return err
}

func (s *sifter) noteWriter(next post) {
	const instant = 5 * time.Second
	p := s.people[keyOf(next.From)]
	if p == nil {
		p = &Person{User: next.From, key: keyOf(next.From)}
		s.people[keyOf(next.From)] = p
	}
	p.Name = cmp.Or(next.From.Name, p.Name)
	p.written++
	if was := s.previous; s.commanded && keyOf(was.From) != keyOf(next.From) &&
		(next.time.Sub(was.time) <= instant || next.ReplyTo == was.ID) && strings.ContainsAny(next.Text.String(), "0123456789") {
		p.prompted++
	}
}

// written passes on the story in a message, or says why it has none.
func (s *sifter) written(next post) (Reason, error) {
	switch {
	case !next.topic.Taken:
		return OtherTopic, nil
	case next.Forwarded:
		return Forwarded, nil
	case len(next.Text.TrimSpace()) == 0 && next.Media == "":
		return Wordless, nil
	case s.continuesAlbum(next) && len(next.Text) == 0 && s.previous.reason != taken:
		return s.previous.reason, nil
	case s.continuesAlbum(next) && s.held != nil && s.held.ID == s.previous.ID:
		s.held.album = cmp.Or(s.held.album, next.time.UTC().Format("desktop 20060102150405 ")+next.From.Name)
		next.album, next.speaker = s.held.album, s.held.speaker
	}
	if seam := s.seamBefore(next); seam != nil {
		next.Text = seam.After(next.Text)
		if s.join(seam, next) {
			return taken, nil
		}
	}
	return s.divide(next)
}

// continuesAlbum goes by the sender and the second, since an export has no album's id.
func (s *sifter) continuesAlbum(next post) bool {
	was := s.previous
	return next.Media != "" && was.Media != "" && was.From == next.From && next.time.Sub(was.time) <= time.Second
}

// seamBefore returns the seam between a message and its writer's last, if a client cut them from one text.
func (s *sifter) seamBefore(next post) *posts.Seam {
	m := &chat.Message{ID: chat.MessageID(next.ID), Time: next.time, Text: next.Text, Length: posts.Length(next.Text)}
	if next.Media != "" {
		m.Media = &chat.Media{Kind: next.Media}
	}
	who := keyOf(next.From)
	seam := s.endings[who].Seam(m)
	if ending, matters := posts.EndingOf(m, seam); matters {
		s.endings[who] = ending
	} else {
		delete(s.endings, who)
	}
	return seam
}

// join adds a message to the post from before a seam, and reports whether that could still be done.
func (s *sifter) join(seam *posts.Seam, next post) bool {
	held := s.held
	if held == nil || len(held.rest)+1 == posts.MaxPieces || !slices.Contains(append([]int{held.ID}, held.rest...), int(seam.Before.ID)) {
		return false
	}
	held.Text, held.rest = seam.Head(held.Text), append(held.rest, next.ID)
	if rest := parse.Story(next.Text); len(rest) > 0 {
		held.Text = slices.Concat(held.Text, event.Plain(seam.Gap), rest)
	}
	return true
}

// divide passes on each part of a message that is story.
func (s *sifter) divide(whole post) (Reason, error) {
	parts, _ := parse.Parts(whole.Text, s.reach)
	reason, told := Aside, false
	for _, text := range parts {
		next := whole
		if line, isCommand := parse.Command(text); isCommand {
			if text, next.speaker, isCommand = s.tells(line); isCommand {
				reason, s.commanded = Command, true
				s.unrun[line.Name]++
				continue
			}
		}
		if next.Text = parse.Story(text); len(next.Text) == 0 && (next.Media == "" || len(text.TrimSpace()) > 0) {
			continue
		}
		if err := s.flush(); err != nil {
			return taken, err
		}
		s.held, told, whole.Media = &next, true, ""
		s.people[keyOf(next.From)].Posts++
	}
	if told {
		return taken, nil
	}
	return reason, nil
}

// reach takes any word with a slash for a command, since the group may have had other bots.
func (s *sifter) reach(line parse.Line) parse.Reach {
	if spec := s.commands.Lookup(line.Name); spec != nil && !spec.OneLine {
		return parse.UntilCommand
	}
	return parse.UntilProse
}

// tells returns the story that /n or /como marks. Any other line is only a command.
func (s *sifter) tells(line parse.Line) (said event.Text, speaker string, onlyCommand bool) {
	spec := s.commands.Lookup(line.Name)
	switch {
	case spec == nil:
	case spec.Name == command.Narrate:
		return line.Args, "", false
	case spec.Name == command.SpeakAs:
		who, said, addressed := parse.Addressed(line.Args)
		name, err := parse.Name(who)
		return said, name, !addressed || err != nil
	}
	return nil, "", true
}

// flush passes on the post that is held.
func (s *sifter) flush() error {
	held := s.held
	if s.held = nil; held == nil {
		return nil
	}
	return s.take(held)
}
