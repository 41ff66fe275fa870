package chronicle_test

import (
	"encoding/xml"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"cronista/internal/event"
	"cronista/internal/journal/chronicle"
	jt "cronista/internal/journal/journaltest"
	"cronista/internal/journal/verify"
)

const address = "https://example.org/siwa/"

type feed struct {
	XMLName xml.Name  `xml:"http://www.w3.org/2005/Atom feed"`
	Title   string    `xml:"title"`
	Updated time.Time `xml:"updated"`
	Entries []struct {
		ID      string    `xml:"id"`
		Title   string    `xml:"title"`
		Summary string    `xml:"summary"`
		Updated time.Time `xml:"updated"`
		Link    struct {
			Href string `xml:"href,attr"`
		} `xml:"link"`
	} `xml:"entry"`
}

func (s site) feed(t testing.TB) (f feed) {
	t.Helper()
	must(t, xml.Unmarshal([]byte(s["feed.xml"]), &f))
	return f
}

// preview returns the file that a link to a page shows.
func (s site) preview(t testing.TB, page string) string {
	t.Helper()
	found := regexp.MustCompile(`"og:image" content="` + address + `([^"]*)"`).FindStringSubmatch(s[page])
	if found == nil || s[found[1]] == "" {
		t.Fatalf("the preview of %s is %q", page, found)
	}
	return found[1]
}

func TestASiteWithAnAddressHasAFeedAndPreviews(t *testing.T) {
	t.Parallel()
	s, dir := newSample(t), t.TempDir()
	s.photo(event.Post{Covered: true})
	files := build(t, s.Log(), dir, chronicle.Options{URL: address})
	files.checkLinks(t)
	files.lacks(t, secrets...)
	f := files.feed(t)
	if len(f.Entries) != 2 || f.Entries[0].Link.Href != address+"session-002.html" || !f.Updated.Equal(f.Entries[0].Updated) ||
		f.Entries[1].Title != "Sesión 1: La muralla" || !strings.HasPrefix(f.Entries[1].Summary, "Amanece") {
		t.Errorf("the feed is %+v", f)
	}
	inOrder(t, files["index.html"], `"og:url" content="`+address+`"`, `type="application/atom+xml"`, address+"feed.xml")
	if shown := files.preview(t, "session-001.html"); shown != files.preview(t, "index.html") || !strings.HasPrefix(shown, "photos/") {
		t.Errorf("the first session shows %s", shown)
	}
	if shown := files.preview(t, "session-002.html"); shown != "preview.jpg" {
		t.Errorf("a page whose only photo is covered shows %s", shown)
	}
	if report, err := verify.Site(os.DirFS(dir), nil); err != nil || !report.Intact() || report.Told != report.Rolls {
		t.Errorf("the audit gives %+v, %v", report, err)
	}

	s.Now = s.Now.Add(time.Hour)
	s.Do(jt.GM, jt.Note("Nadie lo sabe."))
	if again := build(t, s.Log(), dir, chronicle.Options{URL: address}); again["feed.xml"] != files["feed.xml"] {
		t.Error("a secret note changed the feed")
	}
	if moved := build(t, s.Log(), dir, chronicle.Options{URL: "https://example.net/"}).feed(t); moved.Entries[1].ID != f.Entries[1].ID || f.Entries[0].ID == f.Entries[1].ID {
		t.Error("an entry's id is not its own for good")
	}
	same(t, build(t, s.Log(), dir, chronicle.Options{}), build(t, s.Log(), t.TempDir(), chronicle.Options{}))
}

func TestEachPageOfALongSessionIsNews(t *testing.T) {
	t.Parallel()
	f := build(t, byPost(t).Log(), t.TempDir(), chronicle.Options{URL: address}).feed(t)
	if len(f.Entries) != 3 || f.Entries[0].Link.Href != address+"session-001-3.html" {
		t.Errorf("the feed is %+v", f)
	}
}

func TestAddress(t *testing.T) {
	t.Parallel()
	for typed, want := range map[string]chronicle.Address{
		"https://example.org": "https://example.org/", "HTTPS://example.org/siwa": address, address + "index.html": address,
		"http://example.org:8080/la crónica//": "http://example.org:8080/la%20cr%C3%B3nica/",
		"":                                     "", "example.org/siwa": "", "javascript:alert(1)": "", "https://a:b@example.org/": "", address + "?a=1": "", "https:///a": "",
	} {
		var got chronicle.Address
		if err := got.UnmarshalText([]byte(typed)); got != want || (err != nil) != (want == "") {
			t.Errorf("%q gives %q, %v", typed, got, err)
		}
	}
}
