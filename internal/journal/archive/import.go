package archive

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"

	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/journal"
	"cronista/internal/rules"
)

var errPlayers = errors.New("this is the players' export, which leaves out what is secret; import one made with journal export --gm")

// Import adds the campaign of a GM's export, whole or not at all. It checks the chain, that every
// event can be replayed and that every photo is there. A fault of the file is a *LineError, and a
// campaign that the database already has is eventlog.ErrExists.
func Import(db *eventlog.DB, r io.Reader) (event.CampaignID, error) {
	next, stop := iter.Pull2(Lines(r))
	defer stop()
	first, err, ok := next()
	if !ok {
		return "", errors.New("the file is empty; make one with journal export --gm")
	} else if err != nil {
		return "", err
	}
	start, err := readCampaign(first)
	if err != nil {
		return "", &LineError{first.Number, err}
	}

	err = db.Load(eventlog.ID(start.ID), func(loader *eventlog.Loader) error {
		in := importer{loader: loader, key: event.KeyOf(first.Record.Body), named: map[eventlog.Hash]int{}, given: map[eventlog.Hash]int{}}
		return in.run(first, next)
	})
	if errors.Is(err, eventlog.ErrExists) {
		return "", fmt.Errorf("the campaign %q (%s) is %w; to keep both copies, import into another with --db",
			start.Title, start.ID, eventlog.ErrExists)
	} else if err != nil {
		return "", err
	}
	return start.ID, nil
}

func readCampaign(line Line) (*event.Campaign, error) {
	if line.Record == nil || line.Record.Seq != 1 {
		return nil, errors.New("this is not the start of a Cronista export, which begins with record 1")
	}
	s := journal.DecodeRecord(event.Key{}, *line.Record)
	if err := s.Follows(eventlog.Record{}); err != nil {
		return nil, fmt.Errorf("%w; if a shell's > wrote the file it may have recoded it, so use journal export --out", err)
	}
	e, err := event.Key{}.Decode(1, s.Body)
	if err != nil {
		return nil, err
	}
	start, ok := e.Data.(*event.Campaign)
	if !ok {
		return nil, errors.New("record 1 does not start a campaign")
	}
	return start, eventlog.ID(start.ID).Check()
}

type importer struct {
	loader *eventlog.Loader
	key    event.Key
	state  campaign.State
	prev   eventlog.Record

	// last is the number of the last line read.
	last int
	end  *End
	// named and given have the line on which a record named each photo, and that of its file.
	named, given map[eventlog.Hash]int
}

func (in *importer) run(first Line, next func() (Line, error, bool)) (err error) {
	for line, ok := first, true; ok; line, err, ok = next() {
		if err != nil {
			return err
		}
		if err := in.take(line); err != nil {
			return err
		}
	}
	return in.finish()
}

// take stores a record or a photo, or notes the closing line.
func (in *importer) take(line Line) (err error) {
	in.last = line.Number
	switch {
	case in.end != nil:
		return &LineError{line.Number, errors.New("it comes after the closing line; a file holds one campaign")}
	case line.Record != nil:
		if err := in.check(journal.DecodeRecord(in.key, *line.Record), line.Number); err != nil {
			return &LineError{line.Number, err}
		}
		in.prev, err = in.loader.Append(line.Record.Body)
	case line.Blob != nil:
		in.given[line.Blob.Sum] = line.Number
		err = in.loader.PutBlob(line.Blob.Data)
	case line.End != nil:
		in.end = line.End
	default:
		return &LineError{line.Number, errors.New("it is not a record, a photo or the closing line")}
	}
	return err
}

func (in *importer) check(s journal.Stored, line int) error {
	if err := s.Follows(in.prev); err != nil {
		return err
	}
	switch {
	case s.Body == nil:
		return errPlayers
	case s.Err != nil:
		return s.Err
	}
	if photo := event.PhotoOf(s.Event.Data); photo != nil {
		sum, err := eventlog.ParseHash(photo.SHA256)
		if err != nil || sum.String() != photo.SHA256 || !event.IsPhotoType(photo.MIME) {
			return fmt.Errorf("record %d does not name a JPEG, PNG, GIF or WebP by its SHA-256", s.Seq)
		}
		in.named[sum] = line
	}
	if err := in.checkRules(s.Event.Data); err != nil {
		return fmt.Errorf("record %d holds rules that cannot be played: %w", s.Seq, err)
	}
	return in.state.Apply(s.Event)
}

// checkRules is needed because a replay trusts stored rules, and these come from outside.
func (in *importer) checkRules(data event.Payload) error {
	switch data := data.(type) {
	case *event.Campaign:
		return rules.CheckSafe(data.Ruleset, nil)
	case *event.Rules:
		return rules.CheckSafe(cmp.Or(data.Ruleset, in.state.Source), data.House)
	default:
		return nil
	}
}

func (in *importer) finish() error {
	switch {
	case in.end == nil:
		return &LineError{in.last, errors.New("the file ends here without its closing line, so it was cut short")}
	case in.end.Edition != GM:
		return &LineError{in.last, errPlayers}
	case in.end.Records != in.prev.Seq:
		return &LineError{in.last, fmt.Errorf("it counts %d records, but the file has %d", in.end.Records, in.prev.Seq)}
	}
	if line := firstUnmatched(in.named, in.given); line != 0 {
		return &LineError{line, errors.New("the photo that it names is not in the file")}
	}
	if line := firstUnmatched(in.given, in.named); line != 0 {
		return &LineError{line, errors.New("no record names this photo")}
	}
	return nil
}

// firstUnmatched returns the lowest line of a photo that is in these but not in those, or 0.
func firstUnmatched(these, those map[eventlog.Hash]int) (first int) {
	for sum, line := range these {
		if those[sum] == 0 && (first == 0 || line < first) {
			first = line
		}
	}
	return first
}
