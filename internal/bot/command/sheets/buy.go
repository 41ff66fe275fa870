package sheets

import (
	"cronista/internal/bot/announce"
	"cronista/internal/bot/command"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/view"
	"cronista/internal/msg"
	"cronista/internal/names"
	"cronista/internal/rules"
)

// finePrice is how many times its price something of fine quality costs.
const finePrice = 2

var fineWords = []string{
	"de calidad", "de mucha calidad", "de buena calidad", "de gran calidad", "de alta calidad", "de lujo",
	"fino", "fina", "finos", "finas", "fine", "quality",
}

// buy is /comprar.
func buy(c *command.Context) error {
	goods := c.Rules().Goods
	if len(goods) == 0 {
		return msg.Refuse("gear.no_prices")
	}
	ch, rest, err := c.Args().Who()
	switch {
	case err != nil:
		return err
	case rest.Empty():
		c.Reply(view.Paragraphs(view.Prices(c.P(), c.Rules()), c.Command.Help(c.P())), nil)
		return nil
	case ch == nil:
		return parse.ErrNoActor
	}
	rest, fine := cutFine(rest)
	name, count := parse.Counted(rest, c.Rules().GoodIndex())
	good, err := parse.Pick(name, c.Rules().GoodIndex(), func(g *rules.Good) string { return g.Name }, "gear.not_for_sale")
	if err != nil {
		return err
	}
	if fine {
		good = &rules.Good{Named: rules.Named{Name: c.P().Text("gear.fine", "Item", msg.Name(good.Name))}, Price: finePrice * good.Price}
	}
	a := c.Game.Begin()
	return announce.Finish(c, a, a.Buy(ch.ID, good, count))
}

// cutFine takes out the words that ask for fine quality, unless something on the price list is called so.
func cutFine(a parse.Args) (parse.Args, bool) {
	goods := a.Scope().Rules.GoodIndex()
	if name, _ := parse.Counted(a, goods); parse.Find(name, goods).Quality >= names.Prefix {
		return a, false
	}
	return a.Pluck(fineWords...)
}
