package doctor

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"cronista/internal/access"
)

func TestTheWebAddress(t *testing.T) {
	serve := func(h *host, answer string) *httptest.Server {
		web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path == "/hunter2/read/ping" {
				_, _ = io.WriteString(w, answer) // the doctor reports its loss
			}
		}))
		h.t.Cleanup(web.Close)
		h.config.Web = access.Address(web.URL + "/hunter2")
		return web
	}
	runScenarios(t, []scenario{
		{"off", func(*host) {}, says("ok Web off", "CRONISTA_LISTEN")},
		{"local", func(h *host) { serve(h, access.Pong) }, says("WARN Web it answers, but", "CRONISTA_URL")},
		{"another program", func(h *host) { serve(h, "It works!") }, says("FAIL Web", "not as the bot")},
		{"stopped", func(h *host) { serve(h, "").Close() }, says("WARN Web its address does not answer")},
	}, nil)
}
