package chatter

import (
	"os"
	"strings"
	"testing"
)

// post is a line of a file in testdata, with the label and language of its heading.
type post struct {
	text, language string
	chatter        bool
}

func readPosts(t testing.TB, set string) (posts []post) {
	t.Helper()
	data, err := os.ReadFile("testdata/" + set + ".txt")
	if err != nil {
		t.Fatal(err)
	}
	var label, language string
	for line := range strings.Lines(string(data)) {
		line = strings.TrimSpace(line)
		if heading, ok := strings.CutPrefix(line, "## "); ok {
			label, language, _ = strings.Cut(heading, " ")
		} else if line != "" && label != "" {
			posts = append(posts, post{strings.ReplaceAll(line, `\n`, "\n"), language, label == "chatter"})
		}
	}
	return posts
}

type tally struct{ chatter, found, story, flagged int }

func measure(posts []post, language string) (n tally) {
	for _, p := range posts {
		if language != "" && p.language != language {
			continue
		}
		total, guessed := &n.story, &n.flagged
		if p.chatter {
			total, guessed = &n.chatter, &n.found
		}
		*total++
		if Likely(p.text) {
			*guessed++
		}
	}
	return n
}

func (n tally) precision() float64 { return float64(n.found) / float64(n.found+n.flagged) }
func (n tally) recall() float64    { return float64(n.found) / float64(n.chatter) }

// TestMeasured prints the figures of docs/chatter.md with -v. It shows mistakes only of the tuning set.
func TestMeasured(t *testing.T) {
	for _, set := range []struct {
		name              string
		precision, recall float64
	}{{"tuning", 0.97, 0.78}, {"aside", 0.97, 0.72}} {
		posts := readPosts(t, set.name)
		for _, language := range []string{"es", "en", ""} {
			n := measure(posts, language)
			t.Logf("%-6s %-2s  %+v  precision %.3f  recall %.3f", set.name, language, n, n.precision(), n.recall())
		}
		if n := measure(posts, ""); n.found == 0 || n.precision() < set.precision || n.recall() < set.recall {
			t.Errorf("%s: want a precision of %v and a recall of %v", set.name, set.precision, set.recall)
		}
	}
	for _, p := range readPosts(t, "tuning") {
		if Likely(p.text) != p.chatter {
			t.Logf("taken for chatter: %-5v %s", !p.chatter, p.text)
		}
	}
}
