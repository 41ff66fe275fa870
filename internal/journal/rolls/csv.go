package rolls

import (
	"encoding/csv"
	"io"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"

	"cronista/internal/event"
	"cronista/internal/locale"
	"cronista/internal/names"
)

var csvHeader = []string{
	"n", "session", "time", "secret", "user", "character", "label", "motive", "kind", "dice", "keep", "total",
	"difficulty", "result", "manual", "undone", "weapon", "target", "sum", "commitment", "seed",
}

func writeCSV(w io.Writer, p locale.Printer, rows rowSeq, separator rune) error {
	// Without a byte order mark, Excel reads UTF-8 as a legacy code page.
	if _, err := io.WriteString(w, "\ufeff"); err != nil {
		return err
	}
	sheet := csv.NewWriter(w)
	sheet.Comma, sheet.UseCRLF = separator, true
	if err := sheet.Write(csvHeader); err != nil {
		return err
	}
	for row, err := range rows {
		if err != nil {
			return err
		}
		if err := sheet.Write(csvCells(p, row)); err != nil {
			return err
		}
	}
	sheet.Flush()
	return sheet.Error()
}

func csvCells(p locale.Printer, row Row) []string {
	cells := make([]string, 0, len(csvHeader))
	cells = append(cells, strconv.Itoa(row.N), numberCell(orNull(row.Session)), row.Time.Format(time.DateTime),
		strconv.FormatBool(row.Secret))
	roll := row.Roll
	if roll == nil {
		return cells[:len(csvHeader)]
	}
	return append(cells, textCell(row.By.Name), textCell(roll.Name), textCell(roll.Label), textCell(roll.Motive),
		textCell(string(roll.Kind)), diceCell(roll.Dice()), keep(roll), strconv.Itoa(roll.Total),
		numberCell(difficulty(roll)), textCell(string(roll.Result)),
		strconv.FormatBool(roll.Manual), strconv.FormatBool(row.Undone), textCell(roll.Weapon), textCell(roll.Target),
		textCell(p.Sum(roll)), textCell(row.Commitment), textCell(row.Seed))
}

func numberCell(n *int) string {
	if n == nil {
		return ""
	}
	return strconv.Itoa(*n)
}

// diceCell writes "d10: 3 7 8 d6: 2", which no spreadsheet takes for a date.
func diceCell(dice []event.Die) string {
	var words []string
	for i, die := range dice {
		if i == 0 || die.Sides != dice[i-1].Sides {
			words = append(words, "d"+strconv.Itoa(die.Sides)+":")
		}
		words = append(words, strconv.Itoa(die.Value))
	}
	return strings.Join(words, " ")
}

// The signs that start a formula, in their ASCII and full-width forms.
const formulaSigns = `[-=+@＝＋－＠]`

var (
	formula = regexp.MustCompile(`^["\s]*` + formulaSigns)
	// splitFormula would start a cell if the file were opened with the other separator.
	splitFormula = regexp.MustCompile(`([,;])(["\s]*` + formulaSigns + `)`)
)

// textCell keeps text as text. An apostrophe goes before what a spreadsheet would run as a formula,
// or turn into a date or a number, such as "1/2".
func textCell(text string) string {
	text = splitFormula.ReplaceAllString(names.Tidy(text), "$1'$2")
	numeric := text != "" && unicode.IsDigit(rune(text[0])) && !strings.ContainsFunc(text, isWordy)
	if numeric || formula.MatchString(text) {
		return "'" + text
	}
	return text
}

func isWordy(r rune) bool { return unicode.IsLetter(r) || r == '[' }
