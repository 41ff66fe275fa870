package paste

import (
	"regexp"
	"slices"
	"strings"

	"cronista/internal/event"
	"cronista/internal/names"
)

// splitList splits a list at its commas and, if asked, at its conjunctions.
func splitList(tokens []token, atConjunctions bool) [][]token {
	var all [][]token
	from := 0
	for i := 0; i <= len(tokens); i++ {
		if k := kindAt(tokens, i); k == separator || k == lineEnd || atConjunctions && conjunctions[tokens[i].key] && i > from && kindAt(tokens, i+1).isText() {
			if i > from {
				all = append(all, tokens[from:i])
			}
			from = i + 1
		}
	}
	return all
}

// takeGear records a list of gear.
func (d *draft) takeGear(list gearList) {
	all := splitList(list.tokens, false)
	var items [][]token
	for i, piece := range all {
		// "Cuerda y linterna" is two things at the end of a list, but "Yesca y pedernal" is always one.
		parts := splitList(piece, true)
		_, whole := d.r.GearIndex().Exact(source(itemName(piece)))
		armed := len(parts) > 1 && hasFigures(parts[0])
		if !armed && (whole || (i == 0 || i < len(all)-1) && !slices.ContainsFunc(parts, d.knownGear)) {
			parts = [][]token{piece}
		}
		for _, part := range parts {
			items = append(items, d.withSupplies(part)...)
		}
	}
	for len(items) > 0 {
		var more []token
		n := 1
		for ; n < len(items) && len(itemName(items[n])) == 0; n++ {
			more = append(append(more, token{kind: separator, text: ", "}), items[n]...)
		}
		d.takeItem(items[0], more, list.purpose)
		items = items[n:]
	}
}

// takeItem records an item, and more of its figures that were written after a comma.
func (d *draft) takeItem(tokens, more []token, p purpose) {
	d.spend(2 * perEntry)
	if count(tokens, money) == len(tokens) {
		for _, t := range tokens {
			d.amounts[purseTerm] = min(d.amounts[purseTerm]+max(t.value, 0), MaxAmount)
		}
		return
	}
	text := source(tokens)
	if p == forArmour && !hasFigures(more) {
		tokens = d.asAbsorption(tokens)
	}
	tokens, quantity := splitQuantity(tokens)
	switch {
	case tokens[0].kind == word && d.exact(text).term == noTerm:
		d.sheet.Gear = append([]event.Item{}, d.sheet.Gear...)
	case d.within(entry{label: text}, quantity, 1, MaxAmount):
		item := d.readItem(slices.Concat(tokens, more))
		if item.Count = quantity; p != anyGear && quantity == 1 {
			d.meantFor[names.Tidy(item.Name)] = p
		}
		d.addItem(item)
	}
}

// asAbsorption spells out the bare number beside an armour, as in "Cota (3)" and "Cota 3/1".
func (d *draft) asAbsorption(item []token) []token {
	at := slices.IndexFunc(item, func(t token) bool { return t.kind != word })
	if at < 1 || !bareFigures.MatchString(source(item[at:])) {
		return item
	}
	spelt := d.tokenize(source(item[:at]) + " (abs " + strings.Trim(source(item[at:]), "()[]:+ ") + ")")
	return spelt[:len(spelt)-1]
}

var bareFigures = regexp.MustCompile(`^:? ?[(\[]?\+?\d{1,2}(?:/\d)?[)\]]?$`)

// splitQuantity takes the quantity off an item: "2 granadas", "2x granada", "granada x2", "granada (2)".
func splitQuantity(tokens []token) ([]token, int) {
	n := len(tokens)
	if inner := tokens[n-1].inner; n > 1 && len(inner) == 3 && inner[1].kind == slash && inner[2].kind == number {
		return splitQuantity(tokens[:n-1]) // the rounds left in a magazine
	}
	switch inner := tokens[n-1].inner; {
	case n > 2 && tokens[0].kind == number && (tokens[1].kind == times || tokens[1].key == "x"):
		return tokens[2:], tokens[0].value
	case n > 1 && tokens[0].kind == number && tokens[1].kind == word && tokens[1].gap != "":
		return tokens[1:], tokens[0].value
	case n > 2 && tokens[n-1].kind == number && (tokens[n-2].kind == times && tokens[n-2].gap != "" || tokens[n-2].kind.endsLabel() && !figureWordAt(tokens, n-3)):
		return tokens[:n-2], tokens[n-1].value
	case n > 1 && count(inner, number) == 1 && len(inner) == 1+count(inner, times):
		return tokens[:n-1], slices.MaxFunc(inner, func(a, b token) int { return a.value - b.value }).value
	}
	return tokens, 1
}

// itemName returns an item without its figures: "Katana" of "Katana 1d10 +1".
func itemName(tokens []token) []token {
	for i, t := range tokens {
		if t.kind != word && (t.kind != number || t.gap != "" && kindAt(tokens, i+1) == slash) && (i > 0 || t.kind == diceRoll || t.kind == plus) || statWords[t.key] || figureWordAt(tokens, i) {
			return tokens[:i]
		}
	}
	return tokens
}

// knownGear reports a list that begins with something of the ruleset's, named in full.
func (x lexicon) knownGear(tokens []token) bool {
	x.spend(perLookUp * len(tokens))
	all := splitList(tokens, false)
	if len(all) == 0 {
		return false
	}
	item, _ := splitQuantity(all[0])
	if len(item) > 1 && articles[item[0].key] {
		item = item[1:]
	}
	_, ok := x.r.GearIndex().Exact(source(itemName(item)))
	return ok
}

