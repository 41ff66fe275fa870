package verify

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"errors"
	"maps"
	"strings"

	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/journal"
)

var errBadData = errors.New("a line of the data cannot be read")

// dataReader gives a checker the data that dataWriter wrote, and keeps its rolls.
type dataReader struct {
	c       *checker
	edition edition
	chapter Chapter
	names   map[string]string

	// rolls are in order, from roll 1.
	rolls  []loggedRoll
	undone map[event.ActionID]bool
}

// loggedRoll is a roll as the data has it, with its names in the table's language.
type loggedRoll struct {
	Place
	page   string
	action event.ActionID
	by     event.User
	// data is nil for a secret roll that is withheld.
	data *event.Roll
}

func newDataReader() *dataReader {
	return &dataReader{c: newChecker(), names: map[string]string{}, undone: map[event.ActionID]bool{}}
}

// read takes the content of each script element in turn, until the first fault is known.
func (d *dataReader) read(pieces []string) error {
	for _, piece := range pieces {
		unzipped, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(piece)))
		if err != nil {
			return err
		}
		lines := bufio.NewScanner(unzipped)
		lines.Buffer(nil, eventlog.MaxBody+len("\r\n"))
		for lines.Scan() && lines.Err() == nil { // after an error, the last line is only a part of one
			if err := d.line(lines.Bytes()); err != nil || d.c.settled() {
				return err
			}
		}
		if err := lines.Err(); err != nil {
			return err
		}
	}
	return nil
}

func (d *dataReader) line(line []byte) error {
	if len(line) == 0 {
		return nil
	}
	head := eventlog.Record{Seq: d.c.report.Records, Hash: d.c.report.Head}
	switch mark, rest := line[0], line[1:]; mark {
	case markLabel:
		return d.label(rest)
	case markHash:
		if d.c.report.Fault == nil && !strings.HasPrefix(head.Hash.String(), string(rest)) {
			d.c.fail(BrokenChain)
		}
		return nil
	case markWithheld, markAbridged:
		digest, err := eventlog.ParseHash(string(rest))
		if err != nil {
			return errBadData
		}
		s := journal.Stored{Record: eventlog.Record{Seq: head.Seq + 1, Digest: digest, Hash: eventlog.Link(head.Hash, digest)}}
		if mark == markWithheld {
			return d.c.take(&s)
		}
		d.c.pass(&s)
		return nil
	default:
		s := journal.DecodeRecord(event.Key{}, eventlog.Next(head, bytes.Clone(line)))
		err := d.c.take(&s)
		if err == nil && d.c.report.Fault == nil {
			d.keep(s.Event)
		}
		return err
	}
}

func (d *dataReader) label(encoded []byte) error {
	var l label
	switch err := json.Unmarshal(encoded, &l); {
	case err != nil:
		return errBadData
	case l.Edition != nil:
		d.edition, d.c.report.Zone = *l.Edition, l.Edition.Zone
	case l.Chapter != nil:
		d.chapter, d.c.session = *l.Chapter, l.Chapter.Session
	case d.edition.Language == event.English:
		maps.Copy(d.names, l.Names)
	}
	return nil
}

// keep notes an event that the checker has accepted.
func (d *dataReader) keep(e event.Event) {
	if len(d.rolls) < d.c.report.Rolls {
		d.rolls = append(d.rolls, loggedRoll{Place: *d.c.last, page: d.chapter.Page, action: e.Action})
	}
	switch latest := len(d.rolls) - 1; data := e.Data.(type) {
	case *event.Roll:
		d.translate(data)
		d.rolls[latest].by, d.rolls[latest].data = e.By, data
	case *event.RollTerms:
		d.translate(&event.Roll{Steps: data.Steps, Terms: data.Terms})
		d.rolls[latest].data = d.rolls[latest].data.Unveiled(data)
	case *event.Undo:
		d.undone[data.Action] = true
	}
}

func (d *dataReader) translate(roll *event.Roll) {
	for _, name := range ruleNames(roll) {
		if shown, known := d.names[*name]; known {
			*name = shown
		}
	}
}
