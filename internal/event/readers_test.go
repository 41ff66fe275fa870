package event

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// Groups of types that several readers ignore, for the same reason.
const (
	// Visibility applies these to the events that they amend.
	applied = " edit photo retract reveal highlight undo roll-terms" + arranged
	// The journal applies these to its entries and its outline.
	arranged = " move scene-before insert cover revert title withdraw"
	// The state is folded from these, and the reader asks the state.
	folded = " campaign master ban rules character condition secret-marks npc fight counters entry"
	// These have no bearing on dice. They are only links in the chain.
	diceless = " master ban rules session session-end scene effect character condition secret-marks npc fight counters undo post edit retract highlight entry" + arranged
	// Only the verifiers and the roll list look at these.
	seals = " seal unseal"
)

// readers are all that interpret events. Each must name a type in its files or list it in ignores.
var readers = []struct {
	name    string
	files   []string
	ignores string
}{
	{"the campaign's fold", []string{"internal/campaign/state.go", "internal/campaign/history.go"}, "post edit move scene-before insert cover revert photo retract reveal highlight roll-terms unseal"},
	{"the chat's view", []string{"internal/bot/view/*.go"}, applied + folded + seals},
	{"the told story", []string{"internal/journal/told/*.go"}, applied + folded + seals},
	{"the verifier", []string{"internal/journal/verify/checker.go"}, diceless + " photo"},
	// It copies the body of every type that is Audited.
	{"the audit page's data", []string{"internal/journal/verify/pagedata.go"}, diceless + seals + " campaign photo reveal"},
	{"the audit page's script", []string{"internal/journal/verify/script/check.js"}, diceless},
	// It copies every body as it is, and must know only of those that name a file.
	{"the archive", []string{"internal/journal/archive/*.go"}, diceless + seals + " roll secret-roll roll-terms reveal"},
	{"the format's page", []string{"docs/format.md"}, ""},
}

func TestReadersKnowEveryType(t *testing.T) {
	for _, reader := range readers {
		source := readSource(t, reader.files)
		for name, d := range definitions {
			mention := map[string]string{
				".go": `event\.(Type)?` + reflect.TypeOf(blank(t, name)).Elem().Name() + `\b`,
				".js": fmt.Sprintf(`(case|type ===) %q`, name),
				".md": fmt.Sprintf("(?m)^\\| `%s` \\| %d \\|", name, d.version),
			}[filepath.Ext(reader.files[0])]
			if !regexp.MustCompile(mention).Match(source) && !slices.Contains(strings.Fields(reader.ignores), string(name)) {
				t.Errorf("%s has not decided about %q: handle it in %v, or list it as ignored here", reader.name, name, reader.files)
			}
		}
	}
}

// readSource joins the files that match some patterns under the module's root, apart from tests.
func readSource(t *testing.T, patterns []string) (source []byte) {
	t.Helper()
	for _, pattern := range patterns {
		paths, _ := filepath.Glob(filepath.Join("..", "..", pattern))
		if len(paths) == 0 {
			t.Fatalf("no file matches %s", pattern)
		}
		for _, path := range paths {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			if !strings.HasSuffix(path, "_test.go") {
				source = append(source, text...)
			}
		}
	}
	return source
}
