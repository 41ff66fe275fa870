package main

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cronista/internal/eventlog"
	"cronista/internal/telegram/telegramtest"
	"cronista/internal/version"
)

type outcome struct {
	status   int
	out, err string
}

// host gives a test a stand-in, an empty folder to work in, and no settings but the stand-in's address.
func host(t testing.TB) *telegramtest.Server {
	t.Helper()
	api := telegramtest.New(t)
	t.Chdir(t.TempDir())
	for _, name := range []string{"TELEGRAM_BOT_TOKEN", "CRONISTA_DB", "CRONISTA_ALLOW", "CRONISTA_RATE_LIMIT", "CRONISTA_LISTEN", "CRONISTA_URL"} {
		t.Setenv(name, "")
	}
	t.Setenv("TELEGRAM_API_URL", api.URL)
	return api
}

func command(ctx context.Context, input string, args ...string) outcome {
	var out, err strings.Builder
	status := run(ctx, args, streams{strings.NewReader(input), &out, &err})
	return outcome{status, out.String(), err.String()}
}

// background runs the bot until the function returned is called.
func background(t testing.TB, args ...string) (stop func() outcome) {
	t.Helper()
	t.Setenv("TELEGRAM_BOT_TOKEN", telegramtest.Token+"\n")
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan outcome, 1)
	go func() { ended <- command(ctx, "", args...) }()
	return func() outcome {
		cancel()
		return <-ended
	}
}

func (o outcome) expect(t *testing.T, status int, phrases ...string) {
	t.Helper()
	all := o.out + o.err
	if o.status != status || strings.Contains(all, "goroutine") || strings.Contains(all, telegramtest.Token) {
		t.Errorf("status %d, want %d, and no trace or token in:\n%s", o.status, status, all)
	}
	for _, phrase := range phrases {
		if !strings.Contains(all, phrase) {
			t.Errorf("no %q in:\n%s", phrase, all)
		}
	}
}

func expectEmpty(t *testing.T, folder string) {
	t.Helper()
	if left, err := os.ReadDir(folder); err != nil || len(left) > 0 {
		t.Errorf("%s has %v, %v", folder, left, err)
	}
}

func TestHelpAndBadSettingsCreateNothing(t *testing.T) {
	for _, c := range []struct {
		args   []string
		status int
		says   string
	}{
		{[]string{"--help"}, 0, "Examples:"},
		{[]string{"--help"}, 0, "CRONISTA_ALLOW"},
		{[]string{"run", "--help"}, 0, "Examples:"},
		{[]string{"console", "--help"}, 0, "Examples:"},
		{[]string{"--version"}, 0, "telegram " + version.String()},
		{nil, 1, "/newbot"},
		{[]string{"--bailar"}, 2, "--help"},
		{[]string{telegramtest.Token}, 2, "--help"},
		{[]string{"--token", "hola"}, 1, "not a bot token"},
		{[]string{"--token", "1234567890:" + strings.Repeat("x", 35)}, 1, "401"},
		{[]string{"--token", telegramtest.Token, "--allow", "1,@ana"}, 1, `"@ana"`},
		{[]string{"--token", telegramtest.Token, "--rate-limit", "mucho"}, 1, "CRONISTA_RATE_LIMIT"},
		{[]string{"--token", telegramtest.Token, "--listen", "8080"}, 1, "a host and a port"},
		{[]string{"--token", telegramtest.Token, "--url", "https://example.org"}, 1, "nothing serves it"},
		{[]string{"console", "--listen", "127.0.0.1:0", "--url", "example.org"}, 1, "must start with http"},
		{[]string{"demo", "--listen", "127.0.0.1:0", "--url", "https://example.org/?a"}, 1, "plain path"},
		{[]string{"--token", telegramtest.Token, "--db", filepath.Join("no", "such", "game.db")}, 1, "such"},
	} {
		t.Run(c.says, func(t *testing.T) {
			host(t)
			command(t.Context(), "", c.args...).expect(t, c.status, c.says)
			expectEmpty(t, ".")
		})
	}
}

func TestTheBotWaitsForTheNetworkAnswersAndStops(t *testing.T) {
	api := host(t)
	api.Inject(telegramtest.Fault{Times: 2})
	api.Inject(telegramtest.Fault{Method: "setMyCommands", Hang: true})
	replies := api.Watch("sendMessage")
	api.Person("Ana").Say(api.Group(), "/t 2d6")
	stop := background(t)
	if text := replies.Next().Text; !strings.Contains(text, "2d6") {
		t.Errorf("the reply is %q", text)
	}

	reader, err := eventlog.OpenReader(defaultDB)
	if err != nil {
		t.Fatalf("reading while the bot runs: %v", err)
	}
	reader.Close()
	command(t.Context(), "").expect(t, 1, "in use")
	stop().expect(t, 0, "will keep trying", "@cronista_bot", "stopped")
}

func TestStoppingWhileOfflineIsClean(t *testing.T) {
	fault := host(t).Inject(telegramtest.Fault{})
	stop := background(t)
	fault.Wait(1)
	stop().expect(t, 0)
	expectEmpty(t, ".")
}

func TestTheConsoleKeepsAGameOnlyIfAsked(t *testing.T) {
	host(t)
	scratch := t.TempDir()
	for _, name := range []string{"TMPDIR", "TMP"} {
		t.Setenv(name, scratch)
	}
	const script = "gm: /partida 1942 La niebla\nana: /t 2d6\n"
	command(t.Context(), script, "console").expect(t, 0, "Ana: /t 2d6\n> ")
	expectEmpty(t, ".")
	expectEmpty(t, scratch)

	command(t.Context(), script, "console", "--db", "kept.db").expect(t, 0)
	reader, err := eventlog.OpenReader("kept.db")
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	if logs, err := reader.Logs(); err != nil || len(logs) != 1 {
		t.Errorf("the database has %v, %v", logs, err)
	}
}
