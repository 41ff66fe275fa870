package memory

import (
	"slices"
	"strings"

	"cronista/internal/bot/command"
	"cronista/internal/bot/edits"
	"cronista/internal/bot/view"
	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/journal/search"
	"cronista/internal/journal/wiki"
	"cronista/internal/msg"
	"cronista/internal/names"
)

// lookup is what a name has led to: one article with its trail, or else some that may be meant.
type lookup struct {
	wiki    *wiki.Wiki
	article *wiki.Article
	trail   search.Trail
	others  []*wiki.Article
}

func lookUp(v *search.View, name string) (found lookup, err error) {
	const mostOffered = 6
	if found = (lookup{wiki: v.Wiki, article: v.Wiki.Named(name)}); found.article == nil && name != "" {
		index := v.Wiki.Index()
		match := index.Find(name)
		if one, sure := match.One(); sure && !match.Risky {
			found.article = one
		} else if found.others = match.Values[:min(len(match.Values), mostOffered)]; len(found.others) == 0 {
			found.others = index.Near(name, 3)
		}
	}
	if found.article != nil {
		found.trail, err = v.Trail(found.article)
	}
	return found, err
}

// show answers with an entry, or with the list.
func show(c *command.Context, typed string) error {
	name := strings.Trim(typed, "¿?")
	found, err := edits.Recollect(c, func(v *search.View) (lookup, error) { return lookUp(v, name) })
	if err != nil {
		return err
	}
	if l, isList := readListing(name); isList && found.wiki.Named(name) == nil {
		return l.show(c, found.wiki)
	}
	if found.article != nil {
		showArticle(c, found.article, found.trail)
		return nil
	}
	name = names.Clip(name, campaign.MaxEntryName)
	q := &command.Question{Message: msg.New("wiki.which", "Name", name), Choices: openings(found.others), Open: true}
	if len(found.others) == 0 {
		q.Message = msg.New("wiki.unknown", "Name", name)
	}
	q.Choices = append(q.Choices, c.Choice("search.button.in_story", searchName.With(command.Words(name))))
	return q
}

func openings(articles []*wiki.Article) (choices []command.Choice) {
	for _, a := range articles {
		choices = append(choices, wikiName.With(command.Words(a.Name)).Labelled(locked(a)))
	}
	return choices
}

// locked returns a name, with a lock if the table has no such article.
func locked(a *wiki.Article) string {
	if a.Open {
		return a.Name
	}
	return "🔒 " + a.Name
}

func showArticle(c *command.Context, a *wiki.Article, trail search.Trail) {
	p := c.P()
	about := slices.DeleteFunc([]string{wiki.KindName(p, a.Kind), wiki.AlsoCalled(p, a)}, func(s string) bool { return s == "" })
	text := view.Lines(view.Bold(locked(a)), view.Italic(strings.Join(about, " · ")))
	if a.Open {
		text = view.Lines(text, a.Blurb())
	}
	var choices []command.Choice
	for _, secret := range a.Secrets {
		text = view.Paragraphs(text, view.Lines(view.Bold("🔒 "+wiki.SecretOf(p, secret)), secret.Text))
		if label := p.Text("wiki.button.reveal"); c.IsGM() {
			if len(a.Secrets) > 1 {
				label += " · " + wiki.SecretOf(p, secret)
			}
			choices = append(choices, command.Reveal.With(command.Entry, command.Number(secret.ID), command.Number(secret.Written)).Labelled(label))
		}
	}
	if trail.Count > 2 {
		choices = append(choices, searchName.With(command.Words(a.Name)).Labelled(p.Text("wiki.button.everywhere")))
	}
	if ch := a.Character; ch != nil && (!ch.NPC || c.IsGM() && c.Chat.Private) {
		choices = append(choices, c.Choice("wiki.button.sheet", command.Sheet.With(command.Character(ch.ID))))
	}
	if text = view.Paragraphs(text, whereabouts(c, trail)); c.Chat.Private {
		text = c.Signed(c.From.ID, text)
	}
	picture, covered := a.Picture()
	c.Illustrate(c.Reply(text, c.Buttons(choices...)), picture, covered)
	for _, secret := range a.Secrets {
		if secret.Picture != nil && secret.Picture != picture {
			c.Illustrate(c.Reply(view.Bold("🔒 "+a.Name), nil), secret.Picture, secret.Covered)
		}
	}
}

// whereabouts words where an article first and last came up.
func whereabouts(c *command.Context, trail search.Trail) event.Text {
	const length = 110
	sighting := func(id string, s search.Sighting) event.Text {
		return view.Lines(view.Inline(view.Italic(c.P().Text(id)+" "), source(c, s.Doc)), s.Snippet(length))
	}
	switch trail.Count {
	case 0:
		return view.Italic(c.P().Text("wiki.not_yet"))
	case 1:
		return sighting("wiki.only", trail.Last)
	default:
		return view.Paragraphs(sighting("wiki.first", trail.Stays[0].Sightings[0]), sighting("wiki.last", trail.Last))
	}
}
