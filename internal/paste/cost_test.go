package paste_test

import (
	"fmt"
	"strings"
	"testing"

	"cronista/internal/card"
	"cronista/internal/costtest"
	"cronista/internal/event"
	"cronista/internal/locale"
	"cronista/internal/paste"
	"cronista/internal/rules"
)

// The megabytes that any text may allocate: when it is read, and when it is only glanced at.
const readMB, glanceMB = 50, 4

func fill(prefix, unit, suffix string) string {
	return costtest.Repeat(prefix, unit, paste.MaxBytes, suffix, paste.MaxBytes)
}

const head = "Ada\nDestreza 8\n"

func costlySheets() map[string]string {
	sheets := map[string]string{
		"header and rows": fill("Ada\nDestreza\tSigilo\t"+strings.Repeat("z", 8000)+"\n", "1\t2\t3\n", ""),
		"greeting":        fill("hola ", "ficha ", ""),
		"long name":       fill("Nombre: "+strings.Repeat("ﷺ", 3000)+"\n", "Nombre: a\n", "Destreza 8"),
		"numbers":         fill(head+"Sigilo ", "1 ", "2 3"),
		"units":           fill(head+"1 ", "kg ", ""),
		"gear":            fill(head+"Equipo: ", "arm bfgjkqwxz @a, ", ""),
		"languages":       fill(head+"Lenguas: ", "@, ", ""),
	}
	for _, unit := range []string{
		"@ 3\n", "@ 3 ", "@ ", "hab bfgjkqwxz @a 3, ", "Sigilo ", "Sigilo 1 ", "de ", "D", "D1 ", "1,", "(1)", "(", "([{a}])", "«", "«a»", " ", "\n", "a\n",
		"\t", "*", "ﷺ", "ﷺ ", "Pilotar* ", "Fisca 3 ", "Ataque 3 ", "Nombre: a ", "Edad: 3 ", "a. B ", "1d6 ", "(D) a +\n", "Sigilo + ", "1 mo ",
	} {
		sheets[fmt.Sprintf("%q", unit)] = fill(head, unit, "")
	}
	return sheets
}

func largestRuleset(t testing.TB) *rules.Ruleset {
	r, err := rules.Load(costtest.LargestRuleset(), nil)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// checkCost reads a text in every way, within the bounds on memory.
func checkCost(t costtest.Fataler, r *rules.Ruleset, text string) (reading paste.Reading, err error) {
	t.Helper()
	line := strings.ReplaceAll(text, "\n", " ")
	costtest.Within(t, glanceMB, func() { paste.LooksLikeSheet(r, line) })
	costtest.Within(t, glanceMB, func() { paste.Continues(r, text[:len(text)/3], text[len(text)/2:]) })
	costtest.Within(t, glanceMB, func() { paste.IsPlainSkill(r, text) })
	costtest.Within(t, readMB, func() { reading, err = paste.Read(r, text, false) })
	if err == nil {
		costtest.Within(t, glanceMB, func() { reading.Update(reading.Sheet, false) })
	}
	return reading, err
}

func TestCostlySheets(t *testing.T) {
	all := []*rules.Ruleset{rules.Bundled()[0], largestRuleset(t)}
	for name, text := range costlySheets() {
		t.Run(name, func(t *testing.T) {
			for _, r := range all {
				if _, err := checkCost(t, r, text); err != nil {
					if said, ok := locale.For(event.English).Refusal(err); !ok || strings.Contains(said, "⟦") {
						t.Errorf("not a worded refusal: %v", err)
					}
				}
			}
		})
	}
}

// fullestSheet has every skill of a ruleset, and all else at its limit.
func fullestSheet(r *rules.Ruleset) string {
	s := event.Sheet{Name: "Ada", Attributes: map[string]int{}, Skills: map[string]int{}, Custom: map[string]string{}}
	for _, a := range r.Attributes {
		s.Attributes[a.Name] = 5
	}
	for _, skill := range r.Skills {
		s.Skills[skill.Name] = 3
	}
	for i := range paste.MaxCustomSkills {
		name := "Saber de " + costtest.Word(i)
		s.Skills[name], s.Custom[name] = 2, r.Attributes[0].Name
	}
	for i := range paste.MaxItems {
		s.Gear = append(s.Gear, event.Item{Name: "caja de " + costtest.Word(i), Count: 2})
	}
	for i := range paste.MaxLanguages {
		s.Languages = append(s.Languages, "lengua "+costtest.Word(i))
	}
	return card.Chat(locale.For(event.Spanish), r, rules.Figure{Sheet: s}, false).String()
}

const paragraph = "Nació en un pueblo de la sierra en 1917, y a los 12 años ya sabía nadar. Su padre, que era herrero, le enseñó a " +
	"buscar agua y a no fiarse de nadie. Cuando empezó la guerra se fue a @ con 2 hermanos.\n"

func TestFullSheetsAreWithinTheBudget(t *testing.T) {
	for _, r := range append(rules.Bundled(), largestRuleset(t)) {
		for _, label := range []string{"\nHistoria:\n", "\n\n"} {
			sheet := fullestSheet(r) + costtest.Repeat(label, paragraph, 100, "", paste.MaxStory)
			reading, err := paste.Read(r, sheet, false)
			if err != nil || len(reading.Sheet.Skills) != len(r.Skills)+paste.MaxCustomSkills {
				t.Errorf("%s: %d skills, %v", r.ID, len(reading.Sheet.Skills), err)
			}
		}
	}
	for _, label := range []string{"Historia:\n", "\n"} {
		if _, err := paste.Read(rules.Bundled()[0], fill(head+label, paragraph, ""), false); err != nil {
			t.Errorf("a story as long as a text can be: %v", err)
		}
	}
}

func TestLongMessageIsJudgedByItsEnds(t *testing.T) {
	r, story := rules.Bundled()[0], strings.ReplaceAll(strings.Repeat(paragraph, 15), "\n", " ")
	if paste.LooksLikeSheet(r, story) || paste.Continues(r, head, story) {
		t.Error("a story is taken for a sheet")
	}
	if !paste.LooksLikeSheet(r, "Ada, Destreza 8, Sigilo 3. Historia: "+story) || !paste.Continues(r, head, "Historia: "+story) {
		t.Error("a sheet is taken for a story")
	}
}

func TestEverySkillContinuesASheet(t *testing.T) {
	for _, r := range rules.Bundled() {
		var lines []string
		for _, skill := range r.Skills {
			lines = append(lines, skill.Name+" 3")
		}
		if !paste.Continues(r, head, strings.Join(lines, "\n")) {
			t.Errorf("%s: the list is taken for chatter", r.ID)
		}
	}
}

func BenchmarkCostlySheets(b *testing.B) {
	for _, r := range []*rules.Ruleset{rules.Bundled()[0], largestRuleset(b)} {
		sheets := costlySheets()
		sheets["fullest"] = fullestSheet(r) + costtest.Repeat("\n\n", paragraph, 100, "", paste.MaxStory)
		sheets["story"] = fill(head+"\n", paragraph, "")
		for name, text := range sheets {
			b.Run(r.ID+"/"+name, func(b *testing.B) {
				for b.Loop() {
					_, _ = paste.Read(r, text, false)
				}
			})
		}
	}
}
