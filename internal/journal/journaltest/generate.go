package journaltest

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"cronista/internal/event"
)

var sentences = []string{
	"La niebla sube desde el río y borra el camino de vuelta.",
	"—¿Habéis oído eso? Hay alguien más en el molino.",
	"Me pego al muro y avanzo sin hacer ruido hasta la esquina.",
	"Un foco barre el patio cada veinte segundos; entre pasada y pasada solo hay barro y alambre.",
	"—¡Al suelo! ¡Nos han visto!",
	"Sobre la mesa quedan un mapa a medio quemar, dos tazas aún calientes y una llave con el número 7.",
	"Cuento las balas que me quedan y no me gusta el resultado.",
	"El tren pasa a las 3:15, y el puente no aguantará más que eso.",
	"Le enseño los papeles con la mejor de mis sonrisas (y la mano en el bolsillo).",
	"Nadie contesta. Solo se oye gotear el agua en algún lugar del sótano.",
}

var places = []string{"El molino", "La estación", "El puente", "La bodega", "El cuartel", "La frontera"}

// Generate writes a campaign of a little over so many events, spread over closed sessions: scenes,
// posts, open and secret rolls, edits, retractions, notes, and fights with NPCs. It is the same
// story on every run.
func Generate(tb testing.TB, events, sessions int) *Game {
	tb.Helper()
	g := New(tb)
	s := story{Game: g, rng: rand.New(g.chance)}
	s.party = []*Character{g.Player(Ana, "Winston"), g.Player(Luis, "Irène"), g.Player(Marta, "Tomás")}
	for n := 1; n <= sessions; n++ {
		g.Session(pick(s.rng, places))
		g.Scene(pick(s.rng, places))
		for g.head.Seq < uint64(events*n/sessions) {
			s.step()
		}
		g.End(s.prose())
		g.Now = g.Now.Add(7 * 24 * time.Hour).Truncate(time.Hour)
	}
	g.Flush()
	return g
}

type story struct {
	*Game
	rng   *rand.Rand
	party []*Character
	foes  []*Character
}

// maxFoes bounds the cast: past it, old enemies come back.
const maxFoes = 200

func pick[T any](rng *rand.Rand, from []T) T { return from[rng.IntN(len(from))] }

func (s *story) prose() string {
	parts := make([]string, 1+s.rng.IntN(4))
	for i := range parts {
		parts[i] = pick(s.rng, sentences)
	}
	return strings.Join(parts, " ")
}

func (s *story) step() {
	hero, skill := pick(s.rng, s.party), pick(s.rng, s.Rules.Skills).Name
	switch n := s.rng.IntN(200); {
	case n < 55:
		s.Narrate(s.prose())
	case n < 125:
		s.Say(hero, s.prose())
	case n < 135:
		text := event.Plain(s.prose()+" ").Add("¡Ahora!", event.Style{Bold: true})
		s.Act(hero.Owner, Open(s.speech(hero, text)))
	case n < 180:
		s.Check(hero, skill, 10+5*s.rng.IntN(3))
	case n < 184:
		roll := s.SkillRoll(hero, skill, 15)
		thrown := s.Throw("1o3d10", roll)
		text := append(event.Plain(s.prose()+" "), event.Span{Text: "[[" + skill + " 15]]", Roll: roll.N})
		s.Act(hero.Owner, thrown, Open(s.speech(hero, text)))
	case n < 189:
		roll := s.SkillRoll(hero, skill, 15)
		roll.Secret = true
		s.Act(hero.Owner, s.Throw("1o3d10", roll))
	case n < 192:
		s.Act(hero.Owner, Open(&event.Edit{Post: s.Say(hero, s.prose()), Text: event.Plain(s.prose())}))
	case n < 193:
		s.Act(hero.Owner, Open(&event.Retract{Post: s.Say(hero, s.prose())}))
	case n < 194:
		s.Act(GM, Open(&event.Highlight{Action: s.Say(hero, s.prose())}))
	case n < 196:
		s.Act(GM, Hidden(&event.Post{Kind: event.Note, Text: event.Plain(s.prose()), Origin: s.origin()}))
	case n < 199:
		s.Scene(pick(s.rng, places))
	default:
		s.fight()
	}
}

func (s *story) fight() {
	if len(s.foes) < maxFoes {
		s.foes = append(s.foes, s.NPC(fmt.Sprint("Centinela ", len(s.foes)+1)))
	}
	foe := s.foes[len(s.foes)-1]
	fighters := append([]*Character{foe}, s.party...)
	fight := event.Fight{Round: 1, Phase: 1}
	parts := []Part{Open(&event.Effect{Kind: event.FightStarted})}
	for _, c := range fighters {
		c.Condition.HP, c.Condition.Status = c.Condition.MaxHP, event.Healthy
		roll := RollBy(c, event.KindInitiative, "1o3d10")
		parts = append(parts, s.Throw("1o3d10+6", roll))
		fight.Order = append(fight.Order, event.Fighter{Character: c.ID, Initiative: roll.Total, Actions: 1})
	}
	s.Act(GM, append(parts, Open(&event.Effect{Kind: event.RoundStarted, To: 1}, &fight))...)

	for fight.Round <= 3 && !foe.Condition.Status.Down() {
		attacker, target := fighters[fight.Turn], foe
		if attacker == foe {
			target = pick(s.rng, s.party)
		}
		told, values := s.attack(attacker, target)
		if fight.Turn = (fight.Turn + 1) % len(fighters); fight.Turn == 0 {
			fight.Round++
			told = append(told, Open(&event.Effect{Kind: event.RoundStarted, To: fight.Round})...)
		}
		s.Act(attacker.player(), told, values, Open(&fight))
	}
	s.Act(GM, Open(&event.Effect{Kind: event.FightEnded, To: fight.Round}, &event.Fight{}))
}

func (s *story) attack(attacker, target *Character) (told, values Part) {
	weapon := pick(s.rng, s.Rules.Weapons).Name
	attack := s.SkillRoll(attacker, s.Rules.Formulas.Ranged, 14)
	attack.Kind, attack.Weapon, attack.Target = event.KindAttack, weapon, target.Sheet.Name
	told = s.Throw("1o3d10", attack)
	if !attack.Result.Succeeded() {
		return told, nil
	}
	damage := RollBy(attacker, event.KindDamage, "1d6!")
	damage.Weapon, damage.Target = weapon, target.Sheet.Name
	told = append(told, s.Throw("1d6!", damage)...)
	lost := damage.Total
	if !target.NPC { // the party lasts the whole campaign
		lost = min(lost, target.Condition.HP-1)
	}
	hurt, values := s.Hurt(target, lost)
	return append(told, hurt...), values
}
