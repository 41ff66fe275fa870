package picture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"slices"
	"testing"

	"cronista/internal/costtest"
)

func TestFitsASide(t *testing.T) {
	for _, c := range []struct {
		from image.Point
		side int
		want image.Point
	}{
		{image.Pt(400, 300), 100, image.Pt(100, 75)},
		{image.Pt(301, 403), 250, image.Pt(187, 250)},
		{image.Pt(64, 48), 1000, image.Pt(64, 48)},
		{image.Pt(3000, 60), 0, image.Pt(MaxSide, 51)},
		{image.Pt(3000, 60), 9000, image.Pt(MaxSide, 51)},
	} {
		img := quarters(c.from.X, c.from.Y)
		for stored, data := range map[string][]byte{JPEG: asJPEG(img), PNG: asPNG(img), "image/gif": asGIF(img)} {
			t.Run(fmt.Sprint(stored, c.from, c.side), func(t *testing.T) {
				p, got := fit(t, data, Limits{Side: c.side})
				if got.Bounds().Size() != c.want || corners(got) != "rgb-" || p.MIME != Type(stored) {
					t.Errorf("got a %s of %v with corners %s", p.MIME, got.Bounds(), corners(got))
				}
				if _, _, _, alpha := got.At(p.Width-1, p.Height-1).RGBA(); stored != JPEG && alpha != 0 {
					t.Error("the transparency is lost")
				}
			})
		}
	}
}

func TestAThinStripKeepsAPixel(t *testing.T) {
	if p, _ := fit(t, flatWebP(1, 5000), Limits{Side: 100}); p.Width != 1 || p.Height != 100 || p.MIME != Type("image/webp") {
		t.Errorf("got a %s of %d × %d", p.MIME, p.Width, p.Height)
	}
}

func TestFitsABudgetAndUsesIt(t *testing.T) {
	img := grain(640, 480)
	for _, data := range [][]byte{asJPEG(img), asPNG(img)} {
		for _, budget := range []int{len(data) / 2, len(data) / 10, 4000} {
			if p, _ := fit(t, data, Limits{Bytes: budget}); len(p.Data) < budget/3 {
				t.Errorf("a %s takes only %d bytes of %d", p.MIME, len(p.Data), budget)
			}
		}
		for _, limits := range []Limits{{Bytes: 100}, {Bytes: -1}, {Side: -1}} {
			if _, err := Fit(data, limits); !errors.Is(err, ErrNoRoom) {
				t.Errorf("%+v: got %v", limits, err)
			}
		}
	}
}

func TestFineDetailIsAveraged(t *testing.T) {
	stripes := image.NewGray(image.Rect(0, 0, 600, 60))
	for i := range stripes.Pix {
		stripes.Pix[i] = uint8(i % 2 * 255)
	}
	p, img := fit(t, asPNG(stripes), Limits{Side: 70})
	for x := range p.Width {
		if grey := color.GrayModel.Convert(img.At(x, 3)).(color.Gray).Y; grey < 120 || grey > 135 {
			t.Fatalf("pixel %d is %d, want mid grey", x, grey)
		}
	}
}

func TestSetsUpright(t *testing.T) {
	img := quarters(64, 32)
	for number, want := range []string{"rgb-", "rgb-", "gr-b", "-bgr", "b-rg", "rbg-", "br-g", "-gbr", "g-rb", "rgb-"} {
		size := image.Pt(64, 32)
		if number >= 5 && number <= 8 {
			size = image.Pt(32, 64)
		}
		for _, data := range [][]byte{
			withSegments(asJPEG(img), segment(markerExif, exifPrefix, exifBlock(binary.BigEndian, uint16(number)))),
			withChunk(asPNG(img), "eXIf", exifBlock(binary.LittleEndian, uint16(number))),
		} {
			for _, shrink := range []int{1, 2} {
				p, got := fit(t, data, Limits{Side: 64 / shrink})
				if corners(got) != want || got.Bounds().Size() != size.Div(shrink) {
					t.Errorf("%s, orientation %d: got %v with corners %s, want %s", p.MIME, number, got.Bounds(), corners(got), want)
				}
			}
		}
	}
	exif := exifBlock(binary.BigEndian, 6)
	webp := slices.Concat(flatWebP(40, 10), binary.LittleEndian.AppendUint32([]byte("EXIF"), uint32(len(exif))), exif)
	if p, _ := fit(t, webp, Limits{}); p.Width != 10 || p.Height != 40 {
		t.Errorf("the WebP is %d × %d", p.Width, p.Height)
	}
}

