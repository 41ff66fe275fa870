package play

import (
	"fmt"

	"cronista/internal/campaign"
	"cronista/internal/event"
)

// Articles returns a viewer's wiki without reading the log. Of the speakers who have no sheet and no
// entry, it has only those with one of the names given: package wiki has them all.
func (g *Game) Articles(v event.Viewer, names ...string) *campaign.Articles {
	var speakers []campaign.Speaker
	for _, name := range names {
		if written, spoke := g.Speaker(name); spoke {
			speakers = append(speakers, campaign.Speaker{Name: written})
		}
	}
	return g.State.Articles(v, speakers...)
}

// reverseEntries takes back an action's changes to the wiki, and the handout that it posted, if any.
func (g *Game) reverseEntries(a *campaign.Action, p *Past) error {
	for _, e := range p.Events {
		data, ok := e.Data.(*event.Entry)
		if !ok {
			continue
		}
		before, err := g.replacedBy(data)
		if err != nil {
			return err
		}
		if err := a.RestoreEntry(e, before); err != nil {
			return err
		}
	}
	if stored, post := p.Post(); post != nil && !p.Retracted() {
		return a.Retract(stored)
	}
	return nil
}

// replacedBy reads the version of an entry that came before another. It is nil for the first.
func (g *Game) replacedBy(version *event.Entry) (*event.Entry, error) {
	if version.Replaces == 0 {
		return nil, nil
	}
	events, err := g.readAction(version.Replaces)
	if err != nil {
		return nil, err
	}
	for before := range event.Payloads[*event.Entry](events) {
		if before.ID == version.ID {
			return before, nil
		}
	}
	return nil, fmt.Errorf("action %d does not hold entry %d", version.Replaces, version.ID)
}
