package chronicle

import (
	"cmp"
	"slices"
	"strconv"

	"cronista/internal/event"
	"cronista/internal/journal"
	"cronista/internal/journal/markdown"
	"cronista/internal/journal/told"
)

// writePosts writes narration as bare prose, and anything else as a quote that opens with whose it is.
func (b *book) writePosts(pg *page, posts passage) {
	body, heading := &pg.Doc, b.postHeading(pg, posts[0].(*told.Post))
	if heading != "" {
		body = &markdown.Doc{}
	}
	for _, block := range posts {
		post := block.(*told.Post)
		if a := post.Answers; a != nil {
			body.Add(markdown.Mark{Class: "answer"}.Italic(markdown.Link(markdown.Escape(a.Text), b.placeHref(pg, a.Session, a.Place))))
		}
		if hasMedia(post) {
			b.writeFigure(pg, body, post)
		} else {
			blocks := b.words(pg, post.Parts[0])
			blocks[0] = markdown.Anchored(post.Parts[0].Place.Anchor(), blocks[0])
			body.Add(blocks...)
		}
		for _, part := range post.Parts {
			b.writeHistory(body, part.History)
		}
	}
	if heading != "" {
		pg.Add(markdown.Quote(heading, body.Markup()))
	}
}

func hasMedia(post *told.Post) bool {
	return len(post.Parts) > 1 || len(post.Parts[0].Pictures) > 0 || post.Parts[0].Missing != ""
}

func voiceClass(v told.Voice) string {
	class := "voice-" + strconv.Itoa(v.Colour)
	if v.NPC {
		return "npc " + class
	}
	return class
}

// postHeading returns the line that says whose a post is and how it is marked, or "" for plain narration.
func (b *book) postHeading(pg *page, post *told.Post) markdown.Markup {
	class, name := "", post.Name
	switch post.Kind {
	case event.Speech:
		class = "speech " + voiceClass(post.Voice)
	case event.Note, event.Whisper:
		class = "aside"
	}
	if post.Highlighted {
		class, name = markdown.Join(" ", class, "highlight"), "★ "+cmp.Or(name, b.p.Text("chronicle.post.highlight"))
	}
	if post.Retracted {
		name = markdown.Join(" · ", name, b.p.Text("chronicle.post.retracted"))
	}
	if post.Secret {
		class, name = markdown.Join(" ", class, "secret"), cmp.Or(name, b.p.Text("chronicle.post.narration"))
	}
	if class == "" {
		return ""
	}
	label := markdown.Escape(name)
	if source := post.Parts[0].Post; post.Kind == event.Speech && !post.Retracted {
		label = b.face(pg, b.wiki.Portrait(source)) + markdown.Link(label, pg.links.Speaker(source))
	}
	return b.flag(markdown.Mark{Class: class}.Bold(label), post.Secret)
}

// words returns a message's text as blocks: at least one, which may be empty.
func (b *book) words(pg *page, part told.Part) []markdown.Markup {
	blocks := markdown.Blocks(pg.links.Link(part.Text))
	if len(blocks) == 0 {
		return []markdown.Markup{""}
	}
	if part.Retouched {
		blocks[len(blocks)-1] += " " + markdown.Mark{Class: "retouched"}.Italic(b.say("chronicle.post.retouched"))
	}
	return blocks
}

// writeFigure writes a post's pictures together, and then their captions.
func (b *book) writeFigure(pg *page, body *markdown.Doc, post *told.Post) {
	var anchors markdown.Markup
	var open, covered, placeholders, captions []markdown.Markup
	for _, part := range post.Parts {
		if part.Place != (told.Place{}) {
			anchors += markdown.Anchor(part.Place.Anchor())
		}
		placeholders, captions = append(placeholders, markdown.Escape(part.Missing)), append(captions, b.words(pg, part)...)
		for _, p := range part.Pictures {
			switch shown := b.photo(pg, p); {
			case shown == "":
				placeholders = append(placeholders, markdown.Escape(b.dark.placeholder()))
			case p.Covered:
				covered = append(covered, shown)
			default:
				open = append(open, shown)
			}
		}
	}
	if missing := markdown.Join(" · ", placeholders...); missing != "" {
		body.Add(markdown.Mark{Class: "media"}.Italic(anchors + missing))
		anchors = ""
	}
	if len(open)+len(covered) == 0 {
		body.Add(anchors)
		body.Add(captions...)
		return
	}
	body.Open(markdown.Mark{Class: "figure"})
	body.Add(anchors + markdown.Join(" ", open...))
	if len(covered) > 0 {
		body.Fold(markdown.Mark{Class: "covered"}, markdown.Plain(b.p.Text("chronicle.post.covered", "N", len(covered))))
		body.Add(markdown.Join(" ", covered...))
		body.EndFold()
	}
	body.Add(captions...)
	body.Close()
}

// writeHistory folds away who has changed what in a post.
func (b *book) writeHistory(body *markdown.Doc, history []journal.Change) {
	if len(history) == 0 {
		return
	}
	var editors []string
	for _, change := range history {
		if !slices.Contains(editors, change.By.Name) {
			editors = append(editors, change.By.Name)
		}
	}
	summary := markdown.Plain(b.p.Text("chronicle.history.title", "N", len(history), "Names", editors))
	body.Fold(markdown.Mark{Class: "history"}, summary+` <i class="flag">`+markdown.Plain(b.hidden())+"</i>")
	for _, change := range history {
		speaker := b.p.Text("chronicle.post.the_narration")
		if change.Was != nil {
			speaker = cmp.Or(change.Was.Speaker, speaker)
		}
		what := b.say("chronicle.history."+string(change.Kind), "Name", change.By.Name, "Speaker", speaker)
		body.Add(markdown.Escape(b.p.DateTime(change.Time.In(b.zone))) + " · " + what)
		if change.Kind == journal.Reworded {
			body.Add(markdown.Quote(prose(change.Was.Text)...))
		}
	}
	body.EndFold()
}
