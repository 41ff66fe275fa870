package verify_test

import (
	"bytes"
	"strings"
	"testing"

	"cronista/internal/event"
	"cronista/internal/journal/archive"
	jt "cronista/internal/journal/journaltest"
	"cronista/internal/journal/verify"
)

func TestAReportNamesTheSessionAsEdited(t *testing.T) {
	for name, edit := range map[string]func(*jt.Game){
		"retitled": func(g *jt.Game) {
			g.Do(jt.GM, jt.Heading(g.Log().Sessions()[0].Opened, event.TypeSession, "Otro"))
		},
		"followed by one taken back": func(g *jt.Game) {
			g.Session("Por error")
			g.Do(jt.GM, jt.Dice("1d6"))
			g.End("")
			g.Do(jt.GM, (*jt.Action).WithdrawSession)
		},
	} {
		g := jt.New(t)
		g.Session("El tren")
		g.Do(jt.GM, jt.Dice("1d6"))
		g.End("")
		edit(g)
		for _, viewer := range []event.Viewer{{}, {GM: true}} {
			var file bytes.Buffer
			if err := archive.Export(&file, g.Log(), viewer, archive.Options{}); err != nil {
				t.Fatal(err)
			}
			ofLog, logErr := verify.Log(g.Log(), viewer, nil)
			ofFile, fileErr := verify.Export(&file, nil)
			for _, report := range []verify.Report{ofLog, ofFile} {
				if text := report.Text(g.Log().Printer()).String(); logErr != nil || fileErr != nil || !strings.Contains(text, "sesión 1") {
					t.Errorf("%s, for %+v: %v, %v: %s", name, viewer, logErr, fileErr, text)
				}
			}
		}
	}
}
