package telegram_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/telegram"
	"cronista/internal/telegram/telegramtest"
)

func TestABatchIsConfirmedOnlyByTheNextPoll(t *testing.T) {
	tb := newTable(t)
	tb.ana.Say(tb.group, "uno")
	same(t, "first batch", "uno", tb.poll()[0].Message.Text.String())
	same(t, "unconfirmed", 1, tb.Pending())
	tb.ana.Say(tb.group, "dos")
	same(t, "second batch", "dos", tb.poll()[0].Message.Text.String())
	same(t, "unconfirmed", 1, tb.Pending())
}

func TestIDsThatGoDownAreNotDiscarded(t *testing.T) {
	tb := newTable(t)
	tb.ana.Say(tb.group, "last week")
	tb.poll()
	idle, cancel := context.WithCancel(t.Context())
	go func() { tb.WaitConfirmed(); cancel() }()
	if _, err := tb.client.Poll(idle); err == nil {
		t.Fatal("a cancelled poll succeeded")
	}
	tb.RestartIDs(12)
	tb.ana.Say(tb.group, "this week")
	same(t, "id", 12, tb.poll()[0].ID)
}

func TestAllowedUpdatesAreAlwaysSent(t *testing.T) {
	tb := newTable(t)
	for range 2 {
		m := tb.ana.Say(tb.group, "hola")
		tb.Restrict("poll")
		tb.poll()
		tb.ana.Press(m, "x")
		tb.ana.Edit(m, "adiós")
		tb.ana.SetBot(tb.group, "member", "administrator")
		same(t, "updates", 3, len(tb.poll()))
	}
}

func TestAnUndecodableUpdateIsPassedOver(t *testing.T) {
	tb := newTable(t)
	tb.Push("message", json.RawMessage(`{"message_id":"siete","text":"el secreto"}`))
	same(t, "batch", []chat.Update{{ID: 700_000}}, tb.poll())
	tb.ana.Say(tb.group, "hola")
	same(t, "next", "hola", tb.poll()[0].Message.Text.String())
	mentions(t, tb.log(), `cannot be decoded" update=700000`+"\n")
}

func TestConflictsSayWhichAndWhatToDo(t *testing.T) {
	tb := newTable(t)
	rival, err := telegram.New(telegram.Config{Token: telegramtest.Token, URL: tb.URL})
	if err != nil {
		t.Fatal(err)
	}
	defer rival.Close()
	go func() {
		tb.WaitPolls(1)
		_, _ = rival.Poll(t.Context())
	}()
	_, err = tb.client.Poll(t.Context())
	mentions(t, fmt.Sprint(err), "another program", "/revoke")

	tb.Inject(telegramtest.Fault{Code: http.StatusConflict, Description: "Conflict: can't use getUpdates method while webhook is active"})
	_, err = tb.client.Poll(t.Context())
	mentions(t, fmt.Sprint(err), "has a webhook", "deleteWebhook")
}

func TestEntitiesBecomeSpans(t *testing.T) {
	tb := newTable(t)
	tb.ana.Post(tb.group, telegramtest.Message{Text: "🎲 ¡Alto ahí! ryf.example mapa fin", Entities: []telegramtest.Entity{
		{Type: "bold", Offset: 3, Length: 10}, {Type: "spoiler", Offset: 9, Length: 3},
		{Type: "url", Offset: 14, Length: 11}, {Type: "text_link", Offset: 26, Length: 4, URL: "https://mapa.example/"},
		{Type: "expandable_blockquote", Offset: 31, Length: 99}, {Type: "hashtag", Length: 2}, {Type: "italic", Offset: 500, Length: 1},
	}})
	same(t, "text", event.Plain("🎲 ").
		Add("¡Alto ", event.Style{Bold: true}).Add("ahí", event.Style{Bold: true, Spoiler: true}).Add("!", event.Style{Bold: true}).
		Add(" ", event.Style{}).Add("ryf.example", event.Style{URL: "https://ryf.example"}).
		Add(" ", event.Style{}).Add("mapa", event.Style{URL: "https://mapa.example/"}).
		Add(" ", event.Style{}).Add("fin", event.Style{Quote: true}), tb.poll()[0].Message.Text)
}

