package chronicle

import (
	"io"
	"slices"

	"cronista/internal/journal"
	"cronista/internal/journal/markdown"
	"cronista/internal/journal/told"
)

// site is the output that gives each page and each picture a file.
type site struct{ files siteFiles }

// siteFiles is where a site's files go.
type siteFiles interface {
	keeper
	write(name string, content func(io.Writer) error) error
}

func (site) paginate(s *told.Session) ([]*told.Page, told.Breaks) { return s.Pages, s.Breaks }

func (site) opensFile(string) bool { return true }

func (site) href(page, anchor string) string { return markdown.Join("#", Markdown.file(page), anchor) }

func (site) scriptHref(page, anchor string) string {
	return markdown.Join("#", HTML.file(page), anchor)
}

func (site) landing(string) markdown.Markup { return "" }

func (site) loading() string { return ` loading="lazy"` }

func (s site) store(name, _ string, data []byte) (func(io.Writer) error, error) {
	return writing([]byte(name)), s.files.keep(name, data)
}

func (site) image(name string, alt markdown.Markup) markdown.Markup {
	return "!" + markdown.Link(alt, name)
}

func (site) face(address func(io.Writer) error) markdown.Image {
	return func(w io.Writer) error {
		return writeBetween(w, `<img class="face" alt="" loading="lazy" src="`, address, `">`)
	}
}

// piece writes a script, since a page in a folder may load nothing else.
func (s site) piece(name string, data []byte) error {
	return s.files.write(searchPage+"/"+name+".js", func(w io.Writer) error {
		return writeBetween(w, `document.currentScript.dataset.piece = "`, writing(data), "\";\n")
	})
}

func writing(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

// siteWriter writes a book as a site.
type siteWriter struct {
	*book
	site
	// waiting is the latest page of the story, whose foot will link to the next.
	waiting *page
}

func writeSite(files *folder, l *journal.Log, o Options, d *darkroom) error {
	b, err := newBook(l, o, siteScope(files.previous, l, o), site{files}, d)
	if err != nil {
		return err
	}
	w := siteWriter{book: b, site: site{files}}
	err = w.writeChapters(func(pg *page) error {
		if pg.appendix {
			return w.write(pg)
		}
		return w.turnTo(pg)
	})
	if err == nil {
		err = w.turnTo(nil)
	}
	if err != nil {
		return err
	}
	w.writeRest(everyPage)
	w.fail(w.closeIndex(w.sought))
	o.progress(l, l.Last)
	return w.err
}

// writeRest writes what is not of one session: the pages whose names pass a test, and the feed.
func (w *siteWriter) writeRest(wanted func(name string) bool) {
	for pg := range w.closingPages(wanted) {
		w.fail(w.write(pg))
	}
	if wanted(indexPage) {
		w.fail(w.write(w.index(w.teller.Cover)))
	}
	if w.URL != "" {
		w.fail(w.writeFeed())
	}
}

// siteScope adds one session to those that the site already has. They are all written afresh, so
// that every link holds and nothing is left of another edition or of a retracted post.
func siteScope(previous manifest, l *journal.Log, o Options) scope {
	s := everything(l)
	if o.Session == 0 {
		return s
	}
	had := func(page string) bool { return previous.Campaign == l.ID && previous.lists(HTML.file(page)) }
	s.appendices = had(auditPage)
	s.sessions = slices.DeleteFunc(s.sessions, func(n int) bool {
		return n != o.Session && !had(storyPage(n, 0)) && (n != 0 || !s.appendices)
	})
	return s
}

// turnTo writes the page that is waiting. The next, which is nil at the end, takes its place.
func (w *siteWriter) turnTo(next *page) error {
	pg := w.waiting
	if w.waiting = next; pg == nil {
		return nil
	}
	return w.writeStory(pg)
}

// writeStory writes a page of the story, with links to those on either side or else to the front page.
func (w *siteWriter) writeStory(pg *page) error {
	front := markdown.Link(w.say("chronicle.contents"), w.href(indexPage, ""))
	links := []markdown.Markup{front, front}
	previous, next := w.neighbours(pg.name)
	if previous != nil {
		links[0] = markdown.Link("← "+markdown.Escape(previous.label), w.href(previous.name, ""))
	}
	if next != nil {
		links[1] = markdown.Link(markdown.Escape(next.label)+" →", w.href(next.name, ""))
	}
	pg.Open(markdown.Mark{Class: "pager"})
	pg.List(slices.Compact(links))
	pg.Close()
	pg.follows = w.live && next == nil
	return w.write(pg)
}

func (w *siteWriter) write(pg *page) error {
	if !pg.searches {
		if err := w.files.write(Markdown.file(pg.name), pg.writeMarkdown); err != nil {
			return err
		}
	}
	allowed := policy{images: "'self' file: data:", pieces: "'self' file:", connect: "'self'"} // the audit reads the other pages
	return w.files.write(HTML.file(pg.name), func(out io.Writer) error {
		return w.writeFramed(out, pg, allowed, func() error {
			if err := w.writeArticle(out, pg); err != nil || !pg.follows {
				return err
			}
			return w.writeMore(out)
		})
	})
}
