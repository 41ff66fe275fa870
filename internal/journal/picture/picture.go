// Package picture makes the copy of a stored picture that an output shows: no larger than the output
// allows, upright, and without the metadata that says where and with what it was taken.
package picture

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"math"
)

// MaxSide is the longest side of any copy, in pixels. It is that of Telegram's largest photos.
const MaxSide = 2560

// The types of a copy.
const (
	JPEG = "image/jpeg"
	PNG  = "image/png"
)

// Each error of Fit is one of these. An output should go on without that picture, and say so.
var (
	ErrUnreadable = errors.New("the picture is damaged, or is not a still JPEG, PNG, GIF or WebP")
	ErrTooLarge   = errors.New("the picture is too large to scale")
	ErrNoRoom     = errors.New("the picture does not fit in so few bytes")
)

// Limits are what an output allows a picture. The zero value only cleans it.
type Limits struct {
	// Side is the most pixels on the longer side. Zero, or anything over MaxSide, means MaxSide.
	Side int
	// Bytes is the most bytes of Data, or zero for any number. A data URL takes a third more.
	Bytes int
}

// Picture is a copy that fits.
type Picture struct {
	Data          []byte
	MIME          string
	Width, Height int
}

// Type returns the type of the copies of a picture that is stored with the given type, so that a page
// can name a file before it is made. A JPEG stays one. The rest become PNG, which keeps transparency.
func Type(stored string) string {
	if stored == JPEG {
		return JPEG
	}
	return PNG
}

// Fit returns a copy of a JPEG, PNG, GIF or WebP file within the limits. It keeps the proportions, never
// enlarges, and takes a GIF's first frame. The same input always gives the same bytes.
//
// An upright JPEG that already fits only loses its metadata: it is not decoded, so that is quick and
// costs no quality, and damage among its pixels goes unnoticed. Anything else is decoded, unless its
// pixels would take over 128 MB. Fit is safe for concurrent use, and each call takes its own memory.
func Fit(data []byte, limits Limits) (Picture, error) {
	src, err := inspect(data)
	if err != nil {
		return Picture{}, err
	}
	side := min(cmp.Or(limits.Side, MaxSide), MaxSide)
	budget := cmp.Or(limits.Bytes, math.MaxInt)
	if side < 0 || budget < 0 {
		return Picture{}, ErrNoRoom
	}
	if src.mime == JPEG && src.orientation == upright && longer(src.size) <= side && len(src.data) <= budget {
		return Picture{src.data, JPEG, src.size.X, src.size.Y}, nil
	}
	img, err := src.decode()
	if err != nil {
		return Picture{}, err
	}
	return squeeze(img, src.orientation, Type(src.mime), side, budget)
}

// squeeze encodes an image at smaller and smaller sides until it fits the budget. Each try has at
// most four fifths of the pixels of the one before, so together they cost a few times the first.
func squeeze(img image.Image, o orientation, mime string, side, budget int) (Picture, error) {
	const (
		minSide = 32   // below which there is nothing to see
		margin  = 0.89 // since a smaller picture takes more bytes for each pixel
	)
	for side = min(side, longer(img.Bounds().Size())); ; {
		img = halve(img, side)
		p, err := encode(redraw(img, o, side), mime)
		if err != nil || len(p.Data) <= budget {
			return p, err
		}
		if side <= minSide {
			return Picture{}, ErrNoRoom
		}
		side = max(minSide, int(float64(side)*margin*math.Sqrt(float64(budget)/float64(len(p.Data)))))
	}
}

func encode(img image.Image, mime string) (Picture, error) {
	const quality = 75
	var out bytes.Buffer
	var err error
	if mime == JPEG {
		err = jpeg.Encode(&out, img, &jpeg.Options{Quality: quality})
	} else {
		err = png.Encode(&out, img)
	}
	if err != nil {
		return Picture{}, fmt.Errorf("%w: %w", ErrUnreadable, err)
	}
	return Picture{out.Bytes(), mime, img.Bounds().Dx(), img.Bounds().Dy()}, nil
}

func longer(size image.Point) int { return max(size.X, size.Y) }
