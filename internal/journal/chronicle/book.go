package chronicle

import (
	"cmp"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"time"

	"cronista/internal/journal"
	"cronista/internal/journal/luck"
	"cronista/internal/journal/markdown"
	"cronista/internal/journal/search"
	"cronista/internal/journal/search/offline"
	"cronista/internal/journal/told"
	"cronista/internal/journal/wiki"
	"cronista/internal/locale"
)

// The names of the pages that there is only one of.
const (
	indexPage    = "index"
	prologuePage = "prologue"
	npcsPage     = "npcs"
	luckPage     = "luck"
	auditPage    = "audit"
	wikiPage     = "wiki"
	searchPage   = "search"
)

// storyPage names one of a session's pages, counted from 0.
func storyPage(session, page int) string {
	name := prologuePage
	if session > 0 {
		name = fmt.Sprintf("session-%03d", session)
	}
	if page > 0 {
		name += "-" + strconv.Itoa(page+1)
	}
	return name
}

// StoryFile returns the name that such a page has in a site.
func StoryFile(session, page int) string { return HTML.file(storyPage(session, page)) }

// pageAnchor is where a page begins, in an output that runs its pages together.
func pageAnchor(page string) string { return "page-" + page }

// output is where a book's pages go: a site, or a single file.
type output interface {
	// paginate returns a session as the pages that it gets.
	paginate(*told.Session) ([]*told.Page, told.Breaks)
	// opensFile reports whether a page of a book with a front page is the first in its file.
	opensFile(page string) bool
	// href returns the address of a page, or of an anchor in it. scriptHref is the same for an anchor
	// that only the page's script knows.
	href(page, anchor string) string
	scriptHref(page, anchor string) string
	// landing returns an anchor for links to end at, if they have no file of their own to lead to.
	landing(anchor string) markdown.Markup
	// loading is the attribute, if any, that keeps a picture from being fetched until it is near.
	loading() string
	// store keeps a picture under a name, and returns what writes its address.
	store(name, mime string, data []byte) (address func(io.Writer) error, err error)
	// image returns the Markdown that shows a stored picture.
	image(name string, alt markdown.Markup) markdown.Markup
	// face returns what writes the HTML of a stored portrait, which may be shown thousands of times.
	face(address func(io.Writer) error) markdown.Image
	// piece keeps a piece of the search's index.
	piece(name string, data []byte) error
}

// scope is how much of a campaign an edition tells.
type scope struct {
	// sessions are in order. One that has nothing to tell is dropped, unless it was asked for by number.
	sessions []int
	// front is the front page and the cast's pages.
	front bool
	// appendices are the luck and audit pages, which draw on the whole log.
	appendices bool
}

func everything(l *journal.Log) scope {
	s := scope{sessions: []int{0}, front: true, appendices: true}
	for _, session := range l.Sessions() {
		s.sessions = append(s.sessions, session.N)
	}
	return s
}

func (s scope) has(session int) bool { return slices.Contains(s.sessions, session) }

// book is one edition of the chronicle while it is being written.
type book struct {
	Options
	scope
	out  output
	dark *darkroom
	log  *journal.Log
	p    locale.Printer
	zone *time.Location
	// live is set for a site that is served as it grows.
	live bool
	// err is the first failure to read or store a picture, or to read the dice.
	err error

	teller *told.Teller
	// luck judges the dice of the whole log.
	luck func() (luck.Report, error)
	// contents has the chapters so far.
	contents []*chapter

	wiki *wiki.Wiki
	// faces are the portraits shown so far, by their stored digest.
	faces map[string]face
	// trail says where an article has come up.
	trail func(*wiki.Article) (search.Trail, error)
	// docs are those of the session being told, which go into trails and sought as it ends.
	docs   []*search.Doc
	trails *search.Trails
	sought *offline.Writer
}

