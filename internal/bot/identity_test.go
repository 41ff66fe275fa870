package bot_test

import (
	"testing"

	"cronista/internal/bot"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/play"
)

// posts returns the story as the GMs see it.
func (r *rig) posts() []*event.Post {
	var all []*event.Post
	must := func(err error) {
		if err != nil {
			r.failf("%v", err)
		}
	}
	must(r.db.View(func(tx *eventlog.Tx) error {
		g, err := r.bot.Campaigns.Work(tx).Open(r.campaign(), play.Caller{})
		must(err)
		for id := range event.ActionID(g.State.Seq + 1) {
			action, err := g.Recall(id)
			must(err)
			if _, post := action.Post(); post != nil {
				all = append(all, post)
			}
		}
		return nil
	}))
	return all
}

func (r *rig) edit(m *chat.Message, text string) {
	edited := *m
	edited.Edited, edited.Text = true, event.Plain(text)
	r.handle(chat.Update{Message: &edited})
}

func TestAnEditKeepsASpeakerWhoHasBeenRenamed(t *testing.T) {
	r := seated(t, bot.Config{})
	m := r.message(gm, group, "/como Bruno: Hola.")
	r.handle(chat.Update{Message: m})
	r.say(gm, group, "/poner Bruno: nombre Conde")
	r.edit(m, "/como Bruno: Adiós.")
	if post := r.posts()[0]; post.Text.String() != "Adiós." || post.Character != r.state().Active(luis.ID).ID {
		t.Errorf("the post is now %+v", post)
	}
}

func TestAnAlbumKeepsItsCharacterThroughARename(t *testing.T) {
	for caption, in := range map[string]chat.Chat{"/como Bruno: Mirad.": group, "/susurro Marta y Bruno: Mirad.": privateWith(gm)} {
		r := tableOf(t, "1942", bot.Config{})
		photo := func(caption string) {
			m := r.message(gm, in, caption)
			m.Album, m.Media = "album", &chat.Media{Kind: event.MediaVideo}
			r.handle(chat.Update{Message: m})
		}
		photo(caption)
		r.say(luis, group, "/poner nombre Conde")
		photo("")
		posts := r.posts()
		if len(posts) != 2 || posts[1].Character != posts[0].Character || len(posts[1].To) != len(posts[0].To) {
			t.Errorf("%s gave %+v", caption, posts)
		}
	}
}

func TestAnAnonymousAdminCanEditWhatWasRecordedForThem(t *testing.T) {
	r := seated(t, bot.Config{})
	m := r.message(chat.Person{Anonymous: true, Bot: true}, group, "/n Llueve.")
	r.press(gm, group, r.button("Hacerlo", r.handle(chat.Update{Message: m})))
	r.edit(m, "/n Nieva.")
	expect(t, r.posts()[0].Text.String(), "Nieva.")
	last, err := r.db.Head(eventlog.ID(r.campaign()))
	must(t, err)
	if e, err := (event.Key{}).Decode(last.Seq, last.Body); err != nil || e.By.ID != 0 {
		t.Errorf("the edit is put down to %+v (%v)", e.By, err)
	}
}
