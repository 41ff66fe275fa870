//go:build unix

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"cronista/internal/telegram/telegramtest"
)

// host is a machine with a folder for the bot, and a stand-in for Telegram.
type host struct {
	*telegramtest.Server
	t   testing.TB
	dir string
	// env adds settings. The programs inherit none from the test's own environment.
	env []string
	// bot is the process that was started last.
	bot *process
}

func newHost(t testing.TB, env ...string) *host {
	t.Helper()
	must(t, build())
	return &host{Server: telegramtest.New(t), t: t, dir: t.TempDir(), env: env}
}

func (h *host) path(name string) string { return filepath.Join(h.dir, name) }

func (h *host) db() string { return h.path("cronista.db") }

// process is a run of one of the programs.
type process struct {
	t     testing.TB
	cmd   *exec.Cmd
	ended chan struct{}

	mu      sync.Mutex
	written strings.Builder
}

// neverLogged is the token's secret half, and words that the games in these tests are full of.
var neverLogged = []string{telegramtest.Token[strings.Index(telegramtest.Token, ":")+1:], "niebla", "Winston", "Sigilo", "paso-"}

// launch starts one of our programs.
func (h *host) launch(program string, args ...string) *process {
	h.t.Helper()
	env := append([]string{"TELEGRAM_BOT_TOKEN=" + telegramtest.Token + "\n", "CRONISTA_SEND_LIMIT=0"}, h.env...)
	var p *process
	h.t.Cleanup(func() {
		if program == "telegram" && p != nil {
			omits(h.t, p.output(), neverLogged...)
		}
	})
	p = h.run(exec.Command(filepath.Join(binaries, program), args...), append(env, "TELEGRAM_API_URL="+h.URL)...)
	return p
}

// run starts a command in the host's folder, and kills it when the test ends.
func (h *host) run(cmd *exec.Cmd, env ...string) *process {
	h.t.Helper()
	p := &process{t: h.t, cmd: cmd, ended: make(chan struct{})}
	cmd.Dir, cmd.Stdout, cmd.Stderr = h.dir, p, p
	cmd.Env = append([]string{"HOME=" + h.dir}, env...)
	must(h.t, cmd.Start())
	go func() {
		_ = cmd.Wait() // wait reports the status
		close(p.ended)
	}()
	h.t.Cleanup(func() {
		p.signal(syscall.SIGKILL)
		omits(h.t, p.output(), "goroutine ")
	})
	return p
}

// start runs the bot, and returns once it is polling.
func (h *host) start() {
	h.t.Helper()
	polls, bot := h.Polls(), h.launch("telegram")
	h.t.Cleanup(func() {
		if h.t.Failed() && h.bot == bot {
			h.t.Logf("the bot's log:\n%s", bot.output())
		}
	})
	h.bot = bot
	h.WaitPolls(polls + 1)
}

// stop ends the bot as a service manager does.
func (h *host) stop() {
	h.t.Helper()
	same(h.t, "the status after SIGTERM", 0, h.bot.signal(syscall.SIGTERM))
	mentions(h.t, h.bot.output(), "msg=stopped")
}

// journal returns the output of a command that must succeed.
func (h *host) journal(args ...string) string {
	h.t.Helper()
	p := h.launch("journal", args...)
	if status := p.wait(); status != 0 {
		h.t.Fatalf("journal %v exited with %d:\n%s", args, status, p.output())
	}
	return p.output()
}

func (p *process) Write(text []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.written.Write(text)
}

func (p *process) output() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.written.String()
}

// logs waits for a phrase in the output.
func (p *process) logs(phrase string) {
	p.t.Helper()
	eventually(p.t, phrase+" in the log", func() bool { return strings.Contains(p.output(), phrase) })
}

// signal returns the exit status that follows a signal.
func (p *process) signal(s os.Signal) int {
	p.t.Helper()
	_ = p.cmd.Process.Signal(s) // it may have ended already
	return p.wait()
}

func (p *process) wait() int {
	p.t.Helper()
	select {
	case <-p.ended:
	case <-time.After(patience):
		p.t.Fatalf("%v is still running:\n%s", p.cmd.Args, p.output())
	}
	return p.cmd.ProcessState.ExitCode()
}

// fails expects the process to give up, and to say why.
func (p *process) fails(phrases ...string) {
	p.t.Helper()
	same(p.t, "the exit status", 1, p.wait())
	mentions(p.t, p.output(), phrases...)
}
