package parse_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"cronista/internal/bot/parse"
	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/rules"
)

// scope is a player of Marta at a table where all but the Traidor have appeared.
func scope(t *testing.T, ruleset string) *parse.Scope {
	t.Helper()
	at := slices.IndexFunc(rules.Bundled(), func(r *rules.Ruleset) bool { return r.ID == ruleset })
	state := &campaign.State{Shown: map[event.CharacterID]event.NPC{}}
	for i, name := range []string{"Marta", "Jean-Luc", "Zombi 1", "Zombi 2", "Zombi 12", "T-800", "Traidor"} {
		c := &campaign.Character{Character: event.Character{ID: event.CharacterID(i + 1), NPC: i > 1, Sheet: event.Sheet{Name: name}}}
		if strings.HasPrefix(name, "Zombi") {
			c.CopyOf = "Zombi"
		}
		if name != "Traidor" {
			state.Shown[c.ID] = event.NPC{}
		}
		state.Characters = append(state.Characters, c)
	}
	state.Characters[0].Owner.ID = 5
	return &parse.Scope{Rules: rules.Bundled()[at], State: state, User: 5, Public: true, Actor: state.Characters[0]}
}

// outcome describes what was read, or else the refusal and what it offers.
func outcome(err error, facts ...any) string {
	if doubt, ok := errors.AsType[*parse.Doubt](err); ok {
		texts := []string{doubt.ID}
		for _, choice := range doubt.Choices {
			texts = append(texts, "["+choice.Text+"]")
		}
		return strings.Join(texts, " ")
	}
	if refusal, ok := errors.AsType[*msg.Refusal](err); ok {
		return refusal.ID
	}
	if err != nil {
		return err.Error()
	}
	return strings.Join(strings.Fields(fmt.Sprintln(facts...)), " ")
}

func choices(ch rules.Choices) string {
	var parts []string
	for _, part := range []struct {
		set  bool
		text string
	}{
		{ch.Modifier != 0, fmt.Sprintf("%+d", ch.Modifier)}, {ch.With != "", "with " + ch.With},
		{ch.High, "high"}, {ch.Low, "low"}, {ch.Token, "token"}, {ch.TwoAtOnce, "at-once"},
	} {
		if part.set {
			parts = append(parts, part.text)
		}
	}
	if ch.Level != nil {
		parts = append(parts, "vs "+ch.Level.Name)
	}
	if ch.Number != nil {
		parts = append(parts, fmt.Sprint("vs ", *ch.Number))
	}
	return strings.Join(parts, " ")
}

func TestRoll(t *testing.T) {
	s := scope(t, "1942")
	attempt := func(at campaign.Attempt) string {
		what := at.Trait
		if what == "" {
			what = at.Dice.String()
		}
		return fmt.Sprint(at.Who, " ", what, " ", choices(at.Choices))
	}
	for typed, want := range map[string]string{
		"sigilo":                             "1 Sigilo",
		"SIGILO\u00a0−2 15.":                 "1 Sigilo -2 vs 15",
		"sigilo+2 + 1":                       "1 Sigilo +3",
		"muy difícil a la vez sigil token":   "1 Sigilo token at-once vs muy difícil",
		"sigilo dificl":                      "1 Sigilo vs difícil",
		"armas a distancia alto vs 3":        "1 Armas a distancia high vs 3",
		"sigilo con int dificultad: 12":      "1 Sigilo with Inteligencia vs 12",
		"inteligencia+sigilo":                "1 Sigilo with Inteligencia",
		"Zombi 12 sigilo":                    "5 Sigilo",
		"Zombi 1 sigilo 12":                  "3 Sigilo vs 12",
		"zom 2: sigilo":                      "4 Sigilo",
		"T-800 buscar -2":                    "6 Buscar -2",
		"1d6 + -1":                           "1 1d6-1",
		"2 d6 7":                             "1 2d6 vs 7",
		"1o3d10+ 15":                         "1 1max3d10 vs 15",
		"buscar contra 15":                   "1 Buscar vs 15",
		"buscar +1 contra zombi 2 sigilo -1": "1 Buscar +1 against 4 Sigilo -1",
		"destreza vs jean":                   "1 Destreza against 2 Destreza",
		"buscar contra Traidor: sigilo":      "1 Buscar against 7 Sigilo",
		"buscar contra Traid: sigilo":        "parse.no_character",
		"buscar contra §7: sigilo":           "parse.no_character",
		"buscar contra zombi: sigilo":        "parse.which_character [§3] [§4] [§5]",
		"sigilo 3":                           "parse.bare_number [+3] [dif 3]",
		"sigilo 15 difícil":                  "parse.two_difficulties",
		"sigilo 15 tras la puerta":           "parse.is_motive [# tras la puerta]",
		"sigilo 1/1d6":                       "parse.stakes_need_sanity",
		"15":                                 "incomplete command",
	} {
		roll, err := s.Args(typed).Roll()
		rival := ""
		for _, theirs := range roll.Rivals {
			rival += "against " + attempt(theirs)
		}
		if got := outcome(err, attempt(roll.Attempt), rival); got != want {
			t.Errorf("/t %s: %q, want %q", typed, got, want)
		}
	}
}

