package paste

import (
	"regexp"
	"slices"
	"strings"

	"cronista/internal/names"
)

var (
	wideGap     = regexp.MustCompile(` {2,}`)
	numericCell = regexp.MustCompile(`^[*★]?[+-]?\d[\d/.,+ ()]*[*★]?$`)
	cellBreaks  = strings.NewReplacer("|", "\t", "│", "\t", "║", "\t")
)

// column is the part that a column plays under a heading such as "Habilidad | Nivel | Total".
type column int

const (
	otherColumn column = iota
	nameColumn
	attributeColumn
	levelColumn
	ignoredColumn
)

// flattenTables rewrites the rows of tables as lines of names and numbers, with tabs between cells.
func (x lexicon) flattenTables(lines []line) []line {
	var out []line
	var columns []column
	for i := 0; i < len(lines); i++ {
		l := lines[i]
		if isCardHeader(l.raw) {
			out = append(out, l)
			continue
		}
		if heading := columnsOf(l.text); heading != nil {
			columns = heading
			continue
		}
		if paired, rows := x.transposeRows(l.text, lines[i+1:]); paired != nil {
			out = append(out, paired...)
			i += rows
			continue
		}
		if cells := cellsOf(l.text); len(cells) > 1 {
			l.text = x.row(cells, columns)
		} else if cells = looseCells(l.text); len(cells) == len(columns) && (numericCell.MatchString(cells[len(cells)-1]) || x.exact(cells[0]).term.isField()) {
			l.text = x.row(cells, columns)
		} else {
			l.text = strings.Trim(l.text, "| \t")
		}
		out = append(out, l)
	}
	return out
}

func cellsOf(text string) []string {
	if inner, framed := strings.CutPrefix(text, "|"); framed {
		text = strings.TrimSuffix(inner, "|")
	}
	return trimmed(strings.Split(outsideQuotes(text, cellBreaks.Replace), "\t"))
}

// looseCells splits a row that may have been laid out with spaces, semicolons or commas.
func looseCells(text string) []string {
	switch cells := cellsOf(text); {
	case len(cells) > 1 || strings.Contains(text, "«"):
		return cells
	case strings.Contains(text, ";"):
		return trimmed(strings.Split(text, ";"))
	case strings.Contains(text, ","):
		return trimmed(strings.Split(text, ","))
	default:
		return trimmed(wideGap.Split(text, -1))
	}
}

func trimmed(cells []string) []string {
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
		if len(cells[i]) > 1 && cells[i][0] == '"' && strings.HasSuffix(cells[i], `"`) {
			cells[i] = cells[i][1 : len(cells[i])-1]
		}
	}
	return cells
}

// columnsOf returns nil unless text is a row of column headings.
func columnsOf(text string) []column {
	cells := looseCells(text)
	if len(cells) == 1 {
		cells = strings.Fields(text)
	}
	columns := make([]column, len(cells))
	for i, cell := range cells {
		switch key := names.Key(cell); {
		case nameColumns[key]:
			columns[i] = nameColumn
		case attributeColumns[key]:
			columns[i] = attributeColumn
		case levelColumns[key]:
			columns[i] = levelColumn
		case ignoredColumns[key]:
			columns[i] = ignoredColumn
		case key != "":
			return nil
		}
	}
	named := slices.Contains(columns, nameColumn) || slices.Contains(columns, attributeColumn)
	if !named || !slices.Contains(columns, levelColumn) && !slices.Contains(columns, ignoredColumn) {
		return nil
	}
	return columns
}

// row rewrites a table's row. It drops totals and attribute values, and puts a skill's attribute in brackets.
func (x lexicon) row(cells []string, columns []column) string {
	if len(columns) != len(cells) || !slices.Contains(columns, levelColumn) {
		columns = make([]column, len(cells))
	}
	var kept []string
	for i, cell := range cells {
		figure := numericCell.MatchString(cell)
		switch {
		case figure && (columns[i] == ignoredColumn || columns[i] == attributeColumn):
		case x.isAttributeCell(cells, i):
			kept[len(kept)-1] += " (" + cell + ")"
		case cell == "" && len(kept) > 0 && !numericCell.MatchString(kept[len(kept)-1]) && x.exact(kept[len(kept)-1]).term == traitTerm:
			kept[len(kept)-1] += ":"
		case cell != "":
			kept = append(kept, cell)
		}
	}
	return strings.Join(kept, "\t")
}

