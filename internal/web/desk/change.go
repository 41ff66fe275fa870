package desk

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"maps"
	"slices"
	"strconv"

	"cronista/internal/bot/command"
	"cronista/internal/bot/edits"
	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/journal/live"
	"cronista/internal/msg"
	"cronista/internal/side"
	"cronista/internal/web/notice"
)

// verbs are what a form can post to. Each has its words under desk.done in the catalogue.
var verbs = map[string]func(*change) error{
	"reword":    (*change).reword,
	"replace":   (*change).replace,
	"cut":       (*change).cut,
	"restore":   (*change).restore,
	"move":      (*change).move,
	"join":      (*change).join,
	"narrate":   (*change).narrate,
	"scene":     (*change).scene,
	"unscene":   (*change).unscene,
	"highlight": (*change).highlight,
	"cover":     (*change).cover,
	"reveal":    (*change).reveal,
	"undo":      (*change).undo,
	"publish":   (*change).publish,
	"unpublish": (*change).unpublish,

	"add-entry":       (*change).addEntry,
	"rename-entry":    renameEntry,
	"alias-entry":     aliasEntry,
	"classify-entry":  classifyEntry,
	"merge-entry":     mergeEntry,
	"unpicture-entry": unpictureEntry,
	"remove-entry":    removeEntry,
	"hand-out":        (*change).handOut,
}

// Verbs lists the names that a form can post to.
func Verbs() []string { return slices.Sorted(maps.Keys(verbs)) }

// unchanged is what is done by a verb that finds things already as it was to leave them.
const unchanged = "unchanged"

// change is a form being acted on, inside a transaction. A verb that returns an error leaves nothing behind.
type change struct {
	*command.Context
	form  form
	story *live.Chronicle
	outcome
}

// outcome is what a change did.
type outcome struct {
	// N counts what it changed.
	N int `json:"n"`
	// Undo is its action, if that can be taken back, and At the piece to show.
	Undo event.ActionID `json:"undo,omitempty"`
	At   event.ActionID `json:"at,omitempty"`
}

// answered has a campaign's latest forms, so that one sent again does nothing and gets the same answer.
const (
	answered     = side.Value[[]answer]("desk-answers")
	mostAnswered = 40
)

type answer struct {
	// Form is a hash, which the page's Once goes into.
	Form    string  `json:"form"`
	Outcome outcome `json:"outcome"`
}

// change acts on a form, and leads back to its page once that has been stored.
func (r *request) change(verb string) error {
	sum := sha256.Sum256([]byte(verb + "?" + r.form.Encode()))
	this := answer{Form: hex.EncodeToString(sum[:12])}
	err := r.Change(func(c *command.Context) error {
		earlier, _ := answered.Get(c.Game.Side)
		if at := slices.IndexFunc(earlier, func(a answer) bool { return a.Form == this.Form }); at >= 0 && r.form.Has("once") {
			this = earlier[at]
			return nil
		}
		made := &change{Context: c, form: r.form, story: r.Story}
		if err := verbs[verb](made); err != nil {
			return err
		}
		this.Outcome = made.outcome
		answered.Put(c.Game.Side, append(earlier[max(len(earlier)+1-mostAnswered, 0):], this))
		return nil
	})
	if clash, clashed := errors.AsType[*conflict](err); clashed {
		return r.showBoth(clash)
	}
	if err == nil {
		r.leadBack(verb, this.Outcome)
	}
	return err
}

func (r *request) leadBack(verb string, o outcome) {
	to := r.form.from()
	query := to.Query()
	if query.Set("done", verb); o.N == 0 {
		query.Set("done", unchanged)
	}
	for name, n := range map[string]int{"n": o.N, "undo": int(o.Undo), "at": int(o.At)} {
		if n != 0 {
			query.Set(name, strconv.Itoa(n))
		}
	}
	if o.At != 0 {
		to.Fragment = pieceID(o.At)
	}
	to.RawQuery = query.Encode()
	notice.Redirect(r.w, to.String())
}

// ticked returns what a form has chosen, each once. It refuses none, and more than one change may reach.
func ticked[T cmp.Ordered](values []T) ([]T, error) {
	switch chosen := slices.Compact(slices.Sorted(slices.Values(values))); {
	case len(chosen) == 0:
		return nil, msg.Refuse("desk.refusal.none_chosen")
	case len(chosen) > edits.MostAtOnce:
		return nil, msg.Refuse("desk.refusal.too_many", "N", edits.MostAtOnce)
	default:
		return chosen, nil
	}
}

// commit stores an edit of so many things, as the chat does, so that either can take it back.
func (c *change) commit(a *campaign.Action, n int) error {
	if n == 0 {
		return nil
	}
	result, err := edits.Commit(c.Context, a)
	c.N, c.Undo = n, result.Action
	return err
}
