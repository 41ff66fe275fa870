package desktop

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding/unicode"

	"cronista/internal/event"
)

// read takes the file a byte at a time, so that every escape is cut somewhere.
func read(file string) (all []Message, err error) {
	_, err = scanChats(iotest.OneByteReader(strings.NewReader(file)), func(int) func([]byte) error {
		return func(raw []byte) error { all = append(all, decode(raw)); return nil }
	})
	return all, err
}

func chatOf(fields string) string {
	return `{"name":"La venta","messages":[{"type":"message","date_unixtime":"1700000000",` + fields + `}]}`
}

func TestMessagesOfEveryVintage(t *testing.T) {
	bold := event.Plain("a ").Add("b", event.Style{Bold: true})
	for fields, want := range map[string]Message{
		`"text":["a ",{"type":"bold","text":"b"}]`:                                                 {Text: bold},
		`"text":"x","text_entities":[{"type":"plain","text":"a "},{"type":"bold","text":"b"}]`:     {Text: bold},
		`"text":["a",{"type":"new_style","text":"b","more":[1]}],"text_entities":[],"reactions":1`: {Text: event.Plain("ab")},
		`"text":[{"type":"link","text":"ryf.es"}]`:                                                 {Text: event.Text{}.Add("ryf.es", event.Style{URL: "https://ryf.es"})},
		`"text":"a\x01b\\x41\\\x02"`:                                                               {Text: event.Plain("a\x01b\\x41\\\x02")},
		`"id":-999,"from":null,"from_id":"user12"`:                                                 {ID: -999, From: event.User{ID: 12}},
		`"from":"Ana","from_id":4294967308`:                                                        {From: event.User{ID: 12, Name: "Ana"}},
		`"from_id":"channel12"`:                                                                    {From: event.User{ID: -1_000_000_000_012}},
		`"forwarded_from":null,"reply_to_message_id":3`:                                            {Forwarded: true, ReplyTo: 3},
		`"reply_to_message_id":3,"reply_to_peer_id":"channel5"`:                                    {},
		`"dice":{"emoji":"🎲","value":4},"text":""`:                                                 {FromBot: true, Text: event.Plain("🎲 4")},
		`"file":"f/a.png","mime_type":"image/png","media_spoiler":true,"width":"9"`:                {Media: event.MediaPhoto, Path: "f/a.png", Covered: true, Width: 9},
		`"file":"s.webp","mime_type":"image/webp","media_type":"sticker"`:                          {Path: "s.webp"},
	} {
		got, err := read(chatOf(fields))
		want.Kind = Written
		if diff := cmp.Diff([]Message{want}, got, cmpopts.IgnoreUnexported(want)); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", fields, err, diff)
		}
	}
}

func TestADateWithNoZoneIsInTheTables(t *testing.T) {
	zone := time.FixedZone("", 3600)
	got, err := read(`{"messages":[{"type":"message","date":"2026-03-01T21:00:00"},` +
		`{"type":"message","date":"2020-01-01T00:00:00","date_unixtime":"1772395200"},{"type":"message","date":"ayer"},7]}`)
	if err != nil || len(got) != 4 {
		t.Fatal(got, err)
	}
	if !got[0].Time(zone).Equal(got[1].Time(zone)) || got[2].Kind != Unreadable || got[3].Kind != Unreadable {
		t.Errorf("got %+v", got)
	}
}

func TestFilesAsEditorsSaveThem(t *testing.T) {
	file := chatOf(`"text":"Sí"`)
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(file)
	if err != nil {
		t.Fatal(err)
	}
	for _, saved := range []string{"\ufeff" + file + "\r\n", wide} {
		if got, err := read(saved); err != nil || got[0].Text.String() != "Sí" {
			t.Errorf("%q: %v, %v", saved, got, err)
		}
	}
}

func TestAFaultyFileIsRefused(t *testing.T) {
	whole := chatOf(`"text":"Sí\x01"`)
	faults := map[string]string{"": "is empty", whole + whole: "goes on", chatOf("\"text\":\"S\xed\""): "UTF-8", "{name}": "not JSON"}
	for cut := 1; cut < len(whole); cut++ {
		faults[whole[:cut]] = "cut short"
	}
	for file, want := range faults {
		if _, err := read(file); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %q", file, err, want)
		}
	}
	huge := strings.NewReader(chatOf(`"text":"` + strings.Repeat("a", 3*maxValue) + `"`))
	if _, err := scanChats(huge, func(int) func([]byte) error { return nil }); !errors.Is(err, errHugeValue) {
		t.Errorf("a huge message: %v", err)
	}
}

func TestNoFileIsReadOutsideTheFolder(t *testing.T) {
	outer := t.TempDir()
	folder, secret := filepath.Join(outer, "chat"), filepath.Join(outer, "secret")
	err := errors.Join(os.MkdirAll(filepath.Join(folder, "photos"), 0o700), os.WriteFile(secret, nil, 0o600),
		os.WriteFile(filepath.Join(folder, fileName), []byte("{}"), 0o600), os.WriteFile(filepath.Join(folder, "photos", "a"), []byte("a"), 0o600))
	export, openErr := Open(folder)
	if err != nil || openErr != nil {
		t.Fatal(err, openErr)
	}
	defer export.Close()
	paths := map[string]error{
		"photos/a": nil, `photos\a`: nil, fileName: ErrTooLarge, "photos": fs.ErrNotExist, "photos/b": fs.ErrNotExist, "(File not included.)": ErrNotExported,
		"../secret": ErrOutside, `..\secret`: ErrOutside, "photos/../../secret": ErrOutside, secret: ErrOutside, `C:\secret`: ErrOutside,
	}
	if os.Symlink(secret, filepath.Join(folder, "link")) == nil { // Windows may not allow it
		paths["link"] = ErrOutside
	}
	for path, want := range paths {
		if _, err := export.File(path, 1); !errors.Is(err, want) {
			t.Errorf("%s: %v, want %v", path, err, want)
		}
	}
}
