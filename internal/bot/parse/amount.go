package parse

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cronista/internal/campaign"
	"cronista/internal/dice"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
	"cronista/internal/rules"
)

func itoa(n int) string { return strconv.Itoa(n) }

// WhoBeforeChange is Who for a command whose next word is a change such as "-5" or "+Katana", which
// marks where a name ends, so that the name may be a prefix.
func (a Args) WhoBeforeChange() (*campaign.Character, Args, error) {
	at := slices.IndexFunc(a.words, func(w word) bool {
		hyphen := w.glued && w.text[0] == '-' && !w.numeric() && !dice.Looks(w.text) // as in Jean-Luc
		return w.signed() && !hyphen || w.text == "="
	})
	_, spelt := a.scope.leadingCharacter(a.words)
	if colon := a.words.index(":"); at >= 0 && (colon < 0 || colon > at) && spelt <= at {
		if at == 0 {
			return a.scope.Actor, a, nil
		}
		c, err := a.with(a.words[:at]).Character(Actor)
		return c, a.with(a.words[at:]), err
	}
	return a.Who()
}

// change takes "+", "-" or "=" off the front. With none, it asks which was meant.
func (a Args) change() (campaign.Change, Args, error) {
	first := a.words.at(0)
	change := map[byte]campaign.Change{'-': campaign.Lose, '+': campaign.Gain, '=': campaign.Become}[first.text[0]]
	switch {
	case first.operator() || first.text == "=":
		return change, a.with(a.words[1:]), nil
	case first.signed():
		rest := slices.Clone(a.words)
		sign := []rune(a.text[first.from:])[0]
		rest[0].text, rest[0].from = first.text[1:], first.from+len(string(sign))
		return change, a.with(rest), nil
	}
	typed := a.quoted()
	return 0, a, a.doubt(msg.New("parse.which_sign", "Typed", typed),
		Choice{Label: "−" + typed, Text: "-" + typed}, Choice{Label: "+" + typed, Text: "+" + typed}, Choice{Label: "= " + typed, Text: "=" + typed})
}

// HitPoints reads "-5", "+3", "=12" or "-2d6".
func (a Args) HitPoints() (campaign.Change, dice.Expr, error) {
	a, _ = a.Pluck("pv", "hp")
	if w := a.words.at(0); !w.signed() && w.text != "=" && !w.numeric() && !dice.Looks(w.text) {
		return 0, dice.Expr{}, ErrIncomplete
	}
	change, rest, err := a.change()
	if err != nil {
		return change, dice.Expr{}, err
	}
	if rest.Empty() {
		return change, dice.Expr{}, ErrIncomplete
	}
	amount, err := rest.Dice()
	if err == nil && change == campaign.Become && len(amount.Pools) > 0 {
		err = ErrIncomplete
	}
	return change, amount, err
}

var coinsPattern = regexp.MustCompile(`^(\d{1,9}(?:[.,]\d{1,3})?) ?([^\d,]*),? ?`)

// Money reads "+20 mo", "-1 mo 5 mp" or "=0", as an amount of the smallest coin.
func (a Args) Money() (campaign.Change, int, error) {
	if !strings.ContainsAny(a.words.String(), "0123456789") {
		return 0, 0, ErrIncomplete
	}
	change, rest, err := a.change()
	if err != nil {
		return change, 0, err
	}
	total, coins := 0, a.scope.Rules.Coins
	for typed := names.Fold(rest.String()); typed != ""; {
		parts := coinsPattern.FindStringSubmatch(typed)
		if parts == nil {
			return change, 0, ErrIncomplete
		}
		count := figure(parts[1])
		unit := strings.TrimSuffix(strings.TrimSpace(parts[2]), " y")
		coin, known := a.scope.Rules.CoinIndex().Find(unit).One()
		switch {
		case known:
			count *= float64(coin.Value)
		case unit != "" && len(coins) > 0 || len(coins) > 1 && count > 0:
			return change, 0, rest.whichCoin(parts[1], coins)
		}
		whole := math.Round(count)
		if math.Abs(count-whole) > 1e-6 {
			return change, 0, msg.Refuse("parse.part_of_a_coin")
		}
		total, typed = total+int(whole), typed[len(parts[0]):]
	}
	return change, total, nil
}

