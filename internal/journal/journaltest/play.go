package journaltest

import (
	"bytes"
	"image"
	"image/color"
	"image/png"

	"cronista/internal/dice"
	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/rules"
)

// Renew reveals the seeds and commits to new ones. It returns the hash that the bot would post.
func (g *Game) Renew() eventlog.Hash {
	g.Act(GM, g.renewal(g.head.Seq+1))
	return g.head.Hash
}

// renewal returns the events that renew the seal, for when the first will be record seq.
func (g *Game) renewal(seq uint64) Part {
	part := Open(&event.Unseal{Seal: g.seal, Seed: g.open.String()})
	part = append(part, Hidden(&event.Unseal{Seal: g.seal, Secret: true, Seed: g.secret.String()})...)
	return append(part, g.newSeal(seq+2)...)
}

func (g *Game) newSeal(seq uint64) Part {
	g.seal = seq
	_, _ = g.chance.Read(g.open[:]) // it never fails
	_, _ = g.chance.Read(g.secret[:])
	return Open(&event.Seal{Open: g.open.Commitment(), Secret: g.secret.Commitment(), Rolls: g.rolls})
}

// Seeds returns the seeds that are still sealed.
func (g *Game) Seeds() (open, secret dice.Seed) { return g.open, g.secret }

// Session opens the next session.
func (g *Game) Session(title string) event.ActionID {
	g.session++
	return g.Act(GM, Open(&event.Session{N: g.session, Title: title}))
}

// End closes the session and renews the seal, whose hash it returns.
func (g *Game) End(summary string) eventlog.Hash {
	g.Act(GM, Open(&event.SessionEnd{N: g.session, Summary: event.Plain(summary)}), g.renewal(g.head.Seq+2))
	return g.head.Hash
}

// Scene starts a scene.
func (g *Game) Scene(title string) event.ActionID { return g.Act(GM, Open(&event.Scene{Title: title})) }

// Narrate posts the GM's narration.
func (g *Game) Narrate(text string) event.ActionID {
	return g.Act(GM, Open(&event.Post{Kind: event.Narration, Text: event.Plain(text), Origin: g.origin()}))
}

// Say posts as a character.
func (g *Game) Say(c *Character, text string) event.ActionID {
	return g.Act(c.player(), Open(g.speech(c, event.Plain(text))))
}

func (g *Game) speech(c *Character, text event.Text) *event.Post {
	return &event.Post{Kind: event.Speech, Character: c.ID, Speaker: c.Sheet.Name, Text: text, Origin: g.origin()}
}

func (g *Game) origin() event.Origin { return event.Origin{Chat: -100, Message: int(g.head.Seq) + 1} }

// Photo posts a picture, different each time, with a caption. It returns the post and the file.
func (g *Game) Photo(caption string) (event.ActionID, []byte) {
	g.tb.Helper()
	picture := image.NewRGBA(image.Rect(0, 0, 64, 48))
	for i := range 64 * 48 {
		picture.Set(i%64, i/64, color.RGBA{uint8(g.head.Seq), uint8(g.head.Seq >> 8), uint8(i / 16), 255})
	}
	var file bytes.Buffer
	g.must(png.Encode(&file, picture))
	g.must(g.DB.Update(func(tx *eventlog.Tx) error {
		_, err := tx.PutBlob(eventlog.ID(g.ID), file.Bytes())
		return err
	}))
	post := g.Act(GM, Open(&event.Post{Kind: event.Narration, Text: event.Plain(caption), Media: event.MediaPhoto, Origin: g.origin()}))
	g.Act(GM, Open(&event.Photo{Post: post, SHA256: eventlog.Sum(file.Bytes()).String(), MIME: "image/png", Width: 64, Height: 48}))
	return post, file.Bytes()
}

// Character is a character as the game last wrote it.
type Character struct {
	event.Character
	Condition event.Condition
}

func (c *Character) player() event.User {
	if c.NPC {
		return GM
	}
	return c.Owner
}

// Player creates a player's character from one of the ruleset's archetypes.
func (g *Game) Player(owner event.User, name string) *Character {
	c := g.character(name, g.Rules.Archetypes, false)
	c.Owner, c.Picked = owner, event.ActionID(g.head.Seq+1)
	created := &event.Effect{Kind: event.Created, Character: c.ID, Name: name, Subject: c.Sheet.Occupation}
	g.Act(owner, Open(created, &c.Character, &c.Condition))
	return c
}

// NPC creates an NPC from the ruleset's stock, and tells the table that it exists.
func (g *Game) NPC(name string) *Character {
	c := g.character(name, g.Rules.StockNPCs, true)
	g.Act(GM, Hidden(&c.Character, &c.Condition), Open(c.shown()))
	return c
}

func (c *Character) shown() *event.NPC {
	return &event.NPC{ID: c.ID, Name: c.Sheet.Name, Status: c.Condition.Status, Retired: c.Retired}
}

