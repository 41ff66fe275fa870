package picture

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"math/rand/v2"
	"slices"
	"testing"
)

const secret = "40.4168N 3.7038W"

var (
	red, green = color.NRGBA{R: 255, A: 255}, color.NRGBA{G: 255, A: 255}
	blue, none = color.NRGBA{B: 255, A: 255}, color.NRGBA{}
)

// quarters is red and green above, and blue and transparent below.
func quarters(w, h int) image.Image {
	img := image.NewPaletted(image.Rect(0, 0, w, h), color.Palette{red, green, blue, none})
	for i := range img.Pix {
		img.Pix[i] = uint8(i%w*2/w + i/w*2/h*2)
	}
	return img
}

// grain is a gradient with noise, which compresses about as badly as a photo.
func grain(w, h int) image.Image {
	random := rand.New(rand.NewPCG(1, 2))
	img := image.NewRGBA(image.Rect(0, 0, w, h))
	for i := range w * h {
		n := random.IntN(28)
		copy(img.Pix[4*i:], []byte{byte(i%w*200/w + n), byte(i/w*200/h + n), byte(100 + n), 255})
	}
	return img
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func written(write func(*bytes.Buffer) error) []byte {
	var out bytes.Buffer
	return must(&out, write(&out)).Bytes()
}

func asJPEG(img image.Image) []byte {
	return written(func(w *bytes.Buffer) error { return jpeg.Encode(w, img, &jpeg.Options{Quality: 82}) })
}

func asPNG(img image.Image) []byte {
	return written(func(w *bytes.Buffer) error { return png.Encode(w, img) })
}

func asGIF(img image.Image) []byte {
	return written(func(w *bytes.Buffer) error { return gif.Encode(w, img, nil) })
}

// flatWebP is a lossless WebP of transparent black, which takes the same few bytes at any size.
func flatWebP(w, h int) []byte {
	body := binary.LittleEndian.AppendUint32([]byte{0x2f}, uint32(w-1)|uint32(h-1)<<14|1<<28)
	body = append(body, 0x88, 0x88, 0x08) // no transforms, and five codes of one symbol
	return slices.Concat([]byte("RIFF\x14\x00\x00\x00WEBPVP8L\x08\x00\x00\x00"), body)
}

// exifBlock has an orientation, after another entry and before the secret.
func exifBlock(order binary.AppendByteOrder, number uint16) []byte {
	block := []byte("MM")
	if order == binary.LittleEndian {
		block = []byte("II")
	}
	block = order.AppendUint16(order.AppendUint32(order.AppendUint16(block, 42), 8), 2)
	for _, entry := range [][2]uint16{{0x100, 3}, {0x112, number}} {
		block = order.AppendUint32(order.AppendUint16(order.AppendUint16(block, entry[0]), 3), 1)
		block = append(order.AppendUint16(block, entry[1]), 0, 0)
	}
	return append(block, "\x00\x00\x00\x00"+secret...)
}

func segment(marker byte, body ...[]byte) []byte {
	all := slices.Concat(body...)
	return append(binary.BigEndian.AppendUint16([]byte{0xff, marker}, uint16(len(all)+2)), all...)
}

func withSegments(file []byte, segments ...[]byte) []byte {
	return slices.Concat(file[:2], slices.Concat(segments...), file[2:])
}

func chunk(name string, body []byte) []byte {
	named := append([]byte(name), body...)
	return binary.BigEndian.AppendUint32(append(binary.BigEndian.AppendUint32(nil, uint32(len(body))), named...), crc32.ChecksumIEEE(named))
}

// afterHeader is where a PNG's first chunk ends.
const afterHeader = 33

func withChunk(file []byte, name string, body []byte) []byte {
	return slices.Concat(file[:afterHeader], chunk(name, body), file[afterHeader:])
}

// fit returns a copy, decoded, once it has checked all that Fit promises of any copy.
func fit(t *testing.T, data []byte, limits Limits) (Picture, image.Image) {
	t.Helper()
	p, err := Fit(data, limits)
	if err != nil {
		t.Fatal(err)
	}
	img, format, err := image.Decode(bytes.NewReader(p.Data))
	if err != nil {
		t.Fatal(err)
	}
	if size := img.Bounds().Size(); "image/"+format != p.MIME || size != image.Pt(p.Width, p.Height) {
		t.Errorf("a %s of %v is called a %s of %d × %d", format, size, p.MIME, p.Width, p.Height)
	}
	checkLimits(t, p, limits)
	if bytes.Contains(p.Data, []byte(secret)) {
		t.Error("the copy has the metadata")
	}
	return p, img
}

func checkLimits(t *testing.T, p Picture, limits Limits) {
	t.Helper()
	if side := max(p.Width, p.Height); side > MaxSide || limits.Side > 0 && side > limits.Side || limits.Bytes > 0 && len(p.Data) > limits.Bytes {
		t.Errorf("%d × %d in %d bytes is over %+v", p.Width, p.Height, len(p.Data), limits)
	}
}

// corners names the colours of an image's corners, in reading order: r, g, b, or - for none of them.
func corners(img image.Image) (names string) {
	box := img.Bounds()
	for _, at := range []image.Point{box.Min, {box.Max.X - 1, box.Min.Y}, {box.Min.X, box.Max.Y - 1}, box.Max.Sub(image.Pt(1, 1))} {
		r, g, b, _ := img.At(at.X, at.Y).RGBA()
		names += string("-rgb"[1+slices.IndexFunc([]uint32{r, g, b}, func(v uint32) bool { return v > 0xc000 })])
	}
	return names
}
