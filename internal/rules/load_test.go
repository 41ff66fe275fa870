package rules_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"cronista/internal/costtest"
	"cronista/internal/event"
	"cronista/internal/locale"
	"cronista/internal/rules"
)

// game returns a bundled ruleset with some house rules, each written "key value".
func game(t testing.TB, id string, house ...string) *rules.Ruleset {
	t.Helper()
	for _, r := range rules.Bundled() {
		if r.ID == id {
			return amend(t, r, house...)
		}
	}
	t.Fatalf("no ruleset %s", id)
	return nil
}

func amend(t testing.TB, r *rules.Ruleset, house ...string) *rules.Ruleset {
	t.Helper()
	for _, rule := range house {
		key, value, _ := strings.Cut(rule, " ")
		var err error
		if _, r, err = r.Amend(key, value); err != nil {
			t.Fatalf("%s: %v", rule, err)
		}
	}
	return r
}

type fataler interface {
	Helper()
	Fatalf(format string, args ...any)
}

// refusal returns the Spanish wording of an error that must be a refusal in both languages.
func refusal(t fataler, err error) string {
	t.Helper()
	var said string
	for _, lang := range []event.Language{event.English, event.Spanish} {
		var ok bool
		if said, ok = locale.For(lang).Refusal(err); !ok || strings.Contains(said, "⟦rules.") {
			t.Fatalf("%v is not a refusal in %s: %q", err, lang, said)
		}
	}
	return said
}

// sameGame compares all that the mechanics can see.
var sameGame = cmp.Options{
	cmp.FilterPath(func(p cmp.Path) bool {
		field, ok := p.Last().(cmp.StructField)
		return ok && field.Name()[0] >= 'a'
	}, cmp.Ignore()),
	cmpopts.EquateEmpty(),
}

const minimal = `id = "piratas"
nombre = "Piratas"

[[atributos]]
nombre = "Vigor"

[[atributos]]
nombre = "Agilidad"

[[atributos]]
nombre = "Astucia"

[[habilidades]]
nombre = "Esgrima"
atributo = "agilidad"

[[habilidades]]
nombre = "Navegar"
atributo = "As"
`

func TestMinimalFileGetsTheBaseGame(t *testing.T) {
	r, err := rules.Load(minimal, nil)
	if err != nil {
		t.Fatal(err)
	}
	want := rules.Formulas{
		HitPoints: "Vigor", Initiative: []string{"Agilidad", "Vigor"}, Melee: "Esgrima", Unarmed: "Esgrima",
		Ranged: "Armas a distancia", DefenceAttribute: "Agilidad", DefenceSkill: "Esgrima",
	}
	if diff := cmp.Diff(want, r.Formulas); diff != "" {
		t.Error(diff)
	}
	if points, _ := r.Budget(); points != 24 || r.Skill("Navegar").Attribute != "Astucia" || r.Options.TargetDice != 3 {
		t.Errorf("%d points, skills %v", points, r.Skills)
	}
	if hard, ok := r.DifficultyIndex().Exact("dificil"); !ok || hard.Skill != 20 || r.DefaultBand().Name != "corta" {
		t.Errorf("difficulties %v, bands %v", r.Difficulties, r.Bands)
	}
}

func TestFileRetypedOnWindows(t *testing.T) {
	plain := game(t, "apoptosis")
	retyped := strings.NewReplacer("\n", "\r\n", " = ", "\u00a0= ", `"triple"`, `"Triple"`, "\ndano =", "\n\"Daño\" =")
	r, err := rules.Load("\ufeff"+retyped.Replace(plain.Source()), nil)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(plain, r, sameGame); diff != "" {
		t.Error(diff)
	}
}

