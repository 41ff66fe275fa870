// Package live keeps a campaign's chronicle up to date with its log, for a server to hand out. It has
// the files that chronicle.Build would write, and makes each when it is first asked for after a commit.
package live

import (
	"fmt"
	"html/template"
	"io"
	"io/fs"
	"regexp"
	"sync"

	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/journal"
	"cronista/internal/journal/chronicle"
	"cronista/internal/journal/told"
	"cronista/internal/journal/wiki"
)

// Chronicle is one campaign as one viewer may see it. It is safe for concurrent use.
//
// Each method first catches up with the log. If the campaign has been erased, the error is
// eventlog.ErrNotFound. An action that is wholly hidden from the viewer changes nothing that they are
// given, until there is one that is not.
type Chronicle struct {
	reader eventlog.Reader
	id     event.CampaignID
	viewer event.Viewer

	mu sync.Mutex
	// whole is the log as last read, and current as much of it as the viewer may know of.
	whole   *journal.Log
	current edition

	files  *cache
	prints *prints
	// A file waits only for others of its kind, so that no page waits for a download.
	pages, appendices, downloads sync.Mutex
}

// edition is the site after a commit. Later ones have higher numbers.
type edition struct {
	*chronicle.Site
	number uint64
}

// New returns a chronicle that has read nothing yet. It keeps up to 32 MB of files, and needs no closing.
func New(r eventlog.Reader, id event.CampaignID, v event.Viewer) *Chronicle {
	files := newCache(budget)
	return &Chronicle{reader: r, id: id, viewer: v, files: files, prints: newPrints(files)}
}

// Policy returns the Content-Security-Policy header to send with every file.
func Policy() string { return policy() }

var policy = sync.OnceValue(chronicle.ServedPolicy)

// Log returns the campaign as it stands.
func (c *Chronicle) Log() (*journal.Log, error) {
	now, err := c.catchUp()
	if err != nil {
		return nil, err
	}
	return now.Log(), nil
}

// Session returns session n, which the caller must not change, and the log that it was told from.
// Session 0 is the prologue. With no such session the error is fs.ErrNotExist.
func (c *Chronicle) Session(n int) (*told.Session, *journal.Log, error) {
	now, err := c.catchUp()
	if err != nil {
		return nil, nil, err
	}
	s, err := now.Session(n)
	if err != nil {
		return nil, nil, fmt.Errorf("session %d: %w", n, err)
	}
	return s, now.Log(), nil
}

// Wiki returns the viewer's.
func (c *Chronicle) Wiki() (*wiki.Wiki, error) {
	now, err := c.catchUp()
	if err != nil {
		return nil, err
	}
	return now.Wiki(), nil
}

// Typeset returns the HTML of each of some blocks of a session: see chronicle.Site.Typeset.
func (c *Chronicle) Typeset(s *told.Session, blocks []told.Block) ([]template.HTML, error) {
	now, err := c.catchUp()
	if err != nil {
		return nil, err
	}
	return now.Typeset(s, blocks)
}

// File returns a file of the site, such as "index.html", or one of chronicle.Downloads. For any other
// name the error is fs.ErrNotExist. baseURL is the site's address; if it is empty, or the viewer is not
// the table, there is no feed and no preview.
func (c *Chronicle) File(name, baseURL string) (File, error) {
	if stem, ok := chronicle.PhotoStem(name); ok {
		return c.photo(name, stem)
	}
	for _, d := range chronicle.Downloads() {
		if d.Path == name {
			return c.download(d)
		}
	}
	lane := &c.pages
	if readsAll.MatchString(name) {
		lane = &c.appendices
	}
	return c.made(key{name, baseURL}, lane, func(site *chronicle.Site, w io.Writer) (string, error) {
		var url chronicle.Address
		if baseURL != "" {
			if err := url.UnmarshalText([]byte(baseURL)); err != nil {
				return "", err
			}
		}
		return "", site.Write(w, name, url)
	})
}

// readsAll matches the files that draw on the whole log.
var readsAll = regexp.MustCompile(`^(audit\.|luck|wiki-|character-|search/)`)

// made returns a file that is no older than the call. Those who ask at once queue in a lane, where the
// first makes the file and the rest find it made.
func (c *Chronicle) made(k key, lane sync.Locker, write func(*chronicle.Site, io.Writer) (saveAs string, err error)) (File, error) {
	asked, err := c.catchUp()
	if err != nil {
		return File{}, err
	}
	if f := c.files.get(k, asked.number); f != nil {
		return f.open(), nil
	}
	lane.Lock()
	defer lane.Unlock()
	if f := c.files.get(k, asked.number); f != nil {
		return f.open(), nil
	}
	now, err := c.catchUp()
	if err != nil {
		return File{}, err
	}
	f, err := store(k.name, func(w io.Writer) (string, error) { return write(now.Site, w) })
	if err != nil {
		return File{}, &fs.PathError{Op: "make", Path: k.name, Err: err}
	}
	c.files.put(k, f, now.number)
	return f.open(), nil
}

func (c *Chronicle) catchUp() (edition, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.whole != nil {
		if whole, err := c.whole.Advance(); err == nil && (whole == c.whole || c.follow(whole) == nil) {
			return c.current, nil
		}
		// The log is gone, damaged or another. Reading it from the start will say which.
		c.whole, c.current.Site = nil, nil
		c.files.clear()
	}
	whole, err := journal.Open(c.reader, c.id)
	if err == nil {
		err = c.follow(whole)
	}
	return c.current, err
}

// follow moves on to a later log, and to a new edition if the viewer could tell the difference.
func (c *Chronicle) follow(whole *journal.Log) error {
	seen, err := whole.SeenBy(c.viewer)
	if err != nil {
		return err
	}
	site := c.current.Site
	if site == nil {
		site, err = chronicle.NewSite(seen, c.viewer, c.prints)
	} else if seen.Last > site.Log().Last {
		site, err = site.Advance(seen)
	}
	if err != nil {
		return err
	}
	if c.whole = whole; site != c.current.Site {
		c.current = edition{site, c.current.number + 1}
	}
	return nil
}
