package edits

import (
	"context"

	"cronista/internal/bot/command"
	"cronista/internal/journal/search"
	"cronista/internal/play"
)

// Recollect works something out from what the reply may show of the story and the wiki, outside the
// update loop: see command.Slow. Unlike Read, it reads only what is new since its last use.
func Recollect[V any](c *command.Context, work func(*search.View) (V, error)) (V, error) {
	memory, store, id, viewer := play.Kept[search.Memory](c.Game), c.Game.Store(), c.Game.ID, c.Game.Viewer()
	return command.Slow(c, c.State().Seq, func(context.Context) (V, error) {
		view, err := memory.View(store, id, viewer)
		if err != nil {
			return *new(V), err
		}
		return work(view)
	})
}
