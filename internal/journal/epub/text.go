package epub

import (
	"slices"
	"strings"

	"cronista/internal/event"
)

// prose returns typed text as a paragraph for each line.
func (pg *page) prose(text event.Text) []paragraph {
	var all []paragraph
	apart := false
	for _, line := range lines(text) {
		if strings.TrimSpace(line.String()) == "" {
			apart = len(all) > 0
			continue
		}
		next := paragraph{inner: pg.inline(line), quoted: slices.ContainsFunc(line, func(s event.Span) bool { return s.Quote })}
		if apart {
			next.class, apart = "apart", false
		}
		all = append(all, next)
	}
	return all
}

var newlines = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func lines(text event.Text) []event.Text {
	all := []event.Text{nil}
	for _, span := range text {
		for i, part := range strings.Split(newlines.Replace(span.Text), "\n") {
			if i > 0 {
				all = append(all, nil)
			}
			if span.Text = part; part != "" {
				all[len(all)-1] = append(all[len(all)-1], span)
			}
		}
	}
	return all
}

// title returns a stored title or motive, which may have its spoilers marked.
func (pg *page) title(stored string) markup { return pg.inline(event.Unmarked(stored, event.Style{})) }

// inline returns one line. A spoiler, and a mention of a roll, each become a reference to a note.
func (pg *page) inline(line event.Text) markup {
	var out markup
	for len(line) > 0 {
		first, n := line[0], 1
		switch roll := pg.roll(first.Roll); {
		case first.Spoiler:
			var covered markup
			for n = 0; n < len(line) && line[n].Spoiler; n++ {
				covered += styled(line[n])
			}
			out += pg.cover(pg.say("epub.spoiler"), element("p", "", covered))
		case roll != nil:
			out = markup(strings.TrimSuffix(string(out), " ")) + pg.noteRoll(roll)
		default:
			out += styled(first)
		}
		line = line[n:]
	}
	return out
}

func styled(span event.Span) markup {
	out := escape(span.Text)
	for _, style := range []struct {
		on  bool
		tag markup
	}{{span.Code, "code"}, {span.Italic, "em"}, {span.Bold, "strong"}, {span.Underline, "u"}, {span.Strike, "s"}} {
		if style.on {
			out = element(style.tag, "", out)
		}
	}
	if span.URL != "" {
		out = link(out, address(span.URL))
	}
	return mention(out, span.Mention)
}

// mention links words to their entry, if there is an address for it.
func mention(words markup, href string) markup {
	if href == "" {
		return words
	}
	return `<a class="mention" href="` + escape(href) + `">` + words + "</a>"
}
