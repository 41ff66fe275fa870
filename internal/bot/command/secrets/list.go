package secrets

import (
	"cmp"
	"slices"
	"strconv"

	"cronista/internal/bot/command"
	"cronista/internal/bot/edits"
	"cronista/internal/bot/view"
	"cronista/internal/event"
	"cronista/internal/journal/search"
	"cronista/internal/journal/told"
	"cronista/internal/journal/wiki"
	"cronista/internal/locale"
	"cronista/internal/names"
)

const secretsPerPage, secretLength = 8, 160

// kept is a note or a secret entry, with the call that reveals it.
type kept struct {
	written     event.ActionID
	about, text string
	// label is its name, or else how it starts.
	label  string
	reveal command.Call
}

// listedPage reports a /nota that has nothing to note. Only a button names a page, which would otherwise be a note.
func listedPage(c *command.Context) (page int, asked bool) {
	if rest, paged := c.Args().Cut(command.Page.Key()); paged && c.Press != nil && c.Message == nil {
		return rest.Figure()
	}
	return 0, len(c.ArgText) == 0 && (c.Message == nil || c.Message.Media == nil)
}

// listSecrets lists the GMs' notes and the secret entries, latest first.
func listSecrets(c *command.Context, n int) error {
	if err := c.Charge(); err != nil {
		return err
	}
	p := c.P()
	all, err := edits.Recollect(c, func(v *search.View) ([]kept, error) { return keptIn(p, v) })
	if err != nil {
		return err
	}
	if len(all) == 0 {
		c.Reply(view.Paragraphs(c.Text("secret.none_kept"), c.Command.Help(p)), nil)
		return nil
	}
	page := command.PageOf(all, secretsPerPage, n)
	text := c.Text("secret.kept", "N", len(all))
	var choices []command.Choice
	for i, secret := range page.Items {
		number := strconv.Itoa(page.Before+i+1) + ". "
		text = view.Paragraphs(text, view.Lines(view.Bold(number+secret.about), event.Plain(secret.text)))
		choices = append(choices, secret.reveal.Labelled("🔓 "+number+names.Clip(secret.label, 26)))
	}
	turns := page.Turns(c, func(n int) command.Call { return command.Note.With(command.Page, command.Number(n)) })
	c.Turn(n > 0, text, c.Buttons(append(choices, turns...)...))
	return nil
}

func keptIn(p locale.Printer, v *search.View) ([]kept, error) {
	var all []kept
	for d, err := range v.Secrets() {
		if err != nil {
			return nil, err
		}
		if d.Source != nil && d.Source.Kind == event.Note {
			call := command.Reveal.With(command.Action, command.Number(d.Source.Action))
			all = append(all, kept{d.Source.Action, d.Who + " · " + d.Where(p), names.Clip(d.Text, secretLength), d.Text, call})
		}
	}
	for _, a := range v.Wiki.Articles {
		for _, e := range a.Secrets {
			call := command.Reveal.With(command.Entry, command.Number(e.ID), command.Number(e.Written))
			all = append(all, kept{e.Written, a.Name + " · " + wiki.SecretOf(p, e), told.Excerpt(e.Text, secretLength), a.Name, call})
		}
	}
	slices.SortFunc(all, func(a, b kept) int { return cmp.Compare(b.written, a.written) })
	return all, nil
}
