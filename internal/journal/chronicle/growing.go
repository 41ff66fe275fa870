package chronicle

import (
	"cmp"
	"io"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"cronista/internal/event"
	"cronista/internal/journal"
	"cronista/internal/journal/luck"
	"cronista/internal/journal/picture"
	"cronista/internal/journal/search"
	"cronista/internal/journal/told"
	"cronista/internal/journal/wiki"
)

// Site is the site that Build would write from a log, made a file at a time. Its front page also offers
// the Downloads, and its last page says when there is more. So that there is a page to wait on, the open
// session has one even before anything is told. It is safe for concurrent use.
//
// It tells a session only when a file needs it, and keeps a bookmark after each. So a page costs the
// telling of its own session, however many came before.
type Site struct {
	// blank is the book with no chapters, which is copied for each file.
	blank book
	// numbers are those of the sessions, from 0.
	numbers []int
	corpus  *search.Corpus
	// pieces are the files of the search's index.
	pieces func() (memoryFiles, error)

	mu sync.Mutex
	// marks has one for each of the first numbers.
	marks []bookmark
	// recent are the sessions last told, of which a page needs two.
	recent [2]*told.Session
}

// bookmark is what is left of a session once it has been told.
type bookmark struct {
	teller *told.Teller
	// chapter is nil if it makes none.
	chapter *chapter
	// photos are those that it shows, by stem.
	photos map[string]*event.Photo
}

// NewSite returns a viewer's site. It reads only the wiki.
func NewSite(l *journal.Log, v event.Viewer, prints Prints) (*Site, error) {
	w, err := wiki.Read(l, v)
	if err != nil {
		return nil, err
	}
	return newSite(l, v, prints, w, search.NewCorpus(l, v)), nil
}

func newSite(l *journal.Log, v event.Viewer, prints Prints, w *wiki.Wiki, corpus *search.Corpus) *Site {
	o, all := Options{Viewer: v}, everything(l)
	s := &Site{numbers: all.sessions, corpus: corpus}
	s.pieces = sync.OnceValues(s.writePieces)
	trails := sync.OnceValues(func() (*search.Trails, error) { return corpus.Trails(w) })
	s.blank = book{
		Options: o, scope: all, out: site{}, dark: newDarkroom(l, o), log: l, p: l.Printer(), zone: l.Zone(), live: true, wiki: w,
		teller: told.New(l, told.Options{Viewer: v}),
		luck:   sync.OnceValues(func() (luck.Report, error) { return luck.Measure(l, v) }),
		trail: func(a *wiki.Article) (search.Trail, error) {
			all, err := trails()
			return all.Of(a), err
		},
	}
	s.blank.dark.prints = prints
	return s
}

// open returns a book with no chapters, for writing some files.
func (s *Site) open(files siteFiles) *siteWriter {
	b := s.blank
	b.out, b.faces = site{files}, map[string]face{}
	return &siteWriter{book: &b, site: site{files}}
}

// Log returns the log that the site is made from.
func (s *Site) Log() *journal.Log { return s.blank.log }

// Wiki returns the one that the site shows.
func (s *Site) Wiki() *wiki.Wiki { return s.blank.wiki }

// Advance returns the site of a log that has grown from this one's, with the bookmarks that still hold.
func (s *Site) Advance(l *journal.Log) (*Site, error) {
	reach, err := l.ReachSince(s.Log())
	if err != nil {
		return nil, err
	}
	w, err := s.blank.wiki.Advance(l)
	if err != nil {
		return nil, err
	}
	corpus, err := s.corpus.Advance(l)
	if err != nil {
		return nil, err
	}
	next := newSite(l, s.blank.Viewer, s.blank.dark.prints, w, corpus)
	s.mu.Lock()
	defer s.mu.Unlock()
	for i, mark := range s.marks {
		if s.numbers[i] >= reach.Session || mark.teller.State.Rolls >= reach.Roll {
			break
		}
		next.marks = append(next.marks, mark)
	}
	return next, nil
}

