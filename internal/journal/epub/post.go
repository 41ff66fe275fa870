package epub

import (
	"fmt"

	"cronista/internal/event"
	"cronista/internal/journal/told"
)

// photo is a picture in the archive.
type photo struct {
	href          string
	width, height int
}

// writePost gives narration as bare prose, and runs a speaker's name into their first line.
func (pg *page) writePost(post *told.Post) {
	if post.Retracted {
		return
	}
	class := markup("narration")
	switch {
	case post.Secret:
		class = "secret"
	case post.Kind == event.Speech:
		class = "speech"
	case post.Kind != event.Narration:
		class = "aside"
	}
	pg.write(`<div class="` + class + `" id="` + markup(post.Parts[0].Place.Anchor()) + `">`)
	if a := post.Answers; a != nil {
		pg.block(element("p", "answer", link(escape(a.Text), pg.href(a.Session, a.Place))))
	}
	var name markup
	if !post.Continues {
		name = pg.flag(element("b", "name", mention(escape(post.Name), pg.links.Speaker(post.Parts[0].Post))), post.Secret)
	}
	var words []paragraph
	for _, part := range post.Parts {
		if name != "" && (len(part.Pictures) > 0 || part.Missing != "") {
			pg.paragraphs(paragraph{inner: name})
			name = ""
		}
		for _, p := range part.Pictures {
			pg.writePicture(p)
		}
		pg.paragraphs(paragraph{inner: escape(withoutIcon(part.Missing)), class: "missing"})
		words = append(words, pg.words(part)...)
	}
	if len(words) > 0 && !words[0].quoted {
		words[0].inner = join(" ", name, words[0].inner)
	} else {
		pg.paragraphs(paragraph{inner: name})
	}
	pg.paragraphs(words...)
	pg.write("</div>")
}

func (pg *page) words(part told.Part) []paragraph {
	all := pg.prose(pg.links.Link(part.Text))
	if len(all) > 0 && part.Retouched {
		all[len(all)-1].inner += " " + element("small", "flag", escape(withoutIcon(pg.p.Text("chronicle.post.retouched"))))
	}
	return all
}

// href returns the address of a post, or "" if this book lacks its session.
func (b *book) href(session int, place told.Place) string {
	breaks, written := b.breaks[session]
	if !written {
		return ""
	}
	return fileOf(storyPage(session, breaks.Page(place))) + "#" + place.Anchor()
}

func (pg *page) writePicture(p told.Picture) {
	stored, ok := pg.store(p.Photo)
	if !ok {
		pg.paragraphs(paragraph{inner: escape(withoutIcon(pg.Placeholder)), class: "missing"})
		return
	}
	image := markup(fmt.Sprintf(`<img src="%s" alt="%s" width="%d" height="%d"/>`, escape(stored.href), escape(p.Alt), stored.width, stored.height))
	if p.Covered {
		pg.paragraphs(paragraph{inner: pg.cover(pg.say("epub.covered"), element("figure", "", image)), class: "covered"})
	} else {
		pg.block(element("figure", "", image))
	}
}

// store puts a photo in the archive, once, and reports whether it can be shown.
func (b *book) store(stored *event.Photo) (photo, bool) {
	kept, done := b.photos[stored.SHA256]
	onCover := b.framed != stored.SHA256 && b.teller.Cover != nil && b.teller.Cover.SHA256 == stored.SHA256
	if done && !onCover || b.files.err != nil {
		return kept, done
	}
	name, fitted, err := b.Photo(stored)
	if b.files.fail(err); onCover {
		b.framed, b.frontispiece = stored.SHA256, fitted.Data
	}
	if done || fitted.Data == nil {
		return kept, done
	}
	kept = photo{photoFolder + name, fitted.Width, fitted.Height}
	b.files.add(item{Href: kept.href, Type: fitted.MIME}, fitted.Data)
	b.photos[stored.SHA256] = kept
	return kept, true
}
