package doctor

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"cronista/internal/telegram/telegramtest"
)

func TestEveryKindIsTriedAndDeleted(t *testing.T) {
	h := newHost(t)
	h.LimitCalls(20)
	want := says("ok Chat a supergroup, where the bot is an ordinary member", "ok Story", "ok Members", "ok Deleting 8 test messages")
	for _, k := range kinds {
		want = append(want, "ok "+k.name+" "+k.works)
	}
	report := h.expect(want...)
	h.expectClean()

	var requests strings.Builder
	for _, call := range h.Calls() {
		fmt.Fprintln(&requests, call.Method, call.Params)
	}
	for _, part := range []string{
		"<b>", "<i>", "<u>", "<s>", "<tg-spoiler>", "<code>", "<blockquote>", "tg://user?id=", "reply_parameters", "callback_data", `"url":`,
		"sendDocument", "setMessageReaction", "editMessageText", "editMessageReplyMarkup",
	} {
		if !strings.Contains(requests.String(), part) {
			t.Errorf("no request had %s", part)
		}
	}
	for line := range strings.Lines(report) {
		if utf8.RuneCountInString(line) > width+1 {
			t.Errorf("too wide: %s", line)
		}
	}
}

func TestWithoutAChatNothingIsSent(t *testing.T) {
	h := newHost(t)
	h.config.Chat = ""
	h.expect("skip Messages no chat was given")
	if calls := h.Calls(); len(calls) > 0 {
		t.Errorf("calls: %+v", calls)
	}
}

func (h *host) promote() { h.ana.SetBot(h.group, "member", "administrator") }

func TestTheChat(t *testing.T) {
	runScenarios(t, []scenario{
		{"by name", func(h *host) { h.SetUsername(h.group, "niebla"); h.config.Chat = "@niebla" }, says("ok Chat", "ok Download")},
		{"basic", func(h *host) { h.use(h.BasicGroup(h.ana)) }, says("ok Chat a basic group")},
		{"forum", func(h *host) { h.use(h.Forum(h.ana)) }, says("ok Chat a supergroup with topics")},
		{"private", func(h *host) { h.ana.Say(h.ana.ID, "/start"); h.use(h.ana.ID) }, says("ok Chat a private chat", "ok File")},
		{"upgraded", func(h *host) {
			h.use(h.BasicGroup(h.ana))
			h.ana.Upgrade(h.group, telegramtest.JoinLast)
		}, says("WARN Chat's id", "ok Chat a supergroup", "ok File")},
		{"unknown", func(h *host) { h.use(-1009999999999) }, says("FAIL Chat the bot is not in it", "skip Messages")},
		{"kicked", func(h *host) { h.ana.SetBot(h.group, "member", "kicked") }, says("FAIL Chat the bot is not in it", "kicked")},
		{"privacy", func(h *host) { h.SetPrivacy(true) }, says("FAIL Story", "Make it an admin")},
		{"privacy, as an admin", func(h *host) { h.SetPrivacy(true); h.promote() }, says("the bot is an admin", "ok Story")},
		{"hidden", func(h *host) { h.HideMembers(h.group) }, says("WARN Members the group hides them")},
		{"hidden, as an admin", func(h *host) { h.HideMembers(h.group); h.promote() }, says("ok Members")},
		{"look-ups refused", func(h *host) { h.refuse("getChatMember", 0, "CHAT_ADMIN_REQUIRED") }, says("ok Chat", "WARN Members", "CHAT_ADMIN_REQUIRED")},
		{"no admins", func(h *host) { h.use(h.Group()) }, says("skip Members")},
	}, nil)
}

// intercept puts a proxy before the stand-in. It passes on the requests that answer leaves alone.
func (h *host) intercept(answer func(w http.ResponseWriter, method string) bool) {
	target, err := url.Parse(h.URL)
	must(h.t, err)
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !answer(w, r.URL.Path[strings.LastIndex(r.URL.Path, "/")+1:]) {
			httputil.NewSingleHostReverseProxy(target).ServeHTTP(w, r)
		}
	}))
	h.t.Cleanup(web.Close)
	h.config.URL = web.URL
}

func (h *host) answer(method, result string) {
	h.intercept(func(w http.ResponseWriter, asked string) bool {
		if asked == method {
			_, _ = io.WriteString(w, `{"ok":true,"result":`+result+`}`)
		}
		return asked == method
	})
}

