package campaign

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
)

// Limits on a cast, well above real play.
const (
	MaxCharacters = 500 // in play at once
	MaxPerPlayer  = 20
	MaxCopies     = 50 // in one command
	MaxHorde      = 10_000
)

// Named returns the character, retired or not, who has exactly this name, or nil.
func (a *Action) Named(name string) *Character {
	key := names.Key(name)
	for _, c := range a.cast() {
		if c.NameKey() == key {
			return a.Character(c.ID)
		}
	}
	return nil
}

func (a *Action) requireFreeName(name string) error {
	if other := a.Named(name); other != nil {
		return msg.Refuse("cast.name_taken", "Name", other.Name())
	}
	return nil
}

// Create adds a player character of the sender's, or an NPC.
func (a *Action) Create(sheet event.Sheet, npc bool) (*Character, error) {
	if npc {
		if err := a.requireGM(); err != nil {
			return nil, err
		}
	}
	if !a.byGM() {
		sheet.Stated, sheet.Damage = nil, ""
	}
	c, err := a.add(sheet, npc)
	if err != nil {
		return nil, err
	}
	a.tell(c, event.Effect{Kind: event.Created, Subject: sheet.Occupation})
	a.tellOwnGear(c, event.Sheet{})
	return c, a.checkGear(c, event.Sheet{})
}

func (a *Action) add(sheet event.Sheet, npc bool) (*Character, error) {
	if err := a.requireFreeName(sheet.Name); err != nil {
		return nil, err
	}
	if err := a.requirePlace(npc); err != nil {
		return nil, err
	}
	a.lastCharacter++
	c := &Character{Character: event.Character{ID: a.lastCharacter, NPC: npc, Sheet: sheet.Clone()}}
	if !npc {
		c.Owner, c.Picked = a.ctx.By, a.ID()
	}
	c.Condition.Character = c.ID
	c.Condition = a.rules().Settled(c.Figure())
	c.noteKey()
	a.drafts[c.ID] = c
	err := a.requireRoom(c)
	a.addedBytes += sheetSize(&c.Sheet)
	return c, err
}

// requirePlace refuses one more character in a cast that is full.
func (a *Action) requirePlace(npc bool) error {
	cast, inPlay, own := a.cast(), 0, 0
	for _, c := range cast {
		if !c.Retired {
			inPlay++
		}
		if !c.Retired && c.Owner.ID == a.ctx.By.ID {
			own++
		}
	}
	switch {
	case len(cast) >= MaxCast:
		return msg.Refuse("cast.too_many_ever", "N", MaxCast)
	case inPlay >= MaxCharacters:
		return msg.Refuse("cast.full", "N", MaxCharacters)
	case !npc && own >= MaxPerPlayer:
		return msg.Refuse("cast.too_many_own", "N", MaxPerPlayer)
	default:
		return nil
	}
}

// requireReturn refuses to bring a retired character back to a cast that is full.
func (a *Action) requireReturn(c *Character) error {
	if c.Retired && len(slices.DeleteFunc(a.cast(), func(c *Character) bool { return c.Retired })) >= MaxCharacters {
		return msg.Refuse("cast.full", "N", MaxCharacters)
	}
	return nil
}

// Rewrite replaces a character's sheet, and brings them back into play if they had left it.
func (a *Action) Rewrite(id event.CharacterID, sheet event.Sheet) error {
	c := a.Character(id)
	if c == nil {
		return msg.Refuse("action.gone")
	}
	if err := a.MayActFor(c); err != nil {
		return err
	}
	if c.Retired && c.NPC {
		c.Condition = event.Condition{Character: id}
	}
	old := c.Sheet
	c.Sheet = sheet.Clone()
	if !a.byGM() {
		// What only a GM can give is not to be had by pasting it.
		c.Sheet.XP, c.Sheet.Marks, c.Sheet.Journey, c.Sheet.Tough = old.XP, old.Marks, old.Journey, old.Tough
		c.Sheet.Stated, c.Sheet.Damage = old.Stated, old.Damage
	}
	if err := cmp.Or(a.checkGear(c, old), a.requireRoom(c)); err != nil {
		return err
	}
	if c.NPC && (c.Sheet.Damage != old.Damage || !slices.Equal(c.Sheet.Gear, old.Gear)) {
		c.Condition.Weapon = "" // it attacks as the new sheet says
	}
	a.tell(c, event.Effect{Kind: event.Rewritten})
	a.tellOwnGear(c, old)
	if a.state.Session > 0 {
		a.tellChanges(c, old.Attributes, sheet.Attributes)
		a.tellChanges(c, old.Skills, sheet.Skills)
	}
	return a.reinstate(c)
}

// tellChanges tells each value that a new sheet changes, once the game is under way.
func (a *Action) tellChanges(c *Character, old, now map[string]int) {
	all := slices.AppendSeq(slices.Collect(maps.Keys(old)), maps.Keys(now))
	slices.Sort(all)
	for _, name := range slices.Compact(all) {
		if old[name] != now[name] {
			a.tell(c, event.Effect{Kind: event.ValueSet, Subject: name, From: old[name], To: now[name]})
		}
	}
}

