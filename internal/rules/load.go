package rules

import (
	"fmt"
	"io/fs"
	"slices"
	"sync"

	"cronista/data"
	"cronista/internal/event"
	"cronista/internal/rules/tomldoc"
)

// Bundled returns the rulesets that come with the program, in order of id.
func Bundled() []*Ruleset { return slices.Clone(bundled()) }

// bundled panics on a bad file: they are embedded, so only a broken build has one.
var bundled = sync.OnceValue(func() []*Ruleset {
	var all []*Ruleset
	paths, _ := fs.Glob(data.Rulesets, "rulesets/*.toml") // the pattern is well formed
	for _, path := range paths {
		source, _ := data.Rulesets.ReadFile(path) // Glob has just found it
		r, err := Load(string(source), nil)
		if err != nil {
			panic(fmt.Sprintf("%s: %v", path, err))
		}
		all = append(all, r)
	}
	return all
})

// Load reads and validates a ruleset file that is new to a campaign, and applies house rules to it.
// Its errors are refusals, which give the line where the file is at fault.
func Load(source string, house []event.HouseRule) (*Ruleset, error) {
	return load(source, house, allChecks)
}

// Restore reads a campaign's stored rules. It validates nothing, so that a stricter release cannot
// lock a campaign out. It fails only on what it cannot decode, or on a shape that no release has accepted.
func Restore(source string, house []event.HouseRule) (*Ruleset, error) {
	return load(source, house, noChecks)
}

// CheckSafe refuses rules that could crash or stall the program, and accepts all that any release
// has loaded. Stored rules from an untrusted source must pass it before they are restored.
func CheckSafe(source string, house []event.HouseRule) error {
	_, err := load(source, house, safetyChecks)
	return err
}

// checks is how much validation a ruleset gets.
type checks uint8

const (
	noChecks checks = iota
	safetyChecks
	allChecks
)

func (c checks) excuses(f fault) bool { return c == safetyChecks && f.harmless }

// load is safe for concurrent use, and quick for a ruleset that is in use.
func load(source string, house []event.HouseRule, level checks) (*Ruleset, error) {
	if r := cache.get(source, house, level); r != nil {
		return r, nil
	}
	r, err := build(source, house, level)
	if err == nil {
		cache.put(r, level)
	}
	return r, err
}

// WithHouse is Restore for the same file with other house rules. It does not read the file again.
func (r *Ruleset) WithHouse(house []event.HouseRule) (*Ruleset, error) {
	if slices.Equal(house, r.house) {
		return r, nil
	}
	if known := cache.get(r.source, house, noChecks); known != nil {
		return known, nil
	}
	amended, err := r.amendedBy(house)
	if err != nil {
		return nil, err
	}
	return inForce(house, amended).shared(), nil
}

// amendedBy applies house rules to r's file, going on from r's own if they begin with those.
func (r *Ruleset) amendedBy(house []event.HouseRule) (*Ruleset, error) {
	from, rest := r.file.clone(), house
	if n := len(r.house); len(house) >= n && slices.Equal(house[:n], r.house) {
		from, rest = r.amended.clone(), house[n:]
	}
	from.readWeapons = map[string]*Weapon{}
	for _, h := range house {
		if w := r.amended.readWeapons[h.Value]; w != nil {
			from.readWeapons[h.Value] = w
		}
	}
	return from, from.apply(rest)
}

// shared indexes a ruleset that has just been amended, and offers it to whoever restores the same rules.
func (r *Ruleset) shared() *Ruleset {
	r.buildIndexes()
	cache.put(r, noChecks)
	return r
}

