package verify

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"

	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/journal"
	"cronista/internal/locale"
)

// A chronicle's data is an export cut down to what the check reads. Each line is a record's body, which
// starts with "{", or starts with one of these marks. The reader works out the digests and hashes that
// are left out.
const (
	// markWithheld gives the digest of a body that the viewer may not see.
	markWithheld = '-'
	// markAbridged gives the digest of a body that has nothing to do with dice, whoever may see it.
	markAbridged = '~'
	// markHash is no record: it gives the start of the hash of the one before. It proves nothing, but
	// lets a careless change be traced to its roll.
	markHash = '='
	// markLabel is no record: it gives a label, in JSON.
	markLabel = '@'
)

const (
	// dataType is that of the script elements that hold the data.
	dataType = "application/octet-stream"
	// pieceSize is about how many bytes of lines each of them holds, gzipped and in base64. A phone
	// unpacks that much in one go.
	pieceSize = 128 << 10
	hashStart = 4
	// layout must be raised whenever a page words a roll in a new way, so that the pages of other
	// releases are not taken for forgeries.
	layout = 1
)

// Outline is how a chronicle arranges the rolls. No seal covers it.
type Outline struct {
	// Single is set if all the pages are in one file.
	Single bool
	Rolls  int
	// Chapters are by session. Scenes has the title, or "", from each roll at which it changes.
	Chapters map[int]Chapter
	Scenes   map[int]string
	// Pages has the page from each roll at which it changes within a chapter.
	Pages map[int]string
}

// Chapter is a session, and what followed it before the next.
type Chapter struct {
	Session int    `json:"session"`
	Title   string `json:"title"`
	// Page tells its rolls. It has no extension, and is empty if this edition lacks the session.
	Page string `json:"page,omitempty"`
}

// label says how to show the records that follow. It has one of its fields.
type label struct {
	Edition *edition `json:"edition,omitempty"`
	Chapter *Chapter `json:"chapter,omitempty"`
	Scene   *string  `json:"scene,omitempty"`
	// Names are the English for some of the ruleset's.
	Names map[string]string `json:"names,omitempty"`
}

type edition struct {
	Layout   int            `json:"layout"`
	Language event.Language `json:"language"`
	Zone     string         `json:"zone"`
}

// dataWriter writes a viewer's data as script elements.
type dataWriter struct {
	out     io.Writer
	log     *journal.Log
	viewer  event.Viewer
	outline Outline
	p       locale.Printer

	// labelled is the chapter as last given.
	labelled Chapter

	lines  []byte
	zipper *gzip.Writer
	// named has the names that have been labelled, and undone the undone actions that rolled.
	named  map[string]bool
	undone map[event.ActionID]bool
}

func writeData(out io.Writer, l *journal.Log, v event.Viewer, o Outline) error {
	w := dataWriter{out: out, log: l, viewer: v, outline: o, p: l.Printer(), named: map[string]bool{}, undone: map[event.ActionID]bool{}}
	w.zipper, _ = gzip.NewWriterLevel(nil, gzip.BestSpeed) // the level is valid
	w.label(label{Edition: &edition{layout, w.p.Language(), l.Zone().String()}})
	w.chapter(0)
	for record, err := range l.Records(l.ID, 1, l.Last) {
		if err == nil {
			err = w.record(record)
		}
		if err == nil && (len(w.lines) >= pieceSize || record.Seq == l.Last) {
			err = w.flush()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (w *dataWriter) record(r eventlog.Record) error {
	kind := event.TypeOf(r.Body)
	if !kind.Audited() && kind != event.TypeSession {
		w.mark(markAbridged, r.Digest[:])
		return nil
	}
	e, err := w.log.Key.Decode(r.Seq, r.Body)
	if err != nil {
		return err
	}
	mark := w.note(e)
	if mark != 0 {
		w.mark(mark, r.Digest[:])
		return nil
	}
	w.lines = append(append(w.lines, r.Body...), '\n')
	w.mark(markHash, r.Hash[:hashStart])
	return nil
}

// note writes the labels that an event needs. It returns the mark that stands for its body, or 0.
func (w *dataWriter) note(e event.Event) byte {
	if session, ok := e.Data.(*event.Session); ok {
		if !w.log.Withdrawn(e) && session.N != w.labelled.Session {
			w.chapter(session.N)
		}
		return markAbridged
	}
	if !w.log.Visible(e, w.viewer) {
		return markWithheld
	}
	switch data := e.Data.(type) {
	case *event.SecretRoll:
		w.scene(data.N)
	case *event.Roll:
		if !data.Secret {
			w.scene(data.N)
		}
		w.translate(data)
		if w.log.Undone(e.Action) {
			w.undone[e.Action] = true
		}
	case *event.RollTerms:
		w.translate(&event.Roll{Steps: data.Steps, Terms: data.Terms})
	case *event.Undo:
		// One of version 1 has its author's Telegram id, and so is given only where it is needed.
		if e.Prior == 0 && !w.undone[data.Action] {
			return markAbridged
		}
	}
	return 0
}

func (w *dataWriter) chapter(session int) {
	w.labelled = cmp.Or(w.outline.Chapters[session], Chapter{Session: session})
	w.label(label{Chapter: &w.labelled})
}

// scene writes the labels of a roll's page and scene, if they are not those of the roll before.
func (w *dataWriter) scene(roll int) {
	if page, changes := w.outline.Pages[roll]; changes {
		w.labelled.Page = page
		w.label(label{Chapter: &w.labelled})
	}
	if title, changes := w.outline.Scenes[roll]; changes {
		w.label(label{Scene: &title})
	}
}

func (w *dataWriter) translate(roll *event.Roll) {
	for _, name := range ruleNames(roll) {
		if shown := w.p.Name(*name); shown != *name && !w.named[*name] {
			w.named[*name] = true
			w.label(label{Names: map[string]string{*name: shown}})
		}
	}
}

// ruleNames returns the fields of a roll that hold names from the ruleset.
func ruleNames(roll *event.Roll) []*string {
	all := []*string{&roll.Label, &roll.Weapon}
	for _, terms := range [][]event.Term{roll.Steps, roll.Terms, roll.Factors, roll.Against} {
		for i := range terms {
			all = append(all, &terms[i].Name)
		}
	}
	return all
}

func (w *dataWriter) label(l label) {
	encoded, _ := json.Marshal(l) // strings and numbers always encode
	w.lines = append(append(append(w.lines, markLabel), encoded...), '\n')
}

func (w *dataWriter) mark(mark byte, hash []byte) {
	w.lines = append(hex.AppendEncode(append(w.lines, mark), hash), '\n')
}

func (w *dataWriter) flush() error {
	var packed bytes.Buffer
	w.zipper.Reset(&packed)
	_, _ = w.zipper.Write(w.lines) // a buffer cannot fail
	_ = w.zipper.Close()
	w.lines = w.lines[:0]
	_, err := fmt.Fprintf(w.out, "<script type=%q>%s</script>\n", dataType, base64.StdEncoding.EncodeToString(packed.Bytes()))
	return err
}
