package desk

import (
	"slices"

	"cronista/internal/bot/command"
	"cronista/internal/event"
	"cronista/internal/journal/told"
	"cronista/internal/locale"
	"cronista/internal/msg"
)

// wordingForm is the form that rewords a part.
type wordingForm struct {
	wording
	// Seen is the Version that it will replace.
	Seen string
	// Voices are the speakers to choose among, besides the narrator.
	Voices []string
}

func newWordingForm(w wording, seen string, voices []string) wordingForm {
	voices = slices.DeleteFunc(append(voices, w.Speaker), func(name string) bool { return name == "" })
	slices.Sort(voices)
	return wordingForm{w, seen, slices.Compact(voices)}
}

// postSlip is what else can be done with a post.
type postSlip struct {
	*postMark
	// Highlighted is the message that has the mark, or 0.
	Highlighted event.ActionID
	Secret      bool
	// First and Last are its messages, which are the same unless it is an album.
	First, Last event.ActionID
	Up, Down    *spot
	// JoinTo is the post before, if that is in the same voice.
	JoinTo event.ActionID
	// Covers are its pictures that could be the cover, and Captions the other messages of an album that have words.
	Covers     []numbered
	Captions   []numbered
	OpensScene bool
}

// numbered is one of an album's messages.
type numbered struct {
	N      int
	Action event.ActionID
}

// slip answers with the forms that change one piece: a part, or the dice that start with a roll.
func (r *request) slip() error {
	if r.form.Has("roll") {
		return r.diceSlip()
	}
	if r.form.Has("entry") {
		return r.entrySlip()
	}
	var now wording
	var voices []string
	err := r.Look(func(c *command.Context) (err error) {
		voices = nil
		for _, ch := range c.State().Characters {
			voices = append(voices, ch.Name())
		}
		now, err = current(c, r.Story, r.form.Get("part"))
		return err
	})
	if err != nil {
		return err
	}
	var body struct {
		Form  wordingForm
		Post  *postSlip
		Scene event.ActionID
	}
	switch now.Of {
	case event.TypeScene:
		body.Scene = now.target.Action
	case event.TypePost:
		s, err := r.origin()
		if err != nil {
			return err
		}
		all := outlineOf(s)
		if body.Post = r.postSlip(all, now.target.Action); body.Post == nil {
			return msg.Refuse("mend.not_there")
		}
		for _, p := range all {
			if p.post != nil && p.post.Kind == event.Speech {
				voices = append(voices, p.post.Name)
			}
		}
	}
	body.Form = newWordingForm(now, now.Version(), voices)
	return r.render(page{template: "slip", title: r.p.Text("desk.label." + string(now.Of)), here: r.form.from().String(), body: body})
}

// postSlip returns nil if the session does not tell the post.
func (r *request) postSlip(all outline, id event.ActionID) *postSlip {
	at := all.index(id)
	if at < 0 || all[at].post == nil {
		return nil
	}
	post := all[at].post
	s := &postSlip{
		postMark: r.mark(post), Secret: post.Secret, First: before(post).To, Last: after(post).To,
		Up: all.step(at, -1), Down: all.step(at, 1), OpensScene: all[at-1].heading != nil && all[at-1].heading.Title != "",
	}
	if previous, found := all.neighbour(at, -1); found && joins(previous.post, post) {
		s.JoinTo = worded(previous.post).Action
	}
	for i, part := range post.Parts {
		if r.log.Highlighted(part.Action) {
			s.Highlighted = part.Action
		}
		if len(part.Pictures) > 0 && !post.Secret && !part.Post.Covered && part.Action != r.log.Cover() {
			s.Covers = append(s.Covers, numbered{i + 1, part.Action})
		}
		if len(part.Text) > 0 && part.Action != id {
			s.Captions = append(s.Captions, numbered{i + 1, part.Action})
		}
	}
	return s
}

// joins reports whether it is worth offering to join two posts. play has the last word.
func joins(first, second *told.Post) bool {
	return first.Kind == second.Kind && first.Name == second.Name && !first.Secret && !second.Secret && second.Parts[0].Post.Media == ""
}

// diceSlip offers what can be done with rolls, which is never to change one.
func (r *request) diceSlip() error {
	s, err := r.origin()
	if err != nil {
		return err
	}
	all, n := outlineOf(s), r.form.number("roll")
	at := slices.IndexFunc(all, func(p placed) bool {
		return slices.ContainsFunc(p.rolls, func(roll *told.Roll) bool { return roll.N == n })
	})
	if at < 0 {
		return msg.Refuse("mend.not_there")
	}
	type row struct {
		*told.Roll
		Line   string
		Marked bool
	}
	var rows []row
	for _, roll := range all[at].rolls {
		line := r.p.RollNumber(roll.N) + " · " + locale.Roller(roll.Data, roll.By) + " · " + r.p.What(roll.Data) + ": " + r.p.Outcome(roll.Data)
		rows = append(rows, row{roll, line, r.log.Highlighted(roll.Action)})
	}
	return r.render(page{template: "dice", title: r.p.Text("desk.label.dice"), here: r.form.from().String(), body: rows})
}
