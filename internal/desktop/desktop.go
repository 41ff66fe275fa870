// Package desktop reads what Telegram Desktop exports as JSON: one chat or a whole account, of any size,
// a message at a time. Fields that it does not know are ignored, since new ones come every few months.
package desktop

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cronista/internal/chat"
)

const fileName = "result.json"

const howToExport = `in Telegram Desktop, open the group's menu, choose "Export chat history" and set the format to JSON`

var errHTML = errors.New("this is an export in HTML, which cannot be read; " + howToExport)

// Export is an export's file and the folder that has its photos.
type Export struct {
	path   string
	folder *os.Root
}

// Looks reports whether a path is meant for Open: a folder, a page, a zip, or JSON with an export's keys.
func Looks(path string) bool {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return err == nil && info.IsDir()
	}
	start, _ := startOf(path) // what cannot be read is no export
	if isPage(start) || isZip(start) || filepath.Base(path) == fileName {
		return true
	}
	found := false
	_ = newScanner(bytes.NewReader(start)).object(func(s *scanner, key string) error { // it is cut, so it ends in an error
		found = found || slices.Contains([]string{"name", "messages", "chats", "left_chats", "about", "personal_information"}, key)
		return s.skip()
	})
	return found
}

func startOf(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(io.LimitReader(f, 4<<10))
}

func isPage(start []byte) bool {
	return bytes.HasPrefix(bytes.TrimLeft(start, "\ufeff \t\r\n"), []byte("<"))
}

func isZip(start []byte) bool { return bytes.HasPrefix(start, []byte("PK\x03\x04")) }

// Open takes an export's file or its folder. The caller must Close it.
func Open(path string) (*Export, error) {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		folder := path
		path = filepath.Join(folder, fileName)
		if !exists(path) && (exists(filepath.Join(folder, "messages.html")) || exists(filepath.Join(folder, "export_results.html"))) {
			return nil, errHTML
		} else if !exists(path) {
			return nil, fmt.Errorf("it is a folder with no %s; name a file, or make one: %s", fileName, howToExport)
		}
	}
	switch start, err := startOf(path); {
	case err != nil:
		return nil, err
	case isPage(start):
		return nil, errHTML
	case isZip(start):
		return nil, errors.New("this is a zip file; unpack it, and name the folder that has " + fileName)
	}
	folder, err := os.OpenRoot(filepath.Dir(path))
	return &Export{path, folder}, err
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Close releases the folder.
func (e *Export) Close() error { return e.folder.Close() }

// Chat is one conversation of an export.
type Chat struct {
	Name string
	ID   int64
	// Type is as exported, such as private_supergroup.
	Type     string
	Messages int

	place int
}

// IsGroup reports a chat of several people.
func (c Chat) IsGroup() bool { return strings.HasSuffix(c.Type, "group") }

// BotID returns the id by which a bot knows the chat, or 0 unless its messages have the same ids for everyone.
func (c Chat) BotID() int64 {
	if !strings.HasSuffix(c.Type, "supergroup") || c.ID <= 0 || c.ID >= chat.ChannelBase {
		return 0
	}
	return -chat.ChannelBase - c.ID
}

// Chats lists the export's chats. It reads the whole file, so it finds any fault in its JSON.
func (e *Export) Chats() ([]Chat, error) {
	chats, err := e.scan(func(int) func([]byte) error { return nil })
	if err == nil && len(chats) == 0 {
		err = errors.New("the file has no chat with messages; " + howToExport)
	}
	return chats, err
}

// Messages gives each of a chat's messages to take, in order, until that returns an error.
func (e *Export) Messages(of Chat, take func(Message) error) error {
	_, err := e.scan(func(place int) func([]byte) error {
		if place != of.place {
			return nil
		}
		return func(raw []byte) error { return take(decode(raw)) }
	})
	return err
}

func (e *Export) scan(taker func(place int) func([]byte) error) ([]Chat, error) {
	f, err := os.Open(e.path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return scanChats(bufio.NewReaderSize(f, 64<<10), taker)
}

// The errors of File.
var (
	ErrNotExported = errors.New("it was not exported")
	ErrOutside     = errors.New("its path leaves the export's folder")
	ErrTooLarge    = errors.New("it is too large")
)

// File returns a message's file. It never reads outside the export's folder, even through a link.
func (e *Export) File(path string, limit int64) ([]byte, error) {
	local := filepath.FromSlash(strings.ReplaceAll(path, `\`, "/"))
	switch {
	case path == "" || strings.HasPrefix(path, "("): // "(File not included…)"
		return nil, ErrNotExported
	case !filepath.IsLocal(local) || strings.Contains(path, ":"):
		return nil, ErrOutside
	}
	switch info, err := e.folder.Stat(local); {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, fs.ErrPermission):
		return nil, err
	case err != nil: // Root has no error of its own to compare with
		return nil, ErrOutside
	case !info.Mode().IsRegular():
		return nil, fs.ErrNotExist
	case info.Size() > limit:
		return nil, ErrTooLarge
	}
	return e.folder.ReadFile(local)
}
