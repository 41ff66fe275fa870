// Package offline writes the index that a site's script searches with no server. It is in small pieces,
// so that a search loads only the words that it asks for and the docs that it shows.
//
// Each piece is JSON, gzipped and in base64. Docs are numbered from 0, through the pieces in order.
//
//	index  {words: [the first word of each w piece], docs: [[count, session, kind] of each d piece], sessions, speakers}
//	wN     {word: [the gaps between the numbers of the docs that have it]}. A word of a speaker's name starts with "@"
//	dN     [[whose, text, address, the words of whose]]
package offline

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"cronista/internal/event"
	"cronista/internal/journal/search"
)

const (
	// pieceSize is about the bytes of JSON in a piece. Ten of docs and a few of words make a first search.
	pieceSize = 24 << 10
	// mostSpeakers is how many the filter offers. Any other can be typed.
	mostSpeakers = 60
)

// Writer makes an index from docs, and hands on each piece as it fills.
type Writer struct {
	emit   func(name string, data []byte) error
	packer *gzip.Writer
	err    error

	// docs are those of the piece being filled, which ends index.Docs.
	docs        [][4]string
	size, count int
	words       map[string]*postings
	speakers    map[string]int
	index       struct {
		Words    []string    `json:"words"`
		Docs     [][3]int    `json:"docs"`
		Sessions [][2]string `json:"sessions"`
		Speakers []string    `json:"speakers"`
	}
}

// postings are the docs that have a word, as gaps in varints.
type postings struct {
	gaps []byte
	next int
}

// NewWriter returns one that has no docs yet.
func NewWriter(emit func(name string, data []byte) error) *Writer {
	packer, _ := gzip.NewWriterLevel(nil, 4) // the level is valid
	return &Writer{emit: emit, packer: packer, words: map[string]*postings{}, speakers: map[string]int{}}
}

// kinds are those that the script ranks apart. Any other is 0.
var kinds = map[search.Kind]int{search.Roll: 1, search.Entry: 2}

// AddSession adds a session's docs under its name. href gives the address of each.
func (w *Writer) AddSession(n int, name string, docs []*search.Doc, href func(*search.Doc) string) {
	w.index.Sessions = append(w.index.Sessions, [2]string{strconv.Itoa(n), name})
	w.Add(slices.SortedStableFunc(slices.Values(docs), func(a, b *search.Doc) int { return kinds[a.Kind] - kinds[b.Kind] }), href)
}

// Add adds docs that are of no session.
func (w *Writer) Add(docs []*search.Doc, href func(*search.Doc) string) {
	for _, d := range docs {
		next := [3]int{0, d.Session, kinds[d.Kind]}
		if last := len(w.index.Docs) - 1; last < 0 || w.size >= pieceSize || [2]int(w.index.Docs[last][1:]) != [2]int(next[1:]) {
			w.flush()
			w.index.Docs = append(w.index.Docs, next)
		}
		text, who := d.Words()
		w.note("", text)
		w.note("@", who)
		if d.Source != nil && (d.Source.Kind == event.Speech || d.Source.Kind == event.Narration) {
			w.speakers[d.Who]++
		}
		stored := [4]string{d.Whose(), d.Text, href(d), who}
		w.docs, w.count = append(w.docs, stored), w.count+1
		w.size += len(d.Text) + 2*len(who) + len(stored[2])
		w.index.Docs[len(w.index.Docs)-1][0]++
	}
}

func (w *Writer) note(mark, words string) {
	for word := range strings.FieldsSeq(words) {
		p := w.words[mark+word]
		if p == nil {
			p = &postings{}
			w.words[strings.Clone(mark+word)] = p
		}
		if p.next <= w.count {
			p.gaps, p.next = binary.AppendUvarint(p.gaps, uint64(w.count-p.next)), w.count+1
		}
	}
}

func (w *Writer) flush() {
	if len(w.docs) > 0 {
		write(w, "d"+strconv.Itoa(len(w.index.Docs)-1), w.docs)
	}
	w.docs, w.size = nil, 0
}

// Close writes the rest of the index.
func (w *Writer) Close() error {
	w.flush()
	piece, size := map[string][]uint64{}, 0
	words := slices.Sorted(maps.Keys(w.words))
	for i, word := range words {
		if len(piece) == 0 {
			w.index.Words = append(w.index.Words, word)
		}
		gaps := w.words[word].gaps
		for size += len(word) + 3*len(gaps); len(gaps) > 0; {
			gap, n := binary.Uvarint(gaps)
			piece[word], gaps = append(piece[word], gap), gaps[n:]
		}
		// A common word gets a piece of its own, so that its neighbours are cheap to look up.
		if i+1 == len(words) || size+3*len(w.words[words[i+1]].gaps) > pieceSize {
			write(w, "w"+strconv.Itoa(len(w.index.Words)-1), piece)
			piece, size = map[string][]uint64{}, 0
		}
	}
	byPosts := slices.SortedFunc(maps.Keys(w.speakers), func(a, b string) int { return cmp.Or(w.speakers[b]-w.speakers[a], cmp.Compare(a, b)) })
	w.index.Speakers = byPosts[:min(len(byPosts), mostSpeakers)]
	write(w, "index", w.index)
	return w.err
}

func write[T any](w *Writer, name string, piece T) {
	if w.err != nil {
		return
	}
	var packed bytes.Buffer
	w.packer.Reset(&packed)
	if w.err = cmp.Or(json.NewEncoder(w.packer).Encode(piece), w.packer.Close()); w.err == nil {
		w.err = w.emit(name, base64.StdEncoding.AppendEncode(nil, packed.Bytes()))
	}
}
