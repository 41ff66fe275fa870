package main

import (
	"math"
	"strings"

	"cronista/internal/journal"
	"cronista/internal/journal/search"
)

type searchCmd struct {
	Words  []string `arg:"" help:"What to look for."`
	Limit  uint     `default:"100" placeholder:"N" help:"Print at most this many; 0 means all. Default: ${default}."`
	Format string   `enum:"table,json" default:"table" help:"table or json."`
}

func (searchCmd) Help() string {
	return `The same search as /buscar: posts, titles, rolls and wiki entries, best first. Case and
accents do not matter, and a word also finds its plural and the words that start with it.

Examples:

	journal search carta oran
	journal search '"el faro viejo"' de:Anatole sesion:3
	journal search farero --gm --format json`
}

func (c searchCmd) Run(e *env) error {
	q, err := search.Parse(strings.Join(c.Words, " "))
	if err != nil {
		return err
	}
	r, err := e.database()
	if err != nil {
		return err
	}
	id, err := journal.Choose(r, e.Campaign)
	if err != nil {
		return err
	}
	view, err := new(search.Memory).View(r, id, e.viewer())
	if err != nil {
		return err
	}
	if c.Limit == 0 || c.Limit > math.MaxInt32/4 {
		c.Limit = math.MaxInt32 / 4
	}
	found, err := view.Search(q, int(c.Limit))
	switch {
	case err != nil:
		return err
	case c.Format == "json":
		return found.WriteJSON(e.stdout)
	default:
		return found.WriteTable(e.stdout, view.Log.Printer(), q)
	}
}
