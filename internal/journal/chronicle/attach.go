package chronicle

import (
	"cmp"
	"io"

	"cronista/internal/event"
	"cronista/internal/journal"
	"cronista/internal/journal/wiki"
)

// Attachment is what Attach wrote.
type Attachment struct {
	Name string
	// LeftOut counts the photos that there was no room for, however small.
	LeftOut int
}

// Attach writes a chronicle as one file for a chat, with its pictures scaled until it is within a limit
// in bytes. Plain Markdown is a ZIP, unless it is one session with no pictures. So is an HTML or Markdown
// file whose text alone is over the limit; the caller must see whether that was enough.
// A session that does not exist is a refusal.
func Attach(w io.Writer, l *journal.Log, o Options, f Format, limit int64) (Attachment, error) {
	o = o.attached(f)
	if err := o.check(l); err != nil {
		return Attachment{}, err
	}
	text, photos, err := measure(l, o, f, limit)
	if err != nil {
		return Attachment{}, err
	}
	d := newDarkroom(l, o)
	d.budget = &budget{room: limit - text, pictures: photos, weight: pictureWeights[f]}
	name := FileName(l, o, f)
	switch {
	case f == Plain:
		name, err = writePack(w, l, o, d)
	case f != EPUB && text > limit:
		files := newPack(w, l)
		err = files.stream(name, func(w io.Writer) error { return writeOne(w, l, o, f, d) })
		name, err = FileName(l, o, zipped), cmp.Or(err, files.zip.Close())
	default:
		err = writeOne(w, l, o, f, d)
	}
	if o.NoPhotos {
		d.leftOut = 0
	}
	return Attachment{name, d.leftOut}, err
}

// attached returns the options for one file of a format.
func (o Options) attached(f Format) Options {
	if o.Single = true; f == EPUB || f == Plain {
		o.Only = f
	}
	return o
}

// pictureWeights allow for base64, and for plain Markdown's second copy.
var pictureWeights = map[Format]float64{HTML: 4.0 / 3, Markdown: 4.0 / 3, EPUB: 1, Plain: 2}

// writeOne writes a self-contained file.
func writeOne(w io.Writer, l *journal.Log, o Options, f Format, d *darkroom) error {
	switch f {
	case EPUB:
		return writeEPUB(w, l, o, d)
	case Plain:
		_, err := writePack(w, l, o, d)
		return err
	default:
		return writeSingleFiles(l, o, d, []*singleFile{{format: f, out: w}})
	}
}

// measure returns no less than the size of a file without its photos, and how many those are. Unless
// the log plainly leaves room for all, it finds out by writing the file to nowhere.
func measure(l *journal.Log, o Options, f Format, limit int64) (text, photos int64, err error) {
	const (
		perRecordByte, besides = 8, 2 << 20 // at worst; the rest is the frame, the luck and the cast
		ample                  = 2 << 20    // for a picture
		coverPicture           = 512 << 10  // the most that one adds to a book's cover
	)
	w, err := wiki.Read(l, o.Viewer)
	if err != nil {
		return 0, 0, err
	}
	if text = besides; !o.NoPhotos {
		photos = 2 * int64(len(w.Pictures())) // each may have a face too
	}
	for record, err := range l.Records(l.ID, 1, l.Last) {
		if err != nil {
			return 0, 0, err
		}
		if o.Session == 0 || l.SessionOf(event.ActionID(record.Seq)) == o.Session {
			text += perRecordByte * int64(len(record.Body))
		}
		if event.TypeOf(record.Body) == event.TypePhoto && !o.NoPhotos {
			photos++
		}
	}
	if text+photos*ample <= limit {
		return text, photos, nil
	}
	var size counter
	o.NoPhotos, o.Progress = true, nil
	d := newDarkroom(l, o)
	err = writeOne(&size, l, o, f, d)
	return int64(size) + coverPicture, int64(d.leftOut), err
}

type counter int64

func (c *counter) Write(data []byte) (int, error) {
	*c += counter(len(data))
	return len(data), nil
}
