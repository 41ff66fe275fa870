// Package parse reads what people type into what they mean. Case, accents and spacing never matter,
// names match by alias, prefix and typo, and whatever could mean two things comes back as a Doubt.
package parse

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
)

// Line is a message that starts with a command.
type Line struct {
	// Name is folded, with no slash.
	Name string
	// Bot is the username that the command was addressed to, if any.
	Bot  string
	Args event.Text
}

var commandPattern = regexp.MustCompile(`^[\s\p{Zs}\p{Cf}]*/([\p{L}\p{N}_][\p{L}\p{M}\p{N}_]*)(?:@(\w+))?`)

// Command reads a command from the text itself, since Telegram does not mark /sesión as one.
func Command(text event.Text) (Line, bool) {
	whole := text.String()
	at := commandPattern.FindStringSubmatchIndex(whole)
	if at == nil {
		return Line{}, false
	}
	line := Line{Name: names.Fold(whole[at[2]:at[3]]), Args: text.Slice(at[1], len(whole)).TrimSpace()}
	if at[4] >= 0 {
		line.Bot = whole[at[4]:at[5]]
	}
	return line, true
}

// Tail is what any command that rolls may end with.
type Tail struct {
	// Faces are dice thrown by hand, or nil.
	Faces  []int
	Motive string
}

var facesPattern = regexp.MustCompile(`(?i)(?:^|[\s\p{Zs},])(?:dados?|dice)(?:[\s\p{Zs}:=(]+(\d.*)?)?$`)

// Rolling returns the arguments of a command that rolls as SplitTail takes them, with the spoilers of
// its motive marked.
func Rolling(args event.Text) string {
	whole := args.String()
	at := strings.Index(whole, "#")
	if at++; at == 0 {
		at = len(whole)
	}
	// After some dice, a motive needs no #.
	from := 0
	for _, span := range args {
		if span.Spoiler && from < at {
			if !split(whole[:from]).haveDice() {
				break
			}
			at = from
		}
		from += len(span.Text)
	}
	return whole[:at] + args.Slice(at, len(whole)).Marked()
}

// SplitTail takes "dados 3,8,7" and then "# motivo" off the end of a command's arguments. What is
// left is a prefix of args.
func SplitTail(args string) (string, Tail, error) {
	args, motive, _ := strings.Cut(args, "#")
	tail := Tail{Motive: names.Tidy(motive)}
	if lower := strings.ToLower(args); !strings.Contains(lower, "dado") && !strings.Contains(lower, "dice") {
		return args, tail, nil
	}
	at := facesPattern.FindStringSubmatchIndex(strings.ReplaceAll(args, "\n", " "))
	if at == nil {
		return args, tail, nil
	}
	if at[2] < 0 {
		return "", tail, msg.Refuse("parse.faces")
	}
	parted := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;.()y", r) }
	for _, field := range strings.FieldsFunc(args[at[2]:], parted) {
		face, err := strconv.Atoi(field)
		if err != nil {
			return "", tail, msg.Refuse("parse.faces")
		}
		tail.Faces = append(tail.Faces, face)
	}
	return args[:at[0]], tail, nil
}

// ApplyTail gives an action the tail of some arguments, and returns what comes before it.
func ApplyTail(a *campaign.Action, args string) (string, error) {
	args, tail, err := SplitTail(args)
	if err == nil && tail.Faces != nil {
		err = a.ByHand(tail.Faces)
	}
	a.Because(tail.Motive)
	return args, err
}
