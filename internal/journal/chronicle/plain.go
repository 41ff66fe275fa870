package chronicle

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"cronista/internal/event"
	"cronista/internal/journal"
	"cronista/internal/journal/markdown"
	"cronista/internal/journal/told"
	"cronista/internal/locale"
	"cronista/internal/msg"
)

// plainWriter renders a session as Markdown that any blog takes: front matter, and then the story
// with no dice and no HTML.
type plainWriter struct {
	files keeper
	dark  *darkroom
	p     locale.Printer
	// name is the file's, less its extension.
	name string
	doc  markdown.Doc
	// err is the first failure to read or store a picture.
	err error
}

// keeper is a folder or an archive. It writes a name only the first time.
type keeper interface {
	keep(name string, data []byte) error
}

func writePlain(files keeper, l *journal.Log, o Options, d *darkroom) error {
	defer o.progress(l, l.Last)
	result := msg.Refuse("chronicle.nothing_yet")
	wanted := func(n int) bool { return o.Session == 0 || n == o.Session }
	for s, err := range told.New(l, told.Options{Viewer: o.Viewer, Wanted: wanted, Observe: o.watch(l)}).Sessions() {
		if err != nil {
			return err
		}
		start := cmp.Or(s.Start, s.Pages[0].Start).In(l.Zone())
		// Jekyll takes a post's date from its name.
		name := start.Format(time.DateOnly) + "-" + baseName(l, Options{Viewer: o.Viewer, Session: s.N})
		if o.Viewer != (event.Viewer{}) { // and skips a name that starts like this, as Hugo does a draft
			name = "_" + name
		}
		w := plainWriter{files: files, dark: d, p: l.Printer(), name: name}
		if w.session(s); len(w.doc.Bytes()) == 0 && (s.N == 0 || s.N != o.Session) {
			continue
		}
		content := w.frontMatter(s, start, o.Viewer) + string(markdown.Untemplated(w.doc.Markup())) + "\n"
		if result = cmp.Or(w.err, files.keep(Markdown.file(name), []byte(content))); result != nil || o.Session != 0 {
			break
		}
	}
	return result
}

func (w *plainWriter) frontMatter(s *told.Session, start time.Time, v event.Viewer) string {
	const length = 300
	// Go's escapes are all YAML's too.
	quote := func(text string) string { return strings.ReplaceAll(strconv.Quote(text), "<", `\u003c`) }
	fields := "title: " + quote(event.Masked(told.Heading(w.p, s.Session))) + "\ndate: " + start.Format(time.RFC3339) +
		"\ndescription: " + quote(cmp.Or(told.Excerpt(s.Summary, length), s.Opening)) + "\n"
	if v != (event.Viewer{}) { // it has secrets. Jekyll's own field for this is an error to Hugo
		fields += "draft: true\n"
	}
	return "---\n" + fields + "---\n\n"
}

// session leaves out a scene that has nothing but dice.
func (w *plainWriter) session(s *told.Session) {
	var heading markdown.Markup
	for _, page := range s.Pages {
		for _, scene := range page.Scenes {
			switch {
			case scene.Continued:
			case scene.Aftermath:
				heading = "## " + markdown.BareLine(w.p.Text("chronicle.aftermath"))
			case scene.Title != "":
				heading = "## " + markdown.BareLine(event.Masked(scene.Title))
			case len(w.doc.Bytes()) > 0:
				heading = "* * *"
			}
			if blocks := w.blocks(scene.Blocks); len(blocks) > 0 {
				w.doc.Add(heading)
				w.doc.Add(blocks...)
				heading = ""
			}
		}
	}
	if len(w.doc.Bytes()) == 0 { // it was played out loud
		w.doc.Add(markdown.Bare(s.Summary)...)
	}
}

func (w *plainWriter) blocks(all []told.Block) []markdown.Markup {
	var out []markdown.Markup
	for _, p := range passages(all) {
		switch block := p[0].(type) {
		case *told.Post:
			out = append(out, w.posts(p)...)
		case *told.Moment:
			out = append(out, remark(w.flag(block.Text, block.Secret)))
		case *told.Dawn:
			out = append(out, remark(block.Text))
		case *told.Fight:
			out = append(append(out, remark(markdown.Join(": ", block.Title, block.Sides))), w.blocks(block.Blocks)...)
			if block.End != nil {
				out = append(out, remark(block.End.Text+" "+strings.Join(block.End.Toll, " ")))
			}
		}
	}
	return out
}

// remark returns a line of the chronicle's own, as opposed to a player's.
func remark(text string) markdown.Markup { return styled(text, event.Style{Italic: true}) }

func styled(text string, style event.Style) markdown.Markup {
	return markdown.Join(" ", markdown.Bare(event.Text{}.Add(text, style))...)
}

func (w *plainWriter) flag(text string, secret bool) string {
	if !secret {
		return text
	}
	return markdown.Join(" · ", text, w.p.Text("chronicle.hidden.gm"))
}

// posts gives narration as bare prose, and anything else as a quote that opens with whose it is.
func (w *plainWriter) posts(all passage) []markdown.Markup {
	var blocks []markdown.Markup
	for _, next := range all {
		blocks = append(blocks, w.post(next.(*told.Post))...)
	}
	first := all[0].(*told.Post)
	name := styled(w.flag(first.Name, first.Secret), event.Style{Bold: true})
	if name == "" || len(blocks) == 0 {
		return blocks
	}
	blocks[0] = name + "  \n" + blocks[0]
	return []markdown.Markup{markdown.Quote(blocks...)}
}

func (w *plainWriter) post(post *told.Post) []markdown.Markup {
	if post.Retracted {
		return nil
	}
	var media, words []markdown.Markup
	for _, part := range post.Parts {
		for _, p := range part.Pictures {
			media = append(media, w.picture(p))
		}
		if part.Missing != "" {
			media = append(media, remark(part.Missing))
		}
		blocks := markdown.Bare(part.Prose())
		if last := len(blocks) - 1; last >= 0 && part.Retouched {
			blocks[last] += " " + remark(w.p.Text("chronicle.post.retouched"))
		}
		words = append(words, blocks...)
	}
	blocks := slices.Concat(media, words)
	if len(blocks) == 0 {
		return nil
	}
	if post.Answers != nil {
		blocks[0] = remark(post.Answers.Text) + "  \n" + blocks[0]
	}
	return blocks
}

// picture only links to a covered photo, which is as near as Markdown comes to covering it.
func (w *plainWriter) picture(p told.Picture) markdown.Markup {
	name, fitted, err := w.dark.whole(p.Photo)
	if w.err = cmp.Or(w.err, err); fitted.Data == nil {
		return remark(w.dark.placeholder())
	}
	// Hugo serves a page from a folder of its name, so there the same link leads to the second copy.
	w.err = cmp.Or(w.err, w.files.keep(name, fitted.Data), w.files.keep(w.name+"/"+name, fitted.Data))
	if p.Covered {
		return markdown.Link(markdown.BareLine(w.p.Text("chronicle.post.covered", "N", 1)), name)
	}
	return "!" + markdown.Link(markdown.BareLine(p.Alt), name)
}
