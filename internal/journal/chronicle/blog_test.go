package chronicle_test

import (
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cronista/internal/event"
	"cronista/internal/journal/chronicle"
	jt "cronista/internal/journal/journaltest"
)

// blogTraps are markup to Hugo, Jekyll or Obsidian.
var blogTraps = []string{
	"{{< x >}}", "{{% x %}}", "{{ site }}", "{% raw %}", "{% x %}", "{", "}", "%", "{: .c}", "{.c}", "{#id}", "{::comment}", "[[x]]", "![[x]]", "[^1]", "[ ]",
	"#tag", "#", "==x==", "=", "%%x%%", "^", "^id", ": ", "$$", "$x$", "*[a]: b", "<!--more-->", "<b>", "|", "~", "~~", "*", "_", "`", "\\", "&amp;", "+ ", "1. ", "> ",
	" ", " ", "\n", "\n", "\n\n", "a", "ñ",
}

// trapped returns a campaign whose third session is typed traps, with the texts that a reader must find there.
func trapped(t *testing.T) (*sample, []string) {
	s := newSample(t)
	s.End("")
	s.Session(`{{< x >}} "y": {% z %}`)
	s.Scene("{{< x >}} #tag {.c}")
	texts := []string{"{{< x >}} #tag {.c}"}
	pieces := rapid.SliceOfN(rapid.SampledFrom(blogTraps), 1, 5)
	for i := range 400 {
		typed := strings.Join(pieces.Example(i), "")
		if i < len(blogTraps) {
			typed = blogTraps[i]
		}
		if typed = strings.TrimSpace(typed); typed == "" {
			continue
		}
		post := event.Plain(fmt.Sprintf("Línea%d\n", i)).Add(typed, event.Style{Bold: i%3 == 1, Code: i%7 == 6})
		s.Post([]event.User{jt.GM, jt.Ana}[i%2], event.Post{Text: post})
		texts = append(texts, post.String())
	}
	return s, texts
}

var unspaced = strings.NewReplacer(" ", "", "\n", "")

// checkBlog fails unless a generator has made the sample's pages, with their pictures and the texts as typed.
func checkBlog(t *testing.T, built site, pageOf func(name string) string, texts []string) {
	t.Helper()
	built.lacks(t, append(secrets, "raw HTML")...)
	first := pageOf("2026-05-03-cronica-el-oasis-de-siwa-sesion-1")
	inOrder(t, built[first], "Sesión 1: La muralla", "Al pie del muro</h2>", "<blockquote>", "<strong>Winston</strong><br", "<strong>¡salta!</strong>", "del susto.</p>", "Le sigue", "<img ")
	for _, link := range references.FindAllStringSubmatch(built[first], -1) {
		if built[path.Join(path.Dir(first), link[1])] == "" {
			t.Errorf("%s has a broken link to %s", first, link[1])
		}
	}
	page := built[pageOf("2026-05-10-cronica-el-oasis-de-siwa-sesion-3")]
	inOrder(t, text(page), `Sesión 3: {{< x >}} "y": {% z %}`)
	for _, tag := range regexp.MustCompile(`<(\w+)[^>]*>`).FindAllStringSubmatch(page, -1) {
		if !regexp.MustCompile(`^<(h1|h2 id="[^"]*"|p|blockquote|strong|br ?/?|code( class="language-plaintext[^"]*")?)>$`).MatchString(tag[0]) {
			t.Errorf("typed text made %s", tag[0])
		}
	}
	read := unspaced.Replace(text(page))
	for _, typed := range texts {
		if want := unspaced.Replace(typed); !strings.Contains(read, want) {
			at := max(strings.Index(read, strings.Fields(typed)[0]), 0)
			t.Errorf("%q reads as %q", typed, read[at:min(at+60, len(read))])
		}
	}
}

// blog builds the players' edition and the GM's drafts into a folder of a new blog.
func blog(t *testing.T, folder string, files map[string]string) (root string, texts []string) {
	s, texts := trapped(t)
	root = t.TempDir()
	build(t, s.Log(), filepath.Join(root, folder), chronicle.Options{Only: chronicle.Plain})
	build(t, s.Log(), filepath.Join(root, folder+"-gm"), chronicle.Options{Only: chronicle.Plain, Viewer: gm.Viewer})
	for name, content := range files {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o755))
		put(t, root, name, content)
	}
	return root, texts
}

func generate(t *testing.T, root string, command ...string) {
	t.Helper()
	run := exec.Command(command[0], command[1:]...)
	run.Dir = root
	if said, err := run.CombinedOutput(); err != nil || regexp.MustCompile(`(?i)warn|error`).Match(said) {
		t.Fatalf("%v\n%s", err, said)
	}
}

func TestHugoTakesPlainMarkdown(t *testing.T) {
	t.Parallel()
	hugo := program(t, "hugo")
	root, texts := blog(t, "content/posts", map[string]string{
		"config.toml":                  `baseURL = "https://example.org/"`,
		"layouts/_default/single.html": "<h1>{{.Title}}</h1>{{.Content}}",
		"layouts/_default/list.html":   "{{range .Pages}}{{.Description}}{{end}}",
	})
	generate(t, root, hugo, "--buildFuture", "--cacheDir", t.TempDir())
	checkBlog(t, readSite(t, filepath.Join(root, "public")), func(name string) string { return "posts/" + name + "/index.html" }, texts)
}

func TestJekyllTakesPlainMarkdown(t *testing.T) {
	t.Parallel()
	jekyll := program(t, "jekyll")
	root, texts := blog(t, "cronica", map[string]string{
		"_config.yml":        `defaults: [{scope: {path: ""}, values: {layout: page}}]`,
		"_layouts/page.html": "<h1>{{page.title | escape}}</h1>{{content}}",
	})
	generate(t, root, jekyll, "build", "--future", "--strict_front_matter")
	checkBlog(t, readSite(t, filepath.Join(root, "_site")), func(name string) string { return "cronica/" + name + ".html" }, texts)
}

// Obsidian cannot be run here, so this looks for what its manual gives as its own syntax.
func TestPlainMarkdownHasNoneOfObsidiansSyntax(t *testing.T) {
	t.Parallel()
	s, _ := trapped(t)
	page := build(t, s.Log(), t.TempDir(), chronicle.Options{Only: chronicle.Plain, Session: 3})["2026-05-10-cronica-el-oasis-de-siwa-sesion-3.md"]
	_, body, found := strings.Cut(page, "\n---\n")
	body = regexp.MustCompile("\\\\.|&#\\d+;|`[^`]*`|(?m)^## ").ReplaceAllString(body, "·")
	if live := regexp.MustCompile(`.{0,20}(\[\[|\[[!^]|#|==|%%|\$|\s\^).{0,20}`).FindString(body); !found || live != "" {
		t.Errorf("%q is not escaped", live)
	}
}
