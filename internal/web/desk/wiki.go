package desk

import (
	"cmp"
	"html/template"
	"net/url"
	"slices"
	"strings"

	"cronista/internal/bot/announce"
	"cronista/internal/bot/command"
	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/journal/chronicle"
	"cronista/internal/journal/told"
	"cronista/internal/journal/wiki"
	"cronista/internal/marks"
	"cronista/internal/msg"
	"cronista/internal/names"
)

// An entry's text, and the GMs' secret under its name, are parts whose names are these and then its own.
const openPart, secretPart = "entry:", "secret:"

func entryLink(name string) string { return "entry?name=" + url.QueryEscape(name) }

// entryWording returns the part with such a name, if it is one of an entry's.
func entryWording(c *command.Context, part string) (w wording, isEntry bool, err error) {
	name, secret := strings.CutPrefix(part, secretPart)
	if name, isEntry = strings.CutPrefix(name, openPart); !isEntry && !secret {
		return w, false, nil
	}
	a, err := article(c, name)
	if err != nil {
		return w, true, err
	}
	w = wording{Name: part, Of: event.TypeEntry, Text: marks.Write(a.Text()), entry: campaign.Subject{Name: a.Name, Secret: secret}}
	switch {
	case secret:
		w.Text = marks.Write(cmp.Or(a.SecretOf(0), &campaign.Entry{}).Text)
	case !a.Open:
		return w, true, msg.Refuse("wiki.gone")
	}
	return w, true, nil
}

func article(c *command.Context, name string) (*campaign.Article, error) {
	if a := c.Game.Articles(event.Viewer{GM: true}, name).Named(name); a != nil {
		return a, nil
	}
	return nil, msg.Refuse("wiki.gone")
}

// writeEntry replaces an entry's text. A secret that is emptied is removed.
func writeEntry(a *campaign.Action, s campaign.Subject, typed string) error {
	switch text := marks.Read(typed).TrimSpace(); {
	case len(text) > 0:
		return a.WriteEntry(s, campaign.Writing{Text: text})
	case s.Secret:
		return a.RemoveEntry(s)
	default:
		return msg.Refuse("desk.refusal.entry_emptied")
	}
}

func (r *request) kinds() (all []option) {
	for _, kind := range event.EntryKinds() {
		all = append(all, option{string(kind), wiki.KindName(r.p, kind)})
	}
	return all
}

// entries lists the wiki, and has the form for a new entry.
func (r *request) entries() error {
	type row struct {
		Name, Link, Blurb string
		Secret            bool
	}
	type group struct {
		Heading string
		Rows    []row
	}
	w, err := r.Story.Wiki()
	if err != nil {
		return err
	}
	body := struct {
		Groups []group
		Kinds  []option
	}{Kinds: r.kinds()}
	for kind, articles := range w.ByKind() {
		g := group{Heading: wiki.Heading(r.p, kind)}
		for _, a := range articles {
			g.Rows = append(g.Rows, row{a.Name, entryLink(a.Name), told.Excerpt(a.Blurb(), lineLength), !a.Open})
		}
		body.Groups = append(body.Groups, g)
	}
	return r.render(page{template: "entries", title: r.p.Text("wiki.title"), here: "entries", body: body})
}

// entryPage shows one article or, if it has gone, the list.
func (r *request) entryPage() error {
	type secret struct {
		*campaign.Entry
		Label string
		HTML  template.HTML
	}
	w, err := r.Story.Wiki()
	if err != nil {
		return err
	}
	a := w.Named(r.form.Get("name"))
	if a == nil {
		return r.entries()
	}
	body := struct {
		*wiki.Article
		About, Page string
		HTML        template.HTML
		Held        []secret
	}{Article: a, About: strings.Trim(wiki.KindName(r.p, a.Kind)+" · "+wiki.AlsoCalled(r.p, a), " ·"), Page: chronicle.ArticleFile(w, a)}
	if body.HTML, err = r.prose(a.Text()); err != nil {
		return err
	}
	own := cmp.Or(a.SecretOf(0), &campaign.Entry{})
	for _, e := range slices.Concat([]*campaign.Entry{own}, slices.DeleteFunc(slices.Clone(a.Secrets), func(e *campaign.Entry) bool { return e == own })) {
		html, err := r.prose(e.Text)
		if err != nil {
			return err
		}
		body.Held = append(body.Held, secret{e, wiki.SecretOf(r.p, e), html})
	}
	return r.render(page{template: "entry", title: a.Name, here: entryLink(a.Name), body: body})
}

