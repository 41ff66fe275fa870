package story

import (
	"slices"

	"cronista/internal/bot/announce"
	"cronista/internal/bot/command"
	"cronista/internal/bot/edits"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/posts"
	"cronista/internal/bot/report"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/play"
)

// openSession is /sesion.
func openSession(c *command.Context) error {
	if n, confirmed, meant := withdraws(c); meant {
		return edits.Withdraw(c, n, confirmed)
	}
	name, err := parse.Title(c.ArgText.Marked())
	if err != nil {
		return err
	}
	a := c.Game.Begin()
	return announce.FinishWith(c, a, a.OpenSession(name), func(play.Result) announce.Extra { return announce.Extra{After: posts.RecordingNotes(c)} })
}

// closeSession is /fin. In a fight it asks which end is meant, unless it is told.
func closeSession(c *command.Context) error {
	_, sessionMeant := c.Args().Cut("sesion", "session")
	switch {
	case c.Args().Is("combate", "fight", "combat"):
		return c.Run(command.Fight.With(command.End))
	case c.State().Fight.Running() && !sessionMeant:
		return &command.Question{Message: msg.New("story.end_which"), Choices: []command.Choice{
			c.Choice("button.end_fight", command.Fight.With(command.End)),
			c.Choice("button.end_session", endName.With(command.Words("sesión"), command.Words(c.ArgText.String()))),
		}}
	}
	a := c.Game.Begin()
	err := announce.FinishWith(c, a, a.CloseSession(summary(c)), func(play.Result) announce.Extra {
		n := command.Number(c.State().Session)
		extra := announce.Extra{Buttons: c.Buttons(
			c.Choice("button.chronicle", chronicleName.With(n)), c.Choice("button.recap", recapName.With(n)),
			c.Choice("publish.button.publish", command.Publish.With(n)),
		)}
		if len(c.State().Party()) > 0 && !c.State().Awarded {
			extra.After = c.Text("story.award_hint", "N", c.Rules().Options.DefaultXP)
		}
		return extra
	})
	if err != nil {
		return err
	}
	n := c.State().Session
	review := c.Link("mend.button.review", command.Review, n)
	if c.Chat.Private {
		review = c.Buttons(c.Choice("mend.button.review", command.Review.With(command.Number(n))))
	}
	return report.Order(c, report.Request{Kind: report.Chatter, Session: n, Buttons: review})
}

// summary returns what /fin was given, without the word that tells a session's end from a fight's.
func summary(c *command.Context) event.Text {
	if rest, meant := c.Args().Cut("sesion", "session"); meant && (rest.Empty() || c.State().Fight.Running()) {
		return parse.Story(rest.From(c.ArgText))
	}
	return parse.Story(c.ArgText)
}

// scene is /escena.
func scene(c *command.Context) error {
	if title, inserts := insertsScene(c.ArgText); inserts {
		return insertScene(c, title)
	}
	name, err := parse.Title(c.ArgText.Marked())
	switch {
	case err != nil:
		return err
	case name == "":
		return parse.ErrIncomplete
	case c.Args().Is("fin", "end"):
		name = ""
	}
	a := c.Game.Begin()
	return announce.FinishWith(c, a, a.SetScene(name), func(result play.Result) announce.Extra { return posts.IfOpened(c, result) })
}

func rewordSession(c *command.Context, of event.Event) (*event.Edit, error) {
	was, ok := of.Data.(*event.Session)
	if !ok {
		return nil, nil
	}
	title, err := parse.Title(c.ArgText.Marked())
	if err != nil || title == was.Title {
		return nil, err
	}
	return &event.Edit{Text: event.Plain(title)}, nil
}

// rewordScene changes a title. It neither starts a scene nor ends one.
func rewordScene(c *command.Context, of event.Event) (*event.Edit, error) {
	var was string
	typed := c.ArgText
	switch data := of.Data.(type) {
	case *event.Scene:
		was = data.Title
	case *event.SceneBefore:
		was = data.Title
		typed, _ = insertsScene(typed)
	default:
		return nil, nil
	}
	title, err := parse.Title(typed.Marked())
	if err != nil || title == was || title == "" || was == "" {
		return nil, err
	}
	return &event.Edit{Text: event.Plain(title)}, nil
}

func rewordSummary(c *command.Context, of event.Event) (*event.Edit, error) {
	if was, ok := of.Data.(*event.SessionEnd); ok && !slices.Equal(summary(c), was.Summary) {
		return &event.Edit{Text: summary(c)}, nil
	}
	return nil, nil
}
