package chronicle

import (
	"fmt"
	"io"
	"strings"

	"cronista/internal/journal/luck"
	"cronista/internal/journal/markdown"
)

// How many of a player's kinds of die get a chart, and how many more a line each. The rest share
// two lines, so the page stays small whatever was thrown.
const mostCharts, mostDieLines = 8, 12

func (b *book) luckReport() *page {
	report, err := b.luck()
	b.fail(err)
	title := b.p.Text("luck.title")
	pg := b.newPage(luckPage, title)
	b.writeTitle(pg, "", title)
	pg.Add(markdown.Escape(strings.Join(report.Method(b.p), " ")))
	if len(report.Players) > 0 {
		pg.Add(b.say("luck.legend"))
	}
	for i, player := range report.Players {
		pg.Heading(2, "", markdown.Escape(player.User.Name))
		verdict := markdown.Mark{Class: "verdict"}.Bold(markdown.Escape(player.VerdictText(b.p)))
		pg.Add(verdict + "\\\n" + markdown.Escape(report.Totals(b.p, player)))
		charted := min(player.Notable(), mostCharts)
		for at, die := range player.Dice[:charted] {
			name := fmt.Sprintf("%s-%d-%s.svg", luckPage, i+1, die.Name())
			b.writeLuckChart(pg, name, player, at)
		}
		writeDieLines(pg, player.Lines(b.p, charted, mostDieLines))
	}
	return pg
}

func isChart(file string) bool {
	return strings.HasPrefix(file, luckPage+"-") && strings.HasSuffix(file, ".svg")
}

func (b *book) writeLuckChart(pg *page, name string, player luck.Player, at int) {
	die := player.Dice[at]
	pg.Open(markdown.Mark{Class: "figure chart"})
	pg.Add(markdown.Escape(player.Line(b.p, at)), b.chart(pg, name, die.Name(), luck.Chart(b.p, player, die)))
	pg.Fold(markdown.Mark{}, markdown.Plain(b.p.Text("chronicle.luck.figures")))
	pg.Table(luck.Figures(b.p, die))
	pg.EndFold()
	pg.Close()
}

func writeDieLines(pg *page, lines []string) {
	if len(lines) == 0 {
		return
	}
	items := make([]markdown.Markup, len(lines))
	for i, line := range lines {
		items[i] = markdown.Escape(line)
	}
	pg.Open(markdown.Mark{Class: "luck-others"})
	pg.List(items)
	pg.Close()
}

// chart is inline in the HTML, where it takes the page's colours. The Markdown needs a file, in a
// grey that shows on any background.
func (b *book) chart(pg *page, name, alt, svg string) markdown.Markup {
	file := strings.Replace(svg, "<svg ", `<svg xmlns="http://www.w3.org/2000/svg" color="#777" font-family="sans-serif" `, 1)
	_, err := b.out.store(name, "image/svg+xml", []byte(file))
	b.fail(err)
	pg.show(name, func(w io.Writer) error {
		_, err := io.WriteString(w, svg)
		return err
	})
	return b.out.image(name, markdown.Escape(alt))
}
