package campaign_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/google/go-cmp/cmp"

	"cronista/internal/campaign"
	"cronista/internal/dice"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/rules"
)

type (
	action = campaign.Action
	id     = event.CharacterID
	ids    = []event.CharacterID
)

var (
	gm   = event.User{ID: 1, Name: "Gema"}
	ana  = event.User{ID: 2, Name: "Ana"}
	beto = event.User{ID: 3, Name: "Beto"}
)

// tester is what testing.T and rapid.T share.
type tester interface {
	Helper()
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
}

// game is a campaign under test. After every action, refused or not, it checks that the live state
// is the one that the stored events give.
type game struct {
	*campaign.State
	t tester
	// stored is folded from encoded events, and so shares no memory with any action.
	stored  campaign.State
	log     []event.Event
	seeds   *campaign.Seeds
	trusted bool
	// admin is who administers the chat, if anyone.
	admin  event.UserID
	chance io.Reader
}

func ruleset(name string) *rules.Ruleset {
	all := rules.Bundled()
	return all[slices.IndexFunc(all, func(r *rules.Ruleset) bool { return r.ID == name })]
}

// newGame founds a campaign on a bundled ruleset, with house rules written "key value".
func newGame(t tester, rulesetID string, house ...string) *game {
	t.Helper()
	g := &game{State: &campaign.State{}, t: t, chance: rand.NewChaCha8([32]byte{})}
	settings := event.Settings{Language: event.Spanish, Zone: "UTC", TableDice: true}
	g.do(gm, "", func(a *action) error { return a.Found("test", "Prueba", ruleset(rulesetID), settings) })
	for _, rule := range house {
		g.amend(rule)
	}
	return g
}

func (g *game) must(err error) {
	g.t.Helper()
	if err != nil {
		g.t.Fatalf("%v", err)
	}
}

// try takes an action. Faces, such as "3 7 8", script its dice; with none, they come from the seal.
func (g *game) try(by event.User, faces string, do func(*action) error) (result, error) {
	g.t.Helper()
	a := g.Begin(campaign.Context{By: by, Admin: by.ID == g.admin, Seeds: g.seeds, Trusted: g.trusted, Chance: g.chance})
	if faces != "" {
		var hand []int
		for word := range strings.FieldsSeq(faces) {
			face, err := strconv.Atoi(word)
			g.must(err)
			hand = append(hand, face)
		}
		g.must(a.ByHand(hand))
	}
	var outcome campaign.Outcome
	err := do(a)
	if err == nil {
		outcome, err = a.Finish()
	}
	for _, e := range outcome.Events {
		body, err := key.Encode(e)
		g.must(err)
		decoded, err := key.Decode(e.Seq, body)
		g.must(err)
		g.must(errors.Join(g.Apply(e), g.stored.Apply(decoded)))
		g.log = append(g.log, decoded)
	}
	if outcome.Seeds != nil {
		g.seeds, g.trusted = outcome.Seeds, true
	}
	if live, stored := snapshot(g.State), snapshot(&g.stored); live != stored {
		g.t.Fatalf("the live state is not the stored one: %s", cmp.Diff(stored, live))
	}
	return result{g.t, outcome}, err
}

// do takes an action that must succeed and, if its dice are scripted, roll no others.
func (g *game) do(by event.User, faces string, do func(*action) error) result {
	g.t.Helper()
	r, err := g.try(by, faces, do)
	g.must(err)
	if faces != "" && slices.ContainsFunc(r.rolls(), func(roll *event.Roll) bool { return !roll.Manual }) {
		g.t.Fatalf("the dice %s were too few for %q", faces, r.lines())
	}
	return r
}

func (g *game) refuse(by event.User, want string, do func(*action) error) {
	g.t.Helper()
	_, err := g.try(by, "", do)
	wantRefusal(g.t, err, want)
}

func wantRefusal(t tester, err error, want string) {
	t.Helper()
	if refusal, ok := errors.AsType[*msg.Refusal](err); !ok || refusal.ID != want {
		t.Errorf("got %v, want the refusal %s", err, want)
	}
}

// snapshot is what an undo restores.
func snapshot(s *campaign.State) string {
	text, _ := json.Marshal([]any{s.Characters, s.Fight, s.House, s.Settings, len(s.Source), s.Awarded, s.Entries})
	return strings.ReplaceAll(string(text), "{}", "null") // an empty map is stored as none
}

// playersState folds the events that the whole table may see.
func (g *game) playersState() *campaign.State {
	s := &campaign.State{}
	for _, e := range g.log {
		if e.Open() {
			g.must(s.Apply(e))
		}
	}
	return s
}

// sheet reads "Pelea 4, Katana": a part with no number is gear. Attributes are 8 unless given.
func (g *game) sheet(name, parts string) event.Sheet {
	s := event.Sheet{Name: name, Attributes: map[string]int{}, Skills: map[string]int{}}
	for _, a := range g.Rules.Attributes {
		s.Attributes[a.Name] = 8
	}
	for part := range strings.SplitSeq(parts, ", ") {
		trait := part[:max(strings.LastIndex(part, " "), 0)]
		switch level, err := strconv.Atoi(strings.TrimPrefix(part, trait+" ")); {
		case part == "":
		case err != nil:
			s.Gear = append(s.Gear, event.Item{Name: part, Count: 1})
		case g.Rules.Attribute(trait) != nil:
			s.Attributes[trait] = level
		default:
			s.Skills[trait] = level
		}
	}
	return s
}

