package paste_test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"cronista/internal/event"
	"cronista/internal/locale"
	"cronista/internal/msg"
	"cronista/internal/paste"
	"cronista/internal/rules"
)

var update = flag.Bool("update", false, "rewrite the expected readings in testdata; read the diff before keeping it")

// arrow parts a case's sheet from the reading expected of it.
const arrow = "=>\n"

func ruleset(t testing.TB, id string) *rules.Ruleset {
	t.Helper()
	for _, r := range rules.Bundled() {
		if r.ID == id {
			return r
		}
	}
	t.Fatalf("no ruleset %q", id)
	return nil
}

func archives(t testing.TB) map[string]*txtar.Archive {
	t.Helper()
	paths, _ := filepath.Glob("testdata/*.txtar")
	if len(paths) == 0 {
		t.Fatal("no cases in testdata")
	}
	all := map[string]*txtar.Archive{}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		all[path] = archive
	}
	return all
}

// TestRead runs the cases in testdata. Each is headed "RULESET [npc]: what it shows".
func TestRead(t *testing.T) {
	for path, archive := range archives(t) {
		for i, file := range archive.Files {
			t.Run(file.Name, func(t *testing.T) {
				setting, _, _ := strings.Cut(file.Name, ":")
				id, npc := strings.CutSuffix(setting, " npc")
				text, want, _ := strings.Cut(string(file.Data), arrow)
				r := ruleset(t, id)
				got := describeReading(r, text, npc)
				archive.Files[i].Data = []byte(text + arrow + got + "\n")
				if diff := cmp.Diff(strings.TrimSpace(want), strings.TrimSpace(got)); diff != "" && !*update {
					t.Errorf("(-want +got)\n%s", diff)
				}
				if windows := "\ufeff" + strings.ReplaceAll(strings.ReplaceAll(text, "\n", " \r\n"), " ", "\u00a0"); describeReading(r, windows, npc) != got {
					t.Errorf("with a BOM, CRLF and no-break spaces:\n%s", describeReading(r, windows, npc))
				}
			})
		}
		if *update {
			if err := os.WriteFile(path, txtar.Format(archive), 0o600); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func describeReading(r *rules.Ruleset, text string, npc bool) string {
	reading, err := paste.Read(r, text, npc)
	all := []paste.Reading{reading}
	if npc {
		all, err = paste.ReadNPCs(r, text)
	}
	if err != nil {
		refusal, _ := locale.For(event.English).With(r).Refusal(err)
		return "refused: " + refusal + "\n"
	}
	var out strings.Builder
	for _, reading := range all {
		out.WriteString(describe(r, reading.Sheet, reading.Warnings))
	}
	return out.String()
}

func describe(r *rules.Ruleset, s event.Sheet, warnings []msg.Message) string {
	var attributes, skills, gear []string
	for _, a := range r.Attributes {
		if !s.Flat() {
			attributes = append(attributes, fmt.Sprint(a.Letter, s.Attributes[a.Name]))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.Skills)) {
		skills = append(skills, fmt.Sprint(name, " ", s.Skills[name]))
	}
	for _, item := range s.Gear {
		gear = append(gear, strings.TrimSpace(fmt.Sprintf("%d %q %s", item.Count, item.Name, r.Figures(item.Own, event.Spanish))))
	}
	out := strings.TrimSpace(fmt.Sprintf("%q %q %s", s.Name, s.Occupation, strings.Join(attributes, " "))) + "\n"
	for _, field := range []struct{ name, value string }{
		{"skills", strings.Join(skills, ", ")}, {"custom", fmt.Sprint(s.Custom)}, {"marks", fmt.Sprint(s.Marks)},
		{"speciality", s.Speciality}, {"languages", strings.Join(s.Languages, ", ")}, {"hp", fmt.Sprint(s.HP)},
		{"stated", fmt.Sprint(s.Stated)}, {"damage", s.Damage},
		{"tough", fmt.Sprint(s.Tough)}, {"journey", fmt.Sprint(s.Journey)}, {"beauty", fmt.Sprint(s.Beauty)},
		{"dementia", fmt.Sprint(s.Dementia)}, {"gear", strings.Join(gear, ", ")}, {"xp", fmt.Sprint(s.XP)},
		{"purse", fmt.Sprint(s.Purse)}, {"story", fmt.Sprintf("%q", s.Story)},
	} {
		if !slices.Contains([]string{"", "0", "false", "map[]", `""`}, field.value) {
			out += field.name + ": " + field.value + "\n"
		}
	}
	p := locale.For(event.Spanish).With(r)
	for _, warning := range warnings {
		out += "! " + p.Say(warning) + "\n"
	}
	return out
}

func mustRead(t *testing.T, r *rules.Ruleset, text string) paste.Reading {
	t.Helper()
	reading, err := paste.Read(r, text, false)
	if err != nil {
		t.Fatal(err)
	}
	return reading
}

func TestUpdate(t *testing.T) {
	r := ruleset(t, "apoptosis")
	old := mustRead(t, r, "Ada, cartera\nF8 R8 D8 I8 P8\nSigilo 4 ✓1 Pelea 12 (D) Lanzar 2\nPV 40 PX 7 Bolsa 2 mo\nEquipo: Katana\nHistoria: Huyó.").Sheet
	const kept = "hp: 40\ngear: 1 \"Katana\"\nxp: 7\npurse: 20\nstory: \"Huyó.\"\n"
	for text, want := range map[string]string{
		"ada\nSigilo 5 Pelea 0 Lanzar 3": `"Ada" "cartera" F8 R8 D8 I8 P8` +
			"\nskills: Lanzar 3, Sigilo 5\ncustom: map[Lanzar:Destreza]\nmarks: map[Sigilo:1]\n" + kept,
		"Ada, vigía\nF9 R8 D7 I8 P8\nSigilo 4 Pelea 12": `"Ada" "vigía" F9 R8 D7 I8 P8` +
			"\nskills: Pelea 12, Sigilo 4\nmarks: map[Sigilo:1]\n" + kept +
			"! La ficha nueva ya no tiene Lanzar. Si es un olvido, usa /poner.\n",
		"Ada\nR9 PV 36 PX 0\nEquipo: nada": `"Ada" "cartera" F8 R9 D8 I8 P8` +
			"\nskills: Lanzar 2, Pelea 12, Sigilo 4\ncustom: map[Lanzar:Destreza]\nmarks: map[Sigilo:1]\npurse: 20\nstory: \"Huyó.\"\n" +
			"! La ficha nueva ya no lleva Katana. Si es un olvido, usa /equipo.\n! Ya había una ficha con ese nombre, y cambia: PV 40 → 36.\n",
	} {
		before := old.Clone()
		sheet, warnings := mustRead(t, r, text).Update(old, false)
		if diff := cmp.Diff(want, describe(r, sheet, warnings)); diff != "" {
			t.Errorf("%q (-want +got)\n%s", text, diff)
		}
		if !cmp.Equal(before, old) {
			t.Fatalf("%q changed the old sheet", text)
		}
	}
}

func TestLimits(t *testing.T) {
	r := ruleset(t, "1942")
	const head = "Ada\nF8 D8 I8 P8\n"
	numbered := func(format string, n int) string {
		var out strings.Builder
		for i := range n {
			fmt.Fprintf(&out, format, 'a'+i/26, 'a'+i%26)
		}
		return out.String()
	}
	for text, want := range map[string]string{
		head + strings.Repeat("Sigilo 3\n", paste.MaxBytes/8):          "refused: That text is over 32 KB",
		head + numbered("(I) Zq%c%c 1\n", paste.MaxCustomSkills+1):     "refused: That sheet has more than 40",
		strings.Repeat("Ada ", 13) + "\nF8 D8 I8 P8":                   "is over 48 characters",
		head + "Equipo:\n" + numbered("zq%c%c\n", paste.MaxItems+1):    "Solo caben 60; queda fuera: «zqci»",
		head + "Historia: " + strings.Repeat("bla ", paste.MaxStory/3): "pasa de 8000 caracteres",
		head + strings.Repeat("Sigilo 3\n", 100):                       "Hay 88 avisos más",
		head + "Sigilo 99999999999999999999999":                        "debe ir de 0 a 99",
	} {
		if got := describeReading(r, text, false); !strings.Contains(got, want) {
			t.Errorf("want %q in\n%.600s", want, got)
		}
	}
}

func TestLooksLikeSheet(t *testing.T) {
	r := ruleset(t, "1942")
	for text, want := range map[string]bool{
		"": false, "Winston": false, "Zombi 3": false, "Centinela x3": false, "Soldado alemán 12": false,
		"Agente P 7": false, "Médico 2": false, "Piloto x2": false, "Bruno el Terco, guarda": false, "Pelea 2": false,
		"Winston F9 D5 I6 P9": true, "Zombi 3 Físico 6": true, "F9 D5 I6 P9": true, "Nadie\nlorem ipsum": true,
		"Ada, médica: 7 de físico, 8 de destreza": true, "Nombre: Ada; Sigilo: 4": true,
	} {
		if got := paste.LooksLikeSheet(r, text); got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

func TestContinues(t *testing.T) {
	r := ruleset(t, "1942")
	const sofar = "Ada\nF8 D8 I8 P8\nSigilo 4 Buscar"
	for next, want := range map[string]bool{
		"Pelea 3": true, "3 Pelea 3 Nadar 2": true, "(I) Runas 1": true, "PV 24": true, "Equipo: Sten, cuerda": true,
		"HISTORIA: Sirvió 3 años en Tobruk.": true, "HABILIDADES\n(P) Rastrear:\n(D) Nadar: 2": true,
		"": false, "listo!": false, "dame 5": false, "// Sigilo 4": false, "¿Sigilo 4 está bien?": false,
		"Ada entra con sigilo y cuenta 3 guardias.": false, "al final me he puesto Sigilo 4": false,
		"Nombre: Otra\nF8 D8 I8 P8": false, "Llego a las 9": false,

		"Especialidad: Sigilo": true, "Inglés (gratuito)\nAlemán\n(D) Pilotar:": true, "moto 2\ntanque 1": true,
		"Equipo\nSten\ncuerda": true, "Edad: 34\nRango: cabo": true, "(D) Nadar: 3/11": true, "Ini 16 Def 12": true,
		"Llevo prisa": false, "Lleva un rato mirando por la ventana.": false, "Trabajo hasta las 8": false,
		"Nota: mañana no puedo": false, "Fecha: el sábado": false, "Armas. Necesitamos armas.": false, "Equipo": false,
		"Habla: «No pienso rendirme».": false, "Descripción: la sala huele a moho.": false, "Unidad 7, responda.": false,
		"¡Tanque a las 3!": false, "3 camiones y 2 motos": false, "Ataque a las 5": false, "Distancia: 300 metros": false,
		"tengo sigilo 4": false, "Sigilo 15": false, "d20": false, "Son 5 libras.": false, "El viaje": false,
	} {
		if got := paste.Continues(r, sofar, next); got != want {
			t.Errorf("%q: got %v", next, got)
		}
	}
	if !paste.Continues(r, sofar+" 2 Armas a", "distancia 5") {
		t.Error("the rest of a name that was cut in two is not taken")
	}
	long := sofar + " 2\nHistoria: " + strings.Repeat("bla ", 1000)
	if !paste.Continues(r, long, "y así llegó al desierto.") {
		t.Error("the rest of a story that Telegram cut is not taken")
	}
}
