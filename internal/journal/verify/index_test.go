package verify_test

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"cronista/internal/event"
	"cronista/internal/journal"
	"cronista/internal/journal/browsertest"
	"cronista/internal/journal/chronicle"
	jt "cronista/internal/journal/journaltest"
	"cronista/internal/journal/rolls"
)

const (
	anyRow  = "#audit-list > details"
	openRow = "#audit-list > [open]"
)

// listed shows every roll that passes the filters, and returns their numbers.
func (b browser) listed(t *testing.T) string {
	return b.eval(t, `while (await until(() => !$("#audit-list").ariaBusy) && !$("#audit-more").hidden) $("#audit-more").click();
		return [...document.querySelectorAll("#audit-list .number")].map((n) => n.textContent.slice(3)).join(" ")`)
}

// follow taps a link to another page, and waits for that.
func (b browser) follow(t *testing.T, selector string) {
	t.Helper()
	_, err := chromedp.RunResponse(b, chromedp.Click(chromedp.CSS(selector)))
	must(t, err)
}

// matching returns the numbers of the rolls that pass a test, by the log itself.
func matching(t *testing.T, l *journal.Log, test func(e journal.Entry, r *event.Roll, scene string) bool) string {
	var numbers []string
	scene := ""
	for e, err := range l.Entries(table) {
		must(t, err)
		switch data := e.Data.(type) {
		case *event.Scene:
			scene = data.Title
		case *event.Roll:
			if test(e, data, scene) {
				numbers = append(numbers, strconv.Itoa(data.N))
			}
		}
	}
	if len(numbers) == 0 {
		t.Fatal("no roll passes")
	}
	return strings.Join(numbers, " ")
}

func TestFilteringThirtySessions(t *testing.T) {
	t.Parallel()
	b, g := newBrowser(t), jt.Generate(t, 3000, 30)
	l := g.Log()
	b.open(t, build(t, l, chronicle.Options{}).folder()+"index.html")
	b.follow(t, `a[href$="#every-roll"]`)
	b.text(t, anyRow)
	if got := len(strings.Fields(b.listed(t))); got != g.State.Rolls {
		t.Errorf("%d of %d rolls are listed", got, g.State.Rolls)
	}

	seventh, _ := l.Session(7)
	type test = func(journal.Entry, *event.Roll, string) bool
	for _, c := range []struct {
		chosen map[string]string
		test   test
	}{
		{map[string]string{"who": "Irène"}, func(_ journal.Entry, r *event.Roll, _ string) bool { return r.Name == "Irène" }},
		{map[string]string{"skill": "Sigilo"}, func(_ journal.Entry, r *event.Roll, _ string) bool { return r.Label == "Sigilo" }},
		{map[string]string{"skill": "Ataque"}, func(_ journal.Entry, r *event.Roll, _ string) bool { return r.Kind == event.KindAttack }},
		{map[string]string{"outcome": "crítico"}, func(_ journal.Entry, r *event.Roll, _ string) bool { return r.Result.IsCritical() }},
		{map[string]string{"scene": "La bodega"}, func(_ journal.Entry, _ *event.Roll, scene string) bool { return scene == "La bodega" }},
		{map[string]string{"words": "nº 200"}, nil},
		{map[string]string{"words": "IRENE exito"}, func(_ journal.Entry, r *event.Roll, _ string) bool {
			return r.Result == event.Success && (r.Name == "Irène" || r.Target == "Irène")
		}},
		{map[string]string{"who": "Winston", "outcome": "fallo", "session": "Sesión 7: " + seventh.Title}, func(e journal.Entry, r *event.Roll, _ string) bool {
			return r.Name == "Winston" && r.Result == event.Failure && e.Session == 7
		}},
	} {
		for name, value := range c.chosen {
			b.fill(t, "#audit-"+name, value)
		}
		want := "200"
		if c.test != nil {
			want = matching(t, l, c.test)
		}
		// Secret rolls are in a session and a scene too, but the log does not give them as rolls.
		b.listed(t)
		got := b.eval(t, `return [...document.querySelectorAll("#audit-list summary")].map((s) => s.textContent)
			.filter((text, _, all) => all.length === 1 || !text.includes("Tirada secreta")).map((text) => text.split(" ")[1]).join(" ")`)
		if got != want {
			t.Errorf("%v lists %s, want %s", c.chosen, got, want)
		}
		b.tap(t, "#audit-clear")
		b.eval(t, `await until(() => $("#audit-clear").hidden)`)
	}
	b.fill(t, "#audit-words", "dragón")
	b.listed(t)
	expectText(t, b.text(t, "#audit-count"), "No hay ninguna tirada así")
}

