package sheets

import (
	"slices"
	"strings"

	"cronista/internal/bot/announce"
	"cronista/internal/bot/command"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/view"
	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
	"cronista/internal/play"
)

// give is /dar.
func give(c *command.Context) error {
	giver, taker, what, err := readGift(c)
	if err != nil {
		return err
	}
	a := c.Game.Begin()
	if err := a.MayActFor(giver); err != nil {
		return err
	}
	parts := giftParts(what, giver)
	if len(parts) > maxGifts {
		return msg.Refuse("give.too_many", "N", maxGifts)
	}
	paid := false
	err = campaign.Each(parts, func(part parse.Args) error {
		if !isMoney(part, giver) {
			item, err := readItem(part, giver, true)
			if err != nil {
				return err
			}
			return a.GiveGear(giver.ID, taker.ID, item)
		}
		amount, err := readCoins(part)
		if paid = true; err != nil {
			return err
		}
		return a.GiveMoney(giver.ID, taker.ID, amount)
	})
	return announce.FinishWith(c, a, err, func(play.Result) announce.Extra {
		if !paid {
			return announce.Extra{}
		}
		return announce.Extra{After: purses(c, []event.CharacterID{giver.ID, taker.ID})}
	})
}

// maxGifts is how many things one /dar can pass.
const maxGifts = 10

// readGift reads "[Quién:] Bruno: cosas", "[Quién:] cosas a Bruno" or "a Bruno cosas".
func readGift(c *command.Context) (giver, taker *campaign.Character, what parse.Args, err error) {
	giver, what = c.Actor(), c.Args()
	first, rest, colon := what.AtColon()
	to, things, twice := rest.AtColon()
	if before, after, found := cutTaker(rest); !twice && found {
		to, things, twice = after, before, true
	}
	switch {
	case colon && twice:
		giver, err = first.Character(parse.Actor)
	case colon:
		to, things = first, rest
	case !twice:
		named, _ := what.Cut("a", "to")
		_, things = named.LeadingCharacter()
		to = named.Slice(0, named.Len()-things.Len())
	}
	switch {
	case err != nil:
	case to.Empty() || things.Empty():
		err = parse.ErrIncomplete
	case giver == nil:
		err = parse.ErrNoActor
	default:
		taker, err = to.Character(parse.Target)
	}
	return giver, taker, things, err
}

// cutTaker parts "cosas a Bruno" at the last "a" that a character's name follows.
func cutTaker(a parse.Args) (things, taker parse.Args, found bool) {
	const longestName = 8
	for i := a.Len() - 2; i > 0 && i >= a.Len()-longestName; i-- {
		taker = a.Slice(i+1, a.Len())
		if a.Slice(i, i+1).Is("a", "al", "para", "to") && taker.MatchCharacters(parse.Target).Quality != names.None {
			return a.Slice(0, i), taker, true
		}
	}
	return a, a, false
}

// giftParts splits a list at its commas and "y", unless it is all the name of something carried.
func giftParts(a parse.Args, giver *campaign.Character) []parse.Args {
	if carries(giver, a) {
		return []parse.Args{a}
	}
	var parts []parse.Args
	for from, i := 0, 0; i <= a.Len(); i++ {
		decimal := i < a.Len() && a.At(i).Mark() && a.At(i-1).Numeric() && a.At(i+1).Numeric() && a.At(i+1).Glued
		if i == a.Len() || !decimal && a.Slice(i, i+1).Is(",", ";", "y", "e", "and") {
			if i > from {
				parts = append(parts, a.Slice(from, i))
			}
			from = i + 1
		}
	}
	return parts
}

func carries(c *campaign.Character, name parse.Args) bool {
	key := names.Key(name.String())
	return slices.ContainsFunc(c.Sheet.Gear, func(item event.Item) bool { return names.Key(item.Name) == key })
}

// isMoney tells "5 mo" and "20" from "5 flechas".
func isMoney(a parse.Args, giver *campaign.Character) bool {
	typed := names.Fold(a.String())
	unit := strings.TrimLeft(typed, "0123456789., ")
	if end := strings.IndexAny(unit, "0123456789"); end >= 0 {
		unit = unit[:end]
	}
	_, coin := a.Scope().Rules.CoinIndex().Exact(unit)
	generic := slices.Contains([]string{"", "€", "$", "euros", "monedas", "de dinero", "coins"}, strings.TrimSpace(unit))
	return unit != typed && strings.ContainsAny(typed[:1], "0123456789") && (coin || generic) && !carries(giver, a.Slice(1, a.Len()))
}

// purses words what some characters now have, leaving out the NPCs.
func purses(c *command.Context, ids []event.CharacterID) event.Text {
	var all []string
	for _, id := range ids {
		if ch := c.State().Character(id); !ch.NPC {
			all = append(all, ch.Name()+" "+c.P().Money(ch.Sheet.Purse))
		}
	}
	if len(all) == 0 {
		return nil
	}
	return c.Text("give.purses", "Purses", strings.Join(all, " · "))
}

// shareOut is "/dinero repartir 12 mo [entre Marta y Bruno]".
func shareOut(c *command.Context, args parse.Args) error {
	if !c.IsGM() {
		return msg.Refuse("action.gm_only")
	}
	sum, among, named := args.AtWord("entre", "a", "among", "between", "to")
	if who, rest, colon := args.AtColon(); colon {
		sum, among, named = rest, who, !who.Empty()
	}
	amount, err := readCoins(sum)
	cast := c.State().Sharers(c.Time)
	if err == nil && named {
		cast, err = among.Group(parse.Anyone, cast)
	}
	if err != nil {
		return err
	}
	a, ids := c.Game.Begin(), campaign.IDs(cast)
	return announce.FinishWith(c, a, a.ShareOut(ids, amount), func(result play.Result) announce.Extra {
		var shares event.Text
		for e := range event.Payloads[*event.Effect](result.Events) {
			if e.Kind == event.SharedOut {
				shares = event.Plain("💰 " + c.P().Effect(e))
			}
		}
		return announce.Extra{Brief: true, Before: view.Lines(shares, purses(c, ids))}
	})
}