func (g *Game) character(name string, templates []rules.Template, npc bool) *Character {
	template := &templates[int(g.characters)%len(templates)]
	g.characters++
	sheet := g.Rules.FromTemplate(template, npc)
	sheet.Name, sheet.Gear = name, nil
	for _, item := range template.Gear {
		sheet.Gear = append(sheet.Gear, event.Item{Name: item, Count: 1})
	}
	hp := g.Rules.MaxHP(sheet)
	return &Character{
		Character: event.Character{ID: g.characters, NPC: npc, Sheet: sheet},
		Condition: event.Condition{Character: g.characters, HP: hp, MaxHP: hp, Status: event.Healthy, Token: event.TokenHeld},
	}
}

// Throw makes roll the campaign's next: it numbers it, throws the dice of notation under the seal,
// and fills in its total and, unless it has one, a plain success or failure. It returns the events
// to give to Act, which for a Secret or Veiled roll are several, as in a real log.
func (g *Game) Throw(notation string, roll *event.Roll) Part {
	g.tb.Helper()
	expr, err := dice.Parse(notation)
	g.must(err)
	g.rolls++
	roll.N, roll.Seal = g.rolls, g.seal
	seed := g.open
	if roll.Secret {
		seed = g.secret
	}
	if roll.Manual {
		seed = dice.Seed{}
	}
	thrown, err := expr.Throw(dice.Sealed(seed, roll.N))
	g.must(err)
	for _, pool := range thrown {
		roll.Pools = append(roll.Pools, rules.StoredPool(pool))
	}
	if expr.Flat != 0 {
		roll.Terms = append(roll.Terms, event.Term{Source: event.FromNumber, Value: expr.Flat})
	}
	roll.Total = roll.Reckon()
	fill(&roll.Kind, event.KindFree)
	fill(&roll.Label, notation)
	fill(&roll.Result, verdict(roll))
	return rollEvents(*roll)
}

func verdict(roll *event.Roll) event.Result {
	difficulty, has := roll.Difficulty()
	switch {
	case !has:
		return event.NoResult
	case roll.Total >= difficulty+10:
		return event.Critical
	case roll.Total >= difficulty:
		return event.Success
	case roll.Total <= difficulty-8:
		return event.Fumble
	default:
		return event.Failure
	}
}

func rollEvents(roll event.Roll) Part {
	var part, terms Part
	audience := event.ToTable()
	if roll.Secret {
		part, audience = Open(&event.SecretRoll{N: roll.N, Seal: roll.Seal}), event.ToGMs()
		if roll.Player.ID != 0 {
			audience = event.ToGMs(roll.Player.ID)
		}
	}
	if roll.Veiled {
		terms = Hidden(&event.RollTerms{N: roll.N, Steps: roll.Steps, Terms: roll.Terms})
		roll.Steps, roll.Terms = nil, nil
	}
	return append(append(part, To(audience, &roll)...), terms...)
}

// RollBy returns an empty roll of a character's, for Throw. An NPC's is Veiled.
func RollBy(c *Character, kind event.RollKind, label string) *event.Roll {
	return &event.Roll{Kind: kind, Label: label, Character: c.ID, Name: c.Sheet.Name, Player: c.Owner, Veiled: c.NPC}
}

// SkillRoll returns a character's roll of a skill, with its terms, for Throw("1o3d10", …).
func (g *Game) SkillRoll(c *Character, skill string, difficulty int) *event.Roll {
	roll, attribute := RollBy(c, event.KindSkill, skill), g.Rules.AttributeOf(c.Sheet, skill)
	roll.Terms = []event.Term{
		{Source: event.FromAttribute, Name: attribute, Value: c.Sheet.Attributes[attribute]},
		{Source: event.FromSkill, Name: skill, Value: c.Sheet.Skills[skill]},
	}
	roll.Against = rules.Fixed(difficulty)
	return roll
}

// Check has a character roll a skill in the open, as an action of its own.
func (g *Game) Check(c *Character, skill string, difficulty int) *event.Roll {
	roll := g.SkillRoll(c, skill, difficulty)
	g.Act(c.player(), g.Throw("1o3d10", roll))
	return roll
}

// Hurt takes hit points from a character, and returns the effects to tell and the new values.
func (g *Game) Hurt(c *Character, amount int) (told, values Part) {
	was := c.Condition
	c.Condition.HP -= amount
	c.Condition.Status = g.Rules.Status(c.Sheet, c.Condition.HP)
	veiled := event.Effect{Kind: event.Hurt, Character: c.ID, Name: c.Sheet.Name, Was: was.Status, Status: c.Condition.Status}
	whole := veiled
	whole.From, whole.To, whole.Max = was.HP, c.Condition.HP, was.MaxHP
	if !c.NPC {
		return Open(&whole), Open(new(c.Condition))
	}
	veiled.Veiled = true
	return append(Open(&veiled), Hidden(&whole)...), append(Hidden(new(c.Condition)), Open(c.shown())...)
}
