package table

import (
	"slices"

	"cronista/internal/bot/command"
	"cronista/internal/bot/parse"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
)

// repliedTo returns who wrote the group's message that the command answers, unless that is the sender.
func repliedTo(c *command.Context) (chat.Person, bool) {
	if m := c.ReplyTo(); m != nil && !c.Chat.Private && m.From.ID != c.From.ID {
		return m.From, true
	}
	return chat.Person{}, false
}

// pickPerson returns who a command is about: whoever it names, by their own name or their character's,
// or else answers. A wrong guess would wrong someone, so short of a clear match it asks a question, with
// a button for each of some people. Those run the command again, with lead before the person.
//
// Whoever decides who plays must be vouched for, or a GM who was removed unheard could dismiss the rest.
func pickPerson(c *command.Context, name parse.Args, offered []event.User, question string, lead ...command.Arg) (event.User, error) {
	if err := c.Vouch(); err != nil {
		return event.User{}, err
	}
	if whom, replied := repliedTo(c); replied && name.Empty() {
		if whom.Bot || whom.Anonymous {
			return event.User{}, msg.Refuse("table.not_a_person")
		}
		return whom.User, nil
	}
	afterA, _ := name.Cut("a") // as in "/vetar a Eva"
	for _, typed := range []parse.Args{name, afterA} {
		if whom, known := typed.Person(); known {
			return whom, nil
		}
	}
	q := &command.Question{Message: msg.New(question)}
	if !name.Empty() {
		q.Message = msg.New("table.unknown_person", "Typed", names.Clip(name.String(), command.MaxLabel), "Question", q.Message)
	}
	for _, p := range offered {
		q.Choices = append(q.Choices, c.Again(append(slices.Clone(lead), command.Words(parse.PersonRef(p.ID)))...).Labelled(p.Name))
	}
	return event.User{}, q
}
