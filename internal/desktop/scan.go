package desktop

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxValue is the most bytes of one message, or of any other value that is read whole.
const maxValue = 4 << 20

var errHugeValue = errors.New("it has a message or a text of over 4 MB, which Telegram never writes")

// scanChats walks an export. taker returns what takes each message of the nth chat, or nil to count them only.
func scanChats(r io.Reader, taker func(place int) func([]byte) error) ([]Chat, error) {
	w := walk{taker: taker}
	s := newScanner(r)
	err := w.chat(s)
	if err == nil {
		if _, err = s.token(); errors.Is(err, io.EOF) {
			return w.chats, nil
		} else if err == nil {
			return nil, errors.New("the file goes on after the export's end; import one export at a time")
		}
	}
	syntax, malformed := errors.AsType[*jsontext.SyntacticError](err)
	switch {
	case errors.Is(err, errHugeValue):
		return nil, errHugeValue
	case errors.Is(err, io.EOF):
		return nil, errors.New("the file is empty; " + howToExport)
	case errors.Is(err, io.ErrUnexpectedEOF):
		return nil, fmt.Errorf("the file is cut short after %d messages; wait for Telegram Desktop to finish, or export it again", w.seen)
	case malformed:
		return nil, fmt.Errorf("the file is not JSON in UTF-8 at byte %d, after %d messages (%w); use it as Telegram Desktop wrote it",
			syntax.ByteOffset, w.seen, syntax.Err)
	}
	return nil, err
}

type walk struct {
	taker func(place int) func([]byte) error
	chats []Chat
	// opened counts the lists of messages, and seen their messages.
	opened, seen int
}

// chat reads an object that may be a chat, or hold lists of them. Its keys come in any order.
func (w *walk) chat(s *scanner) error {
	var c Chat
	err := s.object(func(s *scanner, key string) (err error) {
		switch key {
		case "name":
			c.Name, err = s.scalar()
		case "type":
			c.Type, err = s.scalar()
		case "id":
			var id string
			id, err = s.scalar()
			c.ID, _ = strconv.ParseInt(id, 10, 64) // 0 is unknown
		case "messages":
			err = w.messages(s, &c)
		case "chats", "left_chats":
			err = w.chat(s)
		case "list":
			err = s.array(w.chat)
		default:
			err = s.skip()
		}
		return err
	})
	if c.Messages > 0 {
		w.chats = append(w.chats, c)
	}
	return err
}

func (w *walk) messages(s *scanner, c *Chat) error {
	c.place, c.Messages = w.opened, 0
	w.opened++
	take := w.taker(c.place)
	return s.array(func(s *scanner) error {
		raw, err := s.value()
		if err != nil {
			return err
		}
		c.Messages++
		if w.seen++; take == nil {
			return nil
		}
		return take(raw)
	})
}

// scanner reads JSON in bounded memory. Where an object or an array is expected, anything else is skipped.
type scanner struct {
	decoder *jsontext.Decoder
	input   *meter
}

func newScanner(r io.Reader) *scanner {
	input := &meter{Reader: transform.NewReader(r, transform.Chain(unicode.BOMOverride(transform.Nop), escapes{}))}
	return &scanner{jsontext.NewDecoder(input, jsontext.AllowDuplicateNames(true)), input}
}

func (s *scanner) token() (jsontext.Token, error) {
	s.input.read = 0
	return s.decoder.ReadToken()
}

// value returns the next value whole, which is good until the next call.
func (s *scanner) value() ([]byte, error) {
	s.input.read = 0
	return s.decoder.ReadValue()
}

// scalar returns a string or a number as text, and "" for any other value.
func (s *scanner) scalar() (string, error) {
	if kind := s.decoder.PeekKind(); kind != '"' && kind != '0' {
		return "", s.skip()
	}
	t, err := s.token()
	if err != nil {
		return "", err
	}
	return strings.Clone(t.String()), nil
}

func (s *scanner) skip() error {
	for depth := s.decoder.StackDepth(); ; {
		if _, err := s.token(); err != nil || s.decoder.StackDepth() == depth {
			return err
		}
	}
}

func (s *scanner) object(field func(s *scanner, key string) error) error {
	return s.within('{', '}', func(s *scanner) error {
		key, err := s.scalar()
		if err != nil {
			return err
		}
		return field(s, key)
	})
}

func (s *scanner) array(item func(*scanner) error) error { return s.within('[', ']', item) }

func (s *scanner) within(opens, closes jsontext.Kind, next func(*scanner) error) error {
	if s.decoder.PeekKind() != opens {
		return s.skip()
	}
	_, err := s.token()
	for err == nil && s.decoder.PeekKind() != closes {
		err = next(s)
	}
	if err == nil {
		_, err = s.token()
	}
	return err
}

// meter fails once it has given too much since it was last reset.
type meter struct {
	io.Reader
	read int
}

func (m *meter) Read(p []byte) (int, error) {
	if m.read > maxValue {
		return 0, errHugeValue
	}
	n, err := m.Reader.Read(p)
	m.read += n
	return n, err
}

// escapes turns the \xNN that Telegram Desktop writes for a control character into JSON's \u00NN.
type escapes struct{ transform.NopResetter }

func (escapes) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	for read < len(src) {
		out, taken := src[read:read+1], 1
		switch {
		case src[read] != '\\':
			for taken < len(dst)-written && read+taken < len(src) && src[read+taken] != '\\' {
				taken++
			}
			out = src[read : read+taken]
		case read+1 == len(src) && !atEOF:
			return written, read, transform.ErrShortSrc
		case read+1 == len(src):
		case src[read+1] == 'x':
			out, taken = []byte(`\u00`), 2
		default:
			out, taken = src[read:read+2], 2
		}
		if len(out) > len(dst)-written {
			return written, read, transform.ErrShortDst
		}
		written, read = written+copy(dst[written:], out), read+taken
	}
	return written, read, nil
}