func TestEachRollOpensToItsProof(t *testing.T) {
	t.Parallel()
	b, g := newBrowser(t), play(t)
	s := build(t, g.Log(), chronicle.Options{})
	s.replace(session1, `Sigilo: <b>[^<]*`, "Sigilo: <b>éxito")
	var first rolls.Row
	for row, err := range rolls.Each(g.Log(), table, rolls.Filter{To: 1}) {
		must(t, err)
		first = row
	}
	proof := func(n int) string {
		b.eval(t, "location.hash = %s", fmt.Sprint("#proof-", n))
		return b.eval(t, `return (await until(() => $(%s)?.innerText.startsWith(%s) && $(%[1]s))).innerText`, openRow, fmt.Sprintf("nº %d\n", n))
	}

	t.Run("from a page that lies, and back", func(t *testing.T) {
		b.open(t, s.folder()+session1+"#roll-1")
		b.follow(t, `a[href="audit.html#proof-1"]`)
		expectText(t, b.text(t, openRow), "Winston · Sigilo: "+spanish.Outcome(first.Roll), spanish.Terms(first.Roll.Terms), "contra 99",
			"Sesión 1: La niebla · El molino · 3 de mayo de 2026, 20:", "La hizo Ana", "⚪ Sin probar", "empieza por "+g.seals[1].String()[:8], "🎲 Sus dados",
			first.Seal.String(), first.Commitment, first.Seed)
		if b.eval(t, `const {top} = $(%s).getBoundingClientRect(); return top >= 0 && top < innerHeight / 2`, openRow) != "true" {
			t.Error("the roll is not in view")
		}
		b.follow(t, openRow+` a[href="session-001.html#roll-1"]`)
		expectText(t, b.text(t, ".roll:has(:target)"), "contra 99")
	})

	t.Run("whatever its sort", func(t *testing.T) {
		b.open(t, s.folder()+"audit.html")
		b.check(t, g.seals[0].String())
		for n, says := range map[int][]string{
			mixedRoll: {"</script> ¡ñ!", "✅ Probada"}, secretRoll: {"Tirada secreta", "solo puede comprobarlos el máster"},
			npcRoll: {"+ …", "Es de un PNJ"}, manualRoll: {"no se pueden comprobar"}, revealedRoll: {"1d100", "Fue secreta"},
			undoneRoll: {"tirada deshecha"}, laterRoll: {"🎲 Sus dados", "tu sello es anterior"}, sealedRoll: {"⏳", "Hace falta un sello posterior"},
		} {
			said := proof(n)
			if expectText(t, said, says...); strings.Contains(said, "traidor") || strings.Contains(said, "⟦") {
				t.Errorf("roll %d says:\n%s", n, said)
			}
		}
		proof(openRoll)
		b.fill(t, "#audit-seal", "")
		if said := b.text(t, openRow); strings.Contains(said, "✅ Probada") {
			t.Errorf("with the seal gone, it says:\n%s", said)
		}
		b.check(t, strings.Repeat("ab", 32))
		if said := b.text(t, openRow); strings.Contains(said, "✅") || !strings.Contains(said, "tu sello no está en esta copia") {
			t.Errorf("with a seal that the copy lacks, it says:\n%s", said)
		}
	})

	t.Run("forged data is flagged unasked", func(t *testing.T) {
		changingData(`"label":"1d1000"`, `"label":"1d1000","steps":7,"terms":[null]`)(s)
		b.open(t, s.folder()+"audit.html")
		expectText(t, b.text(t, "#audit-alarm a"), "❌ Falsificado en la tirada nº 7")
		expectText(t, proof(undoneRoll), "❌ falsificada")
		expectText(t, proof(laterRoll), "⚠️ sin comprobar")
		expectText(t, proof(openRoll), "🎲 Sus dados")
	})

	t.Run("in a single file", func(t *testing.T) {
		o := chronicle.Options{Single: true}
		b.open(t, build(t, g.Log(), o).folder()+chronicle.FileName(g.Log(), o, chronicle.HTML)+"#roll-1")
		b.tap(t, `a[href="#proof-1"]`)
		expectText(t, b.text(t, openRow), "contra 99", first.Seed)
		b.tap(t, openRow+` a[href="#roll-1"]`)
		expectText(t, b.text(t, ".roll:has(:target)"), "contra 99")
	})
}

