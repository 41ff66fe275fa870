package chronicle

import (
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
	"strings"

	"cronista/internal/event"
	"cronista/internal/journal/chronicle/reading"
	"cronista/internal/journal/markdown"
	"cronista/internal/journal/verify"
	"cronista/internal/journal/wiki"
)

// page is one page's Markdown, with what its HTML needs besides.
type page struct {
	markdown.Doc
	name string
	// title and description are plain text for the browser's tab and for link previews.
	title, description string
	// preview is its first picture that is not covered.
	preview preview
	// images write the HTML of its pictures, by name.
	images map[string]markdown.Image
	// dice is set if there are any to hide.
	dice bool
	// moved says where the places of a story page's session are.
	moved string
	// follows is set for the page of a live site that the story will go on in.
	follows bool
	// searches is set for the search's page, or a file that has it.
	searches bool
	// links is nil unless it is a page of the story, and the edition has a wiki.
	links *wiki.Linker
	// appendix is set for a page that a single file has after the story.
	appendix bool
	// inserts are the only HTML that is not from the Markdown, and script is the only code in them.
	inserts []insert
	script  string
}

// insert is HTML that goes after so many bytes of a page's Markdown.
type insert struct {
	at    int
	write func(io.Writer) error
}

func (pg *page) insert(write func(io.Writer) error) {
	pg.inserts = append(pg.inserts, insert{len(pg.Bytes()), write})
}

func (pg *page) show(name string, image markdown.Image) {
	if pg.images == nil {
		pg.images = map[string]markdown.Image{}
	}
	pg.images[name] = image
}

func (b *book) title() string {
	return cmp.Or(event.Masked(b.log.Title()), b.p.Text("chronicle.untitled"))
}

func (b *book) about() string { return b.p.Text("chronicle.about", "Title", b.title()) }

func (b *book) newPage(name, title string) *page {
	return &page{
		name: name, title: markdown.Join(" · ", title, b.title()),
		description: b.about(),
	}
}

// writeTitle opens a page with a line that links to the front page and ends in overline, and
// then the title, which may have its spoilers marked.
func (b *book) writeTitle(pg *page, overline markdown.Markup, title string) {
	home := markdown.Escape(b.title())
	if pg.name == indexPage {
		home = b.say("chronicle.name")
	} else if b.front {
		home = markdown.Link(home, b.out.href(indexPage, ""))
	}
	pg.Add(markdown.Mark{Class: "kicker"}.Bold(b.out.landing(pageAnchor(pg.name)) + markdown.Join(" · ", home, overline)))
	pg.Heading(1, "", markdown.Title(title))
	if b.Viewer.GM && (!b.front || b.out.opensFile(pg.name)) {
		pg.Add(markdown.Mark{Class: "edition"}.Bold(b.say("chronicle.gm_edition")))
	}
}

func (pg *page) writeMarkdown(w io.Writer) error {
	source := pg.Bytes()
	_, err := w.Write(source[:len(source)-len("\n")])
	return err
}

func (b *book) rendering(pg *page) markdown.Options {
	return markdown.Options{Images: pg.images, Spoiler: b.p.Text("chronicle.spoiler")}
}

func (b *book) writeArticle(w io.Writer, pg *page) error {
	kind, _, _ := strings.Cut(pg.name, "-")
	if _, err := io.WriteString(w, `<article class="page-`+kind+`">`+"\n"); err != nil {
		return err
	}
	options, from := b.rendering(pg), 0
	for _, next := range pg.inserts {
		if err := markdown.Render(w, pg.Bytes()[from:next.at], options); err != nil {
			return err
		}
		if err := next.write(w); err != nil {
			return err
		}
		from = next.at
	}
	if err := markdown.Render(w, pg.Bytes()[from:], options); err != nil {
		return err
	}
	_, err := io.WriteString(w, "</article>\n")
	return err
}

var (
	//go:embed frame.html
	frameSource string
	//go:embed style.css
	styleSource string

	frame = template.Must(template.New("").Parse(frameSource))
	// A browser hashes the style sheet with plain line feeds, however it was checked out.
	style       = strings.ReplaceAll(styleSource+verify.Style, "\r", "")
	styleDigest = digest(style)
)

// Style returns the style sheet of every page.
func Style() string { return style }

// frameData fills in frame.html.
type frameData struct {
	Language, Title, Site, Description, Policy string
	Style                                      template.CSS
	// HideDice labels the switch, on a page that has one.
	HideDice, Colophon string
	// Tools lead to the wiki and the search.
	Tools []tool
	// Script remembers the switch, and follows Moved.
	Script  template.JS
	Moved   string
	Private bool
	// Web is nil unless the site knows its address.
	Web *published
}

type tool struct{ Label, Href string }

// policy is what a page may load besides its own style and scripts, as a content security policy has it.
type policy struct{ images, connect, pieces string }

func basePolicy(images string) string {
	return "default-src 'none'; base-uri 'none'; form-action 'none'; img-src " + images + "; style-src " + styleDigest
}

// writeFramed writes a whole HTML file, whose head is that of pg, around a body.
func (b *book) writeFramed(w io.Writer, pg *page, allowed policy, body func() error) error {
	f := frameData{
		Language: string(b.p.Language()), Title: pg.title, Site: b.title(), Description: pg.description, Moved: pg.moved,
		Policy: basePolicy(allowed.images),
		Style:  template.CSS(style), Colophon: b.p.Text("chronicle.colophon"), Private: b.Viewer.GM || b.Viewer.User != 0, Web: b.publishedAs(pg),
	}
	var scripts []string
	if pg.dice || pg.moved != "" {
		f.Script, scripts = template.JS(reading.Script), append(scripts, digest(reading.Script))
	}
	if pg.script != "" {
		f.Policy, scripts = f.Policy+"; worker-src blob:; connect-src "+allowed.connect, append(scripts, digest(pg.script))
	}
	if pg.follows {
		f.Policy, scripts = f.Policy+"; connect-src "+allowed.connect, append(scripts, digest(moreScript))
	}
	if pg.searches {
		scripts = append(scripts, digest(reading.Search), allowed.pieces)
	}
	if len(scripts) > 0 {
		f.Policy += "; script-src " + markdown.Join(" ", scripts...)
	}
	if b.hasWiki() {
		f.Tools = append(f.Tools, tool{b.p.Text("wiki.title"), b.out.scriptHref(wikiPage, "")})
	}
	f.Tools = append(f.Tools, tool{b.p.Text("search.title"), b.out.scriptHref(searchPage, "")})
	if pg.dice {
		f.HideDice = b.p.Text("chronicle.hide_dice")
	}
	if err := frame.ExecuteTemplate(w, "head", f); err != nil {
		return err
	}
	if err := body(); err != nil {
		return err
	}
	return frame.ExecuteTemplate(w, "foot", f)
}

// digest is how a content security policy names an inline style sheet or script.
func digest(source string) string {
	sum := sha256.Sum256([]byte(source))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
