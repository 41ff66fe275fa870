package web_test

import (
	"bytes"
	"context"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/net/html"

	"cronista/internal/access"
	"cronista/internal/bot"
	"cronista/internal/bot/bottest"
	"cronista/internal/console"
	"cronista/internal/console/consoletest"
	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/relay"
	"cronista/internal/web"
)

// story has one of each thing that the desk can change. Only its secrets have the word "arcano".
const story = `gm: /partida 1942 La torre
ana: /ficha Winston
| Físico 5, Destreza 6, Inteligencia 5, Percepción 6
| Sigilo 4
gm: /sesion La llegada
gm: /escena El andén
gm: El **bagón** se detiene. El traidor es ||el revisor||.
ana: Subo al bagón [[sigilo 15]] y __callo__.
ana: Miro a los lados.
ana: jajaja perdón, tengo que ir a cenar, ahora vuelvo
gm (photo rojo.png): El plano.
gm (private): /nota El pozo arcano está seco.
gm (private): /t 1d6 # motivo arcano
gm: /wiki Estación (lugar): De ladrillo.
gm (private, photo rojo.png): /wiki Sótano arcano (lugar): Tras el andén.
gm: Amanece.
`

// site is the bot in a console, with its web on a port of its own.
type site struct {
	*consoletest.Table
	t       *testing.T
	address string
	// ahead is how far the web's clock is from the real one.
	ahead atomic.Int64
	log   lockedBuffer
}

type lockedBuffer struct {
	sync.Mutex
	bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.Lock()
	defer b.Unlock()
	return b.Buffer.Write(p)
}

// newSite plays the story. When the test ends, the web must have logged nothing, and each log must be sound.
func newSite(t *testing.T, prefix string) *site {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	must(t, err)
	s := &site{t: t, address: "http://" + listener.Addr().String() + prefix}
	s.Table = consoletest.New(t, func(db *eventlog.DB, log *slog.Logger) relay.Game {
		return bot.New(bot.Config{Store: db, Identity: console.Identity, Web: access.Address(s.address), Log: log})
	})
	server := web.New(web.Config{
		Store: s.DB, Bot: s.Game.(*bot.Bot), Submit: s.Submit, Log: slog.New(slog.NewTextHandler(&s.log, nil)),
		Now: func() time.Time { return time.Now().Add(time.Duration(s.ahead.Load())) },
	})
	ctx, stop := context.WithCancel(context.Background())
	served := make(chan error)
	go func() { served <- server.Serve(ctx, listener) }()
	t.Cleanup(func() {
		stop()
		must(t, <-served)
		if s.log.Len() > 0 {
			t.Errorf("the web logged: %s", s.log.String())
		}
		logs, err := s.DB.Logs()
		must(t, err)
		for _, id := range logs {
			bottest.CheckReplay(t, s.Game.(*bot.Bot), s.DB, event.CampaignID(id))
			bottest.CheckVerifies(t, s.DB, event.CampaignID(id))
		}
	})
	s.Play(story)
	return s
}

var linkPattern = regexp.MustCompile(`http://\S+`)

// link plays a line, and returns the link in its reply.
func (s *site) link(line string) string {
	s.t.Helper()
	said := s.Play(line)
	link := linkPattern.FindString(said)
	if link == "" {
		s.t.Fatalf("no link in:\n%s", said)
	}
	return link
}

// records counts those of every campaign.
func (s *site) records() (n uint64) {
	s.t.Helper()
	logs, err := s.DB.Logs()
	must(s.t, err)
	for _, id := range logs {
		n += bottest.OpenLog(s.t, s.DB, event.CampaignID(id)).Last
	}
	return n
}

// visitor is a browser with no script. Its addresses are relative to base.
type visitor struct {
	t      *testing.T
	client *http.Client
	base   string
	header http.Header
}

func (s *site) visitor(base string) *visitor {
	jar, err := cookiejar.New(nil)
	must(s.t, err)
	transport := &http.Transport{}
	s.t.Cleanup(transport.CloseIdleConnections)
	return &visitor{t: s.t, client: &http.Client{Jar: jar, Transport: transport}, base: base, header: http.Header{}}
}

func deskOf(entrance string) string { return entrance[:strings.LastIndex(entrance, "/")+1] }

// signIn returns a GM at their desk.
func (s *site) signIn(who string) *visitor {
	s.t.Helper()
	entrance := s.link(who + " (private): /revisar")
	v := s.visitor(deskOf(entrance))
	v.post(entrance, nil).is(http.StatusOK)
	return v
}