func TestAJPEGThatFitsOnlyLosesItsMetadata(t *testing.T) {
	jfif := []byte("JFIF\x00\x01\x01\x00\x00\x01\x00\x01\x00\x00")
	clean := withSegments(asJPEG(grain(200, 100)), segment(markerJFIF, jfif))
	last := len(clean) - 2
	tagged := slices.Concat(clean[:last], segment(0xfe, []byte(secret)), clean[last:], []byte(secret), clean)
	tagged = withSegments(tagged,
		segment(markerExif, exifPrefix, exifBlock(binary.LittleEndian, 1), asJPEG(quarters(8, 8))),
		segment(markerJFIF, jfif, []byte(secret)), []byte(secret), segment(0xed, []byte(secret)))
	if p, _ := fit(t, tagged, Limits{Side: 200, Bytes: len(clean)}); !bytes.Equal(p.Data, clean) {
		t.Errorf("got %d bytes, want the %d of the picture alone", len(p.Data), len(clean))
	}
}

func TestRefusesCheaply(t *testing.T) {
	photo, drawing := asJPEG(grain(64, 64)), asPNG(grain(64, 64))
	frame, scan := bytes.Index(photo, []byte{0xff, 0xc0}), bytes.Index(photo, []byte{0xff, markerScan})
	jpegOf := func(marker byte, side uint16) []byte {
		size := binary.BigEndian.AppendUint16(nil, side)
		return slices.Concat(photo[:frame+1], []byte{marker}, photo[frame+2:frame+5], size, size, photo[frame+9:])
	}
	pngOf := func(w, h uint32) []byte {
		header := append(binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, w), h), 8, 6, 0, 0, 0)
		return slices.Concat(drawing[:8], chunk("IHDR", header), drawing[afterHeader:])
	}
	for want, files := range map[error]map[string][]byte{
		ErrTooLarge: {
			"huge JPEG":         jpegOf(0xc0, 30000),
			"large progressive": jpegOf(markerProgressive, 4000),
			"many scans":        slices.Concat(photo[:scan], bytes.Repeat(photo[scan:len(photo)-2], 50)),
			"huge PNG":          pngOf(20000, 20000),
			"long PNG":          pngOf(10_000_000, 1),
			"huge GIF":          slices.Concat([]byte("GIF89a\xff\xff\xff\xff"), asGIF(quarters(8, 8))[10:]),
			"huge WebP":         flatWebP(16384, 16384),
		},
		ErrUnreadable: {
			"nothing":       nil,
			"text":          []byte("<svg onload=alert(1)>"),
			"no size":       jpegOf(0xc0, 0),
			"no scan":       photo[:scan],
			"half a header": photo[:frame+6],
			"half a JPEG":   photo[:scan+100],
			"half a PNG":    drawing[:len(drawing)/2],
		},
	} {
		for name, data := range files {
			costtest.Within(t, 1, func() {
				if _, err := Fit(data, Limits{Side: 32}); !errors.Is(err, want) {
					t.Errorf("%s: got %v, want %v", name, err, want)
				}
			})
		}
	}
}

func TestTheLargestPictureIsBounded(t *testing.T) {
	costtest.Within(t, 128, func() { must(Fit(flatWebP(4096, 4096), Limits{Side: 500})) })
}

func FuzzFit(f *testing.F) {
	img, exif := quarters(40, 24), exifBlock(binary.BigEndian, 6)
	for _, data := range [][]byte{
		asJPEG(img), withSegments(asJPEG(img), segment(markerExif, exifPrefix, exif)),
		withChunk(asPNG(img), "eXIf", exif), asGIF(img), flatWebP(40, 24),
	} {
		f.Add(data, uint8(0), uint16(0))
		f.Add(data, uint8(9), uint16(700))
	}
	f.Fuzz(func(t *testing.T, data []byte, side uint8, budget uint16) {
		limits := Limits{int(side), int(budget)}
		p, err := Fit(data, limits)
		if err != nil && !errors.Is(err, ErrUnreadable) && !errors.Is(err, ErrTooLarge) && !errors.Is(err, ErrNoRoom) {
			t.Errorf("an error of no known kind: %v", err)
		}
		checkLimits(t, p, limits)
	})
}

// BenchmarkFit is a photo of Telegram's usual size, for a site and for a single file of many.
func BenchmarkFit(b *testing.B) {
	photo := asJPEG(grain(1280, 960))
	for name, limits := range map[string]Limits{"as it is": {}, "to a side": {Side: 800}, "to a budget": {Bytes: 100 << 10}} {
		b.Run(name, func(b *testing.B) {
			var p Picture
			for b.Loop() {
				p = must(Fit(photo, limits))
			}
			b.ReportMetric(float64(len(photo)>>10), "KB-in")
			b.ReportMetric(float64(len(p.Data)>>10), "KB-out")
			b.ReportMetric(float64(p.Width), "px")
		})
	}
}
