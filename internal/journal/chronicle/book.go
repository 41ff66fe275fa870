package chronicle

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"time"

	"cronista/internal/journal"
	"cronista/internal/journal/luck"
	"cronista/internal/journal/markdown"
	"cronista/internal/journal/told"
	"cronista/internal/journal/verify"
	"cronista/internal/locale"
)

// The names of the pages that there is only one of.
const (
	indexPage    = "index"
	prologuePage = "prologue"
	npcsPage     = "npcs"
	luckPage     = "luck"
	auditPage    = "audit"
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
	// err is the first failure to read or store a picture.
	err error

	teller *told.Teller
	luck   *luck.Tally
	// contents and breaks have an entry for each chapter written so far.
	contents []contentsEntry
	breaks   map[int]told.Breaks

	// outline is for the roll index, and listed has the sessions that have a list of rolls.
	outline verify.Outline
	listed  []int

	// news is the feed's entries, and lastTold the time of the last thing in each session.
	news     []atomEntry
	lastTold map[int]time.Time
}

func newBook(l *journal.Log, o Options, s scope, out output, d *darkroom) *book {
	b := &book{
		Options: o, scope: s, out: out, dark: d, lastTold: map[int]time.Time{},
		log: l, p: l.Printer(), zone: l.Zone(), luck: luck.NewTally(o.Viewer), breaks: map[int]told.Breaks{},
		outline: verify.Outline{Chapters: map[int]verify.Chapter{}, Scenes: map[int]string{}, Pages: map[int]string{}},
	}
	watch := o.watch(l)
	b.teller = told.New(l, told.Options{Viewer: o.Viewer, Wanted: s.has, Observe: func(e journal.Entry) {
		b.luck.Add(e)
		if watch(e); e.Time.After(b.lastTold[e.Session]) {
			b.lastTold[e.Session] = e.Time
		}
	}})
	return b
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
		if !makesChapter(b.log, b.Options, s) {
			continue
		}
		pages := b.chapter(s)
		b.outline.Chapters[s.N] = verify.Chapter{Session: s.N, Title: b.sessionName(s.N), Page: storyPage(s.N, 0)}
		if b.noteRolls(s); b.appendices && len(s.Rolls) > 0 {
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

// closingPages returns the pages that follow the sessions. Call it after writeChapters.
func (b *book) closingPages() []*page {
	var pages []*page
	if cast := b.teller.Cast(); b.front {
		for _, m := range cast.Members {
			pages = append(pages, b.character(m))
		}
		if len(cast.NPCs) > 0 {
			pages = append(pages, b.npcs(cast.NPCs))
		}
	}
	if b.appendices {
		pages = append(pages, b.luckReport(), b.audit())
	}
	return pages
}

// placeHref returns the address of a place as a page gives it, or "" if this edition lacks its session.
func (b *book) placeHref(from *page, session int, place told.Place) string {
	breaks, written := b.breaks[session]
	if !written {
		return ""
	}
	page := storyPage(session, breaks.Page(place))
	if page == from.name {
		return "#" + place.Anchor()
	}
	return b.out.href(page, place.Anchor())
}