// Session returns session n, which the caller must not change. With none the error is fs.ErrNotExist.
func (s *Site) Session(n int) (*told.Session, error) {
	at := slices.Index(s.numbers, n)
	if at < 0 {
		return nil, fs.ErrNotExist
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for len(s.marks) < at {
		if _, err := s.tell(len(s.marks)); err != nil {
			return nil, err
		}
	}
	for _, session := range s.recent {
		if session != nil && session.N == n {
			return session, nil
		}
	}
	return s.tell(at)
}

// tell tells a session from the bookmark before it, and leaves its own. The caller holds mu.
func (s *Site) tell(at int) (*told.Session, error) {
	teller := s.blank.teller
	if at > 0 {
		teller = s.marks[at-1].teller
	}
	session, teller, err := teller.Resume(s.Log(), s.numbers[at])
	if err != nil {
		return nil, err
	}
	if s.recent[0], s.recent[1] = session, s.recent[0]; at < len(s.marks) {
		return session, nil
	}
	mark := bookmark{teller: teller, photos: map[string]*event.Photo{}}
	if open := session.N > 0 && session.End.IsZero(); open || makesChapter(s.Log(), s.blank.Options, session) {
		mark.chapter = s.blank.newChapter(session)
	}
	for _, page := range session.Pages {
		for _, scene := range page.Scenes {
			mark.notePhotos(scene.Blocks)
		}
	}
	s.marks = append(s.marks, mark)
	return session, nil
}

func (m bookmark) notePhotos(blocks []told.Block) {
	for _, next := range blocks {
		switch block := next.(type) {
		case *told.Fight:
			m.notePhotos(block.Blocks)
		case *told.Post:
			for _, part := range block.Parts {
				for _, p := range part.Pictures {
					m.photos[negative{Photo: p.Photo}.stem()] = p.Photo
				}
			}
		}
	}
}

// readUntil returns the bookmarks up to the first from a session on that passes a test, or else all.
func (s *Site) readUntil(from int, enough func(bookmark) bool) ([]bookmark, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for at := range s.numbers {
		if at == len(s.marks) {
			if _, err := s.tell(at); err != nil {
				return nil, err
			}
		}
		if s.numbers[at] >= from && enough(s.marks[at]) {
			return s.marks[:at+1], nil
		}
	}
	return s.marks, nil
}

// Photo returns what makes the copy of a photo, given its file's name less the extension. If no page
// shows it, the error is fs.ErrNotExist. The copy has no Data if the photo is damaged.
func (s *Site) Photo(stem string) (develop func() (picture.Picture, error), err error) {
	var stored negative
	for _, p := range s.blank.wiki.Pictures() {
		for _, n := range []negative{{p, false}, {p, true}} {
			if n.stem() == stem {
				stored = n
			}
		}
	}
	if stored.Photo == nil {
		_, err = s.readUntil(0, func(m bookmark) bool {
			stored.Photo = m.photos[stem]
			return stored.Photo != nil
		})
	}
	if stored.Photo == nil {
		return nil, cmp.Or(err, fs.ErrNotExist)
	}
	return func() (picture.Picture, error) { return s.blank.dark.copyOf(stored) }, nil
}

// sessionFile matches the names of the pages that tell one session, and captures its number.
var sessionFile = regexp.MustCompile(`^(?:` + prologuePage + `|(?:session|rolls)-(\d{3,9}))(?:-\d+)?\.(?:html|md)$`)

// Write writes any file but a photo or a download. If the site has none of that name, it writes nothing
// and the error is fs.ErrNotExist. Only the players' edition has an address; any other ignores it.
func (s *Site) Write(out io.Writer, name string, url Address) error {
	if !builtName.MatchString(name) {
		return fs.ErrNotExist
	}
	if path.Dir(name) == searchPage {
		return s.writePiece(out, name)
	}
	file := &oneFile{name: name, out: out}
	w := s.open(file)
	b := w.book
	if b.Viewer == (event.Viewer{}) {
		b.URL = url
	}
	stem := strings.TrimSuffix(name, path.Ext(name))
	if match := sessionFile.FindStringSubmatch(name); match != nil {
		n, _ := strconv.Atoi(match[1]) // the prologue has no number, and is 0
		b.fail(s.writeSessionPage(w, n, stem))
	} else if b.fail(s.fill(b, 0, func(bookmark) bool { return false })); b.err == nil {
		w.writeRest(func(page string) bool { return page == stem || page == luckPage && isChart(name) })
	}
	if !file.found {
		b.fail(fs.ErrNotExist)
	}
	return b.err
}

// fill gives a book the chapters and the cast as far as readUntil goes.
func (s *Site) fill(b *book, from int, enough func(bookmark) bool) error {
	marks, err := s.readUntil(from, enough)
	for _, mark := range marks {
		if b.teller = mark.teller; mark.chapter != nil {
			b.contents = append(b.contents, mark.chapter)
		}
	}
	return err
}

func (s *Site) writeSessionPage(w *siteWriter, n int, name string) error {
	session, err := s.Session(n)
	if err != nil {
		return err
	}
	// The last page links to the next chapter.
	if err := s.fill(w.book, n+1, func(m bookmark) bool { return m.chapter != nil }); err != nil {
		return err
	}
	c := w.chapter(n)
	if c == nil {
		return nil
	}
	if name == listPage(n) && c.hasRolls() {
		return w.write(w.rollList(session))
	}
	if at := slices.IndexFunc(c.leaves, func(l leaf) bool { return l.name == name }); at >= 0 {
		return w.writeStory(w.storyPage(session, c, at))
	}
	return nil
}
