package locale_test

import (
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"cronista/data"
	"cronista/internal/event"
	"cronista/internal/locale"
)

var (
	languages   = []event.Language{event.Spanish, event.English}
	placeholder = regexp.MustCompile(`\{\.(\w+)\}`)
)

// message holds an entry's text by plural form, or under "" if it has no such forms.
type message map[string]string

func (m message) forms() []string { return slices.Sorted(maps.Keys(m)) }

// needs returns the arguments without which the message cannot be worded, sorted.
func (m message) needs() []string {
	var needed []string
	for form, text := range m {
		if form != "" {
			needed = append(needed, "N")
		}
		for _, match := range placeholder.FindAllStringSubmatch(text, -1) {
			needed = append(needed, match[1])
		}
	}
	slices.Sort(needed)
	return slices.Compact(needed)
}

// catalogue is a language's messages by id.
type catalogue map[string]message

func (c catalogue) ids() []string { return slices.Sorted(maps.Keys(c)) }

func readCatalogue(t *testing.T, lang event.Language) catalogue {
	t.Helper()
	paths, err := fs.Glob(data.Locales, "locales/"+string(lang)+"/*.toml")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no catalogue for %s: %v", lang, err)
	}
	all := catalogue{}
	for _, path := range paths {
		var tables map[string]any
		content, err := data.Locales.ReadFile(path)
		if err == nil {
			err = toml.Unmarshal(content, &tables)
		}
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		for name, table := range tables {
			all.add(t, name, table)
		}
	}
	return all
}

func (c catalogue) add(t *testing.T, id string, value any) {
	t.Helper()
	table, isTable := value.(map[string]any)
	if _, plural := table["other"]; isTable && !plural {
		for key, inner := range table {
			c.add(t, id+"."+key, inner)
		}
		return
	}
	if !isTable {
		table = map[string]any{"": value}
	}
	if c[id] != nil {
		t.Errorf("%s is in two files", id)
	}
	c[id] = message{}
	for form, text := range table {
		if c[id][form], _ = text.(string); c[id][form] == "" {
			t.Errorf("%s has no text", id)
		}
	}
}

func TestLanguagesHaveTheSameMessages(t *testing.T) {
	spanish, english := readCatalogue(t, event.Spanish), readCatalogue(t, event.English)
	for _, id := range english.ids() {
		if spanish[id] == nil {
			t.Errorf("%s is missing in Spanish", id)
		}
	}
	for _, id := range spanish.ids() {
		switch es, en := spanish[id], english[id]; {
		case en == nil:
			t.Errorf("%s is missing in English", id)
		case !slices.Equal(es.forms(), en.forms()):
			t.Errorf("%s has the plural forms %q in Spanish and %q in English", id, es.forms(), en.forms())
		case !slices.Equal(es.needs(), en.needs()):
			t.Errorf("%s takes %q in Spanish and %q in English", id, es.needs(), en.needs())
		}
	}
}

// A stray brace, or a key that go-i18n reserves, would otherwise fail only when the message is said.
func TestEveryMessageCanBeWorded(t *testing.T) {
	for _, lang := range languages {
		for id, m := range readCatalogue(t, lang) {
			for form, n := range map[string]int{"one": 1, "other": 2} {
				var args []any
				for _, name := range m.needs() {
					args = append(args, name, n)
				}
				want := placeholder.ReplaceAllString(m[""]+m[form], locale.Number(n))
				if got := locale.For(lang).Text(id, args...); got != want || strings.TrimSpace(got) == "" {
					t.Errorf("%s in %s, for %d, is %q, want %q", id, lang, n, got, want)
				}
			}
		}
	}
}
