//go:build unix

package e2e

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// freeAddress returns a port of this machine that nothing listened on a moment ago.
func freeAddress(t testing.TB) string {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	must(t, err)
	defer listener.Close()
	return listener.Addr().String()
}

var (
	linkPattern = regexp.MustCompile(`https?://\S+`)
	seenVersion = regexp.MustCompile(`name="version" value="(\w+)"`)
)

// liveLink returns the readers' link.
func (tb *table) liveLink() string {
	tb.t.Helper()
	return linkPattern.FindString(tb.ask(tb.gm, "/enlace", "/read/").Text)
}

// deskLink returns a new link to the desk, and the desk's own address.
func (tb *table) deskLink() (entrance, desk string) {
	tb.t.Helper()
	entrance = linkPattern.FindString(tb.expect(tb.gm.ID, "/desk/", func() { tb.gm.Say(tb.gm.ID, "/revisar") }).Text)
	desk, _, _ = strings.Cut(entrance, "enter?")
	return entrance, desk
}

// client is a browser with no script.
type client struct {
	t testing.TB
	http.Client
}

func newClient(t testing.TB, roots *x509.CertPool) *client {
	jar, err := cookiejar.New(nil)
	must(t, err)
	transport := &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}}
	t.Cleanup(transport.CloseIdleConnections)
	return &client{t, http.Client{Jar: jar, Transport: transport}}
}

// page is a response that has been read. Its status is 0 if there was none.
type page struct {
	status int
	header http.Header
	body   string
}

// fetch gets an address, or posts a form to it. headers are names and values.
func (c *client) fetch(address string, form url.Values, headers ...string) page {
	method := http.MethodGet
	if form != nil {
		method, headers = http.MethodPost, append(headers, "Content-Type", "application/x-www-form-urlencoded")
	}
	request, err := http.NewRequestWithContext(c.t.Context(), method, address, strings.NewReader(form.Encode()))
	if err != nil {
		return page{body: err.Error()}
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := c.Do(request)
	if err != nil {
		return page{body: err.Error()}
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return page{body: err.Error()}
	}
	return page{response.StatusCode, response.Header, string(body)}
}

func TestLinksAndSignInsOutlastARestartAndAreNeverLogged(t *testing.T) {
	t.Parallel()
	tb := playing(t, "CRONISTA_LISTEN="+freeAddress(t))
	link, gm := tb.liveLink(), newClient(t, nil)
	entrance, desk := tb.deskLink()
	mentions(t, gm.fetch(entrance, url.Values{}).body, "El molino")
	logged := tb.bot
	tb.stop()
	tb.start()
	mentions(t, gm.fetch(link, nil).body, "La niebla")
	mentions(t, gm.fetch(desk, nil).body, "Escritorio")
	same(t, "a used link", http.StatusNotFound, newClient(t, nil).fetch(entrance, url.Values{}).status)

	// The bot is not told of this, and asks Telegram.
	tb.RemoveSilently(tb.group, tb.gm)
	tb.stop()
	tb.start()
	same(t, "the desk of a GM who was removed", http.StatusForbidden, gm.fetch(desk, nil).status)

	_, ticket, _ := strings.Cut(entrance, "=")
	omits(t, logged.output()+tb.journal("export", "--gm"), ticket, strings.Split(link, "/")[5])
}

// caddy runs the Caddyfile that hosts are given, at a local address with a certificate of its own.
func (h *host) caddy(public, bot string, edit *strings.Replacer) (*process, *x509.CertPool) {
	h.t.Helper()
	path, err := exec.LookPath("caddy")
	if err != nil {
		h.t.Skip("no caddy: install it to run this test")
	}
	config := strings.NewReplacer(
		"\n{\n", "\n{\nadmin off\nskip_install_trust\nlocal_certs\nauto_https disable_redirects\ndefault_bind 127.0.0.1\n",
		"\nexample.org {", "\nhttps://"+public+" {", "127.0.0.1:8080", bot,
	).Replace(edit.Replace(content(h.t, "../../deploy/Caddyfile")))
	must(h.t, os.WriteFile(h.path("Caddyfile"), []byte(config), 0o600))
	proxy := h.run(exec.Command(path, "run", "--config", h.path("Caddyfile")), "XDG_DATA_HOME="+h.dir)
	proxy.logs("certificate obtained")
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM([]byte(content(h.t, h.path("caddy/pki/authorities/local/root.crt"))))
	return proxy, roots
}

func TestTheWebWorksBehindCaddy(t *testing.T) {
	t.Parallel()
	const proxied = "reverse_proxy 127.0.0.1:8080"
	for name, c := range map[string]struct{ prefix, route string }{
		"at the root":            {"", proxied},
		"under a path":           {"/cronista", "reverse_proxy /cronista/* 127.0.0.1:8080"},
		"with its path cut away": {"/cronista", "handle_path /cronista/* {\n" + proxied + "\n}"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			public, own := freeAddress(t), freeAddress(t)
			h := newHost(t, "CRONISTA_LISTEN="+own, "CRONISTA_URL=https://"+public+c.prefix)
			proxy, roots := h.caddy(public, own, strings.NewReplacer(proxied, c.route))
			h.start()
			tb, gm := h.table("La niebla"), newClient(t, roots)
			link := tb.liveLink()
			eventually(t, "Caddy to answer", func() bool { return gm.fetch(link, nil).status == http.StatusOK })
			tag := gm.fetch(link, nil).header.Get("ETag")
			same(t, "an unchanged page", http.StatusNotModified, gm.fetch(link, nil, "If-None-Match", tag).status)
			mentions(t, gm.fetch(link+"feed.xml", nil).body, link)

			entrance, desk := tb.deskLink()
			mentions(t, gm.fetch(entrance, url.Values{}, "Origin", "https://"+public).body, "El molino")
			version := seenVersion.FindStringSubmatch(gm.fetch(desk+"edit?part=title", nil).body)
			mentions(t, gm.fetch(desk+"reword", url.Values{"part": {"title"}, "version": version[1:], "text": {"La bruma"}}).body, "Guardado.")
			mentions(t, gm.fetch(link, nil).body, "La bruma")
			mentions(t, gm.fetch(desk+"leave", url.Values{}).header.Get("Set-Cookie"), "Secure")

			h.stop()
			same(t, "the status with the bot down", http.StatusBadGateway, gm.fetch(link, nil, "Referer", link).status)
			proxy.logs(fmt.Sprint(http.StatusBadGateway))
			omits(t, proxy.output(), strings.TrimPrefix(link, "https://"+public+c.prefix))
		})
	}
}
