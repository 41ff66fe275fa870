package relay_test

import (
	"testing"
	"time"

	"cronista/internal/chat"
	"cronista/internal/relay"
)

func post(blob string) chat.Task {
	content := chat.Content{Form: chat.AsPhoto, Blocks: []chat.Block{{Kind: chat.Photo, Picture: &chat.Picture{Blob: blob}}}}
	return chat.Task{Post: &chat.Post{Chat: 1, Content: content, Ticket: []byte("1")}}
}

func TestTheGameHearsHowEachPostWent(t *testing.T) {
	for want, err := range map[string]error{
		"posted 7": nil, "posted 0gone": relay.ErrGone, "posted 0forbidden": &relay.MovedError{To: 2},
		"posted 0refused": relay.ErrRefused, "posted 0unanswered": errDown,
	} {
		play(t, func(_ *testing.T, r *rig) {
			r.failing("post", -1, err)
			r.start()
			r.submit(post("map"))
			pass(5 * time.Minute)
			r.expectStored(want)
			if r.count("relay.tasks") != 0 {
				r.t.Errorf("after %v, the task is still stored", err)
			}
		})
	}
}

func TestAPictureThatPanicsGoesAsABlank(t *testing.T) {
	play(t, func(_ *testing.T, r *rig) {
		r.start()
		r.submit(post("bomb"))
		r.expect("post 1: a blank")
	})
}

func TestPostsKeepTheirChatsPace(t *testing.T) {
	play(t, func(_ *testing.T, r *rig) {
		r.sendLimit = 2
		r.renew()
		r.start()
		r.submit(post("map"))
		r.submit(post("door"))
		r.expect("post 1: pixels of map")
		pass(time.Minute)
		r.expect("post 1: pixels of door")
	})
}