// Copy makes n unhurt NPCs from a sheet, numbered on from any earlier copies.
func (a *Action) Copy(sheet event.Sheet, n int) ([]event.CharacterID, error) {
	if err := a.requireGM(); err != nil {
		return nil, err
	}
	if n < 1 || n > MaxCopies {
		return nil, msg.Refuse("cast.copies", "Max", MaxCopies)
	}
	original, last := sheet.Name, 0
	if c := a.Named(original); c != nil && c.CopyOf != "" {
		original = c.CopyOf
	}
	stem := names.Key(original) + " "
	for _, c := range a.cast() {
		if rest, ok := strings.CutPrefix(c.NameKey(), stem); ok {
			number, _ := strconv.Atoi(rest) // a name that goes on with words is no copy
			last = max(last, number)
		}
	}
	ids := make([]event.CharacterID, n)
	for i := range ids {
		sheet.Name = original + " " + strconv.Itoa(last+i+1)
		c, err := a.Create(sheet, true)
		if err != nil {
			return nil, err
		}
		c.CopyOf, ids[i] = original, c.ID
	}
	return ids, nil
}

// Assign hands a character, or an NPC, to a player, back in play if it had left.
// With no player it waits to be claimed. A player whose character is alive goes on playing that one.
func (a *Action) Assign(id event.CharacterID, to event.User) error {
	c, err := a.assignable(id)
	if err != nil {
		return err
	}
	a.handOver(c, to)
	if active := a.state.Active(to.ID); to.ID != 0 && active != nil && active.ID != id && active.Condition.Status != event.Dead {
		c.Picked, a.Character(active.ID).Picked = 0, max(active.Picked, 1)
	}
	return nil
}

func (a *Action) assignable(id event.CharacterID) (*Character, error) {
	if c := a.Character(id); c != nil && a.byGM() {
		if err := a.reinstate(c); err != nil {
			return nil, err
		}
	}
	c, err := a.commanded(id)
	if err == nil && c.Condition.Horde != nil {
		err = msg.Refuse("cast.horde_has_no_player", "Name", c.Name())
	}
	return c, err
}

// Take gives the sender a character that is waiting to be claimed.
func (a *Action) Take(id event.CharacterID) error {
	c, err := a.inPlay(id)
	if err != nil {
		return err
	}
	if c.NPC || c.Owner.ID != 0 {
		return msg.Refuse("cast.not_on_offer", "Name", c.Name())
	}
	a.handOver(c, a.ctx.By)
	return nil
}

// keepBack takes a GM's private notes off an NPC whose sheet the table is about to see. Its counters
// become secret ones, and its shortcuts go.
func (a *Action) keepBack(c *Character) {
	if !c.NPC {
		return
	}
	for _, counter := range c.Condition.Counters {
		counter.Of = c.ID
		a.counters.Secret = append(a.counters.Secret, counter)
	}
	c.Condition.Counters, c.Shortcuts = nil, nil
}

func (a *Action) handOver(c *Character, to event.User) {
	if c.NPC && a.rules().Options.ToughFactor > 0 {
		c.Sheet.Tough = true
	}
	a.keepBack(c)
	c.NPC, c.CopyOf, c.Owner, c.Picked = false, "", to, a.ID()
	c.Companion, c.Absence = false, event.Absence{}
	a.tell(c, event.Effect{Kind: event.Assigned, Value: to.Name})
}

// Pick makes one of the sender's characters their active one, bringing it back if it was retired.
func (a *Action) Pick(id event.CharacterID) error {
	c := a.Character(id)
	switch {
	case c == nil:
		return msg.Refuse("action.gone")
	case !c.NPC && c.Owner.ID == 0:
		return a.Take(id)
	case c.NPC:
		return msg.Refuse("action.gms_character", "Name", c.Name())
	case c.Owner.ID != a.ctx.By.ID:
		return msg.Refuse("action.not_yours", "Name", c.Name(), "Owner", c.Owner.Name)
	case c.Companion:
		return msg.Refuse("party.never_active", "Name", c.Name())
	}
	c.Picked = a.ID()
	a.tell(c, event.Effect{Kind: event.Picked})
	return a.reinstate(c)
}

// reinstate brings a character back into play, if they had left it.
func (a *Action) reinstate(c *Character) error {
	if c.Barred && !a.byGM() {
		return msg.Refuse("cast.barred", "Name", c.Name())
	}
	if err := a.requireReturn(c); err != nil {
		return err
	}
	c.Retired, c.Barred = false, false
	return nil
}

// Retire takes a character out of play, and out of any fight. Their sheet is kept.
func (a *Action) Retire(id event.CharacterID) error {
	c, err := a.controlled(id)
	if err != nil {
		return err
	}
	if a.fight.Place(id) >= 0 && c.Condition.Status != event.Dead && !a.byGM() {
		return msg.Refuse("cast.retire_in_fight", "Name", c.Name())
	}
	c.Retired, c.Barred = true, !c.NPC && c.Owner.ID != a.ctx.By.ID
	a.tell(c, event.Effect{Kind: event.Retired})
	return a.removeFighter(c)
}

// TakeOver turns a player character into an NPC.
func (a *Action) TakeOver(id event.CharacterID) error {
	c, err := a.commanded(id)
	if err != nil {
		return err
	}
	a.tell(c, event.Effect{Kind: event.BecameNPC})
	c.NPC, c.Owner, c.Picked = true, event.User{}, 0
	c.Companion, c.Absence = false, event.Absence{}
	return nil
}

// FormHorde turns an NPC into a horde of n, or changes a horde's number.
func (a *Action) FormHorde(id event.CharacterID, n int) error {
	c, err := a.commanded(id)
	switch {
	case err != nil:
		return err
	case !c.NPC:
		return msg.Refuse("cast.horde_needs_npc", "Name", c.Name())
	case n < 1 || n > MaxHorde:
		return msg.Refuse("cast.horde_size", "Max", MaxHorde)
	}
	c.Condition.Horde, c.Condition.HP = &n, c.Condition.MaxHP
	a.use(c)
	a.tell(c, event.Effect{Kind: event.HordeFormed, To: n})
	return nil
}
