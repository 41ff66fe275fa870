// Package cover draws a title on a plain ground, for a book's cover or a link's preview. Both have
// to be bitmaps: most e-readers' shelves, and every chat's previews, ignore SVG.
package cover

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	_ "image/png" // for image.Decode

	"golang.org/x/image/draw"
)

// The usual sizes, in pixels.
var (
	Book    = image.Pt(1200, 1800)
	Preview = image.Pt(1200, 630)
)

var (
	ground = color.RGBA{0x2a, 0x20, 0x1b, 0xff}
	paper  = color.RGBA{0xfb, 0xf8, 0xf1, 0xff}
	accent = color.RGBA{0xeb, 0x97, 0x7a, 0xff}
)

// Design is what a cover shows. Letters that the typeface lacks are left out: it has the Latin, Greek
// and Cyrillic ones.
type Design struct {
	Overline, Title, Footline string
	// Picture is a JPEG or PNG that package picture has made, or nil. One that cannot be decoded is left out.
	Picture []byte
}

// JPEG draws the design at a size. The same design always gives the same bytes.
func (d Design) JPEG(size image.Point) ([]byte, error) {
	const margin, quality = 90, 85
	sheet := image.NewRGBA(image.Rectangle{Max: size})
	fill(sheet, sheet.Rect, ground)
	frame := sheet.Rect.Inset(margin / 2)
	fill(sheet, frame, accent)
	fill(sheet, frame.Inset(3), ground)

	area := sheet.Rect.Inset(margin)
	if photo, _, err := image.Decode(bytes.NewReader(d.Picture)); err == nil {
		window := area
		window.Max.Y = area.Min.Y + area.Dy()/2
		draw.ApproxBiLinear.Scale(sheet, window, photo, crop(photo.Bounds(), window.Size()), draw.Over, nil)
		area.Min.Y = window.Max.Y + margin/2
	}
	if err := d.letter(sheet, area); err != nil {
		return nil, fmt.Errorf("draw the cover: %w", err)
	}
	var out bytes.Buffer
	err := jpeg.Encode(&out, sheet, &jpeg.Options{Quality: quality})
	return out.Bytes(), err
}

// letter centres the three texts in an area, one under another.
func (d Design) letter(sheet draw.Image, area image.Rectangle) error {
	const small, large, gap = 40, 132, 44
	edge := image.Pt(area.Dx(), min(area.Dy()/5, 3*small))
	over, err := typeset(d.Overline, small, edge)
	if err != nil {
		return err
	}
	foot, err := typeset(d.Footline, small, edge)
	if err != nil {
		return err
	}
	rest := over.height() + foot.height() + 2*gap
	title, err := typeset(d.Title, large, image.Pt(area.Dx(), area.Dy()-rest))
	if err != nil {
		return err
	}
	at := image.Pt(area.Min.X+area.Dx()/2, area.Min.Y+(area.Dy()-rest-title.height())/2)
	over.draw(sheet, at, accent)
	at.Y += over.height() + gap
	title.draw(sheet, at, paper)
	at.Y += title.height() + gap
	foot.draw(sheet, at, accent)
	return nil
}

func fill(sheet draw.Image, r image.Rectangle, c color.Color) {
	draw.Draw(sheet, r, image.NewUniform(c), image.Point{}, draw.Src)
}

// crop returns the middle of a rectangle, in the proportions of a window.
func crop(r image.Rectangle, window image.Point) image.Rectangle {
	size := image.Pt(min(r.Dx(), r.Dy()*window.X/window.Y), min(r.Dy(), r.Dx()*window.Y/window.X))
	corner := r.Min.Add(r.Size().Sub(size).Div(2))
	return image.Rectangle{corner, corner.Add(size)}
}