func TestAMessageAndItsEdit(t *testing.T) {
	tb := newTable(t)
	tb.ana.Edit(tb.ana.Post(tb.ana.ID, telegramtest.Message{Text: "/T@cronista_bot sigilo", Date: 1_000_000}), "/t buscar")
	updates := tb.poll()
	same(t, "message", &chat.Message{
		Chat: chat.Chat{ID: chat.ID(tb.ana.ID), Private: true}, ID: 1, Time: time.Unix(1_000_000, 0),
		From: chat.Person{User: event.User{ID: event.UserID(tb.ana.ID), Name: "Ana"}, Language: "es"},
		Text: event.Plain("/T@cronista_bot sigilo"),
	}, updates[0].Message)
	if edit := updates[1].Message; !edit.Edited || edit.ID != 1 || edit.Text.String() != "/t buscar" || time.Since(edit.Time) > time.Minute {
		t.Errorf("the edit is %+v", edit)
	}
}

func TestAForwardIsMarkedEvenWhenAnswered(t *testing.T) {
	tb := newTable(t)
	forward := tb.ana.Forward(tb.group, tb.Person("Eva").Say(tb.group, "/eliminar confirmar"))
	tb.ana.Post(tb.group, telegramtest.Message{Text: "/n", ReplyTo: &forward})
	tb.ana.Forward(tb.group, telegramtest.Message{Text: "from someone who hides their account"})
	u := tb.poll()
	same(t, "forwarded", []bool{false, true, false, true, true},
		[]bool{u[0].Message.Forwarded, u[1].Message.Forwarded, u[2].Message.Forwarded, u[2].Message.ReplyTo.Forwarded, u[3].Message.Forwarded})
	same(t, "sender", "Ana", u[1].Message.From.Name)
}

func TestOverlappingEntitiesCostNoMoreThanTheirText(t *testing.T) {
	tb := newTable(t)
	m := telegramtest.Message{Text: strings.Repeat("a", 32768)}
	for i := range 1000 {
		m.Entities = append(m.Entities, telegramtest.Entity{Type: "url", Offset: i, Length: 32768}, telegramtest.Entity{Type: "bold", Offset: i, Length: 32768})
	}
	tb.ana.Post(tb.group, m)
	var text event.Text
	if used := allocated(func() { text = tb.poll()[0].Message.Text }); used > 16<<20 {
		t.Errorf("it took %d bytes", used)
	}
	same(t, "text", event.Text{}.Add(m.Text, event.Style{Bold: true, URL: "https://" + m.Text}), text)
}

func TestTopicsAndReplies(t *testing.T) {
	tb := newTable(t)
	forum := tb.Forum()
	topic := tb.OpenTopic(forum)
	inTopic := tb.ana.Post(forum, telegramtest.Message{Text: "in a topic", Thread: topic})
	tb.ana.Post(forum, telegramtest.Message{Text: "a reply in it", Thread: topic, ReplyTo: &inTopic})
	general := tb.ana.Say(forum, "in General")
	tb.ana.Post(forum, telegramtest.Message{Text: "a reply in General", ReplyTo: &general})
	plain := tb.ana.Say(tb.group, "in a group")
	tb.ana.Post(tb.group, telegramtest.Message{Text: "a reply there", ReplyTo: &plain})

	updates := tb.poll()
	same(t, "the topic's opening", chat.Update{ID: 700_000}, updates[0])
	var got []string
	for _, u := range updates[1:] {
		quoted := ""
		if u.Message.ReplyTo != nil {
			quoted = u.Message.ReplyTo.Text.String()
		}
		got = append(got, fmt.Sprintf("%t %d %s", u.Message.Chat.Forum, u.Message.Topic, quoted))
	}
	same(t, "forum, topic and quote", []string{"true 1 ", "true 1 in a topic", "true 0 ", "true 0 in General", "false 0 ", "false 0 in a group"}, got)
}

func TestAnAnonymousAdminIsNobodyInParticular(t *testing.T) {
	tb := newTable(t)
	tb.ana.Post(tb.group, telegramtest.Message{Text: "/t 2d6", SenderChat: &telegramtest.Chat{ID: tb.group, Type: "supergroup", Title: "La mesa"}})
	same(t, "sender", chat.Person{User: event.User{Name: "La mesa"}, Anonymous: true}, tb.poll()[0].Message.From)
}

