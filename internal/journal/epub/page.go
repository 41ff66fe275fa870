package epub

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"

	"cronista/internal/journal/told"
	"cronista/internal/journal/wiki"
)

// page is one document of the reading order while it is being written, with the two of its notes.
type page struct {
	*book
	name string
	// session is nil for a page that is no chapter's.
	session *told.Session
	body    bytes.Buffer
	// mark is where in body a reference to a note can go, at the end of the last paragraph. It is 0 if
	// there is none to take it.
	mark int

	dice, covered notes
	// citing is the file that a reference made now will be in.
	citing string
	// noted has the rolls that a post has mentioned.
	noted map[int]bool
	// links is nil in a book with no wiki.
	links *wiki.Linker
}

// paragraph is a line of prose that is not yet written.
type paragraph struct {
	inner, class markup
	quoted       bool
}

// notes is a document of notes. Its kind ends its file's name, and begins its ids.
type notes struct {
	kind  string
	count int
	body  bytes.Buffer
}

func (b *book) newPage(name string, s *told.Session) *page {
	return &page{
		book: b, name: name, session: s, citing: fileOf(name),
		dice: notes{kind: "rolls"}, covered: notes{kind: "spoilers"}, noted: map[int]bool{}, links: b.linker(),
	}
}

func fileOf(name string) string { return name + ".xhtml" }

func (pg *page) fileOfNotes(in *notes) string { return fileOf(pg.name + "-" + in.kind) }

// storyPage names one of a session's pages, counted from 0.
func storyPage(session, page int) string { return fmt.Sprintf("session-%03d-%d", session, page+1) }

// write adds a line of markup.
func (pg *page) write(m markup) {
	if m != "" {
		pg.body.WriteString(string(m) + "\n")
	}
}

// block adds something that no reference to a note may follow.
func (pg *page) block(m markup) {
	if m != "" {
		pg.write(m)
		pg.mark = 0
	}
}

func (pg *page) paragraphs(all ...paragraph) {
	for i, p := range all {
		if p.quoted && (i == 0 || !all[i-1].quoted) {
			pg.write("<blockquote>")
		}
		if p.inner != "" {
			pg.write(element("p", p.class, p.inner))
			pg.mark = pg.body.Len() - len("</p>\n")
		}
		if p.quoted && (i+1 == len(all) || !all[i+1].quoted) {
			pg.write("</blockquote>")
		}
	}
}

// annotate puts a reference at the mark.
func (pg *page) annotate(ref markup) {
	rest := string(pg.body.Bytes()[pg.mark:])
	pg.body.Truncate(pg.mark)
	pg.body.WriteString(string(ref) + rest)
	pg.mark += len(ref)
}

// note adds a note, and returns the reference to it. Each links to the other.
func (pg *page) note(in *notes, label, content markup) markup {
	in.count++
	n := markup(strconv.Itoa(in.count))
	id, file := markup(in.kind)+"-"+n, markup(pg.fileOfNotes(in))
	back := `<a role="doc-backlink" href="` + markup(pg.citing) + "#to-" + id + `">`
	if strings.HasPrefix(string(content), "<p") { // some readers know a note by the link that it opens with
		content = markup(strings.Replace(string(content), ">", string(">"+back+n+".</a> "), 1))
	} else {
		content += element("p", "", back+pg.say("epub.back")+"</a>")
	}
	in.body.WriteString(string(`<aside epub:type="footnote" role="doc-footnote" id="` + id + `">` + content + "</aside>\n"))
	return `<a epub:type="noteref" role="doc-noteref" class="` + markup(in.kind) + `" id="to-` + id + `" href="` + file + "#" + id + `">` + label + "</a>"
}

// cover puts something where only a tap on the label shows it.
func (pg *page) cover(label, content markup) markup {
	return pg.note(&pg.covered, "["+label+"]", content)
}

// finish puts the page and its notes in the archive.
func (pg *page) finish(title string, role markup) {
	section := `<section epub:type="` + role + `">` + "\n" + markup(pg.body.String()) + "</section>"
	pg.files.story = append(pg.files.story, pg.document(item{Href: fileOf(pg.name)}, title, section))
	for _, in := range []*notes{&pg.dice, &pg.covered} {
		if in.count > 0 {
			heading := pg.p.Text("epub.notes."+in.kind, "Title", title)
			body := element("h2", "", escape(heading)) + "\n" + element("div", markup(in.kind), markup(in.body.String()))
			pg.files.notes = append(pg.files.notes, pg.document(item{Href: pg.fileOfNotes(in)}, heading, body))
		}
	}
}

// document puts an XHTML file in the archive.
func (b *book) document(it item, title string, body markup) item {
	it.Type = xhtml
	return b.files.add(it, b.fill("document", struct {
		Language, Title string
		Body            markup
	}{string(b.p.Language()), title, body}))
}
