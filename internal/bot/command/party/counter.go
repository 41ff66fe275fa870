package party

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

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

// maxCounterName is the length of a counter's name, in characters.
const maxCounterName = 30

// countPattern reads a name and then "+1", or "3", or "3/6".
var countPattern = regexp.MustCompile(`^(.*?)[\s:]*(?:([+\p{Pd}−])\s*(\d+)|(?:^|[\s:=])\s*(\d+)(?:\s*(?:/|de|of)\s*(\d+))?)\.?$`)

// counter is /contador.
func counter(c *command.Context) error {
	args := c.Args()
	var of *campaign.Character
	// The colon of "Alarma: 0/6" follows no character.
	if who, rest, colon := args.AtColon(); colon && (rest.Empty() || strings.ContainsFunc(strings.Replace(rest.String(), " de ", "", 1), unicode.IsLetter)) {
		var err error
		if of, err = who.Character(parse.Actor); err != nil {
			return err
		}
		args = rest
	} else if of = args.WholeName(); of != nil {
		args = args.Slice(0, 0)
	}
	if of != nil && of.NPC && !c.IsGM() {
		return c.Game.Begin().MayActFor(of)
	}
	reach := reachable(c, of)
	if args.Empty() {
		return listCounters(c, of, reach)
	}
	a := c.Game.Begin()
	if name, removing := cutRemoval(args); removing {
		ref, err := reach.find(name.String())
		return announce.Finish(c, a, cmp.Or(err, a.RemoveCounter(ref)))
	}
	if name, revealing := args.Pluck("revelar", "reveal"); revealing {
		ref, err := slices.DeleteFunc(reach, func(k kept) bool { return !k.ref.Secret }).find(name.Joined())
		return announce.Finish(c, a, cmp.Or(err, a.RevealCounter(ref)))
	}
	parts := countPattern.FindStringSubmatch(names.Tidy(args.String()))
	if _, whole := reach.exact(args.String()); whole || parts == nil {
		ref, err := reach.find(args.String())
		if err != nil {
			return err
		}
		return listCounters(c, of, slices.DeleteFunc(reach, func(k kept) bool { return k.ref != ref }))
	}
	if parts[2] == "" {
		return setCounter(c, of, reach, parts[1], figure(parts[4]), parts[5])
	}
	ref, err := reach.find(parts[1])
	by := figure(parts[3])
	if parts[2] != "+" {
		by = -by
	}
	return announce.Finish(c, a, cmp.Or(err, a.MoveCounter(ref, by)))
}

// figure reads digits. Too many give a figure that is just past the limit.
func figure(digits string) int {
	n, _ := strconv.Atoi(digits) // which gives the largest int for too many
	return min(n, campaign.MaxCounter+1)
}

// setCounter gives a value to the counter with exactly a name, or else makes one.
func setCounter(c *command.Context, of *campaign.Character, reach counters, name string, value int, top string) error {
	name = strings.Trim(name, `"“”«» `)
	if utf8.RuneCountInString(name) > maxCounterName || !strings.ContainsFunc(name, unicode.IsLetter) || strings.ContainsAny(name, ":#§|") || name[0] == '/' {
		return msg.Refuse("counter.bad_name", "N", maxCounterName)
	}
	ref, exists := reach.exact(name)
	if !exists {
		if of == nil && !c.IsGM() {
			if of = c.Actor(); of == nil {
				return parse.ErrNoActor
			}
		}
		// An NPC's sheet is a secret already.
		if ref = (campaign.CounterRef{Name: name, Secret: c.Chat.Private && c.IsGM() && (of == nil || !of.NPC)}); of != nil {
			ref.Of = of.ID
		}
	}
	var most *int
	if top != "" {
		most = new(figure(top))
	}
	a := c.Game.Begin()
	return announce.FinishWith(c, a, a.SetCounter(ref, value, most), func(play.Result) announce.Extra {
		if exists || !c.Chat.Private && of != nil && of.NPC {
			return announce.Extra{}
		}
		extra := announce.Extra{Buttons: counterButtons(c, ref)}
		if ref.Secret {
			extra.Receipt = c.Text("counter.secret")
		}
		return extra
	})
}