// isAttributeCell reports a cell that gives the attribute of the skill in the cell before it.
func (x lexicon) isAttributeCell(cells []string, i int) bool {
	if i == 0 || x.attribute(cells[i]) == "" || cells[i-1] == "" || strings.ContainsAny(cells[i-1], "0123456789") {
		return false
	}
	before := x.exact(cells[i-1])
	return before.term == unknownTerm || before.term == traitTerm && !before.trait.IsAttribute
}

// transposeRows pairs a row of names with every row of values under it, or with the values after
// its colon, as in "F/D/I/P: 7/9/8/8". It also returns how many lines of below it took.
func (x lexicon) transposeRows(text string, below []line) ([]line, int) {
	if labels, values, ok := strings.Cut(text, ":"); ok && strings.Contains(values, "/") && !x.isOneName(labels) {
		return x.transpose(labels, values), 0
	}
	var all []line
	taken := 0
	for i, l := range below {
		if all != nil && strings.Trim(l.text, " \t,;|") == "" {
			continue // an empty row, if another follows
		}
		paired := x.transpose(text, l.text)
		if paired == nil {
			break
		}
		all, taken = append(all, paired...), i+1
	}
	return all, taken
}

// isOneName tells "(D) Sigilo" and "Advertir/Notar" from a row of names.
func (x lexicon) isOneName(text string) bool { return len(x.entries(x.tokenize(text))) == 1 }

// transpose pairs a row of names with the row of values under it, or returns nil.
func (x lexicon) transpose(above, below string) []line {
	if above == "" || strings.ContainsAny(above, "0123456789") || !strings.ContainsAny(below, "0123456789") {
		return nil
	}
	x.spend(perLookUp * (len(above) + len(below)))
	for _, split := range []func(string) []string{looseCells, spacedCells} {
		labels, values := x.withNameColumn(split(above), split(below))
		if len(labels) > 1 && len(labels) == len(values) {
			if paired := x.pairCells(labels, values); paired != nil {
				return paired
			}
		}
	}
	return nil
}

// withNameColumn fits the row of a table of monsters to its headings. The name may have no heading, or
// one that means nothing here, and spaces may have split it.
func (x lexicon) withNameColumn(labels, values []string) (_, _ []string) {
	figures := labels
	if len(labels) > 0 && !x.exact(labels[0]).term.hasNumber() {
		figures = labels[1:]
	}
	extra := len(values) - len(figures)
	hp := slices.ContainsFunc(figures, func(label string) bool { return x.exact(label).term == hpTerm })
	if extra < 1 || !hp || numericCell.MatchString(values[0]) || extra > 1 && numericCell.MatchString(values[extra-1]) {
		return labels, values
	}
	heading, _, _ := strings.Cut(termWords[nameField], ",")
	return append([]string{heading}, figures...), append([]string{strings.Join(values[:extra], " ")}, values[extra:]...)
}

// spacedCell keeps the sign inside dice, as in "1d6-1".
var spacedCell = regexp.MustCompile(`\d+[dD]\d+-\d+|[^ \t|/,;-]+`)

func spacedCells(text string) []string { return spacedCell.FindAllString(text, -1) }

func (x lexicon) pairCells(labels, values []string) []line {
	var paired []line
	known, odd := 0, 0
	for i, label := range labels {
		x.spend(perLine)
		t, text := x.exact(label).term, strings.TrimSuffix(label, ":")+": "+values[i]
		switch {
		case label == "" && !numericCell.MatchString(values[i]):
			text = values[i]
		case t != nameField && x.exact(values[i]).term.hasNumber():
			return nil
		case t.isField():
		case t == damageTerm:
			known++
		case values[i] != "" && !numericCell.MatchString(values[i]):
			odd++
		case t.hasNumber():
			known++
		}
		at := len(paired)
		if t == nameField {
			at = 0 // where the next row's sheet starts
		}
		paired = slices.Insert(paired, at, line{text, text})
	}
	if known < 2 || known <= odd {
		return nil
	}
	return paired
}