// entrySlip has the forms that change an article as a whole.
func (r *request) entrySlip() error {
	w, err := r.Story.Wiki()
	if err != nil {
		return err
	}
	a := w.Named(r.form.Get("entry"))
	if a == nil {
		return msg.Refuse("wiki.gone")
	}
	picture, _ := a.Picture()
	body := struct {
		*wiki.Article
		AliasLine  string
		Kinds      []option
		Others     []*wiki.Article
		HasPicture bool
	}{a, strings.Join(ownAliases(a), ", "), r.kinds(), nil, picture != nil && (a.Character == nil || picture != a.Character.Portrait)}
	if a.Character == nil {
		body.Others = slices.DeleteFunc(slices.Clone(w.Articles), func(other *wiki.Article) bool { return other == a || other.Open != a.Open })
	}
	return r.render(page{template: "entry-slip", title: a.Name, here: r.form.from().String(), body: body})
}

// ownAliases leaves a secret's aliases out of the form of a public entry, where saving would publish them.
func ownAliases(a *wiki.Article) []string {
	if a.Open {
		return a.Aliases[:a.OpenAliases]
	}
	return a.Aliases
}

// addEntry writes one under a name that has none.
func (c *change) addEntry() error {
	name, secret := names.Tidy(c.form.typed("name")), c.form.Has("secret")
	if a, _ := article(c.Context, name); a != nil && a.Listed() {
		return msg.Refuse("desk.refusal.entry_exists", "Name", a.Name)
	}
	a := c.Game.Begin()
	w := campaign.Writing{Text: marks.Read(c.form.typed("text")).TrimSpace(), Kind: event.EntryKind(c.form.Get("kind"))}
	if err := a.WriteEntry(campaign.Subject{Name: name, Secret: secret}, w); err != nil {
		return err
	}
	return c.commit(a, 1)
}

// onEntry returns a verb that does something to the article that a form names.
func onEntry(do func(c *change, a *campaign.Action, s campaign.Subject) error) func(*change) error {
	return func(c *change) error {
		named, err := article(c.Context, c.form.Get("entry"))
		if err != nil {
			return err
		}
		a := c.Game.Begin()
		if err := do(c, a, named.Subject()); err != nil {
			return err
		}
		return c.commit(a, 1)
	}
}

var (
	renameEntry = onEntry(func(c *change, a *campaign.Action, s campaign.Subject) error {
		return a.RenameEntry(s, c.form.typed("text"))
	})
	aliasEntry = onEntry(func(c *change, a *campaign.Action, s campaign.Subject) error {
		return a.SetAliases(s, campaign.SplitAliases(c.form.typed("text")))
	})
	classifyEntry = onEntry(func(c *change, a *campaign.Action, s campaign.Subject) error {
		return a.WriteEntry(s, campaign.Writing{Kind: event.EntryKind(c.form.Get("kind"))})
	})
	mergeEntry = onEntry(func(c *change, a *campaign.Action, s campaign.Subject) error {
		into, err := article(c.Context, c.form.Get("into"))
		if err != nil {
			return err
		}
		return a.MergeEntries(s, into.Subject())
	})
	unpictureEntry = onEntry(func(_ *change, a *campaign.Action, s campaign.Subject) error { return a.RemoveEntryPicture(s) })
	removeEntry    = onEntry(func(_ *change, a *campaign.Action, s campaign.Subject) error { return a.RemoveEntry(s) })
)

// handOut reveals a secret entry, if it is still as the GM read it.
func (c *change) handOut() error {
	c.N = 1
	a := c.Game.Begin()
	return announce.HandOut(c.Context, a, a.RevealVersion(event.EntryID(c.form.action("id")), c.form.action("written")))
}