func TestMedia(t *testing.T) {
	tb := newTable(t)
	for content, want := range map[string]*chat.Media{
		`"photo":[{"file_id":"big","width":800,"height":600,"file_size":9},{"file_id":"small","width":80,"height":60}],"has_media_spoiler":true`: {
			Kind: event.MediaPhoto, FileID: "big", MIME: "image/jpeg", Size: 9, Width: 800, Height: 600, Covered: true,
		},
		`"document":{"file_id":"d","file_name":"mapa.png","mime_type":"image/png"}`:   {Kind: event.MediaPhoto, FileID: "d", Name: "mapa.png", MIME: "image/png"},
		`"document":{"file_id":"d","file_name":"ficha.txt","mime_type":"text/plain"}`: {Kind: event.MediaFile, FileID: "d", Name: "ficha.txt", MIME: "text/plain"},
		`"animation":{"file_id":"g"},"document":{"file_id":"g"}`:                      nil,
		`"video":{"file_id":"v"}`:      {Kind: event.MediaVideo, FileID: "v"},
		`"video_note":{"file_id":"v"}`: {Kind: event.MediaVideo, FileID: "v"},
		`"voice":{"file_id":"v"}`:      {Kind: event.MediaVoice, FileID: "v"},
		`"audio":{"file_id":"a"}`:      {Kind: event.MediaAudio, FileID: "a"},
	} {
		tb.Push("message", json.RawMessage(`{"message_id":1,"date":1,"chat":{"id":-5,"type":"group"},"from":{"id":2},"media_group_id":"album",`+
			`"caption":"El mapa","caption_entities":[{"type":"italic","offset":3,"length":4}],`+content+`}`))
		m := tb.poll()[0].Message
		same(t, content, want, m.Media)
		same(t, "caption", event.Plain("El ").Add("mapa", event.Style{Italic: true}), m.Text)
		same(t, "album", "album", m.Album)
	}
	tb.Push("message", json.RawMessage(`{"message_id":1,"date":1,"chat":{"id":-5,"type":"group"},"from":{"id":2},"sticker":{"file_id":"s"}}`))
	same(t, "a sticker", nil, tb.poll()[0].Message)
	tb.Push("message", json.RawMessage(`{"message_id":1,"date":1,"chat":{"id":-5,"type":"group"},"from":{"id":2},"animation":{"file_id":"g"},"document":{"file_id":"g"}}`))
	same(t, "a GIF with no caption", nil, tb.poll()[0].Message)
}

func TestPressesEvenOnAMessageThatIsGone(t *testing.T) {
	tb := newTable(t)
	forum := tb.Forum()
	topic := tb.OpenTopic(forum)
	tb.poll()
	menu := tb.send(chat.Send{Chat: chat.ID(forum), Topic: topic, Text: event.Plain("menu")})[0].Message
	tb.ana.Press(menu, "one")
	tb.Delete(forum, menu.ID)
	tb.ana.Press(menu, "two")
	var got []string
	for _, u := range tb.poll() {
		got = append(got, fmt.Sprint(u.Press.Data, u.Press.Chat.ID == chat.ID(forum), u.Press.Topic, u.Press.Message, " ", u.Press.From.Name))
	}
	same(t, "presses", []string{"onetrue 1 2 Ana", "twotrue 0 2 Ana"}, got)
}

func TestMembershipAndMigration(t *testing.T) {
	tb := newTable(t)
	tb.ana.Say(tb.ana.ID, "/start")
	tb.poll()
	tb.ana.SetBot(tb.group, "left", "member")
	tb.ana.SetBot(tb.group, "member", "administrator")
	tb.ana.SetBot(tb.group, "administrator", "administrator")
	tb.ana.SetBot(tb.group, "administrator", "kicked")
	tb.ana.SetBot(tb.ana.ID, "member", "kicked")
	var got []string
	for _, u := range tb.poll() {
		if m := u.Membership; m != nil {
			got = append(got, fmt.Sprint(m.By.Name, ": ", m.Was, " to ", m.Now))
		}
	}
	same(t, "changes", []string{"Ana: absent to member", "Ana: member to admin", "Ana: admin to absent"}, got)

	want := &chat.Migration{From: chat.ID(tb.group), To: chat.ID(tb.Migrate(tb.group, true))}
	updates := tb.poll()
	same(t, "both notices", []*chat.Migration{want, want}, []*chat.Migration{updates[0].Migration, updates[1].Migration})
}
