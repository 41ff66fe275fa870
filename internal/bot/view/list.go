package view

import (
	"strings"

	"cronista/internal/event"
	"cronista/internal/locale"
	"cronista/internal/rules"
)

// List words some of the ruleset's things under a heading from the catalogue, or nothing if it is empty.
func List[T any](p locale.Printer, id string, items []T, line func(T) (name, facts string)) event.Text {
	if len(items) == 0 {
		return nil
	}
	lines := []event.Text{Bold(p.Text(id))}
	for _, item := range items {
		name, facts := line(item)
		lines = append(lines, event.Plain(p.Name(name)+": "+facts))
	}
	return Lines(lines...)
}

// Prices words what can be bought in the table's setting or, where it has not settled on one, in each.
func Prices(p locale.Printer, r *rules.Ruleset) event.Text {
	if r.TableWorld() != nil || len(r.Worlds) == 0 || len(r.Goods) == 0 {
		goods := rules.GearIn(r, r.TableWorld(), r.Goods)
		return List(p, "help.prices", goods, func(g rules.Good) (string, string) { return g.Name, p.Money(g.Price) })
	}
	var lists []event.Text
	for i, world := range r.Worlds {
		var prices []string
		for _, good := range rules.GearIn(r, &r.Worlds[i], r.Goods) {
			prices = append(prices, p.Name(good.Name)+" "+p.Money(good.Price))
		}
		lists = append(lists, Lines(Bold(p.Text("help.prices")+" · "+p.Name(world.Name)), event.Plain(strings.Join(prices, " · "))))
	}
	return Paragraphs(lists...)
}
