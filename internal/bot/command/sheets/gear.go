package sheets

import (
	"slices"
	"strings"

	"cronista/internal/bot/announce"
	"cronista/internal/bot/command"
	"cronista/internal/bot/parse"
	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
)

// gear is /equipo.
func gear(c *command.Context) error {
	ch, rest, err := subject(c, c.Args(), func(ch *campaign.Character) event.Text {
		var items []string
		for _, item := range ch.Sheet.Gear {
			listed := c.P().Item(item.Name, item.Count)
			if !item.Own.IsZero() {
				listed += " (" + c.Rules().Figures(item.Own, c.P().Language()) + ")"
			}
			items = append(items, listed)
		}
		if len(items) == 0 {
			return c.Text("gear.nothing", "Name", ch.Name())
		}
		return c.Text("gear.list", "Name", ch.Name(), "Items", strings.Join(items, ", "))
	})
	if ch == nil {
		return err
	}
	a := c.Game.Begin()
	if err := a.MayActFor(ch); err != nil {
		return err
	}
	if len(rest.Parts()) > campaign.MaxGear {
		return msg.Refuse("gear.too_many_changes", "N", campaign.MaxGear)
	}
	changes, err := readGear(rest, ch)
	for _, change := range changes {
		switch {
		case err != nil:
		case change.Remove:
			err = a.RemoveGear(ch.ID, change.Item)
		default:
			err = a.AddGear(ch.ID, change.Item)
		}
	}
	return announce.Finish(c, a, err)
}

// MaxItemName is the length of a piece of free-text gear, in characters.
const MaxItemName = 60

// gearChange is one item to add or to remove.
type gearChange struct {
	event.Item
	Remove bool
}

// readGear reads "+Katana, +Flecha x20 -Cuerda". An item with no sign has that of the one before, and
// the first is added.
func readGear(a parse.Args, c *campaign.Character) ([]gearChange, error) {
	var changes []gearChange
	remove := false
	for !a.Empty() {
		n := 1
		for n < a.Len() && (!startsItem(a.At(n-1), a.At(n)) || inBrackets(a.Slice(0, n))) {
			n++
		}
		part := a.Slice(0, n)
		a = a.Slice(n, a.Len())
		if part.At(0).Mark() {
			part = part.Slice(1, n)
		}
		if change, rest, err := readChange(part); err == nil {
			remove, part = change == campaign.Lose, rest
		}
		if part.Empty() {
			continue
		}
		item, figured, err := readFigured(part, c, remove)
		if !figured {
			item, err = readItem(part, c, remove)
		}
		if err != nil {
			return nil, err
		}
		changes = append(changes, gearChange{item, remove})
	}
	if len(changes) == 0 {
		return nil, parse.ErrIncomplete
	}
	return changes, nil
}

func inBrackets(a parse.Args) bool {
	return strings.LastIndex(a.String(), "(") > strings.LastIndex(a.String(), ")")
}

// startsItem reports a comma, or a sign that is neither a number's nor a hyphen.
func startsItem(previous, w parse.Word) bool {
	return w.String() == "," || w.String() == ";" || w.Signed() && !w.Numeric() && (!w.Glued || previous.Mark())
}

func readItem(a parse.Args, c *campaign.Character, remove bool) (event.Item, error) {
	var carried names.Index[string]
	for _, item := range c.Sheet.Gear {
		carried.Add(item.Name, item.Name)
	}
	// Quotes keep a name as it is, however much it looks like one of the ruleset's.
	if typed := a.String(); strings.IndexAny(typed, `"“«`) == 0 {
		return freeItem(strings.Trim(typed, `"“”«»`), 1)
	}
	name, count := parse.Counted(a, &carried)
	own, listed := parse.Find(name, &carried), parse.Find(name, a.Scope().Rules.GearIndex())
	if err := a.Scope().Err(); err != nil {
		return event.Item{}, err
	}
	if remove {
		listed.Values = slices.DeleteFunc(listed.Values, func(name string) bool { _, has := carried.Exact(name); return !has })
	}
	if own.Quality == names.Exact || remove && len(listed.Values) == 0 && own.Quality != names.None {
		listed = own
	}
	if len(listed.Values) == 0 {
		return freeItem(name.String(), count)
	}
	if c.NPC && a.Scope().Public && remove && len(listed.Values) > 1 {
		return event.Item{}, msg.Refuse("parse.spell_item", "Typed", name.Quoted())
	}
	if len(listed.Values) == 1 && (remove || listed.Quality != names.Inner && !listed.Risky) {
		return event.Item{Name: listed.Values[0], Count: count}, nil
	}
	var choices []parse.Choice
	for _, value := range listed.Values {
		choices = append(choices, parse.Choice{Label: value, Text: value})
	}
	if !remove {
		choices = append(choices, parse.Choice{Message: msg.New("parse.as_typed", "Typed", name.Quoted()), Text: `"` + name.String() + `"`})
	}
	return event.Item{}, name.Doubt(msg.New("parse.which", "Typed", name.Quoted()), choices...)
}

func freeItem(typed string, count int) (event.Item, error) {
	name := names.Tidy(typed)
	if name == "" || len([]rune(name)) > MaxItemName {
		return event.Item{}, msg.Refuse("parse.item_name", "N", MaxItemName)
	}
	return event.Item{Name: name, Count: count}, nil
}
