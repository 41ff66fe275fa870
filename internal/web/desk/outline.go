package desk

import (
	"slices"
	"strconv"

	"cronista/internal/event"
	"cronista/internal/journal/told"
)

func pieceID(id event.ActionID) string { return "p" + strconv.FormatUint(uint64(id), 10) }

// placed is a scene's title, a post or a run of dice, with where it is told. One of the three is set.
type placed struct {
	heading *told.Scene
	post    *told.Post
	rolls   []*told.Roll
	// scene tells the pieces of one scene from the next's, whatever pages they are on.
	page, scene int
}

// outline is a session's pieces, in the order told.
type outline []placed

func outlineOf(s *told.Session) (all outline) {
	at := placed{}
	var add func([]told.Block)
	add = func(blocks []told.Block) {
		for _, block := range blocks {
			next := at
			next.post, _ = block.(*told.Post)
			if fight, ok := block.(*told.Fight); ok {
				add(fight.Blocks)
			} else if next.rolls = rollsOf(block); next.post != nil || next.rolls != nil {
				all = append(all, next)
			}
		}
	}
	for n, page := range s.Pages {
		for _, scene := range page.Scenes {
			if at.page = n; !scene.Continued {
				at.scene++
				all = append(all, placed{heading: scene, page: n, scene: at.scene})
			}
			add(scene.Blocks)
		}
	}
	return all
}

func rollsOf(block told.Block) (rolls []*told.Roll) {
	var lines []told.Line
	switch b := block.(type) {
	case *told.Dice:
		lines = b.Lines
	case *told.Exchange:
		lines = b.Lines
	}
	for _, line := range lines {
		if roll, ok := line.(*told.Roll); ok {
			rolls = append(rolls, roll)
		}
	}
	return rolls
}

func (p placed) is(id event.ActionID) bool {
	return p.heading != nil && p.heading.Title != "" && p.heading.Action == id ||
		p.post != nil && slices.ContainsFunc(p.post.Parts, func(part told.Part) bool { return part.Action == id })
}

func (o outline) index(id event.ActionID) int {
	return slices.IndexFunc(o, func(p placed) bool { return p.is(id) })
}

// find returns the post or the scene that an action made.
func (o outline) find(id event.ActionID) (placed, bool) {
	if at := o.index(id); at >= 0 {
		return o[at], true
	}
	return placed{}, false
}

// neighbour returns the nearest post that is not cut, before (-1) or after (1) the piece at an index.
func (o outline) neighbour(at, way int) (placed, bool) {
	for at += way; at >= 0 && at < len(o); at += way {
		if o[at].post != nil && !o[at].post.Retracted {
			return o[at], true
		}
	}
	return placed{}, false
}

// spot is a place among the posts.
type spot struct {
	To    event.ActionID
	After bool
}

func before(p *told.Post) *spot { return &spot{To: p.Parts[0].Action} }

func after(p *told.Post) *spot { return &spot{p.Parts[len(p.Parts)-1].Action, true} }

// step returns where the post at an index lands one step up (-1) or down (1), or nil. A scene's title is a step.
func (o outline) step(at, way int) *spot {
	next, found := o.neighbour(at, way)
	switch passes := next.scene == o[at].scene; {
	case !found:
		return nil
	case passes == (way > 0):
		return after(next.post)
	default:
		return before(next.post)
	}
}

// worded returns the message of a post that has its words. An album's may be any of them.
func worded(p *told.Post) told.Part {
	return p.Parts[max(slices.IndexFunc(p.Parts, func(part told.Part) bool { return len(part.Text) > 0 }), 0)]
}