// answer is the last response to a request, after any redirect.
type answer struct {
	t      *testing.T
	status int
	header http.Header
	url    *url.URL
	body   string
}

func (v *visitor) send(method, address string, body io.Reader) answer {
	v.t.Helper()
	if !strings.HasPrefix(address, "http://") {
		address = v.base + address
	}
	request, err := http.NewRequestWithContext(v.t.Context(), method, address, body)
	must(v.t, err)
	request.Header = v.header.Clone()
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	response, err := v.client.Do(request)
	must(v.t, err)
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	must(v.t, err)
	return answer{v.t, response.StatusCode, response.Header, response.Request.URL, string(content)}
}

func (v *visitor) get(address string) answer {
	v.t.Helper()
	return v.send(http.MethodGet, address, nil)
}

func (v *visitor) post(address string, form url.Values) answer {
	v.t.Helper()
	return v.send(http.MethodPost, address, strings.NewReader(form.Encode()))
}

func (a answer) is(status int) answer {
	a.t.Helper()
	if a.status != status {
		a.t.Fatalf("%s answered %d, want %d: %s", a.url.Path, a.status, status, a.text())
	}
	return a
}

// says checks the page's words. A phrase that starts with "!" must not be among them.
func (a answer) says(phrases ...string) answer {
	a.t.Helper()
	text := a.text()
	for _, phrase := range append(phrases, "!⟦") {
		if phrase, absent := strings.CutPrefix(phrase, "!"); strings.Contains(text, phrase) == absent {
			a.t.Errorf("%s has %q: %v\n%s", a.url.Path, phrase, absent, text)
		}
	}
	return a
}

func (a answer) root() *html.Node {
	root, err := html.Parse(strings.NewReader(a.body))
	must(a.t, err)
	return root
}

func (a answer) text() string { return textOf(a.root()) }

func textOf(root *html.Node) string {
	var text strings.Builder
	for n := range root.Descendants() {
		if n.Type == html.TextNode && n.Parent.Data != "style" && n.Parent.Data != "script" {
			text.WriteString(n.Data)
		}
	}
	return text.String()
}

func attribute(n *html.Node, name string) (string, bool) {
	for _, a := range n.Attr {
		if a.Key == name {
			return a.Val, true
		}
	}
	return "", false
}

// control returns the first link or button whose label has some words.
func (a answer) control(tag, words string) *html.Node {
	a.t.Helper()
	for n := range a.root().Descendants() {
		if label, _ := attribute(n, "aria-label"); n.Type == html.ElementNode && n.Data == tag && strings.Contains(label+textOf(n), words) {
			return n
		}
	}
	a.t.Fatalf("%s has no <%s> with %q:\n%s", a.url.Path, tag, words, a.text())
	return nil
}

// follow opens a link of a page.
func (v *visitor) follow(page answer, words string) answer {
	v.t.Helper()
	to, _ := attribute(page.control("a", words), "href")
	return v.get(to).is(http.StatusOK)
}

// pen opens the slip of a piece of the first session.
func (v *visitor) pen(words string) answer {
	v.t.Helper()
	return v.follow(v.get("session-001.html"), words)
}

// form returns what a browser would send for a button that is inside its form.
func (a answer) form(words string) (action string, fields url.Values) {
	a.t.Helper()
	button := a.control("button", words)
	form := button
	for form.Data != "form" {
		form = form.Parent
	}
	action, own := attribute(button, "formaction")
	if !own {
		action, _ = attribute(form, "action")
	}
	fields = url.Values{}
	for n := range form.Descendants() {
		name, named := attribute(n, "name")
		value, _ := attribute(n, "value")
		kind, _ := attribute(n, "type")
		_, checked := attribute(n, "checked")
		_, selected := attribute(n, "selected")
		switch {
		case selected:
			name, _ = attribute(n.Parent, "name")
			fields.Add(name, value)
		case n.Data == "textarea":
			fields.Add(name, textOf(n))
		case named && (n == button || n.Data == "input" && (checked || kind != "checkbox" && kind != "radio")):
			fields.Add(name, value)
		}
	}
	return action, fields
}

// press sends a page's form, with some of its fields typed over: a name, its value, and so on.
func (v *visitor) press(page answer, button string, typed ...string) answer {
	v.t.Helper()
	action, fields := page.form(button)
	for i := 0; i < len(typed); i += 2 {
		fields.Set(typed[i], typed[i+1])
	}
	return v.post(action, fields)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