func TestWithNoJavaScriptThereIsAListBySession(t *testing.T) {
	t.Parallel()
	b, s := newBrowser(t), build(t, play(t).Log(), chronicle.Options{})
	shown := func() string {
		text, err := chromedp.Run(b, chromedp.Evaluate[string]("document.body.innerText"))
		must(t, err)
		return text
	}
	b.noScripts(t)
	b.open(t, s.folder()+"audit.html")
	if text := shown(); strings.Contains(text, "Comprobar") || !strings.Contains(text, "no está comprobada") {
		t.Errorf("the page says:\n%s", text)
	}
	b.follow(t, `a[href="rolls-001.html"]`)
	if rows := regexp.MustCompile(`(?m)^nº \d+ · `).FindAllString(shown(), -1); len(rows) != lastOfSession {
		t.Errorf("the list has %q", rows)
	}
	b.follow(t, `a[href$="#roll-1"]`)
	expectText(t, shown(), "contra 99")
}

// The page's clock is made to run fast, as it would seem to on a slow phone.
func TestLongWorkSaysHowFarItIs(t *testing.T) {
	t.Parallel()
	b, g := newBrowser(t), jt.Generate(t, 3000, 1)
	_, err := chromedp.Call(b, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: `
		let now = 0;
		performance.now = () => (now += 250);
		window.said = new Set();
		new MutationObserver(() => said.add(document.querySelector("#audit-result")?.textContent).add(document.querySelector("#audit-count")?.textContent))
			.observe(document, {subtree: true, childList: true});`})
	must(t, err)
	b.open(t, build(t, g.Log(), chronicle.Options{}).serve()+"audit.html")
	b.check(t, "")
	b.pick(t, export(t, g.Log(), table))
	b.check(t, "")
	said := b.eval(t, `return [...said].join("\n")`)
	for _, progress := range []string{
		fmt.Sprintf(`las tiradas: \d+ de %d…`, g.State.Rolls), fmt.Sprintf(`el relato: \d+ de %d tiradas…`, g.State.Rolls), `el archivo: \d+ de \d+ kB…`,
	} {
		if steps := regexp.MustCompile(progress).FindAllString(said, -1); len(steps) < 3 {
			t.Errorf("%s was said %d times", progress, len(steps))
		}
	}
}

func TestInFirefox(t *testing.T) {
	t.Parallel()
	f, g := browsertest.NewFirefox(t), play(t)
	s := build(t, g.Log(), chronicle.Options{})
	text := func(selector string) string { return f.Text(expression(textScript, selector)) }
	check := func(address string) string {
		f.Open(address + "audit.html")
		f.Type("#audit-seal", g.seals[1].String())
		f.Click("#audit-check")
		return text(verdict)
	}
	f.Resize(390, 700)
	expectText(t, check(s.folder()), "No se han comprobado las páginas", "✅ Probado hasta la tirada nº 9 de 10 (sesión 2, 10 de mayo de 2026)")

	f.Type("#audit-who", "Centinela")
	expectText(t, text("#audit-index:has(#audit-clear:not([hidden])) #audit-count"), "1 de 10")
	f.Click(anyRow + " summary")
	expectText(t, text(openRow+" div"), "🎲 Sus dados", "✅ Probada", g.first.String())

	expectText(t, check(s.serve()), "✅ Probado", "(la narración no se comprueba): 10")
	s.replace(session1, `Sigilo: <b>[^<]*`, "Sigilo: <b>éxito")
	expectText(t, check(s.serve()), "❌ Falsificado en la tirada nº 1", session1)
}
