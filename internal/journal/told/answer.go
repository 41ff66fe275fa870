package told

import (
	"cmp"

	"cronista/internal/event"
)

// Answer is the post that a reply answers.
type Answer struct {
	Session int
	Place   Place
	// Text is the whole note: "En respuesta a Winston: «Cubridme…»".
	Text string
}

// pastPost is what a reply needs of a post in an earlier session.
type pastPost struct {
	seq     uint64
	session int
	speaker string
}

func (t *Teller) answer(reply, previous *item) *Answer {
	const length = 48
	id := reply.Data.(*event.Post).Answers
	if id == 0 || t.log.Retracted(id) {
		return nil
	}
	if past, ok := t.earlier[id]; ok {
		return &Answer{past.session, Place{Seq: past.seq}, t.p.Text("chronicle.post.answers_past", "Name", t.answered(past.speaker), "Number", past.session)}
	}
	to := t.draft.posts[id]
	if to == nil || to == previous || to == reply || to.Secret {
		return nil
	}
	data := to.Data.(*event.Post)
	text := t.p.Text("chronicle.post.answers", "Name", t.answered(data.Speaker), "Text", t.quote(t.typeset(data.Text), data.Media, length))
	return &Answer{t.draft.N, Place{Seq: to.Seq}, text}
}

func (t *Teller) answered(speaker string) string {
	return cmp.Or(speaker, t.p.Text("chronicle.post.the_narration"))
}

// rememberPosts keeps those of the session that has ended, if a reply may name them.
func (t *Teller) rememberPosts() {
	for id, post := range t.draft.posts {
		if !post.Secret && t.draft.N > 0 {
			t.earlier[id] = pastPost{post.Seq, t.draft.N, post.Data.(*event.Post).Speaker}
		}
	}
}
