package cover

import (
	"image"
	"image/color"
	"image/draw"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gosmallcaps"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"
)

// paragraph is text broken into lines.
type paragraph struct {
	face    font.Face
	lines   []string
	leading int
}

// typeset sets text as large as fits a box, up to a size in pixels. What does not fit at the smallest is cut off.
func typeset(text string, size int, box image.Point) (paragraph, error) {
	const smallest = 28
	typeface, err := opentype.Parse(gosmallcaps.TTF)
	if err != nil {
		return paragraph{}, err
	}
	words := strings.Fields(strings.Map(func(r rune) rune {
		if glyph, err := typeface.GlyphIndex(nil, r); !unicode.IsSpace(r) && (err != nil || glyph == 0) {
			return -1
		}
		return r
	}, norm.NFC.String(text)))
	for ; ; size = size * 9 / 10 {
		face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: float64(size), DPI: 72})
		if err != nil {
			return paragraph{}, err
		}
		p := paragraph{face: face, leading: size * 6 / 5}
		tooWide := func(line string) bool { return font.MeasureString(face, line).Ceil() > box.X }
		p.lines = wrap(words, tooWide)
		if size <= smallest || p.height() <= box.Y && !slices.ContainsFunc(p.lines, tooWide) {
			p.lines = p.lines[:min(len(p.lines), box.Y/p.leading)]
			for i, line := range p.lines {
				for letters := []rune(line); tooWide(p.lines[i]); p.lines[i] = string(letters) + "…" {
					letters = letters[:len(letters)*9/10]
				}
			}
			return p, nil
		}
	}
}

func wrap(words []string, tooWide func(string) bool) []string {
	var lines []string
	for _, word := range words {
		if last := len(lines) - 1; last >= 0 && !tooWide(lines[last]+" "+word) {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

func (p paragraph) height() int { return len(p.lines) * p.leading }

// draw centres each line under a point.
func (p paragraph) draw(sheet draw.Image, top image.Point, ink color.Color) {
	pen := font.Drawer{Dst: sheet, Src: image.NewUniform(ink), Face: p.face}
	for i, line := range p.lines {
		pen.Dot = fixed.P(top.X-pen.MeasureString(line).Ceil()/2, top.Y+i*p.leading+p.leading*4/5)
		pen.DrawString(line)
	}
}
