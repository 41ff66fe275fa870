// Package told works out a campaign as a story, once, for one viewer. Each session is a small tree:
//
//	Session ─ Page ─ Scene ─ Post, Dice, Moment, Dawn, Fight
//	                 Fight ─ Post, Exchange, Moment, Dawn
//	        Dice, Exchange ─ Roll, Effect
//
// The tree holds only what its viewer may see, in the table's language and with no markup, so every
// output is a plain walk of it. What a person typed is an event.Text or a stored title, and may have
// spoilers; in every other string they are masked.
package told

import (
	"time"

	"cronista/internal/event"
	"cronista/internal/journal"
)

// Session is a session and whatever followed it before the next. Session 0 is what came before the first.
type Session struct {
	journal.Session
	// Pages has at least one. An output with no pages reads them in a row.
	Pages  []*Page
	Breaks Breaks
	// Latest is the time of the last thing in it that the viewer may see.
	Latest time.Time
	// Rolls are those of all its pages, in the order made.
	Rolls []*Roll
	// Opening is how the story begins, in a line that anyone may see.
	Opening string
	Recap   Recap
	// Ledger is the bookkeeping, which the story leaves out: changes to sheets and to the rules.
	Ledger []*Effect
	// Empty is set if nothing was told or rolled, and there is no summary. It makes no chapter.
	Empty bool
}

// Page is as much of a session as reads well in one go.
type Page struct {
	Scenes []*Scene
	// Start is the time of the first thing in it.
	Start time.Time
}

// Scene is a stretch of one topic's story.
type Scene struct {
	// Place is zero, and Title empty, before the first /escena and after one ends.
	Place Place
	// Action is the id by which an edit names it, if it has a title.
	Action event.ActionID
	// Title is as stored: see event.Unmarked.
	Title string
	// Aftermath holds what came once the session had closed.
	Aftermath bool
	// Continued is the rest of a scene that the page before began.
	Continued bool
	Blocks    []Block
}

// Block is a *Post, *Dice, *Moment, *Dawn or *Fight. In a fight, *Exchange takes the place of *Dice.
type Block interface{ block() }

// Line is a *Roll or an *Effect.
type Line interface{ line() }

// Dice are the rolls and quiet effects between two pieces of story.
type Dice struct{ Lines []Line }

// Dawn is the start of a new day.
type Dawn struct{ Text string }

// Roll is a roll as the story tells it.
type Roll struct {
	N int
	// Data is nil for a secret roll that the viewer may not see, of which only N and Scene are given.
	Data   *event.Roll
	Action event.ActionID
	By     event.User
	Time   time.Time
	// Scene is the title of the scene that it is in.
	Scene string
	// Secret is set if the table cannot see it, and SecretTerms if it sees all but an NPC's terms.
	Secret, SecretTerms bool
	Undone, Highlighted bool
}

// Place returns where the roll is told.
func (r *Roll) Place() Place { return Place{Roll: r.N} }

// Effect is something that an action did, in one sentence.
type Effect struct {
	// Place is zero unless a Moment links to it.
	Place Place
	Text  string
	// Secret is set if the table does not have all of it.
	Secret bool
}

func (*Post) block()     {}
func (*Dice) block()     {}
func (*Moment) block()   {}
func (*Dawn) block()     {}
func (*Fight) block()    {}
func (*Exchange) block() {}

func (*Roll) line()   {}
func (*Effect) line() {}
