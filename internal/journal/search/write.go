package search

import (
	"bytes"
	"encoding/json"
	"io"
	"unicode"

	"cronista/internal/journal/terminal"
	"cronista/internal/locale"
)

// jsonDoc is a result as `journal search` publishes it.
type jsonDoc struct {
	Kind    Kind   `json:"kind"`
	Session *int   `json:"session"`
	Who     string `json:"who"`
	Text    string `json:"text"`
	Secret  bool   `json:"secret"`
	// Anchor is its place in the session's page.
	Anchor string `json:"anchor,omitempty"`
	Roll   int    `json:"roll,omitempty"`
}

// WriteJSON writes the results as an array.
func (r Results) WriteJSON(w io.Writer) error {
	all := make([]jsonDoc, len(r.Docs))
	for i, d := range r.Docs {
		if all[i] = (jsonDoc{d.Kind, &d.Session, d.Who, d.Text, d.Secret, d.Place.Anchor(), d.Place.Roll}); d.Kind == Entry {
			all[i].Session = nil
		}
	}
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(all); err != nil {
		return err
	}
	_, err := w.Write(terminal.AppendJSON(nil, encoded.Bytes(), unicode.Cf))
	return err
}

// WriteTable writes a line for each result of a query, and then how many there are.
func (r Results) WriteTable(w io.Writer, p locale.Printer, q Query) error {
	const length = 90
	table := terminal.NewTable(w)
	for _, d := range r.Docs {
		table.Row(d.Where(p), d.Whose(), q.Snippet(d, length).String())
	}
	if table.Row(p.Text("search.count", "N", r.Count)); r.Count > len(r.Docs) {
		table.Row(p.Text("search.shown", "N", len(r.Docs)))
	}
	return table.Flush()
}

// Where names a doc's session, or the wiki.
func (d *Doc) Where(p locale.Printer) string {
	switch {
	case d.Kind == Entry:
		return p.Text("wiki.title")
	case d.Session == 0:
		return p.Text("chronicle.prologue")
	default:
		return p.Text("recap.session", "Number", d.Session)
	}
}

// Whose returns Who, with a lock if it is a secret.
func (d *Doc) Whose() string {
	if d.Secret {
		return "🔒 " + d.Who
	}
	return d.Who
}
