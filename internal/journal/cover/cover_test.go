package cover_test

import (
	"bytes"
	"image"
	"image/jpeg"
	"strings"
	"testing"

	"cronista/internal/journal/cover"
)

// lettered returns the smallest rectangle that holds the title, which alone is near white.
func lettered(t *testing.T, d cover.Design) (ink image.Rectangle) {
	t.Helper()
	data, err := d.JPEG(cover.Preview)
	if err != nil {
		t.Fatal(err)
	}
	sheet, err := jpeg.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	for y := range cover.Preview.Y {
		for x := range cover.Preview.X {
			if _, _, blue, _ := sheet.At(x, y).RGBA(); blue > 0xd000 {
				ink = ink.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return ink
}

func TestAnyTitleStaysInsideTheFrame(t *testing.T) {
	frame := image.Rectangle{Max: cover.Preview}.Inset(80)
	for _, title := range []string{"Ñu", strings.Repeat("La larga marcha ", 60), strings.Repeat("W", 200)} {
		if ink := lettered(t, cover.Design{Overline: "Crónica", Title: title, Picture: []byte("no es una foto")}); ink.Empty() || !ink.In(frame) {
			t.Errorf("%.20q takes %v", title, ink)
		}
	}
}

func TestLettersThatTheTypefaceLacksAreLeftOut(t *testing.T) {
	if with, without := lettered(t, cover.Design{Title: "🎲 Siwa 砂"}), lettered(t, cover.Design{Title: "Siwa"}); with != without {
		t.Errorf("the title takes %v, and %v without them", with, without)
	}
}
