package browsertest

import (
	"bufio"
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// firefoxPrefs adds to what Firefox itself turns off under remote control: updates, telemetry,
// the captive portal, safe browsing and push.
const firefoxPrefs = `
// No background requests.
user_pref("services.settings.server", "data:,#remote-settings-dummy/v1");
user_pref("app.normandy.enabled", false);
user_pref("browser.newtabpage.enabled", false);
user_pref("browser.newtab.preload", false);
user_pref("browser.safebrowsing.update.enabled", false);
user_pref("media.gmp-manager.updateEnabled", false);
user_pref("network.dns.disablePrefetch", true);
// No host names but localhost, and no way around that.
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("network.trr.mode", 5);
// Remote control would let a file:// page read other files, which a reader's Firefox does not.
user_pref("security.fileuri.strict_origin_policy", true);
`

// startFirefox runs Firefox until the test or ctx ends, and returns the ws:// address on which it listens.
func startFirefox(ctx context.Context, t testing.TB, path string) string {
	t.Helper()
	profile, home := t.TempDir(), t.TempDir()
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxPrefs), 0o600); err != nil {
		t.Fatal(err)
	}
	ctx, kill := context.WithCancel(ctx)
	t.Cleanup(kill)
	cmd := exec.CommandContext(ctx, path, "--headless", "--no-remote", "--profile", profile,
		"--remote-debugging-port", "0", "--remote-allow-origins", origin, "about:blank")
	cmd.Env = append(os.Environ(),
		"HOME="+home, "TMPDIR="+home, "XDG_CONFIG_HOME="+home, "XDG_CACHE_HOME="+home, "MOZ_CRASHREPORTER_DISABLE=1",
		// Firefox needs this to obey services.settings.server. With it, it aborts rather than connect to a public address.
		"MOZ_DISABLE_NONLOCAL_CONNECTIONS=1")
	cmd.SysProcAttr = diesWithParent()
	// Firefox's children share this pipe, so Wait returns when they too have left the profile.
	output, input := io.Pipe()
	cmd.Stderr, cmd.WaitDelay = input, 10*time.Second
	if err := cmd.Start(); err != nil {
		t.Fatalf("start %s: %v", path, err)
	}
	ended := make(chan struct{})
	go func() {
		input.CloseWithError(cmd.Wait())
		close(ended)
	}()
	t.Cleanup(func() {
		kill()
		output.Close()
		<-ended
	})

	var said strings.Builder
	lines := bufio.NewScanner(output)
	for lines.Scan() {
		if _, address, found := strings.Cut(lines.Text(), "WebDriver BiDi listening on "); found {
			go io.Copy(io.Discard, output) //nolint:errcheck // It only keeps the pipe from filling.
			return address
		}
		said.WriteString(lines.Text() + "\n")
	}
	t.Fatalf("%s ended or ran out of time before it listened: %v\n%s", path, lines.Err(), &said)
	return ""
}

func findFirefox() string {
	if path := os.Getenv("CRONISTA_FIREFOX"); path != "" {
		return path
	}
	for _, name := range []string{"firefox-esr", "firefox"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}
