package bot

import (
	"errors"
	"slices"

	"cronista/internal/bot/memo"
	"cronista/internal/bot/parse"
	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/rules"
)

// attack is /atacar.
func (c *call) attack() error {
	a, args, err := c.beginRolling()
	if err != nil {
		return err
	}
	as, secret, err := args.Attack()
	if errors.Is(err, errIncomplete) {
		return c.attackWhom(c.state().Character(as.Who), args)
	}
	if err != nil {
		return err
	}
	if secret {
		a.InSecret()
	}
	if err := c.whichWeapon(as, args); err != nil {
		return err
	}
	return c.finishWith(a, c.withRemedy(a.Attack(as), as.Who), c.borrowed)
}

func (c *call) attackWhom(attacker *campaign.Character, args parse.Args) error {
	var choices []choice
	for _, enemy := range c.enemies(attacker) {
		choices = append(choices, choice{"⚔️ " + enemy.Name(), "/" + c.command.name + " " + args.String() + " , " + parse.Ref(enemy.ID)})
	}
	if len(choices) == 0 {
		return msg.Refuse("fight.no_enemies", "Name", attacker.Name())
	}
	return &question{message: msg.New("fight.attack_whom", "Name", attacker.Name()), choices: choices}
}

// whichWeapon asks where the usual rule would have a player who carries several weapons, and has used
// none, shoot with bare hands or punch at a tap.
func (c *call) whichWeapon(as campaign.Assault, args parse.Args) error {
	ch, r := c.state().Character(as.Who), c.rules()
	carried := r.Carried(ch.Sheet)
	undecided := len(as.Weapons) == 0 && len(carried) > 1 && ch.Condition.Weapon == ""
	if !undecided || ch.NPC || !c.state().Controls(c.from.ID, ch) || c.update.Press == nil && r.WithinReach(as.Distance) {
		return nil
	}
	var choices []choice
	for _, weapon := range carried {
		choices = append(choices, choice{c.p.Name(weapon.Name), "/atacar " + args.String() + " con " + weapon.Name})
	}
	choices = append(choices, choice{c.p.Text("button.bare_hands"), "/atacar " + args.String() + " con pelea"})
	return &question{message: msg.New("fight.which_weapon", "Name", ch.Name()), choices: choices}
}

// borrowed is the news of an action in which a player used a weapon that was not on their sheet.
func (c *call) borrowed(d deed) news {
	var choices []choice
	for _, e := range payloads[*event.Effect](d.events) {
		ch := c.state().Character(e.Character)
		if e.Kind == event.GearGained && !ch.NPC && slices.Contains(c.rules().Carried(ch.Sheet), c.rules().Weapon(e.Subject)) {
			label := c.p.Text("button.take_away", "Item", msg.Name(e.Subject))
			choices = append(choices, choice{label, "/equipo " + parse.Ref(e.Character) + ": -" + e.Subject})
		}
	}
	return news{buttons: c.offer(memo.Offer{GM: true}, choices)}
}

// withWeapon runs a command of the form "[Quién:] [arma]".
func (c *call) withWeapon(do func(*campaign.Action, event.CharacterID, *rules.Weapon) error) error {
	a, args, err := c.beginRolling()
	if err != nil {
		return err
	}
	ch, rest, err := args.Who()
	switch {
	case err != nil:
		return err
	case ch == nil:
		return parse.ErrNoActor
	case c.command.name == "apuntar" && !c.state().Controls(c.from.ID, ch) && c.actor() != nil:
		ch = c.actor() // "/apuntar Zombi 3" names the target, which aiming does not need
	}
	var weapon *rules.Weapon
	if !rest.Empty() && (c.command.name != "apuntar" || !rest.NamesCharacter()) {
		if weapon, err = rest.Weapon(ch); err != nil {
			return err
		}
	}
	return c.finishWith(a, do(a, ch.ID, weapon), c.borrowed)
}

// aim is /apuntar.
func (c *call) aim() error { return c.withWeapon((*campaign.Action).Aim) }

// reload is /recargar.
func (c *call) reload() error { return c.withWeapon((*campaign.Action).Reload) }

// grenade is /granada.
func (c *call) grenade() error {
	if !c.rules().HasGrenades() {
		return msg.Refuse("grenade.not_in_ruleset")
	}
	a, args, err := c.beginRolling()
	if err != nil {
		return err
	}
	if args.Empty() && c.actor() != nil {
		return c.attackWhom(c.actor(), args)
	}
	lob, err := args.Grenade()
	if err != nil {
		return err
	}
	return c.finish(a, a.Grenade(lob))
}

// suppress is /suprimir.
func (c *call) suppress() error {
	if !c.rules().Options.Suppression {
		return msg.Refuse("attack.no_suppression")
	}
	a, args, err := c.beginRolling()
	if err != nil {
		return err
	}
	if args.Empty() && c.actor() != nil {
		return c.attackWhom(c.actor(), args)
	}
	volley, err := args.Suppression()
	if err != nil {
		return err
	}
	return c.finishWith(a, c.withRemedy(a.Suppress(volley.Who, volley.Targets, volley.Weapon), volley.Who), c.borrowed)
}

// expose is /expuesto.
func (c *call) expose() error {
	a, args, err := c.beginRolling()
	if err != nil {
		return err
	}
	if args.Empty() {
		return c.choose("fight.expose_who", func(ch *campaign.Character) bool {
			return slices.ContainsFunc(campaign.Suppressors(c.state().Characters, ch.ID), c.state().Known)
		})
	}
	ids, err := args.Characters(parse.Target)
	for _, id := range ids {
		if err == nil {
			err = a.Expose(id)
		}
	}
	return c.finish(a, err)
}

// firstAid is /auxilios, as "[Quién:] paciente".
func (c *call) firstAid() error {
	if c.rules().Options.FirstAid.IsZero() {
		return msg.Refuse("healing.no_first_aid")
	}
	a, args, err := c.beginRolling()
	if err != nil {
		return err
	}
	if args.Empty() {
		return c.choose("fight.aid_whom", func(ch *campaign.Character) bool {
			return !ch.NPC && ch.Condition.HP < ch.Condition.MaxHP && ch.Condition.Status != event.Dead && !ch.Condition.Aided
		})
	}
	healer := c.actor()
	who, rest, named := args.AtColon()
	if named = named && !rest.Empty(); named {
		if healer, err = who.Character(parse.Actor); err != nil {
			return err
		}
		args = rest
	}
	patient, err := args.Character(parse.Target)
	switch {
	case err != nil:
		return err
	case healer != nil && (named || !healer.NPC || patient.NPC): // an enemy whose turn it is does not tend the party
		return c.finish(a, a.FirstAid(healer.ID, patient.ID))
	case c.isGM():
		return c.finish(a, a.FirstAid(0, patient.ID))
	default:
		return parse.ErrNoActor
	}
}

// breathe is /aire.
func (c *call) breathe() error {
	a, args, err := c.beginRolling()
	if err != nil {
		return err
	}
	ch := c.actor()
	if !args.Empty() {
		if ch, err = args.Character(parse.Actor); err != nil {
			return err
		}
	}
	if ch == nil {
		return parse.ErrNoActor
	}
	return c.finish(a, a.Breathe(ch.ID))
}
