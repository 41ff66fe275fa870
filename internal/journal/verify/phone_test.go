package verify_test

import (
	"fmt"
	"strconv"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"cronista/internal/journal/chronicle"
	jt "cronista/internal/journal/journaltest"
)

// slowPhone is a browser whose CPU is slowed four times, and whose pages note their longest task.
// A browser reports none under 50 ms.
func slowPhone(tb testing.TB) browser {
	b := newBrowser(tb)
	_, err := chromedp.Call(b, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: `
		window.longest = 0;
		new PerformanceObserver((tasks) => (longest = Math.max(longest, ...tasks.getEntries().map((task) => task.duration))))
			.observe({type: "longtask"});`})
	must(tb, err)
	_, err = chromedp.Call(b, network.Disable, cdp.Empty{}) // or the page would stall to copy each response for the test
	must(tb, err)
	_, err = chromedp.Call(b, emulation.SetCPUThrottlingRate, emulation.SetCPUThrottlingRateParams{Rate: 4})
	must(tb, err)
	return b
}

// BenchmarkTargetSlowPhone reports the longest that each of its jobs keeps the audit page from answering.
// The small campaign shows what the browser takes to open the page at all.
func BenchmarkTargetSlowPhone(bench *testing.B) {
	for _, size := range []struct{ events, sessions int }{{100, 1}, {71_000, 30}, {71_000, 1}} {
		bench.Run(fmt.Sprintf("%d events in %d", size.events, size.sessions), func(bench *testing.B) {
			g := jt.Generate(bench, size.events, size.sessions)
			address, file := build(bench, g.Log(), chronicle.Options{}).serve(), export(bench, g.Log(), table)
			b, longest := slowPhone(bench), map[string]float64{}
			measure := func(job string) {
				ms, _ := strconv.ParseFloat(b.eval(bench, `await new Promise((resume) => setTimeout(resume, 300)); return [longest, longest = 0][0]`), 64)
				longest[job] = max(longest[job], ms)
			}
			for bench.Loop() {
				b.open(bench, address+"index.html")
				b.open(bench, address+"audit.html")
				measure("open")
				b.text(bench, anyRow)
				measure("index")
				b.check(bench, g.Head().Hash.String())
				measure("check")
				for _, choice := range [][2]string{{"words", "irene exito"}, {"who", "Irène"}, {"words", ""}, {"session", "Cualquiera"}} {
					b.fill(bench, "#audit-"+choice[0], choice[1])
					b.eval(bench, `await until(() => !$("#audit-list").ariaBusy)`)
				}
				b.tap(bench, anyRow+" summary")
				measure("filter")
				b.pick(bench, file)
				b.check(bench, "")
				measure("file")
			}
			bench.ReportMetric(float64(g.State.Rolls), "rolls")
			for job, ms := range longest {
				bench.ReportMetric(ms, job+"-ms")
			}
		})
	}
}
