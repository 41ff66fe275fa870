package wiki_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/journal"
	"cronista/internal/journal/archive"
	jt "cronista/internal/journal/journaltest"
	"cronista/internal/journal/verify"
	"cronista/internal/journal/wiki"
)

var table, master = event.Viewer{}, event.Viewer{GM: true}

func read(tb testing.TB, l *journal.Log, v event.Viewer) *wiki.Wiki {
	tb.Helper()
	w, err := wiki.Read(l, v)
	if err != nil {
		tb.Fatal(err)
	}
	return w
}

func speech(name, text string) event.Post {
	return event.Post{Kind: event.Speech, Speaker: name, Text: event.Plain(text)}
}

func TestEachViewerHasTheirOwnArticles(t *testing.T) {
	g := jt.New(t)
	g.Player(jt.Ana, "Vera")
	g.NPC("Espía")
	g.Post(jt.GM, speech("Anatole", "—Hola."))
	g.Post(jt.GM, speech("ANATOLE", "—Adiós."))
	g.Post(jt.GM, speech(`El "Tuerto"`, "—Eh."))
	slip := g.Post(jt.GM, speech("El traidor", "—Yo."))
	g.Do(jt.GM, func(a *jt.Action) error { return a.Retract(slip) })
	told := g.Post(jt.GM, speech("Elza", "—Pasad."))
	g.Do(jt.GM, func(a *jt.Action) error { return a.Edit(told, event.Edit{Kind: event.Speech, Speaker: "Elsa"}) })
	g.Do(jt.GM, func(a *jt.Action) error { return a.Tell(jt.Marta, speech(jt.Marta.Name, "Solo miro.")) })
	g.Do(jt.Luis, jt.Write(campaign.Subject{Name: "Faro"}, campaign.Writing{Kind: event.Place}))
	g.Do(jt.GM, jt.Write(campaign.Subject{Name: "Cripta", Secret: true}, campaign.Writing{}))
	g.Do(jt.Ana, jt.Write(campaign.Subject{Name: "Diario", Secret: true}, campaign.Writing{Kind: event.Document}))

	for viewer, want := range map[event.Viewer]string{
		table:              `Anatole, El "Tuerto", Elsa, Vera, Faro`,
		{User: jt.Luis.ID}: `Anatole, El "Tuerto", Elsa, Vera, Faro`,
		{User: jt.Ana.ID}:  `Anatole, El "Tuerto", Elsa, Vera, Faro, Diario`,
		master:             `Anatole, El "Tuerto", Elsa, Espía, Vera, Faro, Diario, Cripta`,
	} {
		var got []string
		for _, a := range read(t, g.Log(), viewer).Articles {
			got = append(got, a.Name)
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%+v has %q, want %s", viewer, got, want)
		}
	}
}

