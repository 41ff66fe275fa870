package main

import (
	"bufio"
	"context"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"
	"strings"
	"testing"
)

func TestTheDemoServesBothItsLinks(t *testing.T) {
	host(t)
	for range 2 { // the second replaces the first, though that was used
		ctx, stop := context.WithCancel(t.Context())
		printed, out := io.Pipe()
		ended := make(chan int, 1)
		go func() {
			ended <- run(ctx, []string{"demo", "--listen", "127.0.0.1:0"}, streams{strings.NewReader(""), out, out})
			out.Close()
		}()
		var links []string
		for lines := bufio.NewScanner(printed); len(links) < 2 && lines.Scan(); {
			if line := strings.TrimSpace(lines.Text()); strings.HasPrefix(line, "http://") {
				links = append(links, line)
			}
		}
		if len(links) < 2 {
			t.Fatalf("it printed the links %q", links)
		}
		jar, err := cookiejar.New(nil)
		check(t, err)
		for i, want := range []struct{ method, text string }{{http.MethodGet, "Valdesombra"}, {http.MethodPost, "solo máster"}} {
			request, err := http.NewRequestWithContext(ctx, want.method, links[i], http.NoBody)
			check(t, err)
			response, err := (&http.Client{Jar: jar}).Do(request)
			check(t, err)
			page, err := io.ReadAll(response.Body)
			response.Body.Close()
			if err != nil || !strings.Contains(string(page), want.text) {
				t.Errorf("%s has no %q: %v", links[i], want.text, err)
			}
		}
		stop()
		if rest, _ := io.ReadAll(printed); <-ended != 0 {
			t.Errorf("it failed: %s", rest)
		}
	}
}

func TestAPortInUseIsFoundBeforeAnythingIsMade(t *testing.T) {
	host(t)
	taken, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	check(t, err)
	defer taken.Close()
	command(t.Context(), "", "demo", "--listen", taken.Addr().String()).expect(t, 1, "a free port")
	expectEmpty(t, ".")
}