func (a Args) whichCoin(figure string, coins []rules.Coin) error {
	choices := make([]Choice, len(coins))
	for i, coin := range coins {
		choices[i] = Choice{Label: figure + " " + coin.Name, Text: figure + " " + coin.Name}
	}
	return a.doubt(msg.New("parse.which_coin"), choices...)
}

// MaxItemName is the length of a piece of free-text gear, in characters.
const MaxItemName = 60

// GearChange is one item to add or to remove.
type GearChange struct {
	event.Item
	Remove bool
}

// Gear reads "+Katana, +Flecha x20 -Cuerda". An item with no sign has that of the one before, and
// the first is added.
func (a Args) Gear(c *campaign.Character) ([]GearChange, error) {
	var changes []GearChange
	remove := false
	for ws := a.words; len(ws) > 0; {
		n := 1
		for n < len(ws) && ws[n].text != "," && ws[n].text != ";" && (!ws[n].signed() || ws[n].glued && !ws[n-1].mark() || ws[n].numeric()) {
			n++
		}
		part := a.with(ws[:n])
		ws = ws[n:]
		if part.words[0].mark() {
			part.words = part.words[1:]
		}
		if change, rest, err := part.change(); err == nil {
			remove, part = change == campaign.Lose, rest
		}
		if part.Empty() {
			continue
		}
		item, err := part.item(c, remove)
		if err != nil {
			return nil, err
		}
		changes = append(changes, GearChange{item, remove})
	}
	if len(changes) == 0 {
		return nil, ErrIncomplete
	}
	return changes, nil
}

func (a Args) item(c *campaign.Character, remove bool) (event.Item, error) {
	var carried names.Index[string]
	for _, item := range c.Sheet.Gear {
		carried.Add(item.Name, item.Name)
	}
	// Quotes keep a name as it is, however much it looks like one of the ruleset's.
	if typed := a.String(); strings.IndexAny(typed, `"“«`) == 0 {
		return freeItem(strings.Trim(typed, `"“”«»`), 1)
	}
	name, count := Counted(a, &carried)
	own, listed := find(name.words, &carried), find(name.words, a.scope.Rules.GearIndex())
	if remove {
		listed.Values = slices.DeleteFunc(listed.Values, func(name string) bool { _, has := carried.Exact(name); return !has })
	}
	if own.Quality == names.Exact || remove && len(listed.Values) == 0 && own.Quality != names.None {
		listed = own
	}
	if len(listed.Values) == 0 {
		return freeItem(name.String(), count)
	}
	if c.NPC && a.scope.Public && remove && len(listed.Values) > 1 {
		return event.Item{}, msg.Refuse("parse.spell_item", "Typed", name.quoted())
	}
	if len(listed.Values) == 1 && (remove || listed.Quality != names.Inner && !listed.Risky) {
		return event.Item{Name: listed.Values[0], Count: count}, nil
	}
	var choices []Choice
	for _, value := range listed.Values {
		choices = append(choices, Choice{Label: value, Text: value})
	}
	if !remove {
		choices = append(choices, Choice{Message: msg.New("parse.as_typed", "Typed", name.quoted()), Text: `"` + name.String() + `"`})
	}
	return event.Item{}, name.doubt(msg.New("parse.which", "Typed", name.quoted()), choices...)
}

func freeItem(typed string, count int) (event.Item, error) {
	name := names.Tidy(typed)
	if name == "" || len([]rune(name)) > MaxItemName {
		return event.Item{}, msg.Refuse("parse.item_name", "N", MaxItemName)
	}
	return event.Item{Name: name, Count: count}, nil
}
