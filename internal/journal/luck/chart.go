package luck

import (
	"fmt"
	"html"
	"strconv"
	"strings"
	"unicode/utf8"

	"cronista/internal/locale"
)

// bar is one face, or a run of faces of a large die.
type bar struct {
	label     string
	count     int
	expected  float64
	low, high int
}

func bars(d Die) []bar {
	const mostBars, runs = 20, 10
	n := d.Sides()
	if n > mostBars {
		n = runs
	}
	all := make([]bar, n)
	for i := range all {
		b, from, to := &all[i], i*d.Sides()/n, (i+1)*d.Sides()/n
		b.label = strconv.Itoa(from + 1)
		if to > from+1 {
			b.label += "–" + strconv.Itoa(to)
		}
		for _, times := range d.Faces[from:to] {
			b.count += times
		}
		chance := float64(to-from) / float64(d.Sides())
		b.expected = chance * float64(d.Count)
		b.low, b.high = usual(d.Count, chance)
	}
	return all
}

// Figures is the text equivalent of a die's Chart, as plain cells: a header, then a row per bar.
func Figures(p locale.Printer, d Die) [][]string {
	rows := [][]string{{
		p.Text("luck.column.face"), p.Text("luck.column.times"), p.Text("luck.column.expected"), p.Text("luck.column.usual"),
	}}
	for _, b := range bars(d) {
		rows = append(rows, []string{b.label, strconv.Itoa(b.count), p.Decimal(b.expected, 1), fmt.Sprintf("%d–%d", b.low, b.high)})
	}
	return rows
}

// The chart's geometry, in the units of its viewBox. These are pixels on a phone 320 wide, the
// narrowest, so its type is never smaller than fontSize.
const (
	chartWidth, rowHeight, barHeight = 280, 17, 9
	fontSize, baseline               = 12, 13
	// letterWidth allows for a wide font in bold, and gutter parts the labels from the plot.
	letterWidth, gutter = 8.5, 6
)

// Chart draws how often each face came up, over the expected count and its usual range, as inline
// SVG on one line. Each face has a row, so labels of any length keep their size and stay apart.
//
// It has no ids or styles, and paints in currentColor, so it suits any page, light or dark. A style
// sheet can reach .luck-chart, .luck-bar, .luck-usual and .luck-expected.
func Chart(p locale.Printer, player Player, d Die) string {
	all := bars(d)
	counts := make([]string, len(all))
	for i, b := range all {
		counts[i] = b.label + ": " + strconv.Itoa(b.count)
	}
	faces, times := p.Text("luck.column.face"), p.Text("luck.column.times")
	c := newCanvas(all, faces, times)
	fmt.Fprintf(c, `<svg class="luck-chart" role="img" width="%[1]d" height="%[2]d" viewBox="0 0 %[1]d %[2]d" `+
		`fill="currentColor" font-size="%[3]d" text-anchor="end">`, chartWidth, (len(all)+1)*rowHeight, fontSize)
	fmt.Fprintf(c, `<title>%s</title><desc>%s</desc>`, html.EscapeString(player.User.Name+". "+d.Summary(p)),
		html.EscapeString(p.Text("luck.counts", "Counts", strings.Join(counts, "; "))))
	c.drawLabels(0, faces, times)
	for i, b := range all {
		top := (i + 1) * rowHeight
		c.drawBar(top, b)
		c.drawLabels(top, b.label, strconv.Itoa(b.count))
	}
	c.WriteString("</svg>")
	return c.String()
}

// canvas is a chart being drawn: faces on the left, counts on the right, and the plot between them.
type canvas struct {
	strings.Builder
	// left is where the bars start, and unit the length of one throw.
	left, unit float64
}

func newCanvas(all []bar, facesHeading, timesHeading string) *canvas {
	longest := 1
	for _, b := range all {
		longest = max(longest, b.count, b.high)
	}
	left, right := columnWidth(facesHeading, all[len(all)-1].label), columnWidth(timesHeading, strconv.Itoa(longest))
	return &canvas{left: left, unit: (chartWidth - left - right) / float64(longest)}
}

func columnWidth(heading, label string) float64 {
	return float64(max(utf8.RuneCountInString(heading), utf8.RuneCountInString(label)))*letterWidth + gutter
}

func (c *canvas) drawLabels(top int, face, times string) {
	fmt.Fprintf(c, `<text x="%.1f" y="%d" font-weight="bold">%s</text>`, c.left-gutter, top+baseline, html.EscapeString(face))
	fmt.Fprintf(c, `<text x="%d" y="%d">%s</text>`, chartWidth-1, top+baseline, html.EscapeString(times))
}

func (c *canvas) drawBar(top int, b bar) {
	fmt.Fprintf(c, `<rect class="luck-usual" x="%.1f" y="%d" width="%.1f" height="%d" opacity=".12"/>`,
		c.left+c.unit*float64(b.low), top, c.unit*float64(b.high-b.low), rowHeight)
	fmt.Fprintf(c, `<rect class="luck-bar" x="%.1f" y="%d" width="%.1f" height="%d" opacity=".6"/>`,
		c.left, top+(rowHeight-barHeight)/2, c.unit*float64(b.count), barHeight)
	fmt.Fprintf(c, `<path class="luck-expected" d="M%.1f %dv%d" stroke="currentColor" stroke-dasharray="3 2"/>`,
		c.left+c.unit*b.expected, top, rowHeight)
}
