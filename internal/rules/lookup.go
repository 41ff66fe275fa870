package rules

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"cronista/internal/names"
)

// Trait is an attribute or a skill.
type Trait struct {
	Name        string
	IsAttribute bool
}

// indexes finds the entries of a ruleset by anything that people call them.
type indexes struct {
	traits            names.Index[Trait]
	gear              names.Index[string]
	difficulties      names.Index[*Difficulty]
	bands             names.Index[*Band]
	covers            names.Index[*Cover]
	weapons           names.Index[*Weapon]
	goods             names.Index[*Good]
	coins             names.Index[*Coin]
	states            names.Index[*NamedState]
	spells            names.Index[*Spell]
	advantages        names.Index[*Advantage]
	races             names.Index[*Race]
	worlds            names.Index[*World]
	stock, archetypes names.Index[*Template]
	english           map[string]string
	skills            map[string]*Skill
	// entries and names count what the lists hold.
	entries, names int
}

// entry is anything in a ruleset's lists.
type entry interface{ named() Named }

func (n Named) named() Named { return n }

func (n *Named) self() *Named { return n }

// entryPointer is a pointer to an entry, through which its names can be read without a copy, or changed.
type entryPointer[T any] interface {
	*T
	self() *Named
}

// everyNamed returns the names of the entries of every list.
func (r *Ruleset) everyNamed() []*Named {
	return slices.Concat(namePointers(r.Attributes), namePointers(r.Skills), namePointers(r.Difficulties), namePointers(r.Bands),
		namePointers(r.Covers), r.gearNames(), namePointers(r.Coins), namePointers(r.States), namePointers(r.Archetypes), namePointers(r.StockNPCs),
		namePointers(r.Spells), namePointers(r.Advantages), namePointers(r.Races), namePointers(r.Modes), namePointers(r.Worlds))
}

func (r *Ruleset) gearNames() []*Named {
	return slices.Concat(namePointers(r.Weapons), namePointers(r.Armours), namePointers(r.Shields), namePointers(r.Goods))
}

func (r *Ruleset) noteKeys() {
	for _, n := range r.everyNamed() {
		n.keys = n.allKeys()
	}
}

func countKeys(group []*Named) int {
	count := 0
	for _, n := range group {
		count += len(n.allKeys())
	}
	return count
}

func (r *Ruleset) buildIndexes() {
	all := r.everyNamed()
	r.index = indexes{
		english: map[string]string{}, skills: make(map[string]*Skill, len(r.Skills)), entries: len(all), names: countKeys(all),
	}
	x := &r.index
	x.traits.Grow(x.addGroup(slices.Concat(namePointers(r.Attributes), namePointers(r.Skills))))
	for _, a := range r.Attributes {
		x.traits.AddKeys(Trait{Name: a.Name, IsAttribute: true}, a.allKeys()...)
	}
	for i, s := range r.Skills {
		x.traits.AddKeys(Trait{Name: s.Name}, s.allKeys()...)
		x.skills[s.Name] = cmp.Or(x.skills[s.Name], &r.Skills[i])
	}
	gear := r.gearNames()
	x.gear.Grow(x.addGroup(gear))
	for _, n := range gear {
		x.gear.AddKeys(n.Name, n.allKeys()...)
	}
	indexList(x, &x.difficulties, r.Difficulties)
	indexList(x, &x.bands, r.Bands)
	indexList(x, &x.covers, r.Covers)
	indexList(x, &x.weapons, r.Weapons)
	indexList(x, &x.goods, r.Goods)
	indexList(x, &x.coins, r.Coins)
	indexList(x, &x.states, r.States)
	indexList(x, &x.archetypes, r.Archetypes)
	indexList(x, &x.stock, r.StockNPCs)
	indexList(x, &x.spells, r.Spells)
	indexList(x, &x.advantages, r.Advantages)
	indexList(x, &x.races, r.Races)
	indexList(x, &x.worlds, r.Worlds)
	x.addGroup([]*Named{&r.Named})
	r.readGifts()
}

// addGroup notes the English names of a group, and drops each alias that another of its members
// has as a name: a table that adds Escalar no longer means Atletismo by it. It returns how many names are left.
func (x *indexes) addGroup(group []*Named) int {
	taken := make(map[string]bool, len(group))
	for _, n := range group {
		taken[n.key()] = true
		if n.English != "" && x.english[n.Name] == "" {
			x.english[n.Name] = n.English
		}
	}
	for _, n := range group {
		keys := n.allKeys()
		if slices.ContainsFunc(keys[len(keys)-len(n.Aliases):], func(key string) bool { return taken[key] }) {
			n.Aliases = slices.DeleteFunc(slices.Clone(n.Aliases), func(alias string) bool { return taken[names.Key(alias)] })
			n.keys = nil
			n.keys = n.allKeys()
		}
	}
	return countKeys(group)
}

