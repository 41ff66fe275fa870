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

func partsOf(text event.Text) (parts []string, surplus string) {
	texts, surplus := parse.Parts(text, reach)
	for _, part := range texts {
		parts = append(parts, part.String())
	}
	return parts, surplus
}

func TestParts(t *testing.T) {
	// A bar stands for a line break at which the message is divided.
	for _, want := range []string{
		"/t a|/t b", "Corro.|/t a", "Corro.\nY salto.|/t a|y sigo|/n Fin.\nDe verdad.", "/n Uno.\n\nDos.|/n Tres.",
		"/t sigilo\n15", "/t Zombi\ncon hacha", "/t\nEl sótano oscuro.", "/t Marta,\nEl Rubio.", "/t +Farol\n-Cuerda", "/t a\nZombi x3.",
		"/t a|Me escondo.", "/t a|—No.", "/t a|¿Hay alguien ahí?", "/t a|Caigo [[1d6]] metros.", "/t a|// suerte", "/t a|((ay))", "/t a|/zzz",
		"Corro.\n/zzz", "/n Uno\n/zzz dos", "Corro y/o salto.\nA 1/2 luz.", "Leo:\n/t/ es un sonido", "((así:\n/t a\n)) Corro.", "/n Uno.\n// dos",
	} {
		if got, _ := partsOf(event.Plain(strings.ReplaceAll(want, "|", "\n"))); strings.Join(got, "|") != want {
			t.Errorf("got %q, want %q", strings.Join(got, "|"), want)
		}
	}
	for _, style := range []event.Style{{Code: true}, {Quote: true}} {
		if got, _ := partsOf(event.Plain("Se escribe:\n").Add("/t a", style)); len(got) != 1 {
			t.Errorf("a line set as %+v is a command", style)
		}
	}
}

// Each line is drawn with a number of its own, so that it can be followed to where it ends up.
func TestNoLineIsLostRepeatedOrMoved(t *testing.T) {
	const prose, aside, roll, told = "Corro por %s.", "off: %s", "/t %s", "/n %s"
	forms := []string{prose, prose, aside, roll, roll, roll, told, "%s", "/zzz %s", "((%s))"}
	rapid.Check(t, func(t *rapid.T) {
		var text event.Text
		var ids, commands []string
		formOf, inAside := map[string]string{}, map[string]bool{}
		marked := false
		for i, form := range rapid.SliceOfN(rapid.SampledFrom(forms), 1, 30).Draw(t, "lines") {
			id := fmt.Sprintf("<%c%c>", 'a'+i/26, 'a'+i%26)
			marked = marked || form == aside
			ids, formOf[id], inAside[id] = append(ids, id), form, marked
			if form == roll || form == told {
				commands = append(commands, id)
			}
			style := event.Style{Bold: i%2 == 0}
			text = text.Add(rapid.SampledFrom([]string{"", " ", "\u00a0"}).Draw(t, "indent")+fmt.Sprintf(form, id), style)
			text = text.Add(rapid.SampledFrom([]string{"\n", "\n\n", " \n", "\r\n"}).Draw(t, "break"), event.Style{})
		}
		parts, surplus := parse.Parts(text, reach)
		var seen []string
		run := 0
		for _, part := range parts {
			_, isCommand := parse.Command(part)
			if isCommand {
				run++
			}
			first := true
			for _, span := range part {
				at := slices.IndexFunc(ids, func(id string) bool { return strings.Contains(span.Text, id) })
				if at < 0 {
					continue
				}
				id := ids[at]
				switch inStory := strings.Contains(parse.Story(part).String(), id); {
				case span.Bold != (at%2 == 0):
					t.Fatalf("%s lost its formatting", id)
				case slices.Contains(commands, id) && !(first && isCommand):
					t.Fatalf("the command %s starts no part: %q", id, part.String())
				case !isCommand && inAside[id] && inStory:
					t.Fatalf("the aside %s is story: %q", id, part.String())
				case !isCommand && !inAside[id] && formOf[id] == prose && !inStory:
					t.Fatalf("the story %s is left out: %q", id, part.String())
				}
				seen, first = append(seen, id), false
			}
			if again, _ := parse.Parts(part, reach); !isCommand && len(again) != 1 {
				t.Fatalf("the part %q has parts", part.String())
			}
		}
		switch {
		case run > parse.MaxCommands || surplus != "" && run != parse.MaxCommands:
			t.Fatalf("%d commands, and %q left over", run, surplus)
		case !slices.Equal(seen, ids[:min(len(seen), len(ids))]):
			t.Fatalf("the lines come out as %v", seen)
		case len(seen) < len(ids) && !strings.Contains(surplus, ids[len(seen)]):
			t.Fatalf("%s is dropped in silence; the surplus is %q", ids[len(seen)], surplus)
		}
	})
}
