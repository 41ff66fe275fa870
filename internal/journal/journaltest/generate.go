package journaltest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"cronista/internal/campaign"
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
	return GenerateWiki(tb, events, sessions, 0)
}

// GenerateWiki is Generate with so many entries. With any, a post's sentences after its first are made of
// 30,000 invented words, as often as a language's are used, and name the entries. So an index is as large as a real one.
func GenerateWiki(tb testing.TB, events, sessions, entries int) *Game {
	tb.Helper()
	g := New(tb)
	s := story{Game: g, rng: rand.New(g.chance), entries: entries}
	s.words = rand.NewZipf(s.rng, 1.07, 2, 30_000)
	for i := range entries {
		kinds := event.EntryKinds()
		g.Do(GM, Write(campaign.Subject{Name: EntryName(i), Secret: i%10 == 9}, campaign.Writing{Kind: kinds[i%len(kinds)], Text: event.Plain(s.prose())}))
	}
	s.party = []*campaign.Character{g.Player(Ana, "Winston"), g.Player(Luis, "Irène"), g.Player(Marta, "Tomás")}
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

// Play opens a session in a generated campaign and leaves it open, with a little over so many events.
// It has the same story whatever came before, until the dice make a difference.
func (g *Game) Play(events int) {
	g.tb.Helper()
	s := story{Game: g, rng: rand.New(rand.NewPCG(1, 1)), party: g.State.Party()}
	s.foe = g.State.Characters[len(g.State.Characters)-1]
	g.Session(pick(s.rng, places))
	for end := g.head.Seq + uint64(events); g.head.Seq < end; {
		s.step()
	}
	g.Flush()
}

// Revise has the GM go back over a campaign and change so many in a hundred of its posts. Most are
// reworded; the rest get another speaker or a scene before them, or are moved or cut.
func (g *Game) Revise(percent int) {
	g.tb.Helper()
	var posts []event.Event
	for e, err := range g.Log().Entries(event.Viewer{}) {
		if g.must(err); e.Data.Type() == event.TypePost {
			posts = append(posts, e.Event)
		}
	}
	s := story{Game: g, rng: rand.New(g.chance)}
	for i := 1; i < len(posts); i += 100 / percent {
		switch post := posts[i]; s.rng.IntN(20) {
		case 0:
			g.Do(GM, Revoice(post, "Centinela"))
		case 1:
			g.Do(GM, SceneBefore(post, pick(s.rng, places)))
		case 2:
			g.Do(GM, Move(post, posts[i-1], false))
		case 3:
			g.Do(GM, Retract(post))
		default:
			g.Do(GM, Edit(post, event.Plain(s.prose())))
		}
	}
	g.Flush()
}

type story struct {
	*Game
	rng   *rand.Rand
	party []*campaign.Character
	foe   *campaign.Character
	// entries is how many there are to name, and words draws the rank of an invented word.
	entries int
	words   *rand.Zipf
}

func pick[T any](rng *rand.Rand, from []T) T { return from[rng.IntN(len(from))] }

func (s *story) prose() string {
	parts := make([]string, 1+s.rng.IntN(4))
	for i := range parts {
		if parts[i] = pick(s.rng, sentences); i > 0 && s.entries > 0 {
			parts[i] = EntryName(s.rng.IntN(s.entries))
			for range 9 {
				parts[i] += " " + Word(int(s.words.Uint64()))
			}
			parts[i] += "."
		}
	}
	return strings.Join(parts, " ")
}

var syllables = strings.Fields("ba ce di fo gu la me ni po ru sa te vi zo lla ño cha tre bro cli pan ser món tal gui que ría dor sil ven")

// Word returns the invented word of a rank. The commonest, from 0, are the shortest.
func Word(rank int) (word string) {
	for rank++; rank > 0; rank = (rank - 1) / len(syllables) {
		word += syllables[(rank-1)%len(syllables)]
	}
	return word
}

// EntryName returns that of one of GenerateWiki's entries.
func EntryName(n int) string { return "K" + Word(1000+n) }

func (s *story) step() {
	hero, skill := pick(s.rng, s.party), pick(s.rng, s.State.Rules.Skills).Name
	player := hero.Owner
	switch n := s.rng.IntN(200); {
	case n < 55:
		s.Narrate(s.prose())
	case n < 125:
		s.Say(player, s.prose())
	case n < 135:
		s.Post(player, event.Post{Text: event.Plain(s.prose()+" ").Add("¡Ahora!", event.Style{Bold: true})})
	case n < 180:
		s.Do(player, Check(hero, skill, 10+5*s.rng.IntN(3)))
	case n < 184:
		text := append(event.Plain(s.prose()+" "), event.Span{Text: "[[" + skill + " 15]]", Roll: s.State.Rolls + 1})
		s.Post(player, event.Post{Text: text}, Check(hero, skill, 15))
	case n < 189:
		s.Do(player, Secret, Check(hero, skill, 15))
	case n < 192:
		s.Do(player, Edit(s.Say(player, s.prose()), event.Plain(s.prose())))
	case n < 193:
		s.Do(player, Retract(s.Say(player, s.prose())))
	case n < 194:
		s.Do(GM, Highlight(s.Say(player, s.prose())))
	case n < 196:
		s.Do(GM, Note(s.prose()))
	case n < 199:
		s.Scene(pick(s.rng, places))
	default:
		s.fight()
	}
}

// fight plays up to three rounds against one NPC, and then heals everyone.
func (s *story) fight() {
	const mostCharacters = 200 // past that, the last enemy keeps coming back
	if n := len(s.State.Characters); n < mostCharacters {
		s.foe = s.NPC(fmt.Sprint("Centinela ", n))
	}
	fighters := append([]*campaign.Character{s.foe}, s.party...)
	down := func(c *campaign.Character) bool { return s.State.Character(c.ID).Condition.Status.Down() }
	s.Do(GM, Fight(s.foe))
	for s.State.Fight.Round <= 3 && !slices.ContainsFunc(fighters, down) {
		if c := s.State.Character(s.State.Fight.Current()); c.NPC {
			s.Do(GM, Attack(c, pick(s.rng, s.party)))
		} else {
			s.Do(c.Owner, Attack(c, s.foe))
		}
	}
	s.Do(GM, (*Action).EndFight)
	for _, c := range fighters {
		if s.State.Character(c.ID).Condition.HP < c.Condition.MaxHP {
			s.Do(GM, SetHP(c, c.Condition.MaxHP))
		}
	}
}