// kept is a counter and where it is.
type kept struct {
	event.Counter
	ref campaign.CounterRef
}

type counters []kept

// reachable returns the counters that a command may mean, in order of preference: a character's or, with
// none named, the table's and the sender's own. Only a GM reaches secret ones, and first in private.
func reachable(c *command.Context, of *campaign.Character) counters {
	owners := []event.CharacterID{0}
	switch own := c.State().Active(c.From.ID); {
	case of != nil:
		owners[0] = of.ID
	case own != nil && c.IsGM():
		owners = append(owners, own.ID)
	case own != nil:
		owners = []event.CharacterID{own.ID, 0}
	}
	secrecies := []bool{false}
	if c.IsGM() {
		secrecies = []bool{c.Chat.Private, !c.Chat.Private}
	}
	var all counters
	for _, owner := range owners {
		for _, secret := range secrecies {
			for _, k := range c.State().CountersOf(owner, secret) {
				all = append(all, kept{k, campaign.CounterRef{Of: owner, Name: k.Name, Secret: secret}})
			}
		}
	}
	return all
}

func (all counters) exact(name string) (campaign.CounterRef, bool) {
	key := names.Key(name)
	if at := slices.IndexFunc(all, func(k kept) bool { return names.Key(k.Name) == key }); at >= 0 {
		return all[at].ref, true
	}
	return campaign.CounterRef{}, false
}

// find takes a name that is whole, or that only one counter starts with or is near to.
func (all counters) find(name string) (campaign.CounterRef, error) {
	if ref, ok := all.exact(name); ok {
		return ref, nil
	}
	if name == "" {
		return campaign.CounterRef{}, parse.ErrIncomplete
	}
	var index names.Index[campaign.CounterRef]
	for _, k := range all {
		index.Add(k.ref, k.Name)
	}
	typed := names.Clip(name, maxCounterName)
	if ref, one := index.Find(typed).One(); one {
		return ref, nil
	}
	return campaign.CounterRef{}, msg.Refuse("counter.unknown", "Typed", typed)
}

// listCounters shows those that the chat may see. A GM's private list also has the secret ones about characters.
func listCounters(c *command.Context, of *campaign.Character, all counters) error {
	if len(c.ArgText) == 0 && c.Game.Viewer().GM {
		for _, k := range c.State().Counters.Secret {
			if ref := (campaign.CounterRef{Of: k.Of, Name: k.Name, Secret: true}); !slices.Contains(all, kept{k, ref}) {
				all = append(all, kept{k, ref})
			}
		}
	}
	asked := len(all)
	if !c.Game.Viewer().GM {
		all = slices.DeleteFunc(all, func(k kept) bool { return k.ref.Secret || of != nil && of.NPC })
	}
	var lines []event.Text
	for _, k := range all {
		mark := "🧮"
		if k.ref.Secret {
			mark = "🔒"
		}
		if ch := c.State().Character(k.ref.Of); ch != nil {
			mark += " " + ch.Name() + " ·"
		}
		lines = append(lines, view.Counters(mark, []event.Counter{k.Counter}))
	}
	switch {
	case len(all) == 1:
		c.Reply(lines[0], counterButtons(c, all[0].ref))
	case len(all) > 1:
		c.Reply(view.Lines(lines...), nil)
	case of != nil && of.NPC && !c.Chat.Private, of == nil && asked > 0 && len(c.ArgText) > 0:
		return c.Say("state.in_private")
	default:
		c.Reply(view.Paragraphs(c.Text("counter.none"), c.Command.Help(c.P())), nil)
	}
	return nil
}

func counterButtons(c *command.Context, ref campaign.CounterRef) chat.Keyboard {
	call := func(args ...command.Arg) command.Call { return c.Command.Name.As(ref.Of, args...) }
	name := command.Words(ref.Name)
	choices := []command.Choice{call(name, command.Words("-1")).Labelled("−1"), call(name, command.Words("+1")).Labelled("+1")}
	if ref.Secret {
		choices = append(choices, c.Choice("counter.reveal", call(command.Words("revelar"), name)))
	}
	return c.Buttons(choices...)
}
