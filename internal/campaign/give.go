package campaign

import (
	"cronista/internal/event"
	"cronista/internal/msg"
)

// parties returns the drafts of a character of the sender's and of another who gets something from them.
func (a *Action) parties(from, to event.CharacterID) (giver, taker *Character, err error) {
	if giver, err = a.controlled(from); err != nil {
		return nil, nil, err
	}
	taker, err = a.inPlay(to)
	switch {
	case err != nil:
	case taker == giver:
		err = msg.Refuse("give.self", "Name", giver.Name())
	case !a.byGM() && !a.known(taker):
		err = a.MayActFor(taker)
	default:
		a.use(giver)
		a.use(taker)
	}
	return giver, taker, err
}

// tellGift tells of a gift in one sentence if the table can see both sides, and otherwise of each side apart.
func (a *Action) tellGift(giver, taker *Character, gift, lost, gained event.Effect) {
	if !a.known(giver) || !a.known(taker) || giver.NPC && taker.NPC {
		a.tell(giver, lost)
		a.tell(taker, gained)
		return
	}
	gift.Character, gift.Name, gift.Value = giver.ID, giver.Name(), taker.Name()
	a.announce(gift)
}

// GiveGear passes so many of an item from one character to another.
func (a *Action) GiveGear(from, to event.CharacterID, item event.Item) error {
	giver, taker, err := a.parties(from, to)
	if err != nil {
		return err
	}
	at := gearAt(giver, item.Name)
	if at < 0 {
		return msg.Refuse("attack.not_carried", "Name", giver.Name(), "Item", msg.Name(item.Name))
	}
	left := giver.Sheet.Gear[at].Count - item.Count
	if left < 0 {
		return msg.Refuse("give.too_few", "Name", giver.Name(), "Item", msg.Name(item.Name), "N", item.Count)
	}
	// Gear that changes hands keeps its figures, and a weapon is as loaded as it was.
	item.Own = giver.Sheet.Gear[at].Own
	if fired := giver.Condition.Fired[item.Name]; fired > 0 && left == 0 && gearAt(taker, item.Name) < 0 {
		put(&taker.Condition.Fired, item.Name, fired)
	}
	if err := a.addItem(taker, item); err != nil {
		return err
	}
	removeItem(giver, item)
	a.tellGift(giver, taker, event.Effect{Kind: event.GearGiven, Subject: item.Name, Amount: item.Count},
		event.Effect{Kind: event.GearLost, Subject: item.Name, Amount: item.Count, To: left},
		event.Effect{Kind: event.GearGained, Subject: item.Name, Amount: item.Count})
	return nil
}

// GiveMoney passes an amount of the smallest coin from one character's purse to another's.
func (a *Action) GiveMoney(from, to event.CharacterID, amount int) error {
	giver, taker, err := a.parties(from, to)
	switch {
	case err != nil:
		return err
	case amount < 1:
		return msg.Refuse("give.nothing")
	case amount > giver.Sheet.Purse:
		return cannotAfford(giver, amount)
	case taker.Sheet.Purse+amount > MaxPurse:
		return msg.Refuse("gear.purse_limit", "Max", msg.Money(MaxPurse))
	}
	a.tellGift(giver, taker, event.Effect{Kind: event.MoneyGiven, Amount: amount},
		event.Effect{Kind: event.PurseChanged, From: giver.Sheet.Purse, To: giver.Sheet.Purse - amount},
		event.Effect{Kind: event.PurseChanged, From: taker.Sheet.Purse, To: taker.Sheet.Purse + amount})
	giver.Sheet.Purse -= amount
	taker.Sheet.Purse += amount
	return nil
}

// ShareOut divides an amount of the smallest coin equally among some characters or, with none, among
// those of the party who get a share. What cannot be divided goes to nobody.
func (a *Action) ShareOut(ids []event.CharacterID, amount int) error {
	cast, err := a.orParty(ids)
	if err != nil {
		return err
	}
	share := amount / len(cast)
	if share < 1 {
		return msg.Refuse("give.too_little", "Amount", msg.Money(amount), "N", len(cast))
	}
	a.announce(event.Effect{Kind: event.SharedOut, Amount: amount, To: share, From: amount % len(cast)})
	return Each(cast, func(c *Character) error { return a.SetPurse(c.ID, c.Sheet.Purse+share) })
}
