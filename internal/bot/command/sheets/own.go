package sheets

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"cronista/internal/bot/parse"
	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
	"cronista/internal/paste"
	"cronista/internal/rules"
)

// statDetails finds the figures that a sheet can state.
var statDetails = sync.OnceValue(func() *names.Index[event.Detail] {
	var index names.Index[event.Detail]
	index.Add(event.Detail(event.StatInitiative), "iniciativa", "ini", "initiative", "init")
	index.Add(event.Detail(event.StatAttack), "ataque", "ata", "at", "attack", "atk")
	index.Add(event.Detail(event.StatShot), "distancia", "dist", "ataque a distancia", "ranged", "ranged attack")
	index.Add(event.Detail(event.StatDefence), "defensa", "def", "defence", "defense")
	index.Add(event.Detail(event.StatAbsorption), "absorcion", "abs", "armadura", "absorption", "armour", "armor")
	index.Add(event.Detail(event.StatWill), "voluntad", "vol", "will")
	index.Add(event.DetailDamage, "dano", "damage", "dmg")
	return &index
})

func isStated(detail event.Detail) bool {
	found, _ := statDetails().Exact(string(detail))
	return detail != "" && found == detail
}

var (
	// unsetWords go back to what the rules say.
	unsetWords = []string{"no", "auto", "normal", "quitar", "none"}
	gearLabels = []string{"arma", "armadura", "weapon", "armour", "armor"}
	copies     = regexp.MustCompile(`\s[x×] ?(\d{1,4})$`)
)

// readOwn reads "Defensa 16", "Daño 1d6+1" or "Mordisco 2d6" into v, and reports whether it was one of those.
func readOwn(a parse.Args, v *value) (bool, error) {
	if detail, rest, found := parse.Leading(a, statDetails()); found && isStatValue(rest) {
		// On a player's sheet, "Distancia 4" is still short for a skill.
		trait, _, _ := a.CutLast()
		match := trait.MatchTraits(v.Who)
		if skill, _ := match.One(); names.Key(skill.Name) != names.Key(trait.String()) &&
			(v.Who.NPC || len(v.Who.Sheet.Stated) > 0 || match.Quality < names.Inner) {
			v.Detail, v.Rest = detail, rest
			return true, nil
		}
	}
	if rest, labelled := a.Cut(gearLabels...); labelled && rest.At(0).String() == ":" {
		a = rest.Slice(1, rest.Len())
	} else if name, figures := rules.SplitFigures(rest.String()); labelled && figures != "" && !strings.HasPrefix(names.Key(name), "de ") && name == names.Capitalised(name) {
		a = rest
	}
	name, figures := rules.SplitFigures(a.String())
	if last := a.Slice(max(a.Len()-1, 0), a.Len()); figures == "" && last.Is(unsetWords...) && a.Scope().State.Controls(a.Scope().User, v.Who) {
		name, figures = a.Slice(0, a.Len()-1).String(), last.String()
		if _, carried := v.Who.Sheet.Item(itemCalled(a.Scope().Rules, v.Who, name)); !carried {
			return false, nil
		}
	}
	if figures == "" {
		return false, nil
	}
	item, err := freeItem(itemCalled(a.Scope().Rules, v.Who, name), 1)
	v.Item, v.Rest = item.Name, a.Scope().Args(figures)
	return true, err
}

func isStatValue(a parse.Args) bool {
	_, figures := rules.SplitFigures("_ " + a.String())
	return a.Is(unsetWords...) || a.Len() == 1 && a.At(0).Numeric() || figures != "" && !strings.ContainsAny(figures[:1], "([") && len(figures) >= len(names.Tidy(a.String()))
}

// itemCalled returns the exact name of the item that a character or the ruleset has, or else a new one.
func itemCalled(r *rules.Ruleset, c *campaign.Character, typed string) string {
	typed = strings.Trim(typed, `"“”«» `)
	for _, item := range c.Sheet.Gear {
		if names.Key(item.Name) == names.Key(typed) {
			return item.Name
		}
	}
	if name, listed := r.GearIndex().Exact(typed); listed {
		return name
	}
	return names.Capitalised(typed)
}

func setStated(a *campaign.Action, v value) error {
	id, unset := v.Who.ID, v.Rest.Is(unsetWords...)
	_, n, isNumber := v.Rest.CutLast()
	switch {
	case v.Detail == event.DetailDamage && unset:
		return a.SetDamage(id, "")
	case v.Detail == event.DetailDamage:
		return a.SetDamage(id, v.Rest.String())
	case unset:
		return a.SetStat(id, event.Stat(v.Detail), nil)
	case !isNumber || v.Rest.Len() > 1:
		return parse.ErrIncomplete
	case v.Rest.At(0).Signed():
		return msg.Refuse("own.figure_not_change", "What", msg.New("detail."+string(v.Detail)))
	default:
		return a.SetStat(id, event.Stat(v.Detail), &n)
	}
}

func defineGear(a *campaign.Action, c *campaign.Character, name string, figures parse.Args) error {
	if err := a.MayActFor(c); err != nil {
		return err
	}
	if figures.Is(unsetWords...) {
		return a.DefineGear(c.ID, name, event.Own{})
	}
	own, err := readFigures(figures.Scope().Rules, name, figures.String())
	if err != nil {
		return err
	}
	return a.DefineGear(c.ID, name, own)
}

// readFigures refuses a word that it cannot use, since a command is easily typed again.
func readFigures(r *rules.Ruleset, name, typed string) (event.Own, error) {
	own, unread, err := r.ReadFigures(name, typed)
	if err == nil && len(unread) > 0 {
		err = msg.Refuse("own.unread", "Text", names.Clip(strings.Join(unread, " "), MaxItemName), "Item", msg.Name(name))
	}
	return own, err
}

// readFigured reads an item to add that is written with its figures, and reports whether it was one.
func readFigured(a parse.Args, c *campaign.Character, remove bool) (event.Item, bool, error) {
	typed, count := a.String(), 1
	if m := copies.FindStringSubmatch(typed); m != nil {
		typed = strings.TrimSuffix(typed, m[0])
		count, _ = strconv.Atoi(m[1]) // the pattern has matched the digits
	}
	name, figures := rules.SplitFigures(typed)
	if _, carried := c.Sheet.Item(typed); carried || remove || figures == "" || strings.IndexAny(typed, `"“«`) == 0 || paste.IsRemedy(typed) {
		return event.Item{}, false, nil
	}
	item, err := freeItem(itemCalled(a.Scope().Rules, c, name), count)
	if err == nil {
		item.Own, err = readFigures(a.Scope().Rules, item.Name, figures)
	}
	return item, true, err
}
