// Package verify checks a campaign's hash chain, dice and totals, in a database, an export, a
// chronicle or a reader's browser. docs/checker.md describes the scheme. The files of script/ are the
// browser's twins of those here, and must reach the same verdicts in the same words.
package verify

import (
	"errors"
	"io"
	"iter"
	"strconv"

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
func Log(l *journal.Log, v event.Viewer, kept Kept) (Report, error) {
	c := newChecker()
	c.visible = func(e event.Event) bool { return l.Visible(e, v) }
	c.opens = func(s *journal.Stored) (int, bool) {
		if _, known := s.Event.Data.(*event.Session); known {
			return l.SessionOf(s.Event.Action), true
		}
		return 0, false
	}
	if err := c.run(l.Raw()); err != nil {
		return Report{}, err
	}
	for name, named := range c.photos {
		sum, _ := eventlog.ParseHash(name) // a bad name finds no file
		data, err := l.Blob(l.ID, sum)
		switch {
		case err != nil && !errors.Is(err, eventlog.ErrNotFound) && !errors.Is(err, eventlog.ErrDamaged):
			return Report{}, err
		case err != nil || eventlog.Sum(data) != sum:
			c.failAfter(named.seq, *named.after, WrongPhoto)
		default:
			c.report.Photos++
		}
	}
	c.finish()
	return c.judge(kept), nil
}

// Export checks an export, the players' or the GM's, in one pass. See Log.
func Export(r io.Reader, kept Kept) (Report, error) {
	c, file := newChecker(), exportFile{sessions: map[uint64]int{}}
	c.opens = func(s *journal.Stored) (int, bool) { session, known := file.sessions[s.Seq]; return session, known }
	err := c.run(journal.Decode(file.records(r)))
	switch bad, isBad := errors.AsType[*archive.LineError](err); {
	case err != nil && !isBad:
		return Report{}, err
	case c.report.Records == 0:
		c.report.Doubt = NotAnExport
	case isBad:
		c.report.Doubt, c.report.Subject = BadLine, strconv.Itoa(bad.Line)
	default:
		c.finishFile(file)
	}
	return c.judge(kept), nil
}

func (c *checker) finishFile(file exportFile) {
	for _, photo := range file.photos {
		if c.photos[photo.sum.String()].seq == 0 {
			c.note(0, newFault(StrayPhoto, Place{}, "Line", photo.line))
		}
	}
	if first := c.firstWithheld; c.report.Fault == nil && file.end.Edition == archive.GM && first.seq != 0 {
		c.failAfter(first.seq, *first.after, Hidden)
	}
	c.report.Photos, c.report.Unfinished = len(file.photos), file.end.Records != c.report.Records
	c.finish()
}

// exportFile is what an export holds besides its records.
type exportFile struct {
	photos []photoLine
	end    archive.End
	// sessions has the labels of some records.
	sessions map[uint64]int
}

type photoLine struct {
	line int
	sum  eventlog.Hash
}

func (f *exportFile) records(r io.Reader) iter.Seq2[eventlog.Record, error] {
	return func(yield func(eventlog.Record, error) bool) {
		for line, err := range archive.Lines(r) {
			if line.Session != nil {
				f.sessions[line.Record.Seq] = *line.Session
			}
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
