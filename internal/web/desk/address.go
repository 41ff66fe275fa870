package desk

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"regexp"
	"strconv"

	"cronista/internal/event"
	"cronista/internal/journal"
	"cronista/internal/journal/chronicle"
	"cronista/internal/journal/told"
	"cronista/internal/web/notice"
)

const homePage = "index.html"

// leaf is one of a session's pages, counted from 0.
type leaf struct{ Session, Page int }

var leafName = regexp.MustCompile(`^(?:prologue|session-(\d{3,6}))(?:-(\d{1,4}))?\.html$`)

func parseLeaf(name string) (leaf, bool) {
	match := leafName.FindStringSubmatch(name)
	if match == nil {
		return leaf{}, false
	}
	session, _ := strconv.Atoi(match[1])
	page, _ := strconv.Atoi(match[2])
	return leaf{session, max(page-1, 0)}, true
}

// String returns the name that the page has in the site.
func (l leaf) String() string { return chronicle.StoryFile(l.Session, l.Page) }

// Landing returns the page at which a GM who asked for a session starts.
func Landing(session int) string {
	if session == 0 {
		return homePage
	}
	return leaf{Session: session}.String()
}

// from returns the page that a form was sent from. It is always one of the desk's, whatever was sent.
func (f form) from() *url.URL {
	from, err := url.Parse(f.Get("from"))
	if err != nil {
		return &url.URL{Path: homePage}
	}
	if _, isStory := parseLeaf(from.Path); !isStory && !listsChanges[from.Path] {
		return &url.URL{Path: homePage}
	}
	return &url.URL{Path: from.Path, RawQuery: from.Query().Encode()}
}

// listsChanges has the pages, besides the story's and the front page, that a change leads back to.
var listsChanges = map[string]bool{"find": true, "changes": true, "publishing": true, "entries": true, "entry": true}

// asPlayers leads to the same place in the players' edition, whose pages may be cut differently.
func (r *request) asPlayers() error {
	n, place := r.form.number("session"), told.Place{Seq: uint64(r.form.number("at"))}
	s, _, err := r.Players.Session(n)
	switch {
	case errors.Is(err, fs.ErrNotExist) || err == nil && (s.Empty || !r.form.Has("session")):
		notice.Redirect(r.w, PlayersFolder)
	case err != nil:
		return err
	default:
		notice.Redirect(r.w, PlayersFolder+leaf{n, s.Breaks.Page(place)}.String()+"#"+place.Anchor())
	}
	return nil
}

// showLink returns the address of a post or a scene, whichever page of its session has it.
func showLink(session int, id event.ActionID) string {
	return fmt.Sprintf("%s?at=%d#%s", leaf{Session: session}, id, pieceID(id))
}

// where names a session.
func (r *request) where(session int) string {
	return told.Heading(r.p, journal.Session{N: session})
}
