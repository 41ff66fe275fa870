package rules

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"cronista/internal/rules/tomldoc"
)

// Export returns a file that plays as this ruleset does, house rules included. It is the source
// with only the changes written in; a source laid out too oddly for that is written afresh.
// The first call for a ruleset with house rules takes about three times as long as Load.
func (r *Ruleset) Export() string { return r.export() }

// SameFile reports whether two rulesets export the same file. It seldom needs to write either.
func (r *Ruleset) SameFile(other *Ruleset) bool {
	sameName := func(a, b *Named) bool { return a.Name == b.Name }
	return r.ID == other.ID && slices.EqualFunc(r.amended.everyNamed(), other.amended.everyNamed(), sameName) &&
		encode(r.Options) == encode(other.Options) && r.Export() == other.Export()
}

func (r *Ruleset) writeFile() string {
	if len(r.house) == 0 {
		return r.source
	}
	rewritten := encode(r.amended) + "\n"
	doc, err := tomldoc.Parse(r.source, storedShape)
	if err != nil {
		return rewritten
	}
	e, was, now := doc.Edit(), r.file, r.amended
	editTable(e, "reglas", was.Options, now.Options)
	editTable(e, "formulas", was.Formulas, now.Formulas)
	editList(e, "atributos", was.Attributes, now.Attributes)
	editList(e, "habilidades", was.Skills, now.Skills)
	editList(e, "dificultades", was.Difficulties, now.Difficulties)
	editList(e, "alcances", was.Bands, now.Bands)
	editList(e, "coberturas", was.Covers, now.Covers)
	editList(e, "armas", was.Weapons, now.Weapons)
	editList(e, "armaduras", was.Armours, now.Armours)
	editList(e, "escudos", was.Shields, now.Shields)
	editList(e, "precios", was.Goods, now.Goods)
	editList(e, "hechizos", was.Spells, now.Spells)
	editList(e, "ventajas", was.Advantages, now.Advantages)
	editList(e, "razas", was.Races, now.Races)
	editList(e, "ambientaciones", was.Worlds, now.Worlds)
	editList(e, "arquetipos", was.Archetypes, now.Archetypes)
	editList(e, "pnj", was.StockNPCs, now.StockNPCs)
	edited := strings.TrimRight(e.String(), "\n") + "\n"
	if again, err := readFile(edited, safetyChecks); err == nil && encode(again)+"\n" == rewritten {
		return edited
	}
	return rewritten
}

func editTable[T Options | Formulas](e *tomldoc.Editor, table string, was, now T) {
	before := maps.Collect(tomldoc.Fields(reflect.ValueOf(was)))
	for key, field := range tomldoc.Fields(reflect.ValueOf(now)) {
		if pair := encodePair(key, field.Interface()); pair != encodePair(key, before[key].Interface()) {
			e.Set(root.At(table), key, pair)
		}
	}
}

func editList[T entry, P entryPointer[T]](e *tomldoc.Editor, key string, was, now []T) {
	list := root.At(key)
	for i, old := range was {
		if at := position[T, P](now, old.named().Name); at < 0 {
			e.Replace(list.Item(i), "")
		} else if reflect.DeepEqual(&now[at], &was[i]) {
			continue
		} else if text := encodePair(key, now[at:at+1]); text != encodePair(key, was[i:i+1]) {
			e.Replace(list.Item(i), text)
		}
	}
	for i, added := range now {
		if position[T, P](was, added.named().Name) < 0 {
			e.After(list.Item(len(was)-1), encodePair(key, now[i:i+1]))
		}
	}
}

func encodePair(key string, value any) string { return encode(map[string]any{key: value}) }

func encode(value any) string {
	text, _ := toml.Marshal(value) // every field of a ruleset has a TOML form
	return strings.TrimSpace(string(text))
}
