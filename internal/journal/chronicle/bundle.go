package chronicle

import (
	"cmp"
	"encoding/base64"
	"io"
	"os"

	"cronista/internal/event"
	"cronista/internal/journal"
	"cronista/internal/journal/markdown"
	"cronista/internal/journal/picture"
	"cronista/internal/journal/told"
)

// bundleSide is the longest side of a single file's pictures, in pixels: twice the column's width.
const bundleSide = 1280

// bundle is the output that runs all the pages together, with their pictures inside.
type bundle struct {
	// spool has the data of the pictures so far, which are in order.
	spool    *os.File
	spooled  int64
	pictures []bundled
	// room is how many bytes the pictures still to come may share, and left how many those are. With
	// none left there is no limit.
	room, left int64
}

// bundled is a picture, with what writes it as a data URL.
type bundled struct {
	name    string
	address func(io.Writer) error
}

func (*bundle) paginate(s *told.Session) ([]*told.Page, told.Breaks) {
	whole := &told.Page{Start: s.Pages[0].Start}
	for _, part := range s.Pages {
		whole.Scenes = append(whole.Scenes, part.Scenes...)
	}
	return []*told.Page{whole}, nil
}

func (*bundle) opensFile(page string) bool { return page == indexPage }

func (*bundle) href(page, anchor string) string { return "#" + cmp.Or(anchor, pageAnchor(page)) }

func (*bundle) scriptHref(_, anchor string) string { return "#" + anchor }

func (*bundle) landing(anchor string) markdown.Markup { return markdown.Anchor(anchor) }

// limits gives each picture an equal share of the room, and leaves what it does not use to the rest.
func (b *bundle) limits() picture.Limits {
	const least = 12 << 10 // below which a file that is too large is better than a blurred one
	if b.left == 0 {
		return picture.Limits{Side: bundleSide}
	}
	share := max(b.room/b.left, least)
	b.left--
	return picture.Limits{Side: bundleSide, Bytes: int(share)}
}

func (b *bundle) store(name, mime string, data []byte) (func(io.Writer) error, error) {
	from, size := b.spooled, int64(len(data))
	address := func(w io.Writer) error {
		return writeBetween(w, "data:"+mime+";base64,", func(w io.Writer) error {
			encoder := base64.NewEncoder(base64.StdEncoding, w)
			_, err := io.Copy(encoder, io.NewSectionReader(b.spool, from, size))
			return cmp.Or(err, encoder.Close())
		}, "")
	}
	b.pictures, b.spooled, b.room = append(b.pictures, bundled{name, address}), from+size, b.room-size
	_, err := b.spool.Write(data)
	return address, err
}

// image refers to a picture, so that its data can go after the text.
func (*bundle) image(name string, alt markdown.Markup) markdown.Markup {
	return "![" + alt + "][" + markdown.Markup(name) + "]"
}

// writeDefinitions ends a Markdown file with the data of its pictures.
func (b *bundle) writeDefinitions(w io.Writer) error {
	done := map[string]bool{}
	for _, p := range b.pictures {
		if done[p.name] {
			continue
		}
		done[p.name] = true
		if err := writeBetween(w, "["+p.name+"]: ", p.address, "\n"); err != nil {
			return err
		}
	}
	return nil
}

// measure counts the pictures to come, and works out how much of a file's size the text leaves them.
func (b *bundle) measure(l *journal.Log, o Options, s scope) error {
	// A record takes less room on a page than in the log. The rest is the frame, the luck and the cast.
	const perRecordByte, besides = 2, 2 << 20
	text := int64(besides)
	for record, err := range l.Records(l.ID, 1, l.Last) {
		if err != nil {
			return err
		}
		if o.Session == 0 || l.SessionOf(event.ActionID(record.Seq)) == o.Session {
			text += perRecordByte * int64(len(record.Body))
		}
		if event.TypeOf(record.Body) != event.TypePhoto {
			continue
		}
		e, err := l.Key.Decode(record.Seq, record.Body)
		if err != nil {
			return err
		}
		if post, _ := event.Amends(e.Data); s.has(l.SessionOf(post)) && l.Visible(e, o.Viewer) {
			b.left++
		}
	}
	b.room = (o.MaxBytes - text) / 4 * 3 // before base64
	return nil
}