func TestWrongFilesAreRefusedWithLineAndCause(t *testing.T) {
	const weapon = "[[armas]]\nnombre = \"Sable\"\n"
	for _, c := range []struct{ added, line, cause string }{ // minimal has 19 lines
		{"esto no es TOML", "20", "No entiendo «esto no es TOML»"},
		{"ayuda = “Llevar el barco”", "20", "comillas tipográficas"},
		{"restringida = sí", "20", "faltan comillas"},
		{"nombre = \"Otra\"", "20", "repite"},
		{"[reglas]\n[reglas]", "21", "repite"},
		{weapon + "daño = \"1d6\"", "22", "tilde o eñe"},
		{weapon + "dano = 1d6", "22", "faltan comillas"},
		{"[reglas]\npuntos_atributos = 30", "21", "¿Querías decir «puntos_atributo»?"},
		{"[[habilidad]]", "20", "¿Querías decir «habilidades»?"},
		{"zzz = 1", "20", "no existe la clave «zzz»"},
		{"[armas]\nnombre = \"Sable\"", "20", "[[armas]]"},
		{"alias = \"vela\"", "20", "una lista"},
		{"[reglas]\ntoken = \"sí\"", "21", "true o false"},
		{"[reglas]\npv_por = \"cuatro\"", "21", "un número"},
		{"[reglas]\npv_por = 2.5", "21", "sin decimales"},
		{"[reglas]\npv_por = 99999999999", "21", "demasiado grande"},
		{"[reglas]\naccion_cada = 0", "21", "va de 1 a"},
		{"[reglas]\ndados_objetivo = 4", "21", "3, 5 o 7"},
		{"[reglas]\npifia = \"a veces\"", "21", "uno_y_bajo"},
		{"[reglas]\npuntos_atributo = 3", "21", "no llega"},
		{"[reglas]\ncarisma = true", "21", "opcionales"},
		{"[reglas]\ndano_sin_armas = 3", "21", "algún dado"},
		{weapon + "dano = \"1d6z\"", "22", "No entiendo los dados"},
		{weapon + "dano = \"999d6\"", "22", "100 dados"},
		{weapon, "20", "algún dado"},
		{weapon + "dano = \"1d6\"\nalcance = [20, 10]", "23", "de menor a mayor"},
		{weapon + "dano = \"1d6\"\nalcance = [nan]", "23", "un número"},
		{weapon + "dano = \"1d6\"\ncargador = 3", "20", "alcances"},
		{"[[habilidades]]\nnombre = \"Nadar\"\natributo = \"Vigo\"", "22", "¿Querías decir «Vigor»?"},
		{"[[habilidades]]\nnombre = \"Nadar\"", "20", "los atributos"},
		{"[[habilidades]]\nnombre = \"NAVEGAR\"\natributo = \"V\"", "21", "ya está en uso"},
		{"[[habilidades]]\natributo = \"V\"", "20", "Falta un nombre"},
		{"[[atributos]]\nnombre = \"Valor\"\nletra = \"V2\"", "22", "abreviatura"},
		{"[formulas]\niniciativa = [\"Reflejos\"]", "21", "«Reflejos» no está"},
		{"[[pnj]]\nnombre = \"Loro\"\n[pnj.habilidades]\nEsgrima = 1\nVolar = 3", "24", "«Volar» no está"},
		{"[[pnj]]\nnombre = \"Loro\"\natributos = { Vigor = 900 }", "22", "va de 0 a 100"},
		{"[[monedas]]\nnombre = \"doblón\"\nvalor = 8", "20", "valer 1"},
		{"[[alcances]]\nnombre = \"cerca\"\ndificultad = 10", "20", "un límite"},
		{"ayuda = \"" + strings.Repeat("a", 401) + "\"", "20", "400 caracteres"},
	} {
		_, err := rules.Load(minimal+c.added, nil)
		if said := refusal(t, err); !strings.HasPrefix(said, "Línea "+c.line+": ") || !strings.Contains(said, c.cause) {
			t.Errorf("%q is refused with %q, want line %s and %q", c.added, said, c.line, c.cause)
		}
	}
}

func TestFilesThatAreNoRuleset(t *testing.T) {
	for source, cause := range map[string]string{
		"":                                    "le falta su nombre",
		`id = "vacío"`:                        "al menos un atributo",
		strings.Repeat("# comentario\n", 3e4): "demasiado grande",
		"a = " + strings.Repeat("[", 2e5):     "Línea 1",
		strings.Repeat("[[precios]]\n", 400):  "300 entradas",
	} {
		if _, err := rules.Load(source, nil); !strings.Contains(refusal(t, err), cause) {
			t.Errorf("%.20q is refused with %q, want %q", source, refusal(t, err), cause)
		}
	}
}

func TestLoadSharesRulesets(t *testing.T) {
	house := []event.HouseRule{{Name: "pv_por", Value: "5"}}
	a, _ := rules.Load(minimal, house)
	b, _ := rules.Load(strings.Clone(minimal), house)
	plain, _ := rules.Load(minimal, nil)
	if a != b || a.Options.HPFactor != 5 || plain.Options.HPFactor != 4 {
		t.Errorf("got %p and %p, with factors %d and %d", a, b, a.Options.HPFactor, plain.Options.HPFactor)
	}
}

// FuzzLoad reads a file that is a unit repeated between a prefix and a suffix: see costtest.Repeat.
// Changing bytes alone never reaches a file that is large and regular.
func FuzzLoad(f *testing.F) {
	f.Add(minimal, "# $\n", uint8(1), "", "arma", "Luger 2d6 +1 25/50m cargador 8")
	f.Add(minimal+"[reglas]\ntoken = false\n", "[[armas]]\nnombre = '@'\ndano = '1d8'\n", uint8(2), "alcance = [1, 2.5]", "quitar_arma", "bbb")
	f.Add("id = 1\natributos = [{nombre = 'A'}]\npnj = [", "{nombre = '@', atributos = {A = 1}},", uint8(3), "]", "habilidad", "(A) Volar")
	f.Add(minimal, "", uint8(0), "", "dificultad", "heroica 35 24")
	f.Add("id = 1\n", "reglas.", uint8(0), "token = true", "token", "no")
	game(f, "1942") // whatever is read once is not counted
	f.Fuzz(func(t *testing.T, prefix, unit string, doublings uint8, suffix, key, value string) {
		source := repeat(prefix, unit, costtest.Times(doublings), suffix)
		var r *rules.Ruleset
		var err error
		costtest.Within(t, loadMB, func() { r, err = rules.Load(source, nil) })
		if err == nil {
			checkPlayable(t, r)
			costtest.Within(t, amendMB, func() { _, r, err = r.Amend(key, value) })
		}
		if err != nil {
			refusal(t, err)
			return
		}
		checkPlayable(t, r)
	})
}

func BenchmarkLoad(b *testing.B) {
	source := game(b, "apoptosis").Source()
	for b.Loop() {
		source += " " // a new file each time, so that the cache does not answer
		if _, err := rules.Load(source, nil); err != nil {
			b.Fatal(err)
		}
	}
}
