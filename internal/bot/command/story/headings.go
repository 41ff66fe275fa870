package story

import (
	"regexp"
	"strconv"

	"cronista/internal/bot/command"
	"cronista/internal/bot/edits"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/view"
	"cronista/internal/event"
	"cronista/internal/journal"
	"cronista/internal/msg"
)

var (
	beforeMark  = regexp.MustCompile(`(?i)^(?:antes|before)\s*:\s*`)
	summaryMark = regexp.MustCompile(`(?i)^(?:(?:sesi[oó]n|session)\s*)?(\d{1,6})?\s*:\s*`)
)

// insertsScene reports the arguments "antes: Título", and returns the title.
func insertsScene(args event.Text) (event.Text, bool) {
	_, args, _ = edits.CutRef(args)
	mark := beforeMark.FindString(args.String())
	return args.Slice(len(mark), len(args.String())), mark != ""
}

// insertScene starts a scene before a post. One that already starts there is renamed.
func insertScene(c *command.Context, typed event.Text) error {
	title, err := parse.Title(typed.Marked())
	if err != nil {
		return err
	}
	t, _, err := edits.Aim(c)
	switch {
	case err != nil:
		return err
	case t == nil || t.Post == nil || title == "":
		return msg.Refuse("mend.scene_where")
	}
	post := t.Action
	there, err := edits.Read(c, "scene", func(l *journal.Log) (event.ActionID, error) { return sceneOpenedBy(l, post) })
	if err != nil {
		return err
	}
	if there != 0 {
		if t, err = edits.Find(c, edits.Ref{Action: there, Of: event.TypeScene}); err != nil {
			return err
		}
		return edits.Reword(c, t.Part, typed, 0)
	}
	a := c.Game.Begin()
	if err := a.SceneBefore(post, title); err != nil {
		return err
	}
	return edits.Finish(c, a, view.Lines(view.Title("🎬 "+title), c.Text("mend.scene_inserted")))
}

// sceneOpenedBy returns the scene whose first post or roll is in an action, or 0.
func sceneOpenedBy(l *journal.Log, action event.ActionID) (event.ActionID, error) {
	fresh := map[int]event.ActionID{} // by topic
	for e, err := range l.Entries(event.Viewer{GM: true}) {
		if err != nil {
			return 0, err
		}
		switch data := e.Data.(type) {
		case *event.Scene:
			if fresh[e.Topic] = e.Action; data.Title == "" {
				delete(fresh, e.Topic)
			}
		case *event.SessionEnd:
			clear(fresh)
		case *event.Post, *event.Roll:
			if e.Action == action {
				return fresh[e.Topic], nil
			}
			if !l.Retracted(e.Action) {
				delete(fresh, e.Topic)
			}
		}
	}
	return 0, nil
}

// recapOrSummary is /resumen, which with "3: texto" sets that session's summary.
func recapOrSummary(c *command.Context) error {
	whole := c.ArgText.String()
	mark := summaryMark.FindStringSubmatch(whole)
	if mark == nil {
		return recap(c)
	}
	text := parse.Story(c.ArgText.Slice(len(mark[0]), len(whole)))
	switch {
	case len(text) == 0:
		return parse.ErrIncomplete
	case !c.IsGM():
		return msg.Refuse("action.gm_only")
	}
	n, err := strconv.Atoi(mark[1])
	if err != nil {
		n = c.State().Session
	}
	part, err := edits.OfSession(c, n, event.TypeSessionEnd)
	if err != nil {
		return err
	}
	return edits.Reword(c, part, text, 0)
}

// withdraws reads "anular [N] [confirmar]". It reports whether that is what /sesion was given.
func withdraws(c *command.Context) (n int, confirmed, meant bool) {
	rest, meant := c.Args().Cut("anular", "cancelar", "deshacer", "retirar", "borrar", "quitar", "cancel", "undo", "withdraw")
	rest, confirmed = rest.Pluck("confirmar", "confirm")
	if n, numbered := rest.Figure(); numbered {
		return n, confirmed, meant
	}
	return c.State().Session, confirmed, meant && rest.Empty()
}
