// Package search finds words in what one viewer may see of a campaign: its story as it now reads, its
// rolls and its wiki. What a spoiler covers is never searched.
//
// There is no stored index. A Corpus keeps each session's texts, folded, and a search reads through them.
// Under it, package offline writes the index that a site's own script searches.
package search

import (
	"cmp"
	"strings"

	"cronista/internal/event"
	"cronista/internal/journal"
	"cronista/internal/journal/told"
	"cronista/internal/journal/verify"
	"cronista/internal/journal/wiki"
	"cronista/internal/locale"
	"cronista/internal/names"
)

// Kind is what a Doc is. Its values are published in JSON.
type Kind string

// The kinds.
const (
	Post    Kind = "post"
	Scene   Kind = "scene"
	Title   Kind = "title"
	Summary Kind = "summary"
	Roll    Kind = "roll"
	Entry   Kind = "entry"
)

// Doc is one thing that can be found.
type Doc struct {
	Kind Kind
	// Session is 0 for an entry, and for what came before the first.
	Session int
	Place   told.Place
	// Who is its speaker, its roller or its entry's name, or else says what it is. Text is as told.Flat gives it.
	Who, Text string
	// Secret is set if the table cannot see it.
	Secret bool
	// Source is set for a post, and Article for an entry.
	Source  *Source
	Article *wiki.Article

	// key has the words of Text, and whoKey those of Who and of any aliases: see keyOf.
	key, whoKey string
	// readers are the players who hold a secret.
	readers []event.UserID
}

// Source is what is kept of a post besides its words.
type Source struct {
	Action    event.ActionID
	Kind      event.PostKind
	Origin    event.Origin
	character event.CharacterID
	speaker   string
	handout   event.EntryID
}

// keyOf returns a text's folded words, each with a space on either side.
func keyOf(text string) string { return " " + names.Key(text) + " " }

// Words returns the folded words of a doc's text, and those of whose it is.
func (d *Doc) Words() (text, who string) { return d.key, d.whoKey }

// DocOf returns what can be found of an entry of the log, or nil.
func DocOf(l *journal.Log, p locale.Printer, e journal.Entry) *Doc {
	d := Doc{Session: e.Session, Secret: e.Secret, readers: e.Also}
	switch data := e.Data.(type) {
	case *event.Post:
		if l.Retracted(e.Action) {
			return nil
		}
		d.Kind, d.Place.Seq, d.Text = Post, e.Seq, told.Flat(data.Text)
		d.Who = cmp.Or(told.Whose(p, data, e.By), p.Text("chronicle.post.narration"))
		d.Source = &Source{e.Action, data.Kind, data.Origin, data.Character, data.Speaker, data.Handout}
		if d.Text == "" && data.Kind == event.Note { // so that it can be listed
			d.Text = told.Media(p, data.Media)
		}
	case *event.Scene:
		d.Kind, d.Place.Seq, d.Who, d.Text = Scene, e.Seq, p.Text("search.who.scene"), event.Masked(data.Title)
	case *event.Session:
		d.Kind, d.Who, d.Text = Title, p.Text("search.who.title"), event.Masked(data.Title)
	case *event.SessionEnd:
		d.Kind, d.Who, d.Text = Summary, p.Text("search.who.summary"), told.Flat(data.Summary)
	case *event.Roll:
		d.Kind, d.Place.Roll, d.Who = Roll, data.N, locale.Roller(data, e.By)
		d.Text = p.RollNumber(data.N) + " · " + verify.RollLine(p, data, e.By, l.Undone(e.Action))
	}
	if d.Text == "" {
		return nil
	}
	d.key, d.whoKey = keyOf(d.Text), keyOf(d.Who)
	return &d
}

// Entries returns a doc for what the table has of each article, and one for each of its secrets.
func Entries(w *wiki.Wiki) (docs []*Doc) {
	for _, a := range w.Articles {
		add := func(text string, secret bool, aliases []string) {
			docs = append(docs, &Doc{
				Kind: Entry, Who: a.Name, Text: text, Secret: secret, Article: a,
				key: keyOf(text), whoKey: keyOf(a.Name + " " + strings.Join(aliases, " ")),
			})
		}
		text := a.Text()
		if c := a.Character; c != nil && !c.NPC {
			text = append(event.Plain(c.Sheet.Occupation+" "), text...).Add(" "+c.Sheet.Story, event.Style{})
		}
		if a.Open || len(a.Secrets) == 0 {
			add(told.Flat(text), !a.Open, a.Aliases[:a.OpenAliases])
		}
		for _, secret := range a.Secrets {
			add(told.Flat(secret.Text), true, a.Aliases)
		}
	}
	return docs
}

// size is about the bytes that a doc keeps in memory.
func (d *Doc) size() int { return 240 + len(d.Text) + len(d.key) }