func build(source string, house []event.HouseRule, level checks) (*Ruleset, error) {
	if len(house) == 0 {
		file, err := readFile(source, level)
		if err != nil {
			return nil, err
		}
		file.source, file.file = source, file
		r := inForce(nil, file)
		r.buildIndexes()
		return r, nil
	}
	if level != noChecks && len(house) > MaxHouseRules {
		return nil, errTooManyHouseRules
	}
	plain, err := load(source, nil, level)
	if err != nil {
		return nil, err
	}
	amended, err := plain.amendedBy(house)
	if err == nil && level != noChecks {
		err = amended.validate(nil, level.excuses)
	}
	if err != nil {
		return nil, err
	}
	r := inForce(house, amended)
	r.buildIndexes()
	return r, nil
}

// readFile returns a ruleset, not yet indexed, with all that its file leaves out filled in.
func readFile(source string, level checks) (*Ruleset, error) {
	checked := level != noChecks
	if err := tomldoc.CheckSize(source); checked && err != nil {
		return nil, err
	}
	doc, err := tomldoc.Parse(source, level.shape())
	if err != nil {
		return nil, err
	}
	file := &Ruleset{Options: base().Options}
	if err := doc.Decode(file); err != nil {
		return nil, err
	}
	if err := file.checkSizes(doc); checked && err != nil {
		return nil, err
	}
	file.noteKeys()
	if err := file.checkNames(); level == allChecks && err != nil {
		return nil, err
	}
	file.fillIn()
	file.resolveNames()
	if !checked {
		return file, nil
	}
	return file, file.validate(doc, level.excuses)
}

// clone copies what house rules and indexing change. The entries' own lists and maps stay shared.
func (r *Ruleset) clone() *Ruleset {
	c := *r
	c.Attributes, c.Skills = slices.Clone(r.Attributes), slices.Clone(r.Skills)
	c.Difficulties, c.Bands, c.Covers = slices.Clone(r.Difficulties), slices.Clone(r.Bands), slices.Clone(r.Covers)
	c.Weapons, c.Armours, c.Shields = slices.Clone(r.Weapons), slices.Clone(r.Armours), slices.Clone(r.Shields)
	c.Goods, c.Coins, c.States = slices.Clone(r.Goods), slices.Clone(r.Coins), slices.Clone(r.States)
	c.Spells, c.Advantages, c.Races = slices.Clone(r.Spells), slices.Clone(r.Advantages), slices.Clone(r.Races)
	c.Modes, c.Worlds = slices.Clone(r.Modes), slices.Clone(r.Worlds)
	c.Archetypes, c.StockNPCs = slices.Clone(r.Archetypes), slices.Clone(r.StockNPCs)
	return &c
}

// inForce returns the ruleset that house rules have led to, without what is switched off and not yet indexed.
func inForce(house []event.HouseRule, amended *Ruleset) *Ruleset {
	r := amended.clone()
	r.house, r.amended = slices.Clone(house), amended
	r.Attributes = slices.DeleteFunc(r.Attributes, func(a Attribute) bool { return amended.outOfPlay(a.Name) })
	r.Skills = slices.DeleteFunc(r.Skills, func(s Skill) bool { return amended.outOfPlay(s.Attribute) })
	if !r.HasMagic() {
		r.Spells = nil
	}
	for _, spell := range r.Spells {
		r.Skills = append(r.Skills, Skill{Named: spell.Named, Attribute: r.Formulas.Magic, spell: true})
	}
	if !r.Options.Races {
		r.Races = nil
	}
	slices.SortStableFunc(r.Difficulties, func(a, b Difficulty) int { return a.Skill - b.Skill })
	slices.SortStableFunc(r.Coins, func(a, b Coin) int { return b.Value - a.Value })
	r.export = sync.OnceValue(r.writeFile)
	return r
}

// outOfPlay reports whether an attribute is optional and switched off.
func (r *Ruleset) outOfPlay(attribute string) bool {
	found := find(r.Attributes, attribute)
	return found != nil && found.Optional && !r.Options.Charisma
}

// Source returns the file that the ruleset was loaded from, without its house rules.
func (r *Ruleset) Source() string { return r.source }
