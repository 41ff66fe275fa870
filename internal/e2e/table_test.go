//go:build unix

package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"cronista/internal/telegram/telegramtest"
)

const winston = "Winston, espía\nFísico 5\nDestreza 6\nInteligencia 5\nPercepción 6\nSigilo 4"

type (
	person  = *telegramtest.Person
	message = telegramtest.Message
)

// table is a group, its GM and one player.
type table struct {
	*host
	group   int64
	title   string
	gm, ana person
	// steps has the motive of each roll asked for with step, in order.
	steps []string
}

// playing returns a running bot with a table in session.
func playing(t *testing.T, env ...string) *table {
	t.Helper()
	h := newHost(t, env...)
	h.start()
	return h.table("La niebla")
}

// seat returns a table in a group that has no campaign yet.
func (h *host) seat(group int64, title string) *table {
	return &table{host: h, group: group, title: title, gm: h.Person("Marta"), ana: h.Person("Ana")}
}

func (h *host) table(title string) *table {
	h.t.Helper()
	tb := h.seat(h.Group(), title)
	tb.found()
	tb.ask(tb.gm, "/sesion El molino", "Sesión 1")
	return tb
}

func (tb *table) found() {
	tb.t.Helper()
	tb.ask(tb.gm, "/partida 1942 "+tb.title, tb.title)
	tb.ask(tb.ana, "/ficha "+winston, "Winston")
}

// expect does something, and waits for the bot to write a phrase in a chat.
func (h *host) expect(chat int64, phrase string, do func()) telegramtest.Call {
	h.t.Helper()
	var others []string
	defer func() {
		if others != nil && h.t.Failed() {
			h.t.Logf("waiting for %q, the bot wrote %q", phrase, others)
		}
	}()
	replies := h.Watch("sendMessage", "sendDocument", "editMessageText")
	for do(); ; {
		reply := replies.Next()
		if reply.Chat == chat && strings.Contains(reply.Text, phrase) {
			others = nil
			return reply
		}
		others = append(others, reply.Text)
	}
}

// ask writes in the group, and waits for a reply with a phrase.
func (tb *table) ask(who person, text, phrase string) telegramtest.Call {
	tb.t.Helper()
	return tb.expect(tb.group, phrase, func() { who.Say(tb.group, text) })
}

// confide is ask, in a private chat.
func (tb *table) confide(who person, text, phrase string) {
	tb.t.Helper()
	tb.expect(who.ID, phrase, func() { who.Say(who.ID, text) })
}

// step asks for a roll that can be told from all others by its dice and its motive.
func (tb *table) step() (motive string) {
	motive = fmt.Sprintf("paso-%d.", len(tb.steps)+1)
	tb.steps = append(tb.steps, motive)
	tb.ana.Say(tb.group, "/t 3d1000 # "+motive)
	return motive
}

// roll takes a step, and waits for the reply.
func (tb *table) roll() telegramtest.Call {
	tb.t.Helper()
	return tb.expect(tb.group, fmt.Sprintf("paso-%d.", len(tb.steps)+1), func() { tb.step() })
}

// roll is a line of journal rolls.
type roll struct {
	N          int
	Motive     string
	User       string
	Dice       []struct{ Value int }
	Commitment string
	Seed       string
}

func (tb *table) rolls() []roll {
	tb.t.Helper()
	var rolls []roll
	must(tb.t, json.Unmarshal([]byte(tb.journal("rolls", "--gm", "--format", "json", "--campaign", tb.title)), &rolls))
	return rolls
}

// written returns the bot's messages in the group.
func (tb *table) written() []string {
	var texts []string
	for _, call := range tb.Calls("sendMessage") {
		if call.Chat == tb.group {
			texts = append(texts, call.Text)
		}
	}
	return texts
}

var (
	stepReply = regexp.MustCompile(`(\[\d+ \d+ \d+\] · nº \d+)\s+(paso-\d+\.)`)
	seal      = regexp.MustCompile(`\b[0-9a-f]{64}\b`)
)

// announced returns the dice and number of each step that the group has been told, as often as it was.
func (tb *table) announced() map[string][]string {
	told := map[string][]string{}
	for _, match := range stepReply.FindAllStringSubmatch(strings.Join(tb.written(), "\n"), -1) {
		told[match[2]] = append(told[match[2]], match[1])
	}
	return told
}

