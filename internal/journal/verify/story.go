package verify

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"cronista/internal/locale"
)

// rollLink matches a link to a roll or to its proof. A link that a player typed has a scheme.
var rollLink = regexp.MustCompile(`^[^:#]*#(?:roll|proof)-(\d{1,9})$`)

// story compares what a chronicle's pages say of the rolls with its checked data. A page tells each of
// its rolls once, in an element of class "roll" or "unseen", and may mention any other in a link to it.
type story struct {
	data   *dataReader
	words  rollWords
	single bool

	// file is the one being read, and told has the rolls found in it.
	file string
	told map[int]bool

	fault *Fault
	// ahead is the first file to tell a roll that the data does not reach.
	ahead string
	// foreign is the last, in the alphabet, of the files that are linked to and are no part of a chronicle.
	foreign string
	// found has the files that have been read.
	found map[string]bool
}

func newStory(d *dataReader, p locale.Printer) *story {
	return &story{data: d, words: newRollWords(p), found: map[string]bool{}}
}

// owns reports whether the file being read is where a roll belongs.
func (s *story) owns(roll loggedRoll) bool {
	return roll.page != "" && (s.single || roll.page == strings.TrimSuffix(s.file, path.Ext(s.file)))
}

func (s *story) read(file string, root *html.Node) {
	s.file, s.told, s.found[file] = file, map[int]bool{}, true
	s.walk(root)
	for _, roll := range s.data.rolls {
		if s.owns(roll) && !s.told[roll.Roll] {
			s.fail(StoryOmits, roll)
		}
	}
}

func (s *story) walk(node *html.Node) {
	if target := targetOf(node); node.Data == "a" && !storyPage.MatchString(target) && !otherLink.MatchString(target) {
		s.foreign = max(s.foreign, target)
	}
	classes := strings.Fields(attribute(node, "class"))
	if slices.Contains(classes, "roll") || slices.Contains(classes, "unseen") {
		s.telling(node)
	} else if n := linked(node); n != 0 {
		s.mention(n, node)
	} else {
		for child := range node.ChildNodes() {
			s.walk(child)
		}
	}
}

func (s *story) telling(node *html.Node) {
	var numbers []int
	for inner := range node.Descendants() {
		if n := linked(inner); n != 0 {
			numbers = append(numbers, n)
		}
	}
	if len(numbers) == 0 {
		s.fault = cmp.Or(s.fault, newFault(StoryAdds, Place{}, "Page", s.file))
		return
	}
	roll, known := s.roll(numbers[0])
	undone := s.data.undone[roll.action]
	switch {
	case !known:
	case !s.owns(roll) || s.told[roll.Roll]:
		s.fail(StoryAdds, roll)
	case len(slices.Compact(numbers)) > 1 || looksOf(node) != trueLooks(roll.data, undone) || !s.words.tells(textOf(node), roll, undone):
		s.fail(StoryDiffers, roll)
	}
	s.told[roll.Roll] = true
}

func (s *story) mention(n int, link *html.Node) {
	if roll, known := s.roll(n); known && !s.words.mentions(textOf(link), roll, s.data.undone[roll.action]) {
		s.fail(StoryDiffers, roll)
	}
}

func (s *story) roll(n int) (loggedRoll, bool) {
	if n > len(s.data.rolls) {
		s.ahead = cmp.Or(s.ahead, s.file)
		return loggedRoll{}, false
	}
	return s.data.rolls[n-1], true
}

// fail keeps the fault of the earliest roll, whatever the order in which the pages are read.
func (s *story) fail(kind Kind, roll loggedRoll) {
	if s.fault == nil || roll.Roll < s.fault.Roll {
		s.fault = newFault(kind, roll.Place, "Page", s.file, "Truth", s.words.line(roll, s.data.undone[roll.action]))
	}
}

func (s *story) finish(r *Report) {
	r.Fault = s.fault
	if s.ahead != "" {
		r.doubtStory(PageAhead, s.ahead)
	}
	if s.foreign != "" {
		r.doubtStory(ForeignPage, s.foreign)
	}
	for _, roll := range s.data.rolls {
		switch {
		case roll.page == "":
		case s.single || s.found[roll.page+".html"]:
			r.Told++
		default:
			r.doubtStory(PageMissing, roll.page+".html")
		}
	}
}

// linked returns the roll that a node is a link to, or 0.
func linked(node *html.Node) int {
	match := rollLink.FindStringSubmatch(attribute(node, "href"))
	if match == nil {
		return 0
	}
	n, _ := strconv.Atoi(match[1]) // it is a few digits
	return n
}

// prettyLink matches a link as some web hosts rewrite it: from the root, and without ".html".
var prettyLink = regexp.MustCompile(`^/(?:.*/)?([a-z0-9-]+)$`)

// targetOf returns the file that a node links to, or "".
func targetOf(node *html.Node) string {
	target, _, _ := strings.Cut(attribute(node, "href"), "#")
	return prettyLink.ReplaceAllString(target, "$1.html")
}

// textOf returns what a node reads as, with the dice that count in brackets.
func textOf(node *html.Node) string {
	if node.Type == html.TextNode {
		return node.Data
	}
	var text strings.Builder
	for child := range node.ChildNodes() {
		text.WriteString(textOf(child))
	}
	switch node.DataAtom {
	case atom.Kbd:
		return "[" + text.String() + "]"
	case atom.P, atom.Br: // a minifier leaves no space between lines
		return " " + text.String()
	default:
		return text.String()
	}
}
