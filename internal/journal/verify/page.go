package verify

import (
	"bufio"
	"embed"
	"encoding/json"
	"fmt"
	"html/template"
	"io"
	"io/fs"
	"strings"

	"cronista/internal/event"
	"cronista/internal/journal"
	"cronista/internal/locale"
)

// Style lays out the form and the index, in the page's own fonts and colours.
//
//go:embed script/audit.css
var Style string

//go:embed script/*.js script/page.html
var sources embed.FS

var parts = template.Must(template.ParseFS(sources, "script/page.html"))

// partData fills in script/page.html.
type partData struct {
	locale.Printer
	Outline
}

// WriteForm writes the HTML of the form that checks a chronicle in the browser. A page may have only
// one, and must have WriteIndex's HTML after it. All their ids start with "audit-".
func WriteForm(w io.Writer, p locale.Printer, o Outline) error {
	return parts.ExecuteTemplate(w, "form", partData{p, o})
}

// WriteIndex writes the HTML of the roll index, then Script and the data of a viewer's edition. It makes
// a pass over the log.
func WriteIndex(w io.Writer, l *journal.Log, v event.Viewer, o Outline) error {
	out, p := bufio.NewWriter(w), l.Printer()
	if err := parts.ExecuteTemplate(out, "index", partData{p, o}); err != nil {
		return err
	}
	fmt.Fprint(out, "<script>", Script(p), "</script>\n")
	if err := writeData(out, l, v, o); err != nil {
		return err
	}
	return out.Flush()
}

// scriptWords are the starts of the ids of the messages that the script shows.
var scriptWords = strings.Fields("verify roll result kind purpose source month format.date chronicle.roll chronicle.hidden")

// Script returns the files of script/ in one scope, with their words and what they must know of this
// release. The page's content security policy must allow it by hash. Its lines end in LF, as a browser
// hashes them, whatever a checkout made of them.
func Script(p locale.Printer) string {
	release, _ := json.Marshal(struct { // strings and numbers always encode
		Versions       map[event.Type]int `json:"versions"`
		StoryPage      string             `json:"storyPage"`
		OtherLink      string             `json:"otherLink"`
		PlainTags      []string           `json:"plainTags"`
		VerdictClasses []string           `json:"verdictClasses"`
		Words          map[string]string  `json:"words"`
	}{event.Versions(), storyPage.String(), otherLink.String(), plainTags, verdictClasses, p.Templates(scriptWords...)})
	var all strings.Builder
	paths, _ := fs.Glob(sources, "script/*.js") // embedded, so neither can fail
	for _, path := range paths {
		source, _ := sources.ReadFile(path)
		all.WriteString(strings.ReplaceAll(string(source), "\r\n", "\n"))
	}
	return "(() => {\n\"use strict\";\nconst release = " + string(release) + ";\n" + all.String() + "(typeof document === \"undefined\" ? work : start)();\n})();"
}
