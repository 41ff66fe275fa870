package browsertest

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/websocket"
)

// origin is only a name: the WebSocket client must send one, and Firefox must be told to expect it.
const origin = "http://127.0.0.1"

// Firefox is one tab of a headless Firefox, driven over WebDriver BiDi.
// Its methods end the test on any error, so call them only from the goroutine of the test that made it.
type Firefox struct {
	t      testing.TB
	conn   *websocket.Conn
	tab    string
	lastID int
}

// object is a JSON object among a command's parameters.
type object map[string]any

// NewFirefox starts a Firefox with a fresh profile, which lasts as long as the test.
// It is $CRONISTA_FIREFOX, or firefox-esr or firefox on the PATH; with none, the test is skipped.
func NewFirefox(t testing.TB) *Firefox {
	t.Helper()
	path := findFirefox()
	if path == "" {
		t.Skip("no Firefox: install it, or name one in CRONISTA_FIREFOX, to run this test")
	}
	deadline := time.Now().Add(patience)
	ctx, cancel := context.WithDeadline(context.Background(), deadline)
	t.Cleanup(cancel)
	config, err := websocket.NewConfig(startFirefox(ctx, t, path)+"/session", origin)
	f := &Firefox{t: t}
	f.check("read the address", err)
	f.conn, err = config.DialContext(ctx)
	f.check("connect", err)
	t.Cleanup(func() { f.conn.Close() })
	f.check("set the deadline", f.conn.SetDeadline(deadline))

	f.call("session.new", object{"capabilities": object{}}, nil)
	// The first tab may still be loading its own page, so use a new one.
	var created struct{ Context string }
	f.call("browsingContext.create", object{"type": "tab"}, &created)
	f.tab = created.Context
	return f
}

// Open goes to a file:// or http://127.0.0.1 address and waits for the page to load.
func (f *Firefox) Open(url string) {
	f.t.Helper()
	f.call("browsingContext.navigate", object{"context": f.tab, "url": url, "wait": "complete"}, nil)
}

// Resize sets the viewport, in CSS pixels, for this page and the next ones.
func (f *Firefox) Resize(width, height int) {
	f.t.Helper()
	f.call("browsingContext.setViewport", object{"context": f.tab, "viewport": object{"width": width, "height": height}}, nil)
}

// Text evaluates one JavaScript expression in the page, whatever its Content-Security-Policy,
// awaits it if it is a promise, and returns String(value). An exception fails the test.
func (f *Firefox) Text(expression string) string {
	f.t.Helper()
	var evaluated struct {
		Type             string
		Result           struct{ Value string }
		ExceptionDetails struct{ Text string }
	}
	f.call("script.evaluate", object{
		"target": object{"context": f.tab}, "awaitPromise": true,
		"expression": "Promise.resolve(\n" + expression + "\n).then(String)",
	}, &evaluated)
	if evaluated.Type != "success" {
		f.t.Fatalf("Firefox: %s\nin %s", evaluated.ExceptionDetails.Text, expression)
	}
	return evaluated.Result.Value
}

// Click scrolls to the first match of a CSS selector and clicks its middle with the mouse.
// It fails if that is missing, hidden or covered. It does not wait for a page that the click opens.
func (f *Firefox) Click(selector string) {
	f.t.Helper()
	var x, y int
	_, err := fmt.Sscan(f.withElement(selector, `
		element.scrollIntoView({block: "center", inline: "center", behavior: "instant"});
		await new Promise(painted => requestAnimationFrame(() => requestAnimationFrame(painted)));
		const box = element.getClientRects()[0];
		if (!box) throw new Error("the element is hidden");
		const x = Math.floor(box.x + box.width / 2), y = Math.floor(box.y + box.height / 2);
		if (!element.contains(document.elementFromPoint(x, y))) throw new Error("the element is covered");
		return x + " " + y;`), &x, &y)
	f.check("locate "+selector, err)
	f.perform("pointer", []object{
		{"type": "pointerMove", "x": x, "y": y}, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0},
	})
}

// Type focuses the first match of a CSS selector and presses a key for each character; "\n" is Enter.
// It does not clear what the field holds.
func (f *Firefox) Type(selector, text string) {
	f.t.Helper()
	f.withElement(selector, `
		element.focus();
		if (document.activeElement !== element) throw new Error("the element does not take the focus");`)
	keys := []object{}
	for _, key := range strings.ReplaceAll(text, "\n", "\uE006") { // WebDriver's code for Enter
		keys = append(keys, object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
	f.perform("key", keys)
}

// withElement runs the body of an async function in which element is the selector's first match.
func (f *Firefox) withElement(selector, body string) string {
	f.t.Helper()
	quoted, err := json.Marshal(selector)
	f.check("quote "+selector, err)
	return f.Text(fmt.Sprintf(`(async (element = document.querySelector(%s)) => {
		if (!element) throw new Error("no element matches");%s})()`, quoted, body))
}

func (f *Firefox) perform(device string, actions []object) {
	f.t.Helper()
	f.call("input.performActions", object{"context": f.tab, "actions": []object{{"type": device, "id": device, "actions": actions}}}, nil)
}

// call sends a command and decodes its answer into result, which may be nil.
// Nothing subscribes to events, so the next message is always that answer.
func (f *Firefox) call(method string, params object, result any) {
	f.t.Helper()
	f.lastID++
	f.check(method, websocket.JSON.Send(f.conn, object{"id": f.lastID, "method": method, "params": params}))
	answer := struct {
		Type, Error, Message string
		Result               any
	}{Result: result}
	f.check(method, websocket.JSON.Receive(f.conn, &answer))
	if answer.Type != "success" {
		f.t.Fatalf("Firefox: %s %v: %s: %s", method, params, answer.Error, answer.Message)
	}
}

func (f *Firefox) check(doing string, err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatalf("Firefox: %s: %v", doing, err)
	}
}
