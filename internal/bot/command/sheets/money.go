package sheets

import (
	"math"
	"regexp"
	"strings"

	"cronista/internal/bot/announce"
	"cronista/internal/bot/command"
	"cronista/internal/bot/parse"
	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
	"cronista/internal/rules"
)

// money is /dinero.
func money(c *command.Context) error {
	if rest, sharing := c.Args().Cut("repartir", "reparte", "reparto", "share", "split"); sharing {
		return shareOut(c, rest)
	}
	cast, rest, err := subjects(c, c.Args(), c.State().Sharers(c.Time), func(ch *campaign.Character) event.Text {
		return c.Text("gear.purse", "Name", ch.Name(), "Purse", msg.Money(ch.Sheet.Purse))
	})
	if len(cast) == 0 {
		return err
	}
	change, amount, err := readMoney(rest)
	if err != nil {
		return err
	}
	a := c.Game.Begin()
	return announce.Finish(c, a, campaign.Each(cast, func(ch *campaign.Character) error {
		switch change {
		case campaign.Lose:
			return a.SetPurse(ch.ID, ch.Sheet.Purse-amount)
		case campaign.Gain:
			return a.SetPurse(ch.ID, ch.Sheet.Purse+amount)
		default:
			return a.SetPurse(ch.ID, amount)
		}
	}))
}

var coinsPattern = regexp.MustCompile(`^(\d+(?:[.,]\d{1,3})?) ?([^\d,]*),? ?`)

// readMoney reads "+20 mo", "-1 mo 5 mp" or "=0", as an amount of the smallest coin.
func readMoney(a parse.Args) (campaign.Change, int, error) {
	if !strings.ContainsAny(names.Fold(a.String()), "0123456789") {
		return 0, 0, parse.ErrIncomplete
	}
	change, rest, err := readChange(a)
	if err != nil {
		return change, 0, err
	}
	total, err := readCoins(rest)
	return change, total, err
}

// readCoins reads "1 mo 5 mp", as an amount of the smallest coin.
func readCoins(rest parse.Args) (int, error) {
	if rest.Empty() {
		return 0, parse.ErrIncomplete
	}
	total, coins := 0, rest.Scope().Rules.Coins
	for typed := names.Fold(rest.String()); typed != ""; {
		parts := coinsPattern.FindStringSubmatch(typed)
		if parts == nil {
			return 0, parse.ErrIncomplete
		}
		count := parse.Decimal(parts[1])
		unit := strings.TrimSuffix(strings.TrimSpace(parts[2]), " y")
		coin, known := rest.Scope().Rules.CoinIndex().Find(unit).One()
		switch {
		case known:
			count *= float64(coin.Value)
		case unit != "" && len(coins) > 0 || len(coins) > 1 && count > 0:
			return 0, whichCoin(rest, parts[1], coins)
		}
		whole := math.Round(count)
		if float64(total)+whole > campaign.MaxPurse {
			return 0, msg.Refuse("gear.purse_limit", "Max", msg.Money(campaign.MaxPurse))
		}
		if math.Abs(count-whole) > 1e-6 {
			return 0, msg.Refuse("parse.part_of_a_coin")
		}
		total, typed = total+int(whole), typed[len(parts[0]):]
	}
	return total, nil
}

func whichCoin(a parse.Args, figure string, coins []rules.Coin) error {
	choices := make([]parse.Choice, len(coins))
	for i, coin := range coins {
		choices[i] = parse.Choice{Label: figure + " " + coin.Name, Text: figure + " " + coin.Name}
	}
	return a.Doubt(msg.New("parse.which_coin"), choices...)
}
