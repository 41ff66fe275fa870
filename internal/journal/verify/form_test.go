package verify_test

import (
	"bytes"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/journal/chronicle"
	"cronista/internal/journal/verify"
)

func TestTheBrowserAgreesWithGo(t *testing.T) {
	t.Parallel()
	b, g := newBrowser(t), play(t)
	honest := build(t, g.Log(), chronicle.Options{})

	t.Run("forged exports", func(t *testing.T) {
		b.open(t, honest.folder()+"audit.html")
		eachForgery(t, func(t *testing.T, c forgery, f *forger, seals verify.Kept, _ uint64) {
			file := f.export(c.viewer)
			report, err := verify.Export(bytes.NewReader(file), seals)
			must(t, err)
			b.pick(t, file)
			b.expect(t, strings.Join(seals, " "), report)
		})
	})

	t.Run("forged data", func(t *testing.T) {
		eachForgery(t, func(t *testing.T, c forgery, f *forger, seals verify.Kept, _ uint64) {
			if len(f.withheld) > 0 || c.want == verify.NotAnEvent { // the data's writer would not do that
				return
			}
			page := barePage(t, f.log(), c.viewer)
			report, err := verify.SingleFile(bytes.NewReader(page), "audit.html", seals)
			if must(t, err); (report.Fault != nil) != (c.want != "") {
				t.Errorf("Go says:\n%s", report.Text(english))
			}
			b.openPage(t, page)
			b.expect(t, strings.Join(seals, " "), report)
		})
	})

	t.Run("damaged files", func(t *testing.T) {
		b.open(t, honest.folder()+"audit.html")
		for _, c := range damagedFiles(t) {
			report, err := verify.Export(bytes.NewReader(c.content), nil)
			must(t, err)
			b.pick(t, c.content)
			b.expect(t, "", report)
		}
	})

	t.Run("pasted seals", func(t *testing.T) {
		b.open(t, honest.serve()+"audit.html")
		for _, c := range pastings(t, g) {
			b.expect(t, c.text, honest.verify(parse(t, c.text)))
		}
	})

	t.Run("lost seeds", func(t *testing.T) {
		for _, lost := range []int{1, 2} {
			g, seal := moved(t, lost)
			s := build(t, g.Log(), chronicle.Options{})
			b.open(t, s.serve()+"audit.html")
			b.expect(t, seal.String(), s.verify(keep(seal)))
		}
	})

	t.Run("every seed hidden, where there is no trail", func(t *testing.T) {
		f := newForger(t, g.Log())
		f.toFormat1()
		records := playersCopy(f)
		for i := range records {
			records[i].abridged = records[i].kind == event.TypeUnseal
		}
		seal := records[f.roll(sealedRoll)-2].Hash
		got, err := newGames(t).check(records, seal)
		if must(t, err); got.ofPage.Doubt != verify.NoSeeds {
			t.Errorf("Go says:\n%s", got.ofPage.Text(english))
		}
		b.openPage(t, got.page)
		b.expect(t, seal.String(), got.ofPage)
	})
}

func TestTheBrowserReadsTheStoryAsGoDoes(t *testing.T) {
	t.Parallel()
	b := newBrowser(t)

	t.Run("forged", func(t *testing.T) {
		eachSiteForgery(t, func(t *testing.T, _ siteForgery, s site, seal eventlog.Hash) {
			b.open(t, s.serve()+"audit.html")
			b.expect(t, seal.String(), s.verify(keep(seal)))
		})
	})

	t.Run("honest", func(t *testing.T) {
		for _, l := range honestLogs(t) {
			for _, v := range []event.Viewer{table, gm} {
				s := build(t, l, chronicle.Options{Viewer: v})
				b.open(t, s.serve()+"audit.html")
				b.expect(t, "", s.verify(nil))
			}
		}
	})

	t.Run("in a single file", func(t *testing.T) {
		g, o := play(t), chronicle.Options{Single: true}
		s, name := build(t, g.Log(), o), chronicle.FileName(g.Log(), o, chronicle.HTML)
		for _, want := range []verify.Verdict{verify.Proved, verify.Forged} {
			report, err := verify.SingleFile(bytes.NewReader(s.read(name)), name, keep(g.seals[1]))
			if must(t, err); report.Verdict() != want {
				t.Errorf("Go says:\n%s", report.Text(english))
			}
			b.open(t, s.folder()+name)
			b.expect(t, g.seals[1].String(), report)
			s.replace(name, `(<kbd>)`, "${1}1")
		}
	})
}