func indexList[T any, P entryPointer[T]](x *indexes, index *names.Index[*T], list []T) {
	index.Grow(x.addGroup(namePointers[T, P](list)))
	for i := range list {
		index.AddKeys(&list[i], P(&list[i]).self().allKeys()...)
	}
}

func namePointers[T any, P entryPointer[T]](list []T) []*Named {
	all := make([]*Named, len(list))
	for i := range list {
		all[i] = P(&list[i]).self()
	}
	return all
}

func namesOf[T entry](list []T) []Named {
	all := make([]Named, len(list))
	for i, e := range list {
		all[i] = e.named()
	}
	return all
}

// combatGear names the weapons, armours and shields.
func (r *Ruleset) combatGear() []Named {
	return slices.Concat(namesOf(r.Weapons), namesOf(r.Armours), namesOf(r.Shields))
}

// find returns the entry with exactly this name, or nil.
func find[T any, P entryPointer[T]](list []T, name string) *T {
	for i := range list {
		if P(&list[i]).self().Name == name {
			return &list[i]
		}
	}
	return nil
}

// position returns the place of the entry with this name, whatever its case and accents, or -1.
func position[T any, P entryPointer[T]](list []T, name string) int {
	key := names.Key(name)
	for i := range list {
		if P(&list[i]).self().key() == key {
			return i
		}
	}
	return -1
}

// Traits finds attributes and skills. The attributes' letters are not in it.
func (r *Ruleset) Traits() *names.Index[Trait] { return &r.index.traits }

// GearIndex finds the exact name of a weapon, armour, shield or good.
func (r *Ruleset) GearIndex() *names.Index[string] { return &r.index.gear }

// DifficultyIndex finds named difficulties.
func (r *Ruleset) DifficultyIndex() *names.Index[*Difficulty] { return &r.index.difficulties }

// BandIndex finds range bands.
func (r *Ruleset) BandIndex() *names.Index[*Band] { return &r.index.bands }

// CoverIndex finds covers and postures.
func (r *Ruleset) CoverIndex() *names.Index[*Cover] { return &r.index.covers }

// WeaponIndex finds weapons.
func (r *Ruleset) WeaponIndex() *names.Index[*Weapon] { return &r.index.weapons }

// GoodIndex finds lines of the price list.
func (r *Ruleset) GoodIndex() *names.Index[*Good] { return &r.index.goods }

// CoinIndex finds coins.
func (r *Ruleset) CoinIndex() *names.Index[*Coin] { return &r.index.coins }

// StockIndex finds stock NPCs.
func (r *Ruleset) StockIndex() *names.Index[*Template] { return &r.index.stock }

// ArchetypeIndex finds archetypes.
func (r *Ruleset) ArchetypeIndex() *names.Index[*Template] { return &r.index.archetypes }

// SpellIndex finds spells.
func (r *Ruleset) SpellIndex() *names.Index[*Spell] { return &r.index.spells }

// AdvantageIndex finds advantages.
func (r *Ruleset) AdvantageIndex() *names.Index[*Advantage] { return &r.index.advantages }

// RaceIndex finds races.
func (r *Ruleset) RaceIndex() *names.Index[*Race] { return &r.index.races }

// WorldIndex finds settings.
func (r *Ruleset) WorldIndex() *names.Index[*World] { return &r.index.worlds }

// Attribute returns the attribute in play with exactly this name, or nil.
func (r *Ruleset) Attribute(name string) *Attribute { return find(r.Attributes, name) }

// Skill returns the skill in play with exactly this name, or nil.
func (r *Ruleset) Skill(name string) *Skill {
	if r.index.skills != nil {
		return r.index.skills[name]
	}
	return find(r.Skills, name)
}

// Weapon returns the weapon with exactly this name, or nil.
func (r *Ruleset) Weapon(name string) *Weapon { return find(r.Weapons, name) }

// Armour returns the armour with exactly this name, or nil.
func (r *Ruleset) Armour(name string) *Armour { return find(r.Armours, name) }

// Band returns the range band with exactly this name, or nil.
func (r *Ruleset) Band(name string) *Band { return find(r.Bands, name) }

// AttributeByLetter returns the attribute that a letter, in any case, stands for, or nil.
func (r *Ruleset) AttributeByLetter(letter string) *Attribute {
	letter = names.Fold(letter)
	for i, a := range r.Attributes {
		if letter != "" && len(a.Letter) <= maxLetter*utf8.UTFMax && names.Fold(a.Letter) == letter {
			return &r.Attributes[i]
		}
	}
	return nil
}
