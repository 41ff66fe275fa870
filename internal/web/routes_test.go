package web_test

import (
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"cronista/internal/journal/journaltest"
	"cronista/internal/web/desk"
)

// crawl returns every address under a visitor's base that its links and pictures lead to.
func (v *visitor) crawl() map[string]answer {
	v.t.Helper()
	found := map[string]answer{}
	for queue := []string{""}; len(queue) > 0; queue = queue[1:] {
		if _, seen := found[queue[0]]; seen {
			continue
		}
		page := v.get(queue[0]).is(http.StatusOK)
		if found[queue[0]] = page; !strings.HasPrefix(page.header.Get("Content-Type"), "text/html") {
			continue
		}
		for n := range page.says().root().Descendants() {
			for _, name := range []string{"href", "src"} {
				link, has := attribute(n, name)
				to, err := page.url.Parse(link)
				must(v.t, err)
				to.Fragment = ""
				if inside, own := strings.CutPrefix(to.String(), v.base); has && own {
					queue = append(queue, inside)
				}
			}
		}
	}
	return found
}

func TestEveryRouteOfADeskRefusesAllButItsGM(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	s.Play("eva: // hola\ngm (to eva): /master\nluis (group 2): /partida moderno El puente\nluis (group 2): /sesion")
	gm, dismissed, neighbour := s.signIn("gm"), s.signIn("eva"), s.signIn("luis")
	unused := s.link("eva (private): /revisar")
	dismissed.get("session-001.html").says("arcano")
	s.Play("gm: /master quitar Eva")
	link := s.link("gm: /enlace")
	here, err := url.Parse(gm.base)
	must(t, err)
	there, err := url.Parse(neighbour.base)
	must(t, err)

	reader := s.visitor(gm.base)
	reader.get(link).is(http.StatusOK)
	cookie := neighbour.client.Jar.Cookies(there)[0]
	neighbour.header.Set("Cookie", cookie.String()) // which a browser would keep for his own desk
	reader.header.Set("Cookie", cookie.Name+"="+strings.Split(link, "/")[5])
	dismissed.header.Set("Cookie", dismissed.client.Jar.Cookies(here)[0].String())
	neighbour.base = gm.base

	pages := slices.Sorted(maps.Keys(gm.crawl()))
	if len(pages) < 30 {
		t.Fatalf("the GM reaches only %q", pages)
	}
	_, fields := gm.pen("Amanece").form("Guardar")
	fields.Set("text", "Anochece.")
	fields.Set("post", fields.Get("part"))
	before := s.records()
	for name, v := range map[string]*visitor{"a stranger": s.visitor(gm.base), "a reader": reader, "another campaign's GM": neighbour, "a dismissed GM": dismissed} {
		refused := func(a answer) {
			t.Helper()
			if a.status != http.StatusUnauthorized && a.status != http.StatusForbidden && a.status != http.StatusNotFound {
				t.Errorf("%s got %d from %s", name, a.status, a.url)
			}
			a.says("!torre", "!arcano", "!Winston")
		}
		for _, page := range append(pages, "enter", "enter?ticket=x", "no-such-page") {
			refused(v.get(page))
		}
		for _, verb := range append(desk.Verbs(), "enter", "leave") {
			refused(v.post(verb, fields))
		}
		refused(v.post(unused, nil))
	}
	if s.records() != before {
		t.Error("something was stored")
	}
	gm.post("reword", fields).is(http.StatusOK).says("Anochece.")
}

func TestAReaderGetsThePlayersEditionAndCanChangeNothing(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	reader := s.visitor(s.link("gm: /enlace"))
	before, pages := s.records(), reader.crawl()
	for _, name := range []string{"session-001.html", "audit.html", "feed.xml", "download/chronicle.epub", "download/chronicle.md", "download/plain.zip"} {
		if pages[name].body == "" {
			t.Errorf("no link leads to %s, but to %q", name, slices.Sorted(maps.Keys(pages)))
		}
	}
	for name, page := range pages {
		if strings.Contains(name+journaltest.Unpacked(page.body), "arcano") {
			t.Errorf("%s has a secret", name)
		}
		for header, want := range map[string]string{
			"Content-Security-Policy": "default-src 'none'", "Referrer-Policy": "no-referrer", "X-Robots-Tag": "noindex",
			"X-Content-Type-Options": "nosniff", "Cache-Control": "private, no-cache",
		} {
			if got := page.header.Get(header); !strings.Contains(got, want) {
				t.Errorf("%s has %s: %q", name, header, got)
			}
		}
	}
	for _, name := range append(desk.Verbs(), "edit?part=title", "find?old=pozo", "changes", "players/", "../../../desk/", "%2e%2e/x") {
		reader.get(name).is(http.StatusNotFound)
		reader.post(name, nil).is(http.StatusNotFound)
	}
	if s.records() != before {
		t.Error("something was stored")
	}
}

