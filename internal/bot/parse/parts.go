package parse

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"cronista/internal/event"
)

// MaxCommands is how many commands one message can have.
const MaxCommands = 10

// Reach says which of the lines under a command are its own.
type Reach int

const (
	// Unknown is a word with a slash that is like no command. In the middle of a text, it is more text.
	Unknown Reach = iota
	// UntilProse takes the lines that read as arguments.
	UntilProse
	// UntilCommand takes them all.
	UntilCommand
)

// Parts divides a message into its commands and the plain text between them, in order. surplus is
// the line of the first command over MaxCommands, where it stops. A message with one part comes
// back whole.
//
// A line is no command inside an aside in brackets, or if it is set as code or as a quotation.
func Parts(text event.Text, reach func(Line) Reach) (parts []event.Text, surplus string) {
	whole := text.String()
	if !strings.Contains(whole, "\n") || !strings.Contains(whole, "/") {
		return []event.Text{text}, ""
	}
	starts, end := partStarts(text, reach)
	if len(starts) < 2 {
		return []event.Text{text}, ""
	}
	open := ""
	for i, from := range starts {
		to := end
		if i+1 < len(starts) {
			to = starts[i+1]
		}
		part := text.Slice(from, to).TrimSpace()
		inContext := slices.Concat(event.Plain(open), part)
		if _, isCommand := Command(part); !isCommand {
			part = inContext // an aside goes on past a command
		}
		parts, open = append(parts, part), OpenAside(inContext)
	}
	surplus, _, _ = strings.Cut(whole[end:], "\n")
	return parts, strings.TrimSpace(surplus)
}

// partStarts returns the offsets at which parts start, and at which the last ends.
func partStarts(text event.Text, reach func(Line) Reach) (starts []int, end int) {
	whole := text.String()
	asides := bracketedAsides(whole)
	// brief is set under a command that reaches until prose, and wanting while it cannot have ended.
	// listing is set once it has taken a line.
	var brief, wanting, listing, afterPost bool
	commands := 0
	for line := range strings.Lines(whole) {
		at := end
		if end += len(line); strings.TrimFunc(line, isBlank) == "" {
			continue
		}
		for len(asides) > 0 && asides[0][1] <= at {
			asides = asides[1:]
		}
		first, inAside := len(starts) == 0, len(asides) > 0 && asides[0][0] < at
		command, isCommand := Command(event.Plain(line))
		if isCommand && !first {
			isText := inAside || isQuoted(text, at+strings.IndexByte(line, '/')) || slashedWord.MatchString(line)
			isCommand = !isText && (brief || reach(command) != Unknown)
		}
		switch {
		case isCommand && commands == MaxCommands:
			return starts, at
		case isCommand:
			commands++
			starts, brief, wanting, listing = append(starts, at), reach(command) == UntilProse, len(command.Args) == 0, false
		case first, brief && !inAside && (afterPost || startsAside(line) || !wanting && (isProse(line) || !listing && isLooseProse(line))):
			starts, brief, afterPost = append(starts, at), false, true
		default:
			wanting, listing = false, true
		}
		wanting = wanting || strings.HasSuffix(strings.TrimSpace(line), ",")
	}
	return starts, end
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }

func isQuoted(text event.Text, at int) bool {
	style := text.Slice(at, at+1)[0].Style
	return style.Code || style.Quote
}

func startsAside(line string) bool {
	return strings.HasPrefix(strings.TrimSpace(line), "((") || IsAside(event.Plain(line))
}

var (
	// slashedWord is a path, or a word set off with slashes.
	slashedWord   = regexp.MustCompile(`^[^/]*/[\p{L}\p{N}_]+/`)
	sentenceStart = regexp.MustCompile(`^(?:\p{Lu}|[\p{Pd}"“«*¿¡…] ?[\p{L}¿¡.…])`)
	sentenceEnd   = regexp.MustCompile(`[.!?…]["”»*)]?$|[\p{L}]["”»*]$`)
)

// isProse reports a line that reads as a sentence, and not as a name, a list or some figures.
func isProse(line string) bool {
	const long = 8
	line = strings.TrimSpace(line)
	words := len(strings.Fields(line))
	switch hasFigures := strings.ContainsAny(inlineRoll.ReplaceAllString(line, ""), "0123456789"); {
	case !sentenceStart.MatchString(line):
		return false
	case sentenceEnd.MatchString(line):
		return words >= long || !hasFigures && (words > 1 || storyMarker.MatchString(line))
	default:
		return words >= long && !hasFigures
	}
}

var looseProse = regexp.MustCompile(`^[\p{L}¿¡]\S*(?: +[\p{L}¿¡]\S*){3,}$`)

// isLooseProse reports a line typed with no care that is still too many words for an argument.
func isLooseProse(line string) bool {
	return looseProse.MatchString(strings.TrimSpace(line)) && !strings.ContainsAny(line, "0123456789:#")
}
