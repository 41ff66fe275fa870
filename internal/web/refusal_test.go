package web_test

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"cronista/internal/web/desk"
)

func TestACrossOriginWriteIsRefused(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	gm, entrance := s.signIn("gm"), s.link("gm (private): /revisar")
	slip, before := gm.pen("Amanece"), s.records()
	for _, header := range []http.Header{
		{"Sec-Fetch-Site": {"cross-site"}}, {"Sec-Fetch-Site": {"same-site"}}, {"Origin": {"http://127.0.0.1:1"}}, {"Origin": {"null"}},
	} {
		gm.header = header
		gm.press(slip, "Quitar").is(http.StatusForbidden)
		gm.post(entrance, nil).is(http.StatusForbidden)
		gm.post("leave", nil).is(http.StatusForbidden)
	}
	gm.header = http.Header{"Origin": {s.address}}
	action, fields := slip.form("Quitar")
	gm.get(action + "?" + fields.Encode()).is(http.StatusNotFound)
	if s.records() != before {
		t.Error("something was stored")
	}
	gm.press(slip, "Quitar").is(http.StatusOK)
}

func TestWhatIsNoFormIsRefused(t *testing.T) {
	t.Parallel()
	gm := newSite(t, "").signIn("gm")
	gm.send(http.MethodPost, "reword", strings.NewReader("text=%zz")).is(http.StatusBadRequest)
	gm.send(http.MethodPost, "reword", strings.NewReader("text="+strings.Repeat("a", 300<<10))).is(http.StatusRequestEntityTooLarge)
	gm.send(http.MethodDelete, "session-001.html", nil).is(http.StatusMethodNotAllowed)
	gm.press(gm.pen("Amanece"), "Guardar", "text", strings.Repeat("a", 40<<10)).is(http.StatusUnprocessableEntity).says("demasiado largo")
	gm.reads("Amanece.")
}

func TestMalformedFormsChangeNothing(t *testing.T) {
	t.Parallel()
	for _, junk := range []string{"", "1", "99999999"} { // nothing, a record that is no post, and one that is not there
		s := newSite(t, "")
		gm, before := s.signIn("gm"), s.records()
		fields := url.Values{"from": {"//127.0.0.1:1/x"}}
		for _, name := range []string{"part", "post", "to", "beside", "scene", "action", "picture", "match", "old", "entry", "id"} {
			fields.Set(name, junk)
		}
		for _, verb := range desk.Verbs() {
			if a := gm.post(verb, fields).is(http.StatusUnprocessableEntity).says(); strings.Contains(a.body, "127.0.0.1") {
				t.Errorf("%s leads elsewhere", verb)
			}
		}
		for _, page := range []string{"edit?part=", "edit?roll=", "edit?entry=", "edit?part=secret:", "entry?name=", "changes?before=", "as-players?session=", "publishing?session=", "session-001.html?moving="} {
			if a := gm.get(page + junk).says(); a.status >= http.StatusInternalServerError {
				t.Errorf("%s gave %d", a.url, a.status)
			}
		}
		if s.records() != before {
			t.Error("something was stored")
		}
	}
}

func TestASlowClientHoldsNothingAndIsCutOff(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	gm := s.signIn("gm")
	here, err := url.Parse(gm.base)
	must(t, err)
	dial := func(sent string) net.Conn {
		conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", here.Host)
		must(t, err)
		t.Cleanup(func() { conn.Close() })
		_, err = io.WriteString(conn, sent)
		must(t, err)
		return conn
	}
	for range 100 { // more than a desk has slots
		dial(fmt.Sprintf("POST %sreword HTTP/1.1\r\nHost: %s\r\nCookie: %s\r\nContent-Type: application/x-www-form-urlencoded\r\nContent-Length: 99\r\n\r\ntext=",
			here.Path, here.Host, gm.client.Jar.Cookies(here)[0]))
	}
	silent := dial("GET / HTTP/1.1\r\n")
	if said := s.Play("ana: /t 1d6"); !strings.Contains(said, "🎲") {
		t.Error(said)
	}
	gm.press(gm.pen("Amanece"), "Quitar").is(http.StatusOK)
	must(t, silent.SetReadDeadline(time.Now().Add(time.Minute)))
	if _, err := io.ReadAll(silent); err != nil {
		t.Errorf("the server kept a client that sent no headers: %v", err)
	}
}

func TestAFloodOfChangesStopsOnlyItsOwnDesk(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	s.Play("luis (group 2): /partida moderno El puente")
	flooder, gm := s.signIn("luis"), s.signIn("gm")
	for sent := 0; flooder.post("cut", nil).status != http.StatusTooManyRequests; sent++ {
		if sent > 1000 {
			t.Fatal("no change was refused")
		}
	}
	gm.press(gm.pen("Amanece"), "Quitar").is(http.StatusOK)
}

func TestARefusalIsInTheBrowsersLanguage(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	v := s.visitor(s.address)
	for accepted, want := range map[string]string{"": "/enlace", "fr, en-GB;q=0.8, es;q=0.5": "/link", "es-AR, en": "/enlace"} {
		v.header.Set("Accept-Language", accepted)
		v.get("/read/x/y/").says(want)
	}
}
