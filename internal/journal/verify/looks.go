package verify

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"cronista/internal/event"
)

var (
	// plainTags are those that a roll may hold or be inside. Another could hide it, or show other words.
	plainTags = strings.Fields("html body main article section div blockquote ul ol li details summary p br a b i em strong ins del kbd code label span")
	// verdictClasses give a roll its colour.
	verdictClasses = strings.Fields("undone critical success failure fumble tie")
)

// looksOf returns what a roll's markup makes it seem, whatever its words: its verdict classes, or "disguised".
func looksOf(node *html.Node) string {
	around := slices.Concat(slices.Collect(node.Ancestors()), []*html.Node{node}, slices.Collect(node.Descendants()))
	if slices.ContainsFunc(around, disguises) {
		return "disguised"
	}
	classes := strings.Fields(attribute(node, "class"))
	if slices.ContainsFunc(around, func(n *html.Node) bool { return n.Type == html.ElementNode && n.Data == "del" }) {
		classes = append(classes, "undone")
	}
	return strings.Join(slices.DeleteFunc(slices.Clone(verdictClasses), func(name string) bool { return !slices.Contains(classes, name) }), " ")
}

func disguises(node *html.Node) bool {
	if node.Type != html.ElementNode {
		return false
	}
	root := node.Data == "html" || node.Data == "body" // a browser's extensions style these
	spoiler := node.Data == "input" && attribute(node, "type") == "checkbox"
	return !spoiler && !slices.Contains(plainTags, node.Data) ||
		slices.ContainsFunc(node.Attr, func(a html.Attribute) bool { return a.Key == "hidden" || a.Key == "style" && !root })
}

// trueLooks is looksOf an honest page's roll. r is nil for a secret one.
func trueLooks(r *event.Roll, undone bool) string {
	switch {
	case r == nil:
		return ""
	case undone:
		return "undone"
	case r.Result.IsCritical():
		return "critical"
	case r.Result == event.NoResult:
		return ""
	default:
		return string(r.Result)
	}
}
