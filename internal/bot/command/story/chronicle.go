package story

import (
	"slices"

	"cronista/internal/bot/awaited"
	"cronista/internal/bot/command"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/report"
	"cronista/internal/bot/view"
	"cronista/internal/event"
	"cronista/internal/journal/chronicle"
)

// recap is /resumen.
func recap(c *command.Context) error {
	if c.Args().Is(mine.Key(), "mia", "yo", "para mi", "personal", "mine", "me", "my") {
		return catchUp(c)
	}
	args, _ := c.Args().Cut("sesion", "session")
	n, numbered := args.Figure()
	if !numbered && !args.Empty() {
		return parse.ErrIncomplete
	}
	return report.Order(c, report.Request{Kind: report.Recap, Viewer: c.Game.Viewer(), Session: n})
}

const mine command.Words = "mío"

// catchUp is "/resumen mío".
func catchUp(c *command.Context) error {
	debts, err := awaited.Debts(c)
	if err != nil {
		return err
	}
	last := c.Game.LatestPost(c.From.ID)
	r := report.Request{Kind: report.Missed, Viewer: c.Game.ViewerOf(c.From.ID), Since: last.Action, Before: view.Bold(c.P().Text("missed.so_far"))}
	if last.Action != 0 {
		r.Before = view.Bold(c.P().Text("missed.since", "Ago", c.P().Ago(c.Time.Sub(last.Time))))
	}
	if debts = slices.DeleteFunc(debts, func(d awaited.Debt) bool { return d.Debtor(c).ID != c.From.ID }); len(debts) > 0 {
		list, err := awaited.List(c, debts, false)
		if err != nil {
			return err
		}
		r.After = view.Lines(view.Bold(c.P().Text("missed.yours")), list)
	}
	if r.After = c.Signed(c.From.ID, r.After); !c.Chat.Private {
		c.Reply(c.Text("missed.sent"), c.Link("missed.button", recapName, 0))
	}
	return report.Order(c, r)
}

func linkedRecap(int) command.Arg { return mine }

// formats are the words for each kind of file.
var formats = []struct {
	chronicle.Format
	words []string
}{
	{chronicle.EPUB, []string{"epub", "libro", "ebook", "book"}},
	{chronicle.Plain, []string{"limpia", "limpio", "blog", "plain", "clean"}},
	{chronicle.Markdown, []string{"md", "markdown"}},
	{chronicle.HTML, []string{"html"}},
}

// pluckNoPhotos takes out "sin fotos". Half of it stays, and so is not understood.
func pluckNoPhotos(args parse.Args) (parse.Args, bool) {
	rest, without := args.Pluck("sin", "no", "without")
	rest, photos := rest.Pluck("fotos", "foto", "imagenes", "photos", "pictures", "images")
	if without && photos {
		return rest, true
	}
	return args, false
}

// sendChronicle is /cronica. With no number it is the latest session's.
func sendChronicle(c *command.Context) error {
	r := report.Request{Kind: report.Chronicle, Viewer: event.Viewer{GM: c.Game.Viewer().GM}, Session: c.State().Session, Format: chronicle.HTML}
	args := c.Args()
	for _, format := range formats {
		if rest, named := args.Pluck(format.words...); named {
			args, r.Format = rest, format.Format
			break
		}
	}
	args, r.NoPhotos = pluckNoPhotos(args)
	args, _ = args.Pluck("en", "como", "in", "as")
	args, _ = args.Pluck("sesion", "session")
	args, forPlayers := args.Pluck("jugadores", "players")
	if r.Format == chronicle.Plain { // which is Markdown too
		args, _ = args.Pluck("md", "markdown")
	}
	if forPlayers {
		r.Viewer = event.Viewer{}
	}
	switch n, numbered := args.Figure(); {
	case numbered && n > 0:
		r.Session = n
	case args.Is("todo", "toda", "all"):
		r.Session = 0
	case !args.Empty():
		return parse.ErrIncomplete
	}
	if r.Viewer.GM {
		if err := c.Vouch(); err != nil {
			return err
		}
	}
	return report.Order(c, r)
}

// linkedSession gives /cronica the session of a link, where 0 is all of them.
func linkedSession(n int) command.Arg {
	if n == 0 {
		return command.Words("todo")
	}
	return command.Number(n)
}
