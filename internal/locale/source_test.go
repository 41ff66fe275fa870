package locale_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"cronista/internal/event"
)

var (
	idShape    = regexp.MustCompile(`^[a-z_]+(\.[a-z0-9_-]+)+$`)
	quotedWord = regexp.MustCompile(`"([a-z0-9_.]+)"`)
	idStart    = regexp.MustCompile(`^[a-z_]+\.`)
)

// source is what the module's Go files, tests apart, say about messages.
type source struct {
	positions *token.FileSet
	// files are by folder.
	files map[string][]*ast.File
	// literals has every string literal, and each word of it.
	literals map[string]bool
	// patterns match the ids that are put together, as in "kind." + string(k), with a group for each hole.
	patterns []*regexp.Regexp
}

var readSource = sync.OnceValues(func() (*source, error) {
	s := &source{positions: token.NewFileSet(), files: map[string][]*ast.File{}, literals: map[string]bool{}}
	for _, root := range []string{"../../cmd", "../../internal"} {
		err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
			if err == nil && filepath.Base(filepath.Dir(path)) == "script" || err == nil && filepath.Ext(path) == ".html" {
				return s.addScript(path)
			}
			if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
				return err
			}
			file, err := parser.ParseFile(s.positions, path, nil, parser.SkipObjectResolution)
			if err == nil {
				s.add(filepath.Dir(path), file)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return s, nil
})

func moduleSource(t *testing.T) *source {
	t.Helper()
	s, err := readSource()
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func (s *source) add(folder string, file *ast.File) {
	s.files[folder] = append(s.files[folder], file)
	for node := range ast.Preorder(file) {
		if text, ok := literal(node); ok {
			for _, word := range strings.Fields(text) {
				s.literals[word] = true
			}
		}
		if sum, ok := node.(*ast.BinaryExpr); ok && sum.Op == token.ADD {
			if pattern := idPattern(sum); idStart.MatchString(strings.ReplaceAll(pattern, `\`, "")) {
				s.patterns = append(s.patterns, regexp.MustCompile("^"+pattern+"$"))
			}
		}
	}
}

// addScript takes the quoted words of a file that runs in a page, or lays one out.
func (s *source) addScript(path string) error {
	text, err := os.ReadFile(path)
	for _, match := range quotedWord.FindAllStringSubmatch(string(text), -1) {
		s.literals[match[1]] = true
	}
	return err
}

func literal(node ast.Node) (string, bool) {
	if lit, ok := node.(*ast.BasicLit); ok && lit.Kind == token.STRING {
		text, err := strconv.Unquote(lit.Value)
		return text, err == nil
	}
	return "", false
}

func idPattern(e ast.Expr) string {
	if sum, ok := e.(*ast.BinaryExpr); ok {
		return idPattern(sum.X) + idPattern(sum.Y)
	}
	if text, ok := literal(e); ok {
		return regexp.QuoteMeta(text)
	}
	return `(.+)`
}

// canName reports whether the source spells out id, or builds it of strings that it has.
func (s *source) canName(id string) bool {
	if s.literals[id] {
		return true
	}
	unknown := func(part string) bool {
		_, err := strconv.Atoi(part)
		first, rest, _ := strings.Cut(part, "_")
		return err != nil && !s.literals[part] && (!s.literals[first+"_"] || !s.literals[rest])
	}
	for _, pattern := range s.patterns {
		if parts := pattern.FindStringSubmatch(id); parts != nil && !slices.ContainsFunc(parts[1:], unknown) {
			return true
		}
	}
	// A variant is a suffix on another id, as in id += "_armour".
	for at, letter := range id {
		if letter == '_' && s.literals[id[at:]] && s.canName(id[:at]) {
			return true
		}
	}
	return false
}

// wording is a function that has a parameter "id string".
type wording struct {
	// at is the id's place among the parameters.
	at int
	// takesArgs says that the message's arguments follow it.
	takesArgs bool
	// adds has the literals in its body, which name any arguments that it gives of its own.
	adds []string
}

// wordings finds, by the name under which a folder's files call them, the functions that may take a
// message's id: the folder's own, and those that the module exports.
func wordings(files, module []*ast.File) map[string]wording {
	found := map[string]wording{"msg.New": {takesArgs: true}, "msg.Refuse": {takesArgs: true}, "Text": {takesArgs: true}}
	for _, file := range slices.Concat(module, files) {
		for _, decl := range file.Decls {
			fn, ok := decl.(*ast.FuncDecl)
			if !ok || !fn.Name.IsExported() && !slices.Contains(files, file) {
				continue
			}
			var params []string
			for _, field := range fn.Type.Params.List {
				for _, name := range field.Names {
					params = append(params, name.Name+" "+types.ExprString(field.Type))
				}
			}
			if at := slices.Index(params, "id string"); at >= 0 {
				found[fn.Name.Name] = wording{at, slices.Equal(params[at+1:], []string{"args ...any"}), literalsIn(fn)}
			}
		}
	}
	return found
}

func literalsIn(fn *ast.FuncDecl) []string {
	var all []string
	for node := range ast.Preorder(fn) {
		if text, ok := literal(node); ok {
			all = append(all, text)
		}
	}
	return all
}

// use is a call with a literal id.
type use struct {
	place token.Position
	id    string
	// given names the arguments. It counts only if spelt is set.
	given []string
	spelt bool
}

func (s *source) uses() []use {
	var all []use
	for _, files := range s.files {
		known := wordings(files, slices.Concat(slices.Collect(maps.Values(s.files))...))
		for _, file := range files {
			for node := range ast.Preorder(file) {
				if u, ok := readUse(node, known); ok {
					u.place = s.positions.Position(node.Pos())
					all = append(all, u)
				}
			}
		}
	}
	return all
}

func readUse(node ast.Node, known map[string]wording) (use, bool) {
	call, ok := node.(*ast.CallExpr)
	if !ok {
		return use{}, false
	}
	name := types.ExprString(call.Fun)
	w, ok := known[name]
	if !ok {
		w, ok = known[name[strings.LastIndex(name, ".")+1:]]
	}
	if !ok || len(call.Args) <= w.at {
		return use{}, false
	}
	id, _ := literal(call.Args[w.at])
	u := use{id: id, given: slices.Clone(w.adds), spelt: w.takesArgs && !call.Ellipsis.IsValid()}
	for pair := range slices.Chunk(call.Args[w.at+1:], 2) {
		if name, ok := literal(pair[0]); ok && len(pair) == 2 {
			u.given = append(u.given, name)
		}
	}
	return u, idShape.MatchString(id)
}

func TestSourceUsesMessagesThatExistWithTheirArguments(t *testing.T) {
	messages, uses := readCatalogue(t, event.Spanish), moduleSource(t).uses()
	if len(uses) < len(messages)/3 {
		t.Fatalf("found only %d uses of %d messages: the scan has lost track of how they are worded", len(uses), len(messages))
	}
	for _, u := range uses {
		if messages[u.id] == nil {
			t.Errorf("%s: %s is not in the catalogue", u.place, u.id)
		}
		for _, name := range messages[u.id].needs() {
			if u.spelt && !slices.Contains(u.given, name) {
				t.Errorf("%s: %s is not given %s", u.place, u.id, name)
			}
		}
	}
}

// Some ids reach a printer through a variable or a table, and are known only by their look.
func TestWhatLooksLikeAnIDIsOne(t *testing.T) {
	messages, tables := readCatalogue(t, event.Spanish), map[string]bool{}
	for id := range messages {
		tables[idStart.FindString(id)] = true
	}
	// These endings are those of files, and of the console's own bucket.
	notIDs := []string{".contacts", ".db", ".html", ".md", ".css", ".js", ".json", ".jsonl", ".csv", ".toml", ".txt", ".svg"}
	for text := range moduleSource(t).literals {
		if !idShape.MatchString(text) || !tables[idStart.FindString(text)] || slices.Contains(notIDs, filepath.Ext(text)) {
			continue
		}
		if messages[text] == nil && !slices.ContainsFunc(messages.ids(), func(id string) bool { return strings.HasPrefix(id, text+".") }) {
			t.Errorf("%s is not in the catalogue", text)
		}
	}
}

func TestEveryMessageIsUsed(t *testing.T) {
	s := moduleSource(t)
	for _, id := range readCatalogue(t, event.Spanish).ids() {
		if !s.canName(id) {
			t.Errorf("nothing can use %s", id)
		}
	}
}
