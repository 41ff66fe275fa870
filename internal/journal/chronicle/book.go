package chronicle

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/journal"
	"cronista/internal/journal/luck"
	"cronista/internal/journal/markdown"
	"cronista/internal/journal/recap"
	"cronista/internal/journal/verify"
	"cronista/internal/locale"
)

// The names of the pages that there is only one of.
const (
	indexPage    = "index"
	prologuePage = "prologue"
	luckPage     = "luck"
	auditPage    = "audit"
)

func sessionPage(n int) string {
	if n == 0 {
		return prologuePage
	}
	return fmt.Sprintf("session-%03d", n)
}

// scope is how much of a campaign an edition tells.
type scope struct {
	// sessions are in order. Session 0, the prologue, is dropped if it has nothing to tell.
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
	log  *journal.Log
	p    locale.Printer
	zone *time.Location

	recaps *recap.Builder
	// state is the campaign as of the last entry read.
	state *campaign.State
	luck  *luck.Tally
	cast  cast
	// fight is the one running, which may outlast a chapter.
	fight *fight
	// contents has an entry for each chapter written so far.
	contents []contentsEntry
	// frontPhoto is the post whose picture opens the front page.
	frontPhoto *item
	// speakers are the names that a GM has spoken under with no sheet.
	speakers []string

	// outline is for the roll index, and lastScene the title that it gave last.
	outline   verify.Outline
	lastScene string
	// listed are the sessions that have a list of rolls.
	listed []int
}

func newBook(l *journal.Log, o Options, s scope) *book {
	recaps := recap.NewBuilder(l)
	return &book{
		Options: o, scope: s, log: l, p: l.Printer(), zone: l.Zone(),
		recaps: recaps, state: &recaps.State, luck: luck.NewTally(o.Viewer),
		cast:    cast{players: map[event.CharacterID]*member{}, others: map[string]speakerClass{}},
		outline: verify.Outline{Single: o.Single, Chapters: map[int]verify.Chapter{}, Scenes: map[int]string{}},
	}
}

// writeChapters replays the log, and emits the pages of each session in scope as it ends.
func (b *book) writeChapters(emit func(*page) error) error {
	const progressEvery = 1024
	current, read := newChapter(), 0
	gather := func(e journal.Entry) {
		b.luck.Add(e)
		b.gather(current, e)
		if read++; read%progressEvery == 0 {
			b.progress(e.Seq)
		}
	}
	for summary, err := range b.recaps.Recaps(b.Viewer, gather) {
		if err != nil {
			return err
		}
		if err := b.finish(current, summary, emit); err != nil {
			return err
		}
		if !b.front && b.has(summary.N) { // a lone session needs nothing that follows it
			break
		}
		current = newChapter()
	}
	return nil
}

func (b *book) progress(done uint64) {
	if b.Progress != nil {
		b.Progress(done, b.log.Last)
	}
}

func (b *book) finish(c *chapter, summary recap.Recap, emit func(*page) error) error {
	b.cast.update(b.state)
	if !b.has(summary.N) {
		return nil
	}
	b.cast.remember(summary)
	if summary.N == 0 && !c.worthAPrologue(len(b.log.Sessions()) > 0) {
		b.sessions = b.sessions[1:]
		return nil
	}
	b.contents = append(b.contents, contentsEntry{summary.Session, c.blurb(summary)})
	b.outline.Chapters[summary.N] = verify.Chapter{Session: summary.N, Title: b.sessionName(summary.N), Page: sessionPage(summary.N)}
	if err := emit(b.session(c, summary)); err != nil || !b.appendices || len(c.rolls) == 0 {
		return err
	}
	return emit(b.rollList(c, summary.N))
}

// closingPages returns the pages that follow the sessions. Call it after writeChapters.
func (b *book) closingPages() []*page {
	var pages []*page
	if b.front {
		for _, m := range b.cast.members {
			pages = append(pages, b.character(m))
		}
	}
	if b.appendices {
		pages = append(pages, b.luckReport(), b.audit())
	}
	return pages
}

// href returns the address of a page, or of an anchor in it.
func (b *book) href(page, anchor string) string {
	switch {
	case b.Single && anchor == "":
		return "#" + pageAnchor(page)
	case b.Single:
		return "#" + anchor
	case anchor == "":
		return Markdown.file(page)
	default:
		return Markdown.file(page) + "#" + anchor
	}
}

// pageAnchor is where a page begins in a single file.
func pageAnchor(page string) string { return "page-" + page }

// sessionHref is href for a session, or "" if this edition lacks it.
func (b *book) sessionHref(n int, anchor string) string {
	if !b.has(n) {
		return ""
	}
	return b.href(sessionPage(n), anchor)
}

func (b *book) sessionName(n int) string {
	if s, ok := b.log.Session(n); ok {
		return recap.Heading(b.p, s)
	}
	return b.p.Text("chronicle.prologue")
}

// say returns a catalogue message as Markdown.
func (b *book) say(id string, args ...any) markdown.Markup {
	return markdown.Escape(b.p.Text(id, args...))
}

// hidden returns the label for what the table cannot see.
func (b *book) hidden() string {
	if b.Viewer.GM {
		return b.p.Text("chronicle.hidden.gm")
	}
	return b.p.Text("chronicle.hidden.player")
}

// flag adds the hidden label to a line if it is secret.
func (b *book) flag(line markdown.Markup, secret bool) markdown.Markup {
	if !secret {
		return line
	}
	return line + " " + markdown.Mark{Class: "flag"}.Italic(markdown.Escape(b.hidden()))
}

// figures matches the spaces of "PV 8 → 7" and "Zombi ×3", where a line should not break.
var figures = regexp.MustCompile(` [−\d]+ → | → | ×\d`)

func nonBreaking(text string) string {
	return figures.ReplaceAllStringFunc(text, func(match string) string { return strings.ReplaceAll(match, " ", "\u00a0") })
}

// notes formats what changed for a character, to follow their name or a session's.
func notes(all []string) markdown.Markup {
	return markdown.EscapeAfter(nonBreaking(strings.Join(all, "; ")))
}

// roster is recap.Roster, for a page.
func roster(characters []*campaign.Character) []string {
	all := recap.Roster(characters)
	for i := range all {
		all[i] = nonBreaking(all[i])
	}
	return all
}

// prose returns a text as Markdown blocks, with no links to rolls.
func prose(text event.Text) []markdown.Markup {
	text = slices.Clone(text)
	for i := range text {
		text[i].Roll = 0
	}
	return markdown.Blocks(text)
}
