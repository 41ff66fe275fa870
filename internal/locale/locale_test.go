package locale_test

import (
	"cmp"
	"errors"
	"fmt"
	"testing"
	"time"

	"cronista/internal/event"
	"cronista/internal/locale"
	"cronista/internal/msg"
)

// glossary has the English of a few of a ruleset's names.
type glossary map[string]string

func (g glossary) Translate(name string, lang event.Language) string {
	if lang == event.English {
		return cmp.Or(g[name], name)
	}
	return name
}

func (g glossary) RuleName(key string, lang event.Language) string { return g.Translate(key, lang) }

func (g glossary) RuleValue(_, value string, lang event.Language) string {
	return g.Translate(value, lang)
}

func (g glossary) Money(amount int, lang event.Language) string {
	return fmt.Sprint(amount, " ", g.Translate("mp", lang))
}

var (
	ruleset = glossary{
		"Sigilo": "Stealth", "Destreza": "Dexterity", "Personalidad": "Personality", "Flecha": "Arrow",
		"Ballesta": "Crossbow", "corta": "short", "difícil": "hard", "mp": "sp",
		"derribado": "prone", "aturdido": "stunned", "absorción 3, estorbo 1": "absorption 3, hindrance 1",
	}
	spanish = locale.For(event.Spanish).With(ruleset)
	english = locale.For(event.English).With(ruleset)
)

func TestValues(t *testing.T) {
	for _, tc := range []struct {
		value  any
		es, en string
	}{
		{"{.Value} <b>&", "{.Value} <b>&", "{.Value} <b>&"},
		{-3, "−3", "−3"},
		{2.5, "2,5", "2.5"},
		{[]string{"Ana"}, "Ana", "Ana"},
		{[]string{"Ana", "Luis", "Eva"}, "Ana, Luis y Eva", "Ana, Luis and Eva"},
		{[]string{"Ana", "Íñigo"}, "Ana e Íñigo", "Ana and Íñigo"},
		{msg.Name("Sigilo"), "Sigilo", "Stealth"},
		{msg.Names{"Sigilo", "Idiomas"}, "Sigilo e Idiomas", "Stealth and Idiomas"},
		{msg.Money(7), "7 mp", "7 sp"},
		{msg.New("result.tie"), "empate", "tie"},
	} {
		m := msg.New("rules.value.plain", "Value", tc.value)
		if es, en := spanish.Say(m), english.Say(m); es != tc.es || en != tc.en {
			t.Errorf("%#v is %q and %q, want %q and %q", tc.value, es, en, tc.es, tc.en)
		}
	}
}

func TestWhatCannotBeWordedShowsItsID(t *testing.T) {
	for _, id := range []string{"no.such_message", "effect.created"} {
		if got := spanish.Text(id); got != "⟦"+id+"⟧" {
			t.Errorf("%s with no arguments is %q", id, got)
		}
	}
}

func TestOnlyRefusalsAreWorded(t *testing.T) {
	if got, ok := english.Refusal(fmt.Errorf("wrapped: %w", msg.Refuse("result.tie"))); !ok || got != "tie" {
		t.Errorf("a wrapped refusal is %q, %v", got, ok)
	}
	if got, ok := english.Refusal(errors.New("disk full")); ok {
		t.Errorf("the program's own error reached a player as %q", got)
	}
}

func TestAnUnknownLanguageIsSpanish(t *testing.T) {
	if got := locale.For("fr").Language(); got != event.Spanish {
		t.Errorf("got %q", got)
	}
}

func TestDateTimeFollowsTheZone(t *testing.T) {
	moment := time.Date(2026, time.May, 2, 23, 30, 0, 0, time.UTC)
	if got, want := spanish.DateTime(moment.In(locale.Zone("Europe/Madrid"))), "3 de mayo de 2026, 01:30"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got, want := english.DateTime(moment.In(locale.Zone("Nowhere/Else"))), "2 May 2026, 23:30"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
