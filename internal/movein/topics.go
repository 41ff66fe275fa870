package movein

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"cronista/internal/bot/parse"
	"cronista/internal/event"
	"cronista/internal/names"
)

// Topic is one of a forum's threads.
type Topic struct {
	Title string
	// Taken is set unless it was left out, and Messages counts those written in it either way.
	Taken    bool
	Messages int

	id int
}

// topics follows each message to its topic. An export has no field for that: a message replies to
// the notice that opened its topic, or to another message in it.
type topics struct {
	wanted []string
	// general takes what is in no other topic, and so all of a plain group.
	general *Topic
	all     []*Topic
	// of has the topic of each message that is outside the general one.
	of map[int]*Topic
	// first is the id of the first message, and orphans counts the replies to earlier ones.
	first, orphans int
}

func newTopics(wanted []string) *topics {
	t := &topics{wanted: wanted, of: map[int]*Topic{}}
	t.general = &Topic{Title: "General", Taken: t.takes("General")}
	return t
}

func (t *topics) takes(title string) bool {
	if len(t.wanted) == 0 {
		return !parse.IsAside(event.Plain(names.Key(title) + ":"))
	}
	return slices.ContainsFunc(t.wanted, func(name string) bool { return sameTitle(name, title) })
}

func sameTitle(a, b string) bool { return a == b || names.Key(a) != "" && names.Key(a) == names.Key(b) }

func (t *topics) open(id int, title string) {
	if len(t.all) == 0 {
		t.all = append(t.all, t.general)
	}
	topic := &Topic{Title: names.Clip(names.Tidy(title), parse.MaxTitle), id: id}
	topic.Taken = t.takes(topic.Title)
	t.all, t.of[id] = append(t.all, topic), topic
}

// place returns the topic of the next message.
func (t *topics) place(id, replyTo int) *Topic {
	topic := t.of[replyTo]
	if t.first = cmp.Or(t.first, id); topic == nil && replyTo != 0 && replyTo < t.first {
		t.orphans++
	}
	if topic == nil || replyTo == 0 {
		topic = t.general
	} else {
		t.of[id] = topic
	}
	topic.Messages++
	return topic
}

// checkWanted refuses a name that was no topic's.
func (t *topics) checkWanted() error {
	for _, name := range t.wanted {
		if len(t.all) == 0 {
			return errors.New("the chat has no topics; leave out --topic")
		}
		if !slices.ContainsFunc(t.all, func(topic *Topic) bool { return sameTitle(name, topic.Title) }) {
			return fmt.Errorf("--topic %q is none of the chat's:%s", name, listOf(t.all, func(topic *Topic) string { return topic.Title }))
		}
	}
	return nil
}