func TestAttack(t *testing.T) {
	s := scope(t, "apoptosis")
	for typed, want := range map[string]string{
		"Zombi 1":                                 "1 3",
		"Zombi 1 2m 12":                           "1 3 2m vs 12",
		"Zombi 1 15 m":                            "1 3 15m",
		"zombie 12 media corriendo":               "1 5 media corriendo",
		"Zombi 2 cobertura media 1,5m":            "1 4 1.5m cobertura media",
		"con la katana al zombi 2 +1":             "1 4 Katana +1",
		"Jean-Luc Zombi 1 katana":                 "2 3 Katana",
		"Zombi 1 con motosiera y machete token":   "1 3 Motosierra Machete token",
		"Zombi 1 con Palo con clavo con destreza": "1 3 Palo con clavo with Destreza",
		"Zombi 1 con pelea":                       "1 3 fists",
		"Zombi 9":                                 "parse.no_character [§3] [§4] [§5]",
		"Zombi 1 y 2":                             "parse.one_target",
		"Zombi 1 por la espalda":                  "parse.no_attack_option",
		"Zombi 1 5m larga":                        "parse.two_distances",
		"con katana":                              "incomplete command",
	} {
		as, _, err := s.Args(typed).Attack()
		facts := []any{as.Who, as.Target}
		for _, weapon := range as.Weapons {
			if weapon == nil {
				weapon = &rules.Weapon{Named: rules.Named{Name: "fists"}}
			}
			facts = append(facts, weapon.Name)
		}
		if d := as.Distance; d != nil {
			facts = append(facts, strings.TrimPrefix(fmt.Sprint(d.Metres, "m"), "0m")+d.Band)
		}
		for _, cover := range as.Cover {
			facts = append(facts, cover.Name)
		}
		if got := outcome(err, append(facts, choices(as.Choices))...); got != want {
			t.Errorf("/atacar %s: %q, want %q", typed, got, want)
		}
	}
}

func TestSplitTail(t *testing.T) {
	for typed, want := range map[string]string{
		"sigilo dados 3,8,7 # el  muro": "sigilo [3 8 7] el muro",
		"sigilo Dados: 3 8, 7":          "sigilo [3 8 7]",
		"sigilo #dados 3":               "sigilo [] dados 3",
		"sigilo dado alto":              "sigilo dado alto []",
		"sigilo dados":                  "parse.faces",
		"sigilo dados 3,x":              "parse.faces",
	} {
		rest, tail, err := parse.SplitTail(typed)
		if got := outcome(err, rest, tail.Faces, tail.Motive); got != want {
			t.Errorf("%s: %q, want %q", typed, got, want)
		}
	}
}

func TestCommand(t *testing.T) {
	for typed, want := range map[string]string{
		"/Sesión  La muralla ": "sesion La muralla",
		"/daño@Otro_bot 2d6":   "dano Otro_bot 2d6",
		" /T\nsigilo":          "t sigilo",
		"// fuera":             "",
		"/ suelto":             "",
	} {
		line, _ := parse.Command(event.Plain(typed))
		if got := outcome(nil, line.Name, line.Bot, line.Args); got != want {
			t.Errorf("%q: %q, want %q", typed, got, want)
		}
	}
}
