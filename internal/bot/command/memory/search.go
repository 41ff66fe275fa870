package memory

import (
	"slices"
	"strings"

	"cronista/internal/bot/command"
	"cronista/internal/bot/edits"
	"cronista/internal/bot/view"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/journal/search"
	"cronista/internal/journal/wiki"
	"cronista/internal/msg"
	"cronista/internal/names"
)

const (
	resultsPerPage, mostResults = 5, 50
	snippetLength               = 150
)

// runSearch is /buscar. Buscar is also a skill, which is what a figure or nothing after it most likely means.
func runSearch(c *command.Context) error {
	typed, n := cutPage(strings.TrimSpace(c.ArgText.String()))
	if typed == "" {
		c.Reply(c.Command.Help(c.P()), c.Buttons(skillRoll(c, typed)...))
		return nil
	}
	q, err := search.Parse(typed)
	if err != nil {
		return err
	}
	roll := skillRoll(c, typed)
	turn := func(page int) command.Call { return c.Again(command.Words(typed), command.Page, command.Number(page)) }
	if len(roll) > 0 && n == 0 && c.Args().At(0).Numeric() {
		return &command.Question{Message: msg.New("search.or_roll"), Choices: append(roll, c.Choice("search.button.in_story", turn(1)))}
	}
	found, err := edits.Recollect(c, func(v *search.View) (search.Results, error) { return v.Search(q, mostResults) })
	if err != nil {
		return err
	}
	if found.Count == 0 {
		c.Reply(c.Text("search.none"), c.Buttons(roll...))
		return nil
	}
	page := command.PageOf(found.Docs, resultsPerPage, n)
	text := view.Bold("🔎 " + c.P().Text("search.count", "N", found.Count))
	var entries []*wiki.Article
	for _, d := range page.Items {
		text = view.Paragraphs(text, view.Lines(source(c, d), q.Snippet(d, snippetLength)))
		if d.Article != nil && !slices.Contains(entries, d.Article) {
			entries = append(entries, d.Article)
		}
	}
	if page.Page == page.Pages && found.Count > len(found.Docs) {
		text = view.Paragraphs(text, view.Italic(c.P().Text("search.narrow")))
	}
	c.Turn(n > 0, text, c.Buttons(slices.Concat(roll, openings(entries), page.Turns(c, turn))...))
	return nil
}

// skillRoll returns the button for the roll that the command would be, if the ruleset has such a skill.
func skillRoll(c *command.Context, typed string) []command.Choice {
	skill := c.Command.Name.In(c.TypedIn)
	args := c.Scope().Args(skill + " " + typed)
	if _, err := args.Roll(); err != nil || !c.Scope().Args(skill).Rollable() {
		return nil
	}
	roll := command.Roll.With(command.Words(skill), command.Words(typed)).In(c.P().Language())
	return []command.Choice{roll.Labelled("🎲 " + names.Clip(roll.String(), command.MaxLabel))}
}

// source says where a doc is and whose, and links to its message if that is in a supergroup.
func source(c *command.Context, d *search.Doc) event.Text {
	style := event.Style{Italic: true}
	if d.Source != nil {
		style.URL = chat.ID(d.Source.Origin.Chat).Link(chat.MessageID(d.Source.Origin.Message))
	}
	return event.Text{}.Add(d.Where(c.P())+" · "+d.Whose(), style)
}
