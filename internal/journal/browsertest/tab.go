package browsertest

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// Tab is a Chromium that is used as a person would: a control is found by its words, and must be in view
// and uncovered. Its methods wait for what they need, and end the test if it does not come.
type Tab struct {
	t     testing.TB
	ctx   context.Context
	touch bool
	// x and y are where the last tap was.
	x, y   float64
	tapped time.Time
}

// NewTab starts a browser of some width, with a touch screen if that is a phone's. An exception in a page fails the test.
func NewTab(t testing.TB, width int64) *Tab {
	t.Helper()
	tab := &Tab{t: t, ctx: New(t), touch: width < 600}
	var options []chromedp.EmulateViewportOption
	if tab.touch {
		options = append(options, chromedp.EmulateMobile, chromedp.EmulateTouch)
	}
	tab.do(chromedp.EmulateViewport(width, 800, options...))
	tab.check(chromedp.Listen(tab.ctx, func(ev any) {
		if thrown, ok := ev.(*runtime.EventExceptionThrown); ok {
			t.Errorf("the page threw %v", thrown.ExceptionDetails)
		}
	}))
	return tab
}

func (tab *Tab) do(steps ...chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	tab.check(chromedp.Do(tab.ctx, steps...))
}

func (tab *Tab) check(err error) {
	tab.t.Helper()
	if err != nil {
		tab.t.Fatal(err)
	}
}

// Open goes to an address.
func (tab *Tab) Open(url string) {
	tab.t.Helper()
	tab.do(chromedp.Navigate(url))
}

// Prefer sets the colour scheme: "light" or "dark".
func (tab *Tab) Prefer(scheme string) {
	tab.t.Helper()
	_, err := chromedp.Call(tab.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}, {Name: "prefers-reduced-motion", Value: "reduce"}},
	})
	tab.check(err)
}

// Await returns a JavaScript expression as a string, once it is truthy. Each %s is one of args, quoted.
func (tab *Tab) Await(expression string, args ...string) string {
	tab.t.Helper()
	quoted := make([]any, len(args))
	for i, arg := range args {
		text, err := json.Marshal(arg)
		tab.check(err)
		quoted[i] = text
	}
	expression = fmt.Sprintf(expression, quoted...)
	for deadline := time.Now().Add(20 * time.Second); ; time.Sleep(15 * time.Millisecond) {
		// It fails while one page gives way to another.
		value, err := chromedp.Run(tab.ctx, chromedp.Evaluate[string]("(async () => String(await ("+expression+") || ''))()", chromedp.EvalAwaitPromise))
		if value != "" {
			return value
		}
		if time.Now().After(deadline) {
			page, _ := chromedp.Run(tab.ctx, chromedp.Evaluate[string]("document.body.innerText")) // only to explain the failure
			tab.t.Fatalf("waited in vain (%v) for %s\nin: %.3000s", err, expression, page)
		}
	}
}

// Sees waits until the page shows some words.
func (tab *Tab) Sees(words string) {
	tab.t.Helper()
	tab.Await(`document.readyState === "complete" && document.body.innerText.toLowerCase().includes(%s.toLowerCase())`, words)
}

// Tap presses the first visible match of a selector that has some words in its text or its label.
func (tab *Tab) Tap(selector, words string) {
	tab.t.Helper()
	var x, y float64
	_, err := fmt.Sscan(tab.Await(`(async () => {
		const element = [...document.querySelectorAll(%s)].find((e) => e.checkVisibility() && (e.textContent + e.ariaLabel).includes(%s));
		if (!element || document.readyState !== "complete") return;
		element.scrollIntoView({block: "center", behavior: "instant"});
		await new Promise((painted) => requestAnimationFrame(() => requestAnimationFrame(painted)));
		const box = element.getClientRects()[0], x = box.x + box.width / 2, y = box.y + box.height / 2;
		return element.contains(document.elementFromPoint(x, y)) && x + " " + y;
	})()`, selector, words), &x, &y)
	tab.check(err)
	if math.Hypot(x-tab.x, y-tab.y) < 30 { // a person's next tap would not come so soon
		time.Sleep(time.Until(tab.tapped.Add(time.Second / 2)))
	}
	if tab.touch {
		tab.do(chromedp.TapXY(x, y))
	} else {
		tab.do(chromedp.MouseClickXY(x, y))
	}
	tab.x, tab.y, tab.tapped = x, y, time.Now()
}

// Type puts a text in place of what the first visible match of a selector holds.
func (tab *Tab) Type(selector, text string) {
	tab.t.Helper()
	tab.Await(`[...document.querySelectorAll(%s)].filter((e) => e.checkVisibility()).some((e) => (e.focus(), e.select(), true))`, selector)
	tab.Keys(text)
}

// Keys presses a key for each character: see package kb for the others.
func (tab *Tab) Keys(keys string, options ...chromedp.KeyOption) {
	tab.t.Helper()
	tab.do(chromedp.KeyEvent(keys, options...))
}

// Axe returns the source of axe-core, which $CRONISTA_AXE names. Without it the test is skipped.
func Axe(t testing.TB) string {
	t.Helper()
	path := os.Getenv("CRONISTA_AXE")
	if path == "" {
		t.Skip("no axe-core: name its axe.min.js in CRONISTA_AXE to run this test")
	}
	source, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(source)
}

// Audit fails the test if axe-core finds anything serious in the page, or if the page scrolls sideways.
func (tab *Tab) Audit(axe, what string) {
	tab.t.Helper()
	_, err := chromedp.Run(tab.ctx, chromedp.Evaluate[bool]("if (!window.axe) {"+axe+"\n}; true"))
	tab.check(err)
	found := tab.Await(`axe.run({resultTypes: ["violations"]}).then(({violations}) => JSON.stringify(violations
		.filter((v) => ["serious", "critical"].includes(v.impact)).map((v) => [v.id, v.nodes[0].html, v.nodes[0].failureSummary])
		.concat(document.documentElement.scrollWidth > document.documentElement.clientWidth ? ["it scrolls sideways"] : [])))`)
	if found != "[]" {
		tab.t.Errorf("%s: %s", what, found)
	}
}
