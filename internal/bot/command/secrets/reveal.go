package secrets

import (
	"cronista/internal/bot/announce"
	"cronista/internal/bot/command"
	"cronista/internal/bot/parse"
	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
	"cronista/internal/play"
)

// reveal is /revelar: of a roll, of what it answers, or of an entry. The buttons of a list name an action or an entry by its id.
func reveal(c *command.Context) error {
	a, args := c.Game.Begin(), c.Args()
	if rest, named := args.Cut(command.Entry.Key()); named && c.Press != nil {
		return revealListed(c, rest)
	}
	action, err := c.RecallReply((*play.Past).HasSecret)
	if rest, named := args.Cut(command.Action.Key()); named && c.Press != nil {
		id, _ := rest.Figure()
		action, err = c.Game.Recall(event.ActionID(id))
		args = args.Slice(0, 0)
	}
	var shown []event.Event
	switch n, numbered := args.Figure(); {
	case numbered:
		shown, err = c.Game.RevealRoll(a, n)
	case err != nil:
	case action != nil && (args.Empty() || action.HasSecret()):
		shown, err = c.Game.Reveal(a, action)
	case !args.Empty():
		return revealNamed(c, names.Tidy(c.ArgText.String()))
	default:
		err = revealWhich(c)
	}
	return announce.Revealed(c, a, shown, err)
}

// revealNamed needs a whole name, since there is no way back. Only in private does it say what may have been meant.
func revealNamed(c *command.Context, name string) error {
	all := c.Game.Articles(event.Viewer{GM: true}, name)
	if all.Named(name) != nil {
		a := c.Game.Begin()
		return announce.HandOut(c, a, a.RevealEntry(campaign.Subject{Name: name}))
	}
	q := &command.Question{Message: msg.New("wiki.nothing_to_reveal", "Name", names.Clip(name, campaign.MaxEntryName))}
	for _, article := range all.Index().Find(name).Values {
		if c.Chat.Private && len(article.Secrets) > 0 && len(q.Choices) < 6 {
			q.Choices = append(q.Choices, c.Again(command.Words(article.Name)).Labelled("🔓 "+article.Name))
		}
	}
	return q
}

// revealListed reveals an entry, given its id and the version that the GM was shown.
func revealListed(c *command.Context, args parse.Args) error {
	first, rest := args.First()
	id, _ := first.Figure()
	version, _ := rest.Figure()
	a := c.Game.Begin()
	return announce.HandOut(c, a, a.RevealVersion(event.EntryID(id), event.ActionID(version)))
}

func revealWhich(c *command.Context) error {
	secrets := c.Game.SecretRolls()
	if len(secrets) == 0 {
		return parse.ErrIncomplete
	}
	var choices []command.Choice
	for _, n := range secrets[max(len(secrets)-8, 0):] {
		choices = append(choices, c.Again(command.Number(n)).Labelled(c.P().RollNumber(n)))
	}
	return &command.Question{Message: msg.New("secret.reveal_which"), Choices: choices}
}
