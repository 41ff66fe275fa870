package chronicle

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"net/url"
	"path"
	"slices"
	"strings"
	"time"

	"cronista/internal/journal/cover"
)

// The files that a site has only if it knows its address.
const (
	feedFile    = "feed.xml"
	previewFile = "preview.jpg"
)

// Address is where a site is published. It ends in a slash, unless it is empty.
type Address string

// UnmarshalText takes the address of a site's folder, or of its front page.
func (a *Address) UnmarshalText(text []byte) error {
	u, err := url.Parse(strings.TrimSpace(string(text)))
	if err != nil || u.Scheme != "https" && u.Scheme != "http" || u.Hostname() == "" || u.User != nil || u.RawQuery != "" || u.Fragment != "" {
		return fmt.Errorf("%q is not the address of a folder on the web; give one such as https://example.org/cronica/, with no password, ? or #", text)
	}
	folder := u.EscapedPath()
	if path.Base(folder) == HTML.file(indexPage) {
		folder = path.Dir(folder)
	}
	*a = Address(u.Scheme + "://" + u.Host + strings.TrimRight(folder, "/") + "/")
	return nil
}

// of returns the address of one of the site's files.
func (a Address) of(file string) string {
	if file == HTML.file(indexPage) {
		return string(a)
	}
	return string(a) + file
}

// preview is the picture that a chat shows for a link to a page.
type preview struct {
	File, Alt     string
	Width, Height int
}

// published is what a page's head says of its place on the web.
type published struct {
	URL, Feed, FeedLabel, Image string
	Preview                     preview
}

// publishedAs returns nil if the site has no address. A page with no picture has the title card.
func (b *book) publishedAs(pg *page) *published {
	if b.URL == "" {
		return nil
	}
	shown := cmp.Or(pg.preview, preview{previewFile, b.title(), cover.Preview.X, cover.Preview.Y})
	return &published{b.URL.of(HTML.file(pg.name)), b.URL.of(feedFile), b.p.Text("chronicle.feed"), b.URL.of(shown.File), shown}
}

// The parts of an Atom feed, as RFC 4287 has them. Their text is plain, never HTML.
type (
	atomFeed struct {
		XMLName   xml.Name    `xml:"http://www.w3.org/2005/Atom feed"`
		Language  string      `xml:"xml:lang,attr"`
		ID        string      `xml:"id"`
		Title     string      `xml:"title"`
		Subtitle  string      `xml:"subtitle"`
		Updated   time.Time   `xml:"updated"`
		Links     []atomLink  `xml:"link"`
		Author    string      `xml:"author>name"`
		Generator string      `xml:"generator"`
		Entries   []atomEntry `xml:"entry"`
	}
	atomEntry struct {
		ID        string    `xml:"id"`
		Title     string    `xml:"title"`
		Link      atomLink  `xml:"link"`
		Published time.Time `xml:"published"`
		Updated   time.Time `xml:"updated"`
		Summary   string    `xml:"summary"`
	}
	atomLink struct {
		Rel  string `xml:"rel,attr"`
		Type string `xml:"type,attr"`
		Href string `xml:"href,attr"`
	}
)

// news gives each of a session's pages an entry in the feed, so that a game played by post has news
// before its session ends. An entry keeps its id if the site moves or the session is retitled.
func (b *book) news() (entries []atomEntry) {
	for _, c := range b.contents {
		if c.N == 0 {
			continue
		}
		for _, pg := range c.leaves {
			entries = append(entries, atomEntry{
				ID: b.log.URN("page", pg.name), Title: pg.label, Link: atomLink{"alternate", "text/html", b.URL.of(HTML.file(pg.name))},
				Published: pg.start.UTC(), Updated: pg.end.UTC(), Summary: b.blurb(c),
			})
		}
	}
	return entries
}

// writeFeed writes the feed and the title card. Call it after writeChapters.
func (w *siteWriter) writeFeed() error {
	started, _ := w.log.Span()
	gms := w.teller.State.Credits()
	feed := atomFeed{
		Language: string(w.p.Language()), ID: w.log.URN("feed"), Title: w.title(), Subtitle: w.about(),
		Updated: started.UTC(), Author: cmp.Or(w.p.List(gms), w.title()), Generator: "Cronista", Entries: w.news(),
		Links: []atomLink{{"self", "application/atom+xml", w.URL.of(feedFile)}, {"alternate", "text/html", string(w.URL)}},
	}
	slices.Reverse(feed.Entries)
	for _, entry := range feed.Entries {
		if entry.Updated.After(feed.Updated) {
			feed.Updated = entry.Updated
		}
	}
	return cmp.Or(w.files.write(previewFile, w.writeCard), w.files.write(feedFile, func(out io.Writer) error {
		encoder := xml.NewEncoder(out)
		encoder.Indent("", "\t")
		return writeBetween(out, xml.Header, func(io.Writer) error { return encoder.Encode(feed) }, "\n")
	}))
}

func (w *siteWriter) writeCard(out io.Writer) error {
	card, err := cover.Design{Overline: w.p.Text("chronicle.name"), Title: w.title(), Footline: w.teller.State.Rules.In(w.p.Language())}.JPEG(cover.Preview)
	if err != nil {
		return err
	}
	return writing(card)(out)
}