func TestMentions(t *testing.T) {
	g := jt.New(t)
	g.Player(jt.Ana, "Roble")
	for _, name := range []string{"Anatole", "Rosa", "Cuervo", "Marco", "Nadie", "Núñez", "Sr. Vidal", "Leo", "D'Arcy", "Jose",
		"Inés Robledo", "Don Anselmo", "Pau Ferrer", "Eva Ferrer", "Guardia alemán", "Marco Polo"} {
		g.Post(jt.GM, speech(name, "—Hola."))
	}
	for _, name := range []string{"Orán", "Faro", "Faro viejo", "El molino", "La luz", "Caña", "X", "1942"} {
		g.Do(jt.GM, jt.Write(campaign.Subject{Name: name}, campaign.Writing{}))
	}
	g.Do(jt.GM, func(a *jt.Action) error { return a.SetAliases(campaign.Subject{Name: "Orán"}, []string{"Wahran"}) })
	w := read(t, g.Log(), table)
	// Each line is a text, with its mentions in brackets.
	for want := range strings.Lines(`[Anatole], [anatole], ¡[ANATOLE]! y [Anatole]'s, pero no Anatoles ni xAnatole
		De [Orán], [oran], [ORAN], [Ora` + "\u0301" + `n] o [Wahran], y no de Oranes
		El [faro viejo], el [Faro]. Viejo es el [faro], viejo
		[El molino], voy al [molino], salgo del [Molino], y no un molino
		[Rosa] corta una rosa de color rosa; [Leo] dice que leo mal
		Un cuervo mira al [cuervo], y a [Cuervo]
		[Roble] se apoya en el roble, y [roble] espera
		Marcó el paso y marcó a [Marco]; [José] también
		Nadie vino. Se llama [Nadie], y nadie lo sabe
		[Nunez] y [núñez] beben una [caña] y peinan una cana
		El [Sr. Vidal], el [sr vidal] y [D’Arcy]
		[La luz] no es la luz del sol, sino [la Luz]
		X marca 1942
		[Inés Robledo], [Inés] o [Robledo], en un robledo; [Anselmo] tiene un Don
		[Pau] y [Eva], los Ferrer. Guardia montada; [Marco Polo]
		/anatole @anatole https://anatole.example/faro anatole@example.org
		||Anatole|| y Ana||tole|| y [Faro]|| viejo||; [Anatole] sí`) {
		want = strings.TrimSpace(want)
		text := event.Unmarked(strings.NewReplacer("[", "", "]", "").Replace(want), event.Style{})
		got := text.String()
		for _, m := range slices.Backward(w.Mentions(text)) {
			got = got[:m.From] + "[" + got[m.From:m.To] + "]" + got[m.To:]
		}
		if want = strings.ReplaceAll(want, "||", ""); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestPicturesGoWithAnExportOnlyToThoseWhoSeeThem(t *testing.T) {
	g := jt.New(t)
	vera, spy := g.Player(jt.Ana, "Vera"), g.NPC("Espía")
	photo := func(data string) *event.Photo {
		sum, err := g.DB.AddBlob(t.Context(), g.Log().ID, []byte(data))
		if err != nil {
			t.Fatal(err)
		}
		return &event.Photo{SHA256: sum.String(), MIME: "image/png"}
	}
	g.Do(jt.Ana, func(a *jt.Action) error { return a.SetPortrait(vera.ID, photo("vera")) })
	g.Do(jt.GM, func(a *jt.Action) error { return a.SetPortrait(spy.ID, photo("spy")) })
	g.Do(jt.Ana, jt.Write(campaign.Subject{Name: "Faro"}, campaign.Writing{Text: event.Plain("Mi ES00"), Picture: photo("replaced")}))
	g.Do(jt.Ana, jt.Write(campaign.Subject{Name: "Faro"}, campaign.Writing{Text: event.Plain("Viejo"), Picture: photo("faro")}))
	g.Do(jt.GM, jt.Write(campaign.Subject{Name: "Faro", Secret: true}, campaign.Writing{Text: event.Plain("Hueco"), Picture: photo("secret")}))

	for viewer, seen := range map[event.Viewer]string{table: "vera faro Viejo", master: "vera spy replaced faro secret Viejo ES00 Hueco"} {
		var file bytes.Buffer
		if err := archive.Export(&file, g.Log(), viewer, archive.Options{}); err != nil {
			t.Fatal(err)
		}
		for _, what := range strings.Fields("vera spy replaced faro secret Viejo ES00 Hueco") {
			has := strings.Contains(file.String(), `{"photo":"`+eventlog.Sum([]byte(what)).String())
			if what != strings.ToLower(what) { // words, and not a picture
				has = strings.Contains(file.String(), what)
			}
			if has != strings.Contains(seen, what) {
				t.Errorf("the export for %+v has %s: %t", viewer, what, has)
			}
		}
		if report, err := verify.Export(bytes.NewReader(file.Bytes()), nil); err != nil || report.Fault != nil {
			t.Errorf("the export for %+v does not verify: %+v, %v", viewer, report.Fault, err)
		}
		if viewer.GM {
			db := jt.NewDB(t)
			if _, err := archive.Import(db, &file); err != nil {
				t.Fatal(err)
			}
			if data, err := db.Blob(eventlog.ID(g.ID), eventlog.Sum([]byte("spy"))); string(data) != "spy" {
				t.Errorf("the imported portrait is %q: %v", data, err)
			}
		}
	}
}