// opensWithFigures reports a list that begins with a short unknown name and its figures, as in
// "Luger P08 (2d6), 8 balas" and "Cota de escamas (absorción 3)".
func (x lexicon) opensWithFigures(tokens []token) bool {
	name := itemName(tokens)
	if len(name) == 0 || len(name) == len(tokens) || name[0].kind != word || count(name, word) > longestCustomName {
		return false
	}
	spaced := slices.ContainsFunc(name, func(t token) bool { return t.kind == number && t.gap != "" })
	after := tokens[len(name):]
	if after[0].kind.endsLabel() {
		after = after[1:]
	}
	if spaced || len(after) == 0 || after[0].kind != diceRoll && !figureWordAt(after, 0) && !hasFigures(after[0].inner) {
		return false
	}
	m, n := x.nameAt(tokens, 0)
	named := !m.known() || n < len(name) && m.term == gearField || m.isSkill() && after[0].kind == diceRoll && !isOwnName(newEntry(name, m))
	return named && x.statsAfterGear(tokens) < 0 &&
		!slices.ContainsFunc(x.entries(after), func(e entry) bool { return e.isSkill() && e.states() && !e.numberFirst })
}

// withSupplies splits "Sten con 3 cargadores" in two, so that the weapon can be used.
func (x lexicon) withSupplies(item []token) [][]token {
	for i, t := range item {
		if i > 0 && (t.key == "con" || t.key == "with") && kindAt(item, i+1) == number && x.knownGear(item[:i]) {
			return [][]token{item[:i], item[i+1:]}
		}
	}
	return [][]token{item}
}

// readItem returns an item under the ruleset's name or its own, with any figures that make it
// different. Anything else is kept whole, as it was written.
func (d *draft) readItem(tokens []token) event.Item {
	text := strings.ReplaceAll(source(tokens), "\t", " ")
	if name, ok := d.r.GearIndex().Exact(text); ok && tokens[0].kind != quoted {
		return event.Item{Name: name}
	}
	head := itemName(tokens)
	name, listed := d.itemCalled(head, hasFigures(tokens[len(head):]))
	rest := tokens[len(head):]
	switch {
	case len(rest) == 0 && name != "":
		return event.Item{Name: name}
	case name != "" && hasFigures(rest) && (!IsRemedy(text) || d.r.Weapon(name) != nil || tokens[0].kind == quoted || d.printed):
		if own, ok := d.ownFigures(name, source(rest)); ok {
			d.figured[name] = true
			return event.Item{Name: name, Own: own}
		} else if listed {
			return event.Item{Name: name}
		}
	case listed:
		// A precision or ranges with no dice are printed to remind, and need no warning if they are right.
		if own, unread, err := d.r.ReadFigures(name, source(rest)); err != nil || !own.IsZero() || len(unread) > 0 {
			d.skip(source(rest))
		}
		return event.Item{Name: name}
	}
	return event.Item{Name: trimEdges(text)}
}

// itemCalled returns what a sheet calls an item, and whether that is the ruleset's name.
func (d *draft) itemCalled(head []token, figured bool) (name string, listed bool) {
	if len(head) == 1 && head[0].kind == quoted {
		return unquote(head[0].text), false
	}
	name, exact := d.findGear(head)
	switch {
	case name == "" && figured:
		return names.Capitalised(trimEdges(source(head))), false
	case name == "":
		return "", false
	case !exact:
		d.guess(source(head), name)
	}
	return name, true
}

// findGear matches a name in full, with a typo, by its first words or, for a weapon, by its last.
func (x lexicon) findGear(head []token) (name string, exact bool) {
	text := source(head)
	match := search(x, x.r.GearIndex(), text)
	name, ok := match.One()
	switch {
	case ok && (match.Quality == names.Exact || match.Quality == names.Typo && !match.Risky):
		return name, match.Quality == names.Exact
	case ok && x.r.Weapon(name) != nil && strings.Contains(" "+names.Key(name)+" ", " "+names.Key(text)+" "):
		return name, false
	}
	// "Pistola 9mm"
	if at := slices.IndexFunc(head, func(t token) bool { return t.kind == number }); at > 0 && head[len(head)-1].key == "mm" {
		if weapon, ok := x.r.WeaponIndex().Exact(source(head[:at])); ok {
			return weapon.Name, false
		}
	}
	// "fusil Lee Enfield", "una katana"
	if len(head) > 1 && head[0].kind == word {
		if name, ok := x.r.GearIndex().Exact(source(head[1:])); ok && !linkWords[head[1].key] {
			return name, articles[head[0].key]
		}
	}
	return "", false
}

func (d *draft) addItem(item event.Item) {
	name := d.cut(names.Tidy(item.Name), MaxItemName)
	switch at := slices.IndexFunc(d.sheet.Gear, func(had event.Item) bool { return had.Name == name }); {
	case name == "":
	case at >= 0:
		d.sheet.Gear[at].Count = min(d.sheet.Gear[at].Count+item.Count, MaxAmount)
		if item.Own != d.sheet.Gear[at].Own && !item.Own.IsZero() {
			d.skip(name + " " + d.r.Figures(item.Own, event.Spanish))
		}
	case len(d.sheet.Gear) == MaxItems:
		d.extraItems = append(d.extraItems, name)
	default:
		d.sheet.Gear = append(d.sheet.Gear, event.Item{Name: name, Count: item.Count, Own: item.Own})
	}
}
