package chronicle

import (
	"bytes"
	"fmt"
	"image"
	"strings"

	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/journal"
	"cronista/internal/journal/picture"
)

// The longest side of each output's pictures, in pixels.
const (
	siteSide   = 2048 // enough to read a map by zooming
	pageSide   = 1600 // a blog's or a book's: an e-reader's screen
	bundleSide = 1280 // twice the column's width
	faceSide   = 144  // in any of them, a portrait beside a name
)

// negative is a stored photo, and which of its copies is wanted.
type negative struct {
	*event.Photo
	face bool
}

// stem names the copy, less the extension.
func (n negative) stem() string {
	const length = 20
	stem := strings.ToLower(n.SHA256[:min(length, len(n.SHA256))])
	if n.face {
		return stem + "-face"
	}
	return stem
}

// darkroom makes the copies of stored photos that one output shows, one at a time.
type darkroom struct {
	log  *journal.Log
	side int
	// closed makes none.
	closed bool
	// shelf has the copies of this size that need not be made again.
	shelf shelf
	// budget is nil if they may take any room.
	budget *budget
	// leftOut counts the photos that were asked for while it was closed, or had no room.
	leftOut int
	// prints, if set, keeps the copies in place of the output.
	prints Prints
}

// Prints keeps the copies of a live site's photos, which outlast the commit that they were made for.
type Prints interface {
	// Describe returns a copy without its Data. It calls develop unless it remembers the copy.
	Describe(stem string, develop func() (picture.Picture, error)) (picture.Picture, error)
}

func newDarkroom(l *journal.Log, o Options) *darkroom {
	d := &darkroom{log: l, side: siteSide, closed: o.NoPhotos, shelf: shelf{}}
	switch {
	case o.Only != "":
		d.side = pageSide
	case o.Single:
		d.side = bundleSide
	}
	return d
}

// placeholder returns the words that stand for a photo with no copy.
func (d *darkroom) placeholder() string {
	if d.closed {
		return d.log.Printer().Text("chronicle.post.left_out")
	}
	return d.log.Printer().Text("chronicle.post.unreadable")
}

// develop returns a file name for the copy of a stored photo, and the copy. It has no data if the photo
// is damaged, too large to decode or left out: the story goes on without it.
func (d *darkroom) develop(stored negative) (name string, fitted picture.Picture, err error) {
	share, fits := d.budget.next()
	if d.closed || !fits {
		d.leftOut++
		return "", fitted, nil
	}
	sum, err := eventlog.ParseHash(stored.SHA256)
	if err != nil {
		return "", fitted, nil //nolint:nilerr // a record that names no blob is a damaged photo
	}
	name = stored.stem()
	if fitted = describe(d.shelf.take(name)); fitted.Data == nil || share > 0 && len(fitted.Data) > share {
		data, err := d.log.Blob(d.log.ID, sum)
		if err != nil {
			return "", fitted, fmt.Errorf("read photo %s: %w", sum, err)
		}
		limits := picture.Limits{Side: d.side, Bytes: share}
		if stored.face {
			limits.Side = faceSide
		}
		fitted, _ = picture.Fit(data, limits)
	}
	d.budget.spend(len(fitted.Data))
	return name + extensionOf(fitted), fitted, nil
}

// whole is develop for a copy that is no face.
func (d *darkroom) whole(stored *event.Photo) (string, picture.Picture, error) {
	return d.develop(negative{Photo: stored})
}

// measure is develop for a page. The copy has no Width if it cannot be shown, and no Data if prints has it.
func (d *darkroom) measure(stored negative) (name string, fitted picture.Picture, err error) {
	if d.prints == nil {
		return d.develop(stored)
	}
	fitted, err = d.prints.Describe(stored.stem(), func() (picture.Picture, error) { return d.copyOf(stored) })
	return stored.stem() + extensionOf(fitted), fitted, err
}

func (d *darkroom) copyOf(stored negative) (picture.Picture, error) {
	_, made, err := d.develop(stored)
	return made, err
}

// PhotoStem takes the path of a site's photo, and returns its name less the extension.
func PhotoStem(path string) (stem string, ok bool) {
	name, inFolder := strings.CutPrefix(path, photoFolder+"/")
	stem, _, _ = strings.Cut(name, ".")
	return stem, inFolder
}

// PhotoPath returns where a site has a copy.
func PhotoPath(stem string, fitted picture.Picture) string {
	return photoFolder + "/" + stem + extensionOf(fitted)
}

func extensionOf(fitted picture.Picture) string {
	if fitted.MIME == picture.JPEG {
		return ".jpg"
	}
	return ".png"
}

// describe reads the header of a copy that was made before. It returns the zero Picture for anything else.
func describe(data []byte) picture.Picture {
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return picture.Picture{}
	}
	return picture.Picture{Data: data, MIME: "image/" + format, Width: config.Width, Height: config.Height}
}

// budget is the room that a file has for the pictures still to come. Each gets an equal share, and
// leaves what it does not use to the rest.
type budget struct {
	room, pictures int64
	// weight is how many bytes of the file a byte of a picture takes.
	weight float64
}

// pictureOverhead is the most that a picture's markup and its entries in an archive take.
const pictureOverhead = 1200

// next returns the most bytes that the next picture may have, where 0 is any number.
func (b *budget) next() (share int, fits bool) {
	const least = 4 << 10 // a thumbnail. Rather than go lower, the last pictures are left out
	if b == nil {
		return 0, true
	}
	within := func(room int64) int { return int(float64(room-pictureOverhead) / b.weight) }
	share = max(within(b.room/max(b.pictures, 1)), least)
	b.pictures--
	return share, share <= within(b.room)
}

func (b *budget) spend(size int) {
	if b != nil {
		b.room -= int64(float64(size)*b.weight) + pictureOverhead
	}
}
