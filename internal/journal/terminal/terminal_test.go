package terminal_test

import (
	"strings"
	"testing"
	"unicode"

	"cronista/internal/journal/terminal"
)

func TestACellCannotLeaveItsColumn(t *testing.T) {
	var out strings.Builder
	table := terminal.NewTable(&out)
	table.Row("A\tna\n\x1b[2J", "1")
	table.Row("\u202eLuis", "2")
	if err, want := table.Flush(), "A na [2J  1\nLuis      2\n"; err != nil || out.String() != want {
		t.Errorf("got %q, %v; want %q", out.String(), err, want)
	}
}

func TestAppendJSON(t *testing.T) {
	got := terminal.AppendJSON([]byte("["), []byte("\"ñ\x7f\u009b\u202e\U000e0041\"\n"), unicode.Cf)
	if want := `["ñ\u007f\u009b\u202e\udb40\udc41"` + "\n"; string(got) != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
