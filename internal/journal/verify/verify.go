// Package verify checks a campaign's hash chain, dice and totals, in a database, in an export or in
// a reader's browser. docs/audit.md describes the scheme; script/check.js is the browser's twin of
// the checker, and must reach the same verdicts.
package verify

import (
	"errors"
	"io"
	"iter"

	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/journal"
	"cronista/internal/journal/archive"
)

// Log checks a campaign in a database, and that its chain holds each of the seals kept from the
// chat. Every body is checked against its digest; beyond that, the report is the one that the
// viewer's export would get, and so gives no secret away.
//
// A forgery is a Fault in the report. The error is for a log that could not be read.
func Log(l *journal.Log, v event.Viewer, seals []eventlog.Hash) (Report, error) {
	c := newChecker(seals)
	c.visible = func(e event.Event) bool { return l.Visible(e, v) }
	if err := c.run(l.Raw()); err != nil {
		return Report{}, err
	}
	for name, seq := range c.photos {
		sum, _ := eventlog.ParseHash(name) // a bad name finds no file
		data, err := l.Blob(l.ID, sum)
		switch {
		case err != nil && !errors.Is(err, eventlog.ErrNotFound) && !errors.Is(err, eventlog.ErrDamaged):
			return Report{}, err
		case err != nil || eventlog.Sum(data) != sum:
			c.fail(seq, WrongPhoto)
		default:
			c.report.Photos++
		}
	}
	return c.finish(), nil
}

// Export checks an export, the players' or the GM's, in one pass. See Log.
func Export(r io.Reader, seals []eventlog.Hash) (Report, error) {
	c, file := newChecker(seals), exportFile{}
	err := c.run(journal.Decode(file.records(r)))
	if _, badLine := errors.AsType[*archive.LineError](err); badLine {
		c.fail(c.report.Records+1, Unreadable, "Cause", err.Error())
	} else if err != nil {
		return Report{}, err
	}
	for _, photo := range file.photos {
		if c.photos[photo.sum.String()] == 0 {
			c.fail(0, StrayPhoto, "Line", photo.line)
		}
	}
	if c.report.Intact() && file.end.Edition == archive.GM && c.firstWithheld != 0 {
		c.fail(c.firstWithheld, Hidden)
	}
	c.report.Photos, c.report.Unfinished = len(file.photos), file.end.Records != c.report.Records
	return c.finish(), nil
}

// exportFile is what an export holds besides its records.
type exportFile struct {
	photos []photoLine
	end    archive.End
}

type photoLine struct {
	line int
	sum  eventlog.Hash
}

func (f *exportFile) records(r io.Reader) iter.Seq2[eventlog.Record, error] {
	return func(yield func(eventlog.Record, error) bool) {
		for line, err := range archive.Lines(r) {
			switch {
			case err != nil:
				yield(eventlog.Record{}, err)
				return
			case line.Blob != nil:
				f.photos = append(f.photos, photoLine{line.Number, line.Blob.Sum})
			case line.End != nil:
				f.end = *line.End
			case line.Record != nil && !yield(*line.Record, nil):
				return
			}
		}
	}
}
