package memory

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cronista/internal/bot/command"
	"cronista/internal/bot/view"
	"cronista/internal/event"
	"cronista/internal/journal/wiki"
	"cronista/internal/names"
)

const (
	namesPerPage = 40
	// mostWithButtons is how long a list may be for each name to get one.
	mostWithButtons = 12
)

// listing is a page of the wiki's names: "", "lugares", "lugares página 2".
type listing struct {
	kind event.EntryKind
	// page is 0 if none was named.
	page int
}

var pageAtEnd = regexp.MustCompile(`(?i)(?:^| )(?:p[aá]gina|page) (\d{1,4})$`)

// cutPage takes a page's number off the end of some arguments. It is 0 if they have none.
func cutPage(typed string) (rest string, page int) {
	match := pageAtEnd.FindStringSubmatch(typed)
	if match == nil {
		return typed, 0
	}
	page, _ = strconv.Atoi(match[1]) // it is a few digits
	return strings.TrimSuffix(typed, match[0]), page
}

func readListing(typed string) (l listing, isList bool) {
	if typed, l.page = cutPage(typed); typed == "" || slices.Contains([]string{"lista", "list"}, names.Key(typed)) {
		return l, true
	}
	l.kind, isList = kindNamed(typed)
	return l, isList
}

func (l listing) show(c *command.Context, w *wiki.Wiki) error {
	all := slices.DeleteFunc(slices.Clone(w.Articles), func(a *wiki.Article) bool { return l.kind != "" && a.Kind != l.kind })
	if len(all) == 0 {
		c.Reply(view.Paragraphs(c.Text("wiki.empty"), c.Command.Help(c.P())), nil)
		return nil
	}
	page := command.PageOf(all, namesPerPage, l.page)
	var text event.Text
	for i, a := range page.Items {
		if i == 0 || a.Kind != page.Items[i-1].Kind {
			text = view.Paragraphs(text, view.Lines(view.Bold(wiki.Heading(c.P(), a.Kind)), event.Plain(locked(a))))
		} else {
			text = text.Add(" · "+locked(a), event.Style{})
		}
	}
	choices := page.Turns(c, func(n int) command.Call {
		return wikiName.With(command.Words(wiki.KindName(c.P(), l.kind)), command.Page, command.Number(n))
	})
	if len(all) <= mostWithButtons {
		choices = openings(all)
	}
	c.Turn(l.page > 0, view.Paragraphs(text, view.Italic(c.P().Text("wiki.list_hint"))), c.Buttons(choices...))
	return nil
}