func newBook(l *journal.Log, o Options, s scope, out output, d *darkroom) (*book, error) {
	w, err := wiki.Read(l, o.Viewer)
	if err != nil {
		return nil, err
	}
	b := &book{
		Options: o, scope: s, out: out, dark: d, log: l, p: l.Printer(), zone: l.Zone(),
		wiki: w, faces: map[string]face{}, trails: search.NewTrails(w), sought: offline.NewWriter(out.piece),
	}
	b.trail = func(a *wiki.Article) (search.Trail, error) { return b.trails.Of(a), nil }
	watch, tally := o.watch(l), luck.NewTally(o.Viewer)
	b.teller = told.New(l, told.Options{Viewer: o.Viewer, Wanted: s.has, Observe: func(e journal.Entry) {
		tally.Add(e)
		watch(e)
		if !s.has(e.Session) {
			return
		}
		if doc := search.DocOf(l, b.p, e); doc != nil {
			b.docs = append(b.docs, doc)
		}
	}})
	b.luck = func() (luck.Report, error) {
		rulebook, _ := l.Rulebook() // dice can be judged without rules
		return tally.Report(rulebook.Rules), nil
	}
	return b, nil
}

func (b *book) fail(err error) { b.err = cmp.Or(b.err, err) }

// makesChapter reports whether a session gets a page. Until there are sessions, the sheets being made
// are all that there is to show.
func makesChapter(l *journal.Log, o Options, s *told.Session) bool {
	return !s.Empty || s.N > 0 && s.N == o.Session || len(l.Sessions()) == 0 && len(s.Ledger) > 0
}

// writeChapters replays the log, and emits the pages of each session in scope as it ends.
func (b *book) writeChapters(emit func(*page) error) error {
	for s, err := range b.teller.Sessions() {
		if err != nil {
			return err
		}
		docs := b.docs
		if b.docs = nil; !makesChapter(b.log, b.Options, s) {
			continue
		}
		c := b.newChapter(s)
		b.contents = append(b.contents, c)
		b.indexSession(b.sought, s.N, docs)
		for _, doc := range docs {
			b.trails.Add(doc)
		}
		var pages []*page
		for i := range c.leaves {
			pages = append(pages, b.storyPage(s, c, i))
		}
		if b.appendices && c.hasRolls() {
			pages = append(pages, b.rollList(s))
		}
		for _, pg := range pages {
			if b.fail(emit(pg)); b.err != nil {
				return b.err
			}
		}
		if !b.front { // a lone session needs nothing that follows it
			break
		}
	}
	return nil
}

// closingPages yields the pages that follow the sessions, of those whose names pass a test. Call it
// after writeChapters.
func (b *book) closingPages(wanted func(name string) bool) iter.Seq[*page] {
	type lazy struct {
		name string
		make func() *page
	}
	var all []lazy
	if cast := b.teller.Cast(); b.front {
		for _, m := range cast.Members {
			all = append(all, lazy{characterPage(m.ID), func() *page { return b.character(m) }})
		}
		if len(cast.NPCs) > 0 {
			all = append(all, lazy{npcsPage, func() *page { return b.npcs(cast.NPCs) }})
		}
	}
	if b.hasWiki() {
		all = append(all, lazy{wikiPage, b.wikiContents})
		for _, a := range b.wiki.Articles {
			if !isPlayed(a) {
				all = append(all, lazy{articlePage(b.wiki, a), func() *page { return b.article(a) }})
			}
		}
	}
	if b.appendices {
		all = append(all, lazy{luckPage, b.luckReport}, lazy{auditPage, b.audit})
	}
	all = append(all, lazy{searchPage, b.search})
	return func(yield func(*page) bool) {
		for _, next := range all {
			if wanted(next.name) && !yield(next.make()) {
				return
			}
		}
	}
}

func everyPage(string) bool { return true }

// placeHref returns the address of a place as a page gives it, or "" if this edition lacks its session.
func (b *book) placeHref(from *page, session int, place told.Place) string {
	c := b.chapter(session)
	if c == nil {
		return ""
	}
	page := storyPage(session, c.breaks.Page(place))
	if page == from.name {
		return "#" + place.Anchor()
	}
	return b.out.href(page, place.Anchor())
}
