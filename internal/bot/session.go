package bot

import (
	"strconv"

	"cronista/internal/bot/parse"
	"cronista/internal/bot/view"
	"cronista/internal/event"
	"cronista/internal/msg"
)

// openSession is /sesion.
func (c *call) openSession() error {
	name, err := title(c.args.String())
	if err != nil {
		return err
	}
	a := c.begin()
	return c.finishWith(a, a.OpenSession(name), func(deed) news { return news{after: c.recordingNotes()} })
}

// recordingNotes says what keeps a session from being recorded in full.
func (c *call) recordingNotes() event.Text {
	if c.chat.Forum {
		return view.Paragraphs(c.text("story.forum"), c.deafness())
	}
	return c.deafness()
}

// closeSession is /fin. In a fight it asks which end is meant, unless it is told.
func (c *call) closeSession() error {
	_, sessionMeant := c.words().Cut("sesion", "session")
	switch {
	case c.words().Is("combate", "fight", "combat"):
		return c.endFight()
	case c.state().Fight.Running() && !sessionMeant:
		return &question{message: msg.New("story.end_which"), choices: []choice{
			{c.p.Text("button.end_fight"), "/combate fin"}, {c.p.Text("button.end_session"), "/fin sesión " + c.args.String()},
		}}
	}
	summary := c.summary()
	a := c.begin()
	return c.finishWith(a, a.CloseSession(summary), func(deed) news {
		choices := []choice{
			{c.p.Text("button.chronicle"), "/cronica " + strconv.Itoa(c.state().Session)},
			{c.p.Text("button.recap"), "/resumen " + strconv.Itoa(c.state().Session)},
		}
		n := news{buttons: c.buttons(choices...)}
		if len(c.state().Party()) > 0 && !c.state().Awarded {
			n.after = c.text("story.award_hint", "N", c.rules().Options.DefaultXP)
		}
		return n
	})
}

// summary returns what /fin was given, without the word that tells a session's end from a fight's.
func (c *call) summary() event.Text {
	if rest, meant := c.words().Cut("sesion", "session"); meant && (rest.Empty() || c.state().Fight.Running()) {
		return parse.Story(rest.From(c.args))
	}
	return parse.Story(c.args)
}

// scene is /escena.
func (c *call) scene() error {
	name, err := title(c.args.String())
	switch {
	case err != nil:
		return err
	case name == "":
		return errIncomplete
	case c.words().Is("fin", "end"):
		name = ""
	}
	a := c.begin()
	return c.finishWith(a, a.SetScene(name), c.ifOpened)
}

// ifOpened is the news of an action that may have opened a session on the way.
func (c *call) ifOpened(d deed) news {
	if d.has(event.TypeSession) {
		return news{after: c.recordingNotes()}
	}
	return news{}
}