// seals returns the different seals that the group has been told.
func (tb *table) seals() []string {
	seals := seal.FindAllString(strings.Join(tb.written(), "\n"), -1)
	slices.Sort(seals)
	return slices.Compact(seals)
}

// checkAnnounced fails if the group has been told of a step that is not among rolls, or told it wrong.
func (tb *table) checkAnnounced(rolls []roll) {
	tb.t.Helper()
	stored := map[string]string{}
	for _, r := range rolls {
		if len(r.Dice) == 3 {
			stored[r.Motive] = fmt.Sprintf("[%d %d %d] · nº %d", r.Dice[0].Value, r.Dice[1].Value, r.Dice[2].Value, r.N)
		}
	}
	for motive, told := range tb.announced() {
		same(tb.t, "what was told of "+motive, []string{stored[motive]}, slices.Compact(told))
	}
}

// audit waits for the replies owed, and checks that each step was rolled once, in order, and
// announced with the stored dice, and that the log verifies against every seal in the chat.
func (tb *table) audit() {
	tb.t.Helper()
	tb.WaitConfirmed()
	eventually(tb.t, "every roll to be announced", func() bool { return len(tb.announced()) >= len(tb.steps) })
	rolls := tb.rolls()
	var motives []string
	for _, r := range rolls {
		if strings.HasPrefix(r.Motive, "paso-") {
			motives = append(motives, r.Motive)
		}
	}
	same(tb.t, "the rolls stored", tb.steps, motives)
	tb.checkAnnounced(rolls)
	tb.verify(tb.seals()...)
}

func (tb *table) verify(seals ...string) string {
	tb.t.Helper()
	args := []string{"verify", "--gm", "--campaign", tb.title}
	for _, kept := range seals {
		args = append(args, "--seal", kept)
	}
	return tb.journal(args...)
}

// chronicle builds the site, and returns its files.
func (tb *table) chronicle(args ...string) map[string]string {
	tb.t.Helper()
	out := tb.t.TempDir()
	tb.journal(append([]string{"build", "--out", out, "--campaign", tb.title}, args...)...)
	return tree(tb.t, out)
}

// story returns all of the chronicle as one text.
func (tb *table) story(args ...string) string {
	tb.t.Helper()
	return strings.Join(slices.Collect(maps.Values(tb.chronicle(args...))), "\n")
}

// album posts pictures of noise as the GM, waits until they are stored, and returns them.
func (tb *table) album(caption string, sides ...int) []string {
	tb.t.Helper()
	var pictures []string
	for _, side := range sides {
		pictures = append(pictures, tb.photo(message{Caption: caption, Album: "1"}, side))
		caption = ""
	}
	tb.waitForPhotos(pictures...)
	return pictures
}

func (tb *table) photo(m message, side int) string { return tb.photoIn(tb.group, m, side) }

func (tb *table) photoIn(chat int64, m message, side int) string {
	tb.t.Helper()
	noise := image.NewGray(image.Rect(0, 0, side, side))
	_, _ = rand.NewChaCha8([32]byte{byte(side)}).Read(noise.Pix) // it never fails
	var picture bytes.Buffer
	must(tb.t, png.Encode(&picture, noise))
	file := tb.Upload("", "", picture.Bytes())
	file.Width, file.Height = side, side
	m.Photo = []telegramtest.File{file}
	tb.gm.Post(chat, m)
	return picture.String()
}

func (tb *table) waitForPhotos(pictures ...string) {
	tb.t.Helper()
	tb.WaitConfirmed()
	eventually(tb.t, "the photos to be in the chronicle", func() bool {
		story := tb.story()
		return !slices.ContainsFunc(pictures, func(picture string) bool { return !strings.Contains(story, picture) })
	})
}

// press taps the first button of a message, and waits for a phrase in its chat.
func (h *host) press(who person, on telegramtest.Call, phrase string) telegramtest.Call {
	h.t.Helper()
	return h.expect(on.Chat, phrase, func() { who.Press(on.Message, on.Message.Markup.Rows[0][0].Data) })
}
