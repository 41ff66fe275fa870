package journal

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/names"
)

// ErrNoCampaigns is a database in which nobody has started a campaign.
var ErrNoCampaigns = errors.New("the database has no campaigns yet; start one in a group with /partida")

// Campaign is a campaign as it is listed.
type Campaign struct {
	ID event.CampaignID
	// Title and Started are zero if its first event is damaged.
	Title   string
	Started time.Time
}

// Campaigns lists a database's campaigns, oldest first, under their latest titles.
func Campaigns(r eventlog.Reader) ([]Campaign, error) {
	ids, err := r.Logs()
	if err != nil {
		return nil, err
	}
	all := make([]Campaign, len(ids))
	for i, id := range ids {
		all[i].ID = event.CampaignID(id)
		// One damaged campaign must not hide the rest; opening it says what is wrong.
		for s, err := range Decode(r.Records(id, 1, 1)) {
			if err != nil && !errors.Is(err, eventlog.ErrDamaged) && !errors.Is(err, eventlog.ErrNotFound) {
				return nil, err
			}
			if start, ok := s.Event.Data.(*event.Campaign); ok {
				all[i].Title, all[i].Started = start.Title, s.Event.Time
			}
		}
		all[i].Title = cmp.Or(renamed(r, id), all[i].Title)
	}
	return all, nil
}

// renamed returns the last title that a campaign was given after its first, as far as it can be read.
func renamed(r eventlog.Reader, id eventlog.ID) (title string) {
	for record, err := range r.Records(id, 1, 0) {
		if err != nil {
			break
		}
		if event.TypeOf(record.Body) != event.TypeTitle {
			continue
		}
		if e, err := (event.Key{}).Decode(record.Seq, record.Body); err == nil {
			title = e.Data.(*event.Title).Title
		}
	}
	return title
}

// ChoiceError is a name that does not pick exactly one campaign.
type ChoiceError struct {
	Typed string
	// Candidates are the campaigns that the name could mean, or all if Unknown is set.
	Candidates []Campaign
	Unknown    bool
}

func (e *ChoiceError) Error() string {
	switch {
	case e.Unknown:
		return fmt.Sprintf("no campaign is called %q", e.Typed)
	case e.Typed == "":
		return fmt.Sprintf("the database has %d campaigns", len(e.Candidates))
	default:
		return fmt.Sprintf("%q could be %d campaigns", e.Typed, len(e.Candidates))
	}
}

// Choose returns the campaign that a person means: by its id, its title, the start of its id or a
// part of its title, whatever the case and accents. Nothing typed means the only one. Any doubt is
// a *ChoiceError.
func Choose(r eventlog.Reader, typed string) (event.CampaignID, error) {
	// Titles take a pass over every log, so they are read only if they are needed.
	if ids, err := r.Logs(); err == nil && typed == "" && len(ids) == 1 {
		return event.CampaignID(ids[0]), nil
	} else if err == nil && slices.Contains(ids, eventlog.ID(typed)) {
		return event.CampaignID(typed), nil
	}
	all, err := Campaigns(r)
	if err != nil {
		return "", err
	}
	if len(all) == 0 {
		return "", ErrNoCampaigns
	}
	folded := names.Fold(typed)
	for _, means := range []func(Campaign) bool{
		func(c Campaign) bool { return string(c.ID) == typed },
		func(c Campaign) bool { return folded != "" && names.Fold(c.Title) == folded },
		func(c Campaign) bool {
			return strings.HasPrefix(names.Fold(string(c.ID)), folded) || strings.Contains(names.Fold(c.Title), folded)
		},
	} {
		found := slices.DeleteFunc(slices.Clone(all), func(c Campaign) bool { return !means(c) })
		if len(found) == 1 {
			return found[0].ID, nil
		} else if len(found) > 1 {
			return "", &ChoiceError{Typed: typed, Candidates: found}
		}
	}
	return "", &ChoiceError{Typed: typed, Candidates: all, Unknown: true}
}
