// Package archive moves a campaign to and from JSON Lines, as docs/format.md describes.
package archive

import (
	"bufio"
	"encoding/base64"
	"fmt"
	"io"
	"unicode"
	"unicode/utf8"

	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/journal"
)

// Options are the choices of an export.
type Options struct {
	// NoPhotos leaves out the photos' files. Such an export verifies, but cannot be imported.
	NoPhotos bool
}

// Export writes a line for every record, with its body only if the viewer may see it; each photo
// that they may see, after the record that names it; and a closing line. Seeds that are still
// sealed are not in the log, and so never in an export. It stops at a damaged record.
func Export(w io.Writer, l *journal.Log, v event.Viewer, o Options) error {
	out := bufio.NewWriterSize(w, 64<<10)
	written := map[string]bool{}
	for s, err := range l.Checked() {
		if err != nil {
			return err
		}
		if !l.Visible(s.Event, v) {
			s.Body = nil
		}
		line := appendRecord(out.AvailableBuffer(), s.Record)
		if s.Event.Data.Type() == event.TypeSession && (s.Body == nil || l.Withdrawn(s.Event)) {
			line = fmt.Appendf(line[:len(line)-len("}\n")], `,"session":%d}`+"\n", l.SessionOf(s.Event.Action))
		}
		if _, err := out.Write(line); err != nil {
			return err
		}
		if photo := event.PhotoOf(s.Event.Data); photo != nil && s.Body != nil && !o.NoPhotos && !written[photo.SHA256] {
			written[photo.SHA256] = true
			if err := writePhoto(out, l, photo); err != nil {
				return fmt.Errorf("the photo of record %d: %w", s.Seq, err)
			}
		}
	}
	edition := Players
	if v.GM {
		edition = GM
	}
	if _, err := fmt.Fprintf(out, `{"end":%d,"edition":%q,"photos":%d}`+"\n", l.Last, edition, len(written)); err != nil {
		return err
	}
	return out.Flush()
}

func writePhoto(out io.Writer, l *journal.Log, photo *event.Photo) error {
	sum, err := eventlog.ParseHash(photo.SHA256)
	if err != nil {
		return err
	}
	data, err := l.Blob(l.ID, sum)
	if err != nil {
		return err
	}
	if eventlog.Sum(data) != sum {
		return fmt.Errorf("its file %w", eventlog.ErrDamaged)
	}
	line := base64.StdEncoding.AppendEncode(fmt.Appendf(nil, `{"photo":"%s","data":"`, sum), data)
	_, err = out.Write(append(line, "\"}\n"...))
	return err
}

func appendRecord(line []byte, r eventlog.Record) []byte {
	line = fmt.Appendf(line, `{"seq":%d,"digest":"%s","hash":"%s`, r.Seq, r.Digest, r.Hash)
	if r.Body != nil {
		line = appendEscaped(append(line, `","body":"`...), r.Body)
	}
	return append(line, "\"}\n"...)
}

// appendEscaped writes valid UTF-8 as the inside of a JSON string. Beyond what JSON requires, it
// escapes whatever a terminal would obey or an editor take for a line break.
func appendEscaped(line, text []byte) []byte {
	for _, r := range string(text) {
		switch {
		case r == '"' || r == '\\':
			line = append(line, '\\', byte(r))
		case unicode.IsControl(r) || r >= 0x2028 && r <= 0x202e || r >= 0x2066 && r <= 0x2069:
			line = fmt.Appendf(line, `\u%04x`, r)
		default:
			line = utf8.AppendRune(line, r)
		}
	}
	return line
}
