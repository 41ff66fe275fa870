package verify

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"path"
	"regexp"
	"strings"

	"golang.org/x/net/html"

	"cronista/internal/event"
	"cronista/internal/journal/chronicle/reading"
	"cronista/internal/journal/markdown"
	"cronista/internal/locale"
)

// auditPage is the file of a site that holds the data.
const auditPage = "audit.html"

// storyPage matches the files of a site that can speak of rolls. A single file in its folder is not one.
var storyPage = regexp.MustCompile(`^(index|npcs|wiki(-[a-z0-9-]+)?|(prologue|session-\d+)(-\d+)?|(rolls|character)-\d+)\.(html|md)$`)

// otherLink matches the rest of what a chronicle links to, less any anchor: its own page or folder, its other
// files, a live site's downloads, and the addresses that people typed.
var otherLink = regexp.MustCompile(`^((audit|luck|search)\.html|download/(chronicle\.(html|md|epub)|plain\.zip)|photos/\w+\.(jpg|png|gif|webp)|[A-Za-z]+:.*|/(.*/)?|)$`)

// InSite reports whether a file is one of the pages of a site in its folder. A single file that was
// renamed index.html is not.
func InSite(folder fs.FS, name string) bool {
	_, err := fs.Stat(folder, auditPage)
	return err == nil && (name == auditPage || name == "luck.html" || name == "search.html" || storyPage.MatchString(name))
}

// Site checks a chronicle's folder: the data of its audit page as Log would, and then each page's
// account of the rolls against that data.
func Site(folder fs.FS, kept Kept) (Report, error) {
	audit, err := readPage(folder, auditPage)
	if errors.Is(err, fs.ErrNotExist) {
		return Report{Doubt: NoData}, nil
	} else if err != nil {
		return Report{}, err
	}
	return checkChronicle(audit, kept, func(s *story) error {
		files, err := fs.ReadDir(folder, ".")
		if err != nil {
			return err
		}
		for _, file := range files {
			if !storyPage.MatchString(file.Name()) {
				continue
			}
			root, err := readPage(folder, file.Name())
			if err != nil {
				return err
			}
			s.read(file.Name(), root)
		}
		return nil
	})
}

// SingleFile is Site for a chronicle in one HTML file, which a fault's message calls name.
func SingleFile(r io.Reader, name string, kept Kept) (Report, error) {
	root, err := html.Parse(r)
	if err != nil {
		return Report{}, err
	}
	return checkChronicle(root, kept, func(s *story) error {
		s.single = true
		s.read(name, root)
		return nil
	})
}

func checkChronicle(audit *html.Node, kept Kept, readPages func(*story) error) (Report, error) {
	pieces, script := scriptsOf(audit)
	d := newDataReader()
	switch err := d.read(pieces); {
	case errors.Is(err, event.ErrNewer):
		return Report{}, err
	case err != nil || d.c.report.Records == 0:
		d.c.report.Doubt = NoData
	default:
		d.c.finish()
	}
	r := d.c.judge(kept)
	if r.Fault != nil || r.Doubt == NoData {
		return r, nil
	}
	if d.edition.Layout != layout {
		r.doubtStory(OtherLayout, "")
		return r, nil
	}
	p := locale.For(d.edition.Language)
	s := newStory(d, p)
	if err := readPages(s); err != nil {
		return Report{}, err
	}
	r.OtherScript = script != Script(p)
	s.finish(&r)
	return r, nil
}

// doubtStory gives a doubt about the pages, unless one of the seals is not even in the data.
func (r *Report) doubtStory(doubt Doubt, page string) {
	if r.Intact() {
		r.Doubt, r.Subject = doubt, page
	}
}

// scriptsOf returns the pieces of a page's data, and all its code but that of the story and the search.
func scriptsOf(root *html.Node) (pieces []string, code string) {
	for node := range root.Descendants() {
		switch {
		case node.Type != html.ElementNode || node.Data != "script" || node.FirstChild == nil:
		case attribute(node, "type") == dataType:
			pieces = append(pieces, node.FirstChild.Data)
		case node.FirstChild.Data != reading.Script && node.FirstChild.Data != reading.Search:
			code += node.FirstChild.Data
		}
	}
	return pieces, code
}

// readPage parses a page, and one in Markdown as the HTML that it renders to.
func readPage(folder fs.FS, name string) (*html.Node, error) {
	source, err := fs.ReadFile(folder, name)
	if err != nil {
		return nil, err
	}
	if path.Ext(name) == ".md" {
		var rendered bytes.Buffer
		unix := strings.ReplaceAll(strings.TrimPrefix(string(source), "\ufeff"), "\r\n", "\n")
		if err := markdown.Render(&rendered, []byte(unix), markdown.Options{}); err != nil {
			return nil, err
		}
		source = rendered.Bytes()
	}
	return html.Parse(bytes.NewReader(source))
}

func attribute(node *html.Node, name string) string {
	for _, a := range node.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}