// create adds a character of a player's, or an NPC if by is the GM.
func (g *game) create(by event.User, name, parts string) id {
	g.t.Helper()
	g.do(by, "", func(a *action) error {
		_, err := a.Create(g.sheet(name, parts), by == gm)
		return err
	})
	return g.Characters[len(g.Characters)-1].ID
}

func (g *game) amend(rule string) result {
	g.t.Helper()
	key, value, _ := strings.Cut(rule, " ")
	return g.do(gm, "", func(a *action) error { return a.Amend(key, value) })
}

func (g *game) setHP(who id, hp int) result {
	g.t.Helper()
	return g.do(gm, "", func(a *action) error { return a.ChangeHP(who, campaign.Become, dice.Expr{Flat: hp}) })
}

func (g *game) condition(who id) event.Condition { return g.Character(who).Condition }

// check is the action of rolling a trait against a difficulty.
func check(who id, trait string, difficulty int) func(*action) error {
	return roll(campaign.Attempt{Who: who, Trait: trait, Choices: rules.Choices{Number: &difficulty}})
}

func roll(at campaign.Attempt) func(*action) error {
	return func(a *action) error { return a.Roll(at) }
}

func attack(who, target id, tactics rules.Tactics, weapons ...*rules.Weapon) func(*action) error {
	return func(a *action) error {
		return a.Attack(campaign.Assault{Who: who, Target: target, Weapons: weapons, Tactics: tactics})
	}
}

func fight(who ...id) func(*action) error { return func(a *action) error { return a.Fight(who) } }

func secretly(do func(*action) error) func(*action) error {
	return func(a *action) error {
		a.InSecret()
		return do(a)
	}
}

func newDay(a *action) error { return a.NewDay(false) }

func openSession(a *action) error { return a.OpenSession("") }

func undo(a *action) error {
	_, err := a.Undo(0)
	return err
}

func notation(text string) dice.Expr {
	e, err := dice.Parse(text)
	if err != nil {
		panic(err)
	}
	return e
}

func equal[T any](t tester, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got): %s", what, diff)
	}
}

// result is a finished action.
type result struct {
	t tester
	campaign.Outcome
}

func (r result) rolls() []*event.Roll {
	var rolls []*event.Roll
	for _, e := range r.Events {
		if roll, ok := e.Data.(*event.Roll); ok {
			rolls = append(rolls, roll)
		}
	}
	return rolls
}

// first returns the action's first event of a type.
func (r result) first(of event.Type) event.Event {
	r.t.Helper()
	at := slices.IndexFunc(r.Events, func(e event.Event) bool { return e.Data.Type() == of })
	if at < 0 {
		r.t.Fatalf("the action has no %s", of)
	}
	return r.Events[at]
}

// open returns the part of the action that the whole table sees.
func (r result) open() result {
	r.Events = slices.DeleteFunc(slices.Clone(r.Events), func(e event.Event) bool { return !e.Open() })
	return r
}

// want requires the action's rolls and effects, as lines writes them.
func (r result) want(lines ...string) result {
	r.t.Helper()
	equal(r.t, "rolls and effects", r.lines(), lines)
	return r
}

// lines writes a roll as "Name label total vs difficulty result", and an effect as
// "kind Name subject value amount from→to status", each without the parts that it lacks.
func (r result) lines() []string {
	var lines []string
	for _, e := range r.Events {
		var line string
		switch data := e.Data.(type) {
		case *event.Roll:
			difficulty, judged := data.Difficulty()
			line = fmt.Sprintf("%s %s %d %s %s", data.Name, data.Label, data.Total,
				when(judged, "vs %d", difficulty), when(data.Result != event.NoResult, "%s", data.Result))
		case *event.Effect:
			line = fmt.Sprintf("%s %s %s %s %s %s %s", data.Kind, data.Name, data.Subject, data.Value, when(data.Amount != 0, "%d", data.Amount),
				when(data.From != 0 || data.To != 0, "%d→%d", data.From, data.To), when(data.Status != data.Was, "%s", data.Status))
			line = when(!data.Veiled, "%s", strings.Replace(line, " 0→", " →", 1))
		}
		if line != "" {
			lines = append(lines, strings.Join(strings.Fields(line), " "))
		}
	}
	return lines
}

func when(shown bool, format string, args ...any) string {
	if !shown {
		return ""
	}
	return fmt.Sprintf(format, args...)
}

// sources names a roll's terms or steps, in order.
func sources(terms []event.Term) string {
	words := make([]string, len(terms))
	for i, term := range terms {
		words[i] = fmt.Sprintf("%s%+d", term.Source, term.Value)
	}
	return strings.Join(words, " ")
}

var key = event.KeyOf(nil)
