package chronicle

import (
	"fmt"
	"io"
	"strings"

	"cronista/internal/journal/luck"
	"cronista/internal/journal/markdown"
)

func (b *book) luckReport() *page {
	report, title := b.luck.Report(), b.p.Text("luck.title")
	pg := b.newPage(luckPage, title)
	b.writeTitle(pg, "", title)
	pg.Add(markdown.Escape(report.Method(b.p)))
	if len(report.Players) > 0 {
		pg.Add(b.say("luck.legend"))
	}
	for i, player := range report.Players {
		pg.Heading(2, "", markdown.Escape(player.User.Name))
		verdict := markdown.Mark{Class: "verdict"}.Bold(markdown.Escape(player.Verdict.Text(b.p)))
		pg.Add(verdict + "\\\n" + markdown.Escape(player.Summary(b.p)))
		for _, die := range player.Main() {
			name := fmt.Sprintf("%s-%d-%s.svg", luckPage, i+1, die.Name())
			pg.Open(markdown.Mark{Class: "figure chart"})
			pg.Add(b.embed(pg, chart(name, luck.Chart(b.p, player, die)), die.Name()), markdown.Escape(die.Summary(b.p)))
			pg.Fold(markdown.Mark{}, markdown.Plain(b.p.Text("chronicle.luck.figures")))
			pg.Table(luck.Figures(b.p, die))
			pg.EndFold()
			pg.Close()
		}
	}
	return pg
}

// chart is inline in the HTML, where it takes the page's colours. The Markdown needs a file, in a
// grey that shows on any background.
func chart(name, svg string) picture {
	return picture{
		name: name, mime: "image/svg+xml",
		load: func() ([]byte, error) {
			return []byte(strings.Replace(svg, "<svg ", `<svg xmlns="http://www.w3.org/2000/svg" color="#777" font-family="sans-serif" `, 1)), nil
		},
		html: func(w io.Writer) error {
			_, err := io.WriteString(w, svg)
			return err
		},
	}
}
