package mend

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cronista/internal/bot/command"
	"cronista/internal/bot/edits"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/view"
	"cronista/internal/event"
	"cronista/internal/journal"
	"cronista/internal/msg"
	"cronista/internal/swap"
)

// The words of /mover's buttons.
const (
	up     command.Words = "arriba"
	down   command.Words = "abajo"
	before command.Words = "antes de"
	after  command.Words = "después de"
)

var (
	// In both, the first group is set for a move towards the start.
	stepsPattern  = regexp.MustCompile(`(?i)(?:^|\s)(?:(arriba|antes|up|earlier)|abajo|despu[eé]s|down|later)(?:\s+(\d{1,3}))?$`)
	besidePattern = regexp.MustCompile(`(?i)(?:^|\s)(?:(antes del?|before)|despu[eé]s del?|after)\s+`)
)

// destination is where a post is to go: so many posts up or down, or beside the one that has some words.
type destination struct {
	after bool
	steps int
	words string
}

// readMove reads "[post] antes de [post]" and "[post] arriba [N]". A post is named by a Ref or by some of its words.
func readMove(args string) (which string, to destination, ok bool) {
	if at := besidePattern.FindStringSubmatchIndex(args); at != nil {
		return args[:at[0]], destination{after: at[2] < 0, words: args[at[1]:]}, true
	}
	if at := stepsPattern.FindStringSubmatchIndex(args); at != nil {
		to = destination{after: at[2] < 0, steps: 1}
		if at[4] >= 0 {
			to.steps, _ = strconv.Atoi(args[at[4]:at[5]]) // it is a few digits
		}
		return args[:at[0]], to, to.steps > 0
	}
	return args, destination{}, false
}

func (d destination) args() []command.Arg {
	switch {
	case d.words != "" && d.after:
		return []command.Arg{after, command.Words(d.words)}
	case d.words != "":
		return []command.Arg{before, command.Words(d.words)}
	case d.after:
		return []command.Arg{down, command.Number(d.steps)}
	default:
		return []command.Arg{up, command.Number(d.steps)}
	}
}

// move is /mover.
func move(c *command.Context) error {
	which, to, placed := readMove(c.ArgText.String())
	if which != "" && !placed {
		return parse.ErrIncomplete
	}
	var target *edits.Target
	var err error
	if which == "" {
		if target, err = edits.Answered(c); target == nil && err == nil {
			return parse.ErrIncomplete
		}
	} else {
		target, err = pick(c, which, nil, func(ref edits.Ref) command.Call {
			return moveName.With(append([]command.Arg{ref.Arg()}, to.args()...)...)
		})
	}
	switch {
	case target == nil || err != nil:
		return err
	case target.Post == nil:
		return msg.Refuse("mend.only_posts_move")
	case !placed:
		return &command.Question{Message: msg.New("mend.where_to"), Choices: moveChoices(c, target.Ref)}
	default:
		return moveTo(c, target, to)
	}
}

func moveChoices(c *command.Context, ref edits.Ref) []command.Choice {
	return []command.Choice{c.Choice("mend.button.up", moveName.With(ref.Arg(), up)), c.Choice("mend.button.down", moveName.With(ref.Arg(), down))}
}

// pick returns the post that a Ref names, or the one that has some words, among some if they are given.
// With several it asks, and returns nil.
func pick(c *command.Context, typed string, among []edits.Part, call func(edits.Ref) command.Call) (*edits.Target, error) {
	if ref, rest, named := edits.CutRef(event.Plain(typed)); named && len(rest) == 0 {
		return edits.Find(c, ref)
	}
	words := unquoted(event.Plain(strings.TrimSpace(typed))).String()
	found, err := search(c, "post "+strconv.Itoa(len(among))+typed, func(part edits.Part, how swap.Spelling) swap.Result {
		if part.Post == nil || among != nil && part.Session != among[0].Session {
			return swap.Result{}
		}
		if matches := how.Find(part.Text, words); len(matches) > 0 {
			return swap.Result{First: matches[0].From, Count: len(matches)}
		}
		return swap.Result{}
	})
	switch {
	case err != nil:
		return nil, err
	case found.Count == 0 && among != nil:
		return nil, msg.Refuse("mend.not_in_session", "Words", clipped(words))
	case found.Count == 0:
		return nil, msg.Refuse("mend.not_found", "Words", clipped(words))
	case found.Count == 1:
		return edits.Find(c, found.Last[0].Ref)
	}
	askWhich(c, found, c.Text("mend.which", "Words", clipped(words), "N", found.Count), call)
	return nil, nil
}

func moveTo(c *command.Context, t *edits.Target, to destination) error {
	viewer, id := c.Game.Viewer(), t.Action
	parts, err := edits.Read(c, "order", func(l *journal.Log) ([]edits.Part, error) { return edits.InSession(l, viewer, l.SessionOf(id)) })
	if err != nil {
		return err
	}
	parts = slices.DeleteFunc(parts, func(p edits.Part) bool { return p.Retracted || p.Post == nil && p.Of != event.TypeScene })
	from := placeOf(parts, t)
	if from < 0 {
		return msg.Refuse("mend.not_told")
	}
	var beside edits.Part
	if to.words == "" {
		beside, to.after, err = step(parts, from, to)
	} else {
		beside, err = named(c, parts, t, to)
	}
	if err != nil || beside.Post == nil {
		return err
	}
	a := c.Game.Begin()
	if err := c.Game.Move(a, t.Past, beside.Action, to.after); err != nil {
		return err
	}
	done := "mend.moved_before"
	if to.after {
		done = "mend.moved_after"
	}
	return edits.Finish(c, a, view.Lines(c.Text(done), event.Plain(edits.Line(c.P(), beside, 0, shownOfEach))), moveChoices(c, t.Ref)...)
}

// placeOf returns where some parts have a post or the album that it is in, or -1.
func placeOf(parts []edits.Part, t *edits.Target) int {
	return slices.IndexFunc(parts, func(p edits.Part) bool {
		return p.Ref == t.Ref || p.Post != nil && t.Post != nil && p.Post.Album != "" && p.Post.Album == t.Post.Album
	})
}

// named returns the post that a destination names. It has no Post if the sender has been asked which.
func named(c *command.Context, parts []edits.Part, t *edits.Target, to destination) (edits.Part, error) {
	other, err := pick(c, to.words, parts, func(ref edits.Ref) command.Call {
		return moveName.With(append([]command.Arg{t.Arg()}, destination{after: to.after, words: string(ref.Arg())}.args()...)...)
	})
	if other == nil || err != nil {
		return edits.Part{}, err
	}
	switch at := placeOf(parts, other); {
	case at < 0 || other.Post == nil:
		return edits.Part{}, msg.Refuse("mend.other_session")
	case at == placeOf(parts, t):
		return edits.Part{}, msg.Refuse("mend.beside_itself")
	default:
		return parts[at], nil
	}
}

// step returns the post beside which another lands, so many parts up or down, and whether it lands
// after it. A scene's title is a step too.
func step(parts []edits.Part, from int, to destination) (edits.Part, bool, error) {
	way := -1
	if to.after {
		way = 1
	}
	isPost := func(at int) bool { return at >= 0 && at < len(parts) && parts[at].Post != nil }
	for at := min(max(from+way*to.steps, 0), len(parts)-1); at != from; at -= way {
		if isPost(at) {
			return parts[at], to.after, nil
		}
		if isPost(at + way) { // just past a scene's title
			return parts[at+way], !to.after, nil
		}
	}
	return edits.Part{}, false, msg.Refuse("mend.no_further")
}