func TestMessagesThatFailAreNamedAndTheRestDeleted(t *testing.T) {
	throttle := func(h *host, method string, seconds int) {
		h.Inject(telegramtest.Fault{Method: method, Times: 1, Code: http.StatusTooManyRequests, RetryAfter: seconds})
	}
	runScenarios(t, []scenario{
		{"a channel", func(h *host) { h.answer("getChat", `{"id":-5,"type":"channel"}`) }, says("FAIL Chat it is a channel", "skip Messages")},
		{"muted", func(h *host) { h.refuse("sendMessage", 0, "not enough rights to send text messages to the chat") },
			says("FAIL Plain text not allowed", "let members send messages", "skip The rest")},
		{"General closed", func(h *host) { h.refuse("sendMessage", 0, "TOPIC_CLOSED") }, says("FAIL Plain text the General topic is closed")},
		{"no files", func(h *host) { h.ForbidFiles(h.group) }, says("FAIL File not allowed", "let members send files", "skip Download")},
		{"no reactions", func(h *host) { h.ForbidReactions(h.group) }, says("WARN Reaction", "ok File")},
		{"simplified", func(h *host) { h.refuse("sendDocument", 1, `can't parse entities: "La niebla"`) },
			says("FAIL File only a simpler message was accepted", "can't parse entities", "ok Deleting 8")},
		{"no edits", func(h *host) { h.refuse("editMessageText", 0, "no edits in -1001234567890") }, says("FAIL Editing text refused", "ok Editing buttons")},
		{"cut", func(h *host) { h.Inject(telegramtest.Fault{Method: "sendDocument"}) }, says("FAIL File", "WARN Deleting", "may have arrived")},
		{"unreadable", func(h *host) { h.answer("sendDocument", `true`) }, says("FAIL File sent, but", "WARN Deleting")},
		{"rich messages", func(*host) {}, says("ok Rich message", "ok Editing it", "ok Photo")},
		{"no rich messages", func(h *host) { h.Inject(telegramtest.Fault{Method: "sendRichMessage", Code: 404}) }, says("WARN Rich message", "ordinary messages", "ok Photo")},
		{"no file id", func(h *host) { h.answer("sendDocument", `{"message_id":99}`) }, says("ok File", "skip Download")},
		{"local server", func(h *host) { h.LocalMode() }, says("ok Download")},
		{"local server elsewhere", func(h *host) { h.answer("getFile", `{"file_id":"a","file_path":"/home/Anastasia/a"}`) }, says("FAIL Download", "--dir")},
		{"changed file", func(h *host) { h.answer("file1", `1`) }, says("FAIL Download the file came back changed")},
		{"short pause", func(h *host) { throttle(h, "sendDocument", 1); throttle(h, "deleteMessage", 1) }, says("pause of 1s", "ok File", "ok Deleting 8")},
		{"long pause", func(h *host) { throttle(h, "editMessageText", 50) }, says("WARN Editing text not tried", "50s", "skip The rest", "ok Deleting 5")},
	}, (*host).expectClean)
}

func TestAMessageThatStaysIsReported(t *testing.T) {
	h := newHost(t)
	h.refuse("deleteMessage", 1, "message can't be deleted")
	h.expect("FAIL Deleting 1 test message left", "by hand")
}

func TestAnInterruptionDeletesEvenTheMessageOnItsWay(t *testing.T) {
	h := newHost(t)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	h.intercept(func(_ http.ResponseWriter, method string) bool {
		if method == "sendMessage" && len(h.Calls("sendMessage")) == 2 {
			interrupt()
		}
		return false
	})
	if _, err := h.run(ctx, "skip The rest", "ok Deleting 3 test messages", "Interrupted"); !errors.Is(err, ErrInterrupted) {
		t.Errorf("the error is %v", err)
	}
	h.expectClean()
}

func TestASilentServerIsAskedOnlyOnce(t *testing.T) {
	t.Parallel()
	h := newHost(t)
	h.config.Timeout = 3 * time.Second
	h.Inject(telegramtest.Fault{Method: "editMessageText", Hang: true})
	h.expect("FAIL Editing text no answer in time", "skip The rest", "ok Deleting 5")
}

func TestParseChat(t *testing.T) {
	for text, want := range map[string]string{
		"-1001234567890": "-1001234567890", " 42 ": "42", "@la_mesa": "@la_mesa", "https://t.me/la_mesa/12": "@la_mesa",
		"https://t.me/c/1234567890/7": "-1001234567890", "t.me/c/123/4/5?single": "-1000000000123",
		"": "", "0": "", "La mesa": "", "--db": "", "https://t.me/+AbCdEf": "", "https://t.me/joinchat/123": "",
	} {
		if got, err := ParseChat(text); got != want || (err != nil) != (want == "") {
			t.Errorf("%q: %q, %v", text, got, err)
		}
	}
}
