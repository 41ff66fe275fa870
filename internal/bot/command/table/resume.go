package table

import (
	"cmp"
	"slices"

	"cronista/internal/bot/announce"
	"cronista/internal/bot/command"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/view"
	"cronista/internal/campaign"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
	"cronista/internal/play"
)

// resume is "/partida retomar": it attaches to this chat a campaign of the sender's that has none.
func resume(c *command.Context, args parse.Args, confirmed bool) error {
	if c.Chat.ID.InConsole() {
		if err := c.CheckAdmin(); err != nil {
			return err
		}
	}
	found, err := command.Slow(c, c.Speaker(), c.Lobby.Homeless(mayResume(c.Caller(), c.Chat.ID), c.Chat.ID))
	if err != nil {
		return err
	}
	var index names.Index[*play.Summary]
	var choices []command.Choice
	for _, s := range found {
		if !hasLost(c, s) {
			index.Add(&s, string(s.ID), s.Title)
			choices = append(choices, c.Again(command.Words("retomar"), command.Words(s.ID)).Labelled(s.Title))
		}
	}
	chosen, one := index.Find(args.String()).One()
	switch {
	case len(found) == 0:
		return msg.Refuse("table.nothing_to_resume")
	case len(choices) == 0:
		return msg.Refuse("table.resume_left")
	case !one:
		return &command.Question{Message: msg.New("table.resume_which"), Choices: choices}
	}
	if err := vouchForResuming(c, *chosen); err != nil {
		return err
	}
	resumed, err := openBeside(c, chosen.ID)
	if err != nil {
		return err
	}
	previous, err := shelve(c, confirmed, "retomar "+titleOrID(&index, chosen))
	if err != nil {
		return err
	}
	moveWithPeople(c, resumed)
	c.Game.Caller.Admin = c.Game.Caller.Admin || c.Chat.ID.InConsole()
	a := c.Game.Begin()
	return announce.FinishWith(c, a, takeUp(c, a), func(play.Result) announce.Extra {
		return announce.Extra{Before: view.Paragraphs(previous, c.Text("table.resumed", "Title", c.State().Title), c.TakePrivacyWarning())}
	})
}

// mayResume returns whether a caller can resume a campaign that has some GMs. Whoever types in a console
// has the database, so there its admin, or a GM's namesake, can also take one that came from Telegram.
func mayResume(caller play.Caller, here chat.ID) func([]event.User) bool {
	return func(gms []event.User) bool {
		visits := here.InConsole() && !slices.ContainsFunc(gms, event.User.InConsole)
		return slices.ContainsFunc(gms, func(gm event.User) bool {
			return gm.ID == caller.User.ID || visits && (caller.Admin || names.Key(gm.Name) == names.Key(caller.User.Name))
		})
	}
}

// takeUp resumes the Game. A console's visitor is one of its GMs until it is next resumed on Telegram.
func takeUp(c *command.Context, a *campaign.Action) error {
	if !c.IsGM() {
		return cmp.Or(a.Claim(), a.Renew())
	}
	for _, gm := range c.State().GMs {
		if gm.InConsole() && !c.Chat.ID.InConsole() {
			if err := a.Dismiss(gm); err != nil {
				return err
			}
		}
	}
	return a.Resume()
}

// hasLost reports a campaign whose last group the sender is known to be out of. Whoever left of their
// own accord, with no other GM behind, still has it, since nobody else could ever resume it.
func hasLost(c *command.Context, s play.Summary) bool {
	seat := c.Lobby.Seat(s.ID, c.From.ID)
	return c.Lobby.HasLeft(seat) && (!c.Lobby.LeftWillingly(seat) || c.Lobby.Senior(s.ID, s.GMs).ID != 0)
}

// vouchForResuming refuses a sender who has been put out of a campaign's last group unheard. Once the
// bot has left that group Telegram will not say, and the campaign then goes only where its senior GM is.
func vouchForResuming(c *command.Context, s play.Summary) error {
	seat, senior := c.Lobby.Seat(s.ID, c.From.ID), c.Lobby.Senior(s.ID, s.GMs)
	if seat.Chat == 0 || seat.Chat == c.Chat.ID || seat.Chat.InConsole() != c.Chat.ID.InConsole() || c.Lobby.HasLeft(seat) {
		return nil // it was imported, is from here, comes from or to a console, or hasLost has decided
	}
	switch there, err := c.Standing(seat); {
	case err != nil:
		return err
	case there == chat.Absent:
		return msg.Refuse("table.resume_left")
	case there != chat.Unknown || senior.ID == c.From.ID:
		return nil
	}
	seniorHere, err := c.Standing(chat.Seat{Chat: c.Chat.ID, User: senior.ID})
	if seniorHere == chat.Unknown || seniorHere == chat.Absent {
		return msg.Refuse("table.resume_needs_senior", "GM", senior.Name)
	}
	return err
}

// openBeside opens a campaign, and leaves the Game as it was.
func openBeside(c *command.Context, id event.CampaignID) (*play.Game, error) {
	playing := c.Game
	defer func() { c.Game = playing }()
	err := c.Enter(id)
	return c.Game, err
}

// moveWithPeople brings a campaign here, with its GMs and players. Those who were put out of its last
// group stay out, until they join this one or write in it.
func moveWithPeople(c *command.Context, g *play.Game) {
	people := slices.Clone(g.State.GMs)
	for _, ch := range g.State.Characters {
		people = append(people, ch.Owner)
	}
	c.Game = g
	for _, p := range people {
		switch seat := c.Lobby.Seat(g.ID, p.ID); {
		case p.ID == 0 || p.ID == c.From.ID:
		case c.Lobby.HasLeft(seat) && !c.Lobby.LeftWillingly(seat):
			c.Lobby.Leave(chat.Seat{Chat: c.Chat.ID, User: p.ID}, false)
		case g.State.IsGM(p.ID) || g.State.Active(p.ID) != nil:
			c.Enrol(p.ID)
		}
	}
	moveIn(c, g)
}

// titleOrID names a campaign by its title, unless another has the same.
func titleOrID(index *names.Index[*play.Summary], s *play.Summary) string {
	if _, unique := index.Find(s.Title).One(); unique {
		return s.Title
	}
	return string(s.ID)
}