func TestTheForm(t *testing.T) {
	t.Parallel()
	b, g := newBrowser(t), play(t)
	seal, s := g.seals[1].String(), build(t, g.Log(), chronicle.Options{})
	s.replace(session1, `Sigilo: <b>[^<]*`, "Sigilo: <b>éxito")

	t.Run("from a folder it says first that the story is not checked", func(t *testing.T) {
		b.open(t, s.folder()+"audit.html")
		if said := b.text(t, "#audit-form"); !strings.HasPrefix(said, "⚠️ Abierta desde una carpeta") {
			t.Errorf("the form begins:\n%s", said)
		}
		if said := b.check(t, seal); !strings.HasPrefix(said, "⚠️ No se han comprobado las páginas del relato") {
			t.Errorf("the verdict begins:\n%s", said)
		}
	})

	t.Run("and checks it once the folder is picked", func(t *testing.T) {
		must(t, chromedp.Do(b, chromedp.SetUploadFiles(chromedp.CSS("#audit-folder"), []string{s.dir})))
		b.eval(t, `await until(() => $("#audit-folder").files.length)`)
		expectText(t, b.check(t, seal), "de la carpeta «"+filepath.Base(s.dir)+"»", "❌ Falsificado en la tirada nº 1")
		b.tap(t, "#audit-result .see a")
		expectText(t, b.text(t, "#audit-list [open]"), "contra 99", "❌ El relato no la cuenta como salió")
	})

	t.Run("the form comes before the explanation", func(t *testing.T) {
		b.open(t, s.serve()+"audit.html")
		if b.eval(t, `return $("#audit-check").getBoundingClientRect().bottom < innerHeight`) != "true" {
			t.Error("the button is not on the first screen")
		}
		if said := b.text(t, "article"); strings.Contains(said, "Abierta desde") || strings.Contains(strings.ToLower(said), "hash") {
			t.Errorf("the page says:\n%s", said)
		}
	})

	t.Run("a verdict goes when the form changes", func(t *testing.T) {
		b.open(t, s.folder()+"audit.html")
		for _, change := range []func(){
			func() { must(t, chromedp.Do(b, chromedp.SendKeys(chromedp.CSS("#audit-seal"), "a"))) },
			func() { b.pick(t, []byte("%PDF")) },
			func() { b.eval(t, `$("#audit-unpick").click()`) },
		} {
			b.check(t, seal)
			change()
			b.eval(t, `await until(() => !$("#audit-result").textContent && !$(%s))`, verdict)
		}
		expectText(t, b.check(t, "hola"), "Sin probar: ahí no hay un sello")
	})

	t.Run("a check that is overtaken shows nothing", func(t *testing.T) {
		b.fill(t, "#audit-seal", seal)
		b.eval(t, `$("#audit-check").click(); $("#audit-seal").value = "hola"; $("#audit-check").click()`)
		expectText(t, b.text(t, verdict), "ahí no hay un sello")
		b.eval(t, `for (let i = 0; i < 20; i++) await new Promise((resume) => setTimeout(resume))`)
		expectText(t, b.text(t, verdict), "ahí no hay un sello")
	})

	t.Run("a tap at the screen's edge brings the verdict into view", func(t *testing.T) {
		must(t, chromedp.Do(b, chromedp.EmulateViewport(390, 400)))
		b.fill(t, "#audit-seal", seal)
		b.eval(t, `scrollBy(0, $("#audit-check").getBoundingClientRect().top + 10 - innerHeight)`)
		must(t, chromedp.Do(b, chromedp.MouseClickXY(100, 396)))
		b.text(t, verdict)
		if got := b.eval(t, `return $("#audit-result").getBoundingClientRect().top >= 0 &&
			$("#audit-result .headline").getBoundingClientRect().bottom <= innerHeight`); got != "true" {
			t.Error("the verdict is off the screen")
		}
	})

	t.Run("a newer export is no forgery", func(t *testing.T) {
		g.Append([]byte(`{"type":"omen","v":1,"audience":"table","data":{}}`))
		b.pick(t, newForger(t, g.Log()).export(gm))
		expectText(t, b.check(t, seal), "Sin probar", "versión más reciente")
	})
}