func TestAWrongLinkLooksLikeNoCampaign(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	s.Play("luis (group 2): /partida moderno El puente")
	v, first, others := s.visitor(s.address), s.link("gm: /enlace"), strings.Split(s.link("luis (group 2): /enlace"), "/")
	nothing := v.get("/read/aaaaaaaaaa/aaaaaaaaaaaaaaaaaaaaaaaaaa/").is(http.StatusNotFound)
	dead := func(link string) {
		t.Helper()
		if v.get(link).is(http.StatusNotFound).body != nothing.body {
			t.Errorf("%s is refused in words of its own", link)
		}
	}
	own := strings.Split(first, "/")
	for _, path := range []string{"/", "/read/", "/read/" + own[4] + "/", "/read/" + own[4] + "/" + others[5] + "/", "/read/" + own[4] + "/" + own[5][1:] + "/"} {
		dead(path)
	}
	v.get(strings.TrimSuffix(first, "/")).is(http.StatusOK).says("La torre")
	second := s.link("gm: /enlace nuevo")
	dead(first)
	v.get(second).is(http.StatusOK)
	s.Play("gm: /enlace no")
	dead(second)
	third := s.link("gm: /enlace")
	dead(second)
	v.get(third).is(http.StatusOK)
	s.Play("gm: /eliminar\ngm (button): 1")
	dead(third)
}

func TestTheLiveChronicleFollowsTheLog(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	reader := s.visitor(s.link("gm: /enlace"))
	var photos []string
	for name, page := range reader.crawl() {
		if strings.HasPrefix(page.header.Get("Content-Type"), "image/") && !strings.Contains(name, "cover") {
			photos = append(photos, name)
		}
	}
	if len(photos) == 0 {
		t.Fatal("there is no photo")
	}
	reader.header.Set("If-None-Match", reader.get("session-001.html").header.Get("ETag"))
	s.Play("gm (private): /nota Otro secreto.")
	reader.get("session-001.html").is(http.StatusNotModified)
	s.Play("gm: Suena un disparo.")
	reader.get("session-001.html").is(http.StatusOK).says("Suena un disparo.", "El plano.")

	gm := s.signIn("gm")
	gm.press(gm.pen("El plano"), "Quitar")
	reader.get("session-001.html").says("!El plano.")
	reader.get("download/chronicle.md").says("Suena un disparo.", "!El plano.")
	for _, photo := range photos {
		reader.get(photo).is(http.StatusNotFound)
	}
}

func TestEveryLinkStaysUnderAPrefix(t *testing.T) {
	t.Parallel()
	s := newSite(t, "/rol/cronista")
	gm := s.signIn("gm")
	for _, v := range []*visitor{gm, s.visitor(s.link("gm: /enlace"))} {
		for name, page := range v.crawl() {
			if !strings.HasPrefix(page.url.String(), v.base) || strings.Contains(page.body, `href="/`) {
				t.Errorf("%s leads out of %s", name, v.base)
			}
		}
	}
	gm.press(gm.pen("Amanece"), "Guardar", "text", "Anochece.").is(http.StatusOK).says("Anochece.")
}

func TestOnlyAGMChangesTheLink(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	if said := s.Play("ana: /enlace\nana: /enlace nuevo\ngm (forwarded): /enlace"); strings.Contains(said, "http") {
		t.Error(said)
	}
	link := s.link("gm: /enlace")
	s.Play("ana: /enlace nuevo\nana (private): /enlace no")
	for _, line := range []string{"ana: /enlace", "ana (private): /link", "gm: /enlace"} {
		if again := s.link(line); again != link {
			t.Errorf("%s gives another link", line)
		}
	}
	if said := s.Play("luis (private): /enlace\ngm: /vetar Ana\nana (private): /enlace"); strings.Contains(said, "http") {
		t.Error(said)
	}
}

func TestASessionCanBeFollowedBeforeAnythingIsTold(t *testing.T) {
	t.Parallel()
	s := newSite(t, "")
	s.Play("gm: /fin\ngm: /sesion La vuelta")
	reader := s.visitor(s.link("gm: /enlace"))
	if page := reader.follow(reader.get(""), "La vuelta"); !strings.Contains(page.body, `id="more"`) {
		t.Error("its page does not watch for more")
	}
}
