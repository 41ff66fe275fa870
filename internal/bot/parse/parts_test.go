package parse_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cronista/internal/bot/parse"
	"cronista/internal/event"
	_ "cronista/internal/seeded"
)

func reach(line parse.Line) parse.Reach {
	return map[string]parse.Reach{"t": parse.UntilProse, "n": parse.UntilCommand}[line.Name]
}

func partsOf(text event.Text) (parts []string) {
	texts, _ := parse.Parts(text, reach)
	for _, part := range texts {
		parts = append(parts, part.String())
	}
	return parts
}

func TestParts(t *testing.T) {
	// A bar stands for a line break at which the message is divided.
	for _, want := range []string{
		"/t a|/t b", "Corro.|/t a", "Corro.\nY salto.|/t a|y sigo|/n Fin.\nDe verdad.", "/n Uno.\n\nDos.|/n Tres.",
		"/t sigilo\n15", "/t Zombi\ncon hacha", "/t\nEl sótano oscuro.", "/t Marta,\nEl Rubio.", "/t +Farol\n-Cuerda", "/t a\nZombi x3.",
		"/t a|Me escondo.", "/t a|—No.", "/t a|¿Hay alguien ahí?", "/t a|Caigo [[1d6]] metros.", "/t a|// suerte", "/t a|((ay))", "/t a|/zzz",
		"Corro.\n/zzz", "/n Uno\n/zzz dos", "Corro y/o salto.\nA 1/2 luz.", "Leo:\n/t/ es un sonido", "((así:\n/t a\n)) Corro.", "/n Uno.\n// dos",
	} {
		if got := partsOf(event.Plain(strings.ReplaceAll(want, "|", "\n"))); strings.Join(got, "|") != want {
			t.Errorf("got %q, want %q", strings.Join(got, "|"), want)
		}
	}
	for _, style := range []event.Style{{Code: true}, {Quote: true}} {
		if got := partsOf(event.Plain("Se escribe:\n").Add("/t a", style)); len(got) != 1 {
			t.Errorf("a line set as %+v is a command", style)
		}
	}
}

// The forms of a line. Each is drawn with an id of its own, so that it can be followed to where it ends up.
const prose, aside, roll, told = "Corro por %s.", "off: %s", "/t %s", "/n %s"

type drawnLine struct {
	id, form      string
	bold, inAside bool
}

func drawMessage(t *rapid.T) (text event.Text, lines []drawnLine) {
	forms := []string{prose, prose, aside, roll, roll, roll, told, "%s", "/zzz %s", "((%s))"}
	marked := false
	for i, form := range rapid.SliceOfN(rapid.SampledFrom(forms), 1, 30).Draw(t, "lines") {
		marked = marked || form == aside
		line := drawnLine{fmt.Sprintf("<%c%c>", 'a'+i/26, 'a'+i%26), form, i%2 == 0, marked}
		indent := rapid.SampledFrom([]string{"", " ", "\u00a0"}).Draw(t, "indent")
		text = text.Add(indent+fmt.Sprintf(form, line.id), event.Style{Bold: line.bold})
		text = text.Add(rapid.SampledFrom([]string{"\n", "\n\n", " \n", "\r\n"}).Draw(t, "break"), event.Style{})
		lines = append(lines, line)
	}
	return text, lines
}

// linesIn returns those of some lines that a part has, and checks that each is as it should be there.
func linesIn(t *rapid.T, part event.Text, lines []drawnLine) (found []drawnLine) {
	_, isCommand := parse.Command(part)
	for _, span := range part {
		at := slices.IndexFunc(lines, func(l drawnLine) bool { return strings.Contains(span.Text, l.id) })
		if at < 0 {
			continue
		}
		line := lines[at]
		switch inStory := strings.Contains(parse.Story(part).String(), line.id); {
		case span.Bold != line.bold:
			t.Fatalf("%s lost its formatting", line.id)
		case (line.form == roll || line.form == told) && (len(found) > 0 || !isCommand):
			t.Fatalf("the command %s starts no part: %q", line.id, part.String())
		case !isCommand && line.inAside && inStory:
			t.Fatalf("the aside %s is story: %q", line.id, part.String())
		case !isCommand && !line.inAside && line.form == prose && !inStory:
			t.Fatalf("the story %s is left out: %q", line.id, part.String())
		}
		found = append(found, line)
	}
	return found
}

func TestNoLineIsLostRepeatedOrMoved(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, lines := drawMessage(t)
		parts, surplus := parse.Parts(text, reach)
		var seen []drawnLine
		commands := 0
		for _, part := range parts {
			if _, isCommand := parse.Command(part); isCommand {
				commands++
			} else if again := partsOf(part); len(again) != 1 {
				t.Fatalf("the part %q has parts", part.String())
			}
			seen = append(seen, linesIn(t, part, lines)...)
		}
		switch {
		case commands > parse.MaxCommands || surplus != "" && commands != parse.MaxCommands:
			t.Fatalf("%d commands, and %q left over", commands, surplus)
		case !slices.Equal(seen, lines[:min(len(seen), len(lines))]):
			t.Fatalf("the lines come out as %v", seen)
		case len(seen) < len(lines) && !strings.Contains(surplus, lines[len(seen)].id):
			t.Fatalf("%s is dropped in silence; the surplus is %q", lines[len(seen)].id, surplus)
		}
	})
}
