package chronicle

import (
	"cmp"
	"html/template"
	"io"
	"strings"

	"cronista/internal/journal/markdown"
	"cronista/internal/journal/told"
)

// Typeset returns the HTML that the site has for each of some blocks of a session, for a page that lays
// them out itself. A post has its speaker's name even if it continues another, and a fight is left
// empty, for the caller to walk into. Addresses are relative to the site's folder.
func (s *Site) Typeset(session *told.Session, blocks []told.Block) ([]template.HTML, error) {
	b := s.open(&oneFile{out: io.Discard}).book
	if err := s.fill(b, session.N, func(bookmark) bool { return true }); err != nil {
		return nil, err
	}
	alone := make([]passage, len(blocks))
	for i := range blocks {
		alone[i] = blocks[i : i+1]
	}
	// They are rendered in one go, and cut apart at a tag that no typed text can make.
	const cut = `<div class="cut">` + "\n</div>\n"
	pg := &page{}
	for i := range alone {
		if !is[*told.Fight](alone[i]) {
			b.writePassage(pg, alone, i)
		}
		pg.Open(markdown.Mark{Class: "cut"})
		pg.Close()
	}
	var whole strings.Builder
	if err := cmp.Or(b.err, markdown.Render(&whole, pg.Bytes(), b.rendering(pg))); err != nil {
		return nil, err
	}
	set, rest := make([]template.HTML, len(blocks)), whole.String()
	for i := range set {
		var block string
		block, rest, _ = strings.Cut(rest, cut)
		set[i] = template.HTML(block)
	}
	return set, nil
}
