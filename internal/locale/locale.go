// Package locale words messages in a table's language, and holds the wording of rolls and effects
// that the chat and the chronicle share. All that it returns is plain text, never markup.
package locale

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/nicksnyder/go-i18n/v2/i18n/template"
	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/language"

	"cronista/data"
	"cronista/internal/event"
	"cronista/internal/msg"
)

// Glossary translates what a ruleset names. *rules.Ruleset is one.
type Glossary interface {
	// Translate returns name in a language, or unchanged if it is not the ruleset's.
	Translate(name string, lang event.Language) string
	Money(amount int, lang event.Language) string
	// RuleName and RuleValue word the stored key and value of a house rule or a setting.
	RuleName(key string, lang event.Language) string
	RuleValue(key, value string, lang event.Language) string
}

// Printer words messages in one language. It is cheap to copy and safe for concurrent use.
type Printer struct {
	lang      event.Language
	catalogue *catalogue
	glossary  Glossary
}

type catalogue struct {
	localizer *i18n.Localizer
	messages  []*i18n.Message
	// fixed remembers messages that take no arguments, which a chronicle asks for by the million.
	fixed sync.Map
}

// missingMark opens the text of a message that the catalogue lacks.
const missingMark = "⟦"

// Placeholders are written {.Name}.
var parser = &template.TextParser{LeftDelim: "{", RightDelim: "}", Option: "missingkey=error"}

var (
	spanish = sync.OnceValue(func() *catalogue { return load(event.Spanish) })
	english = sync.OnceValue(func() *catalogue { return load(event.English) })
)

// load panics on a bad catalogue: they are embedded, so only a broken build has one.
func load(lang event.Language) *catalogue {
	bundle := i18n.NewBundle(language.Make(string(lang)))
	bundle.RegisterUnmarshalFunc("toml", toml.Unmarshal)
	paths, _ := fs.Glob(data.Locales, "locales/"+string(lang)+"/*.toml") // the pattern is well formed
	var messages []*i18n.Message
	for _, path := range paths {
		var file *i18n.MessageFile
		content, err := data.Locales.ReadFile(path)
		if err == nil {
			file, err = bundle.ParseMessageFileBytes(content, string(lang)+".toml")
		}
		if err != nil {
			panic(fmt.Sprintf("catalogue %s: %v", path, err))
		}
		messages = append(messages, file.Messages...)
	}
	return &catalogue{localizer: i18n.NewLocalizer(bundle), messages: messages}
}

// For returns the printer of a language; Spanish, for any that has no catalogue.
func For(lang event.Language) Printer {
	if lang == event.English {
		return Printer{lang: lang, catalogue: english()}
	}
	return Printer{lang: event.Spanish, catalogue: spanish()}
}

// With returns a printer that translates a ruleset's names and rules. Without one they stay as stored.
func (p Printer) With(g Glossary) Printer {
	p.glossary = g
	return p
}

// Language returns the printer's language.
func (p Printer) Language() event.Language { return p.lang }

// Text words the message id; see msg.Message for args. A message that is missing, or lacks an
// argument, comes out as its id between ⟦ and ⟧, for tests to catch.
func (p Printer) Text(id string, args ...any) string {
	if len(args) > 0 {
		return p.localize(id, args)
	}
	if text, ok := p.catalogue.fixed.Load(id); ok {
		return text.(string)
	}
	text := p.localize(id, nil)
	p.catalogue.fixed.Store(id, text)
	return text
}

// Templates returns the messages with some ids, or under them, for a script to fill in. It gives no
// singular forms.
func (p Printer) Templates(ids ...string) map[string]string {
	found := map[string]string{}
	for _, m := range p.catalogue.messages {
		if slices.ContainsFunc(ids, func(id string) bool { return strings.HasPrefix(m.ID+".", id+".") }) {
			found[m.ID] = m.Other
		}
	}
	return found
}

func (p Printer) localize(id string, args []any) string {
	values := make(map[string]string, len(args)/2)
	config := i18n.LocalizeConfig{MessageID: id, TemplateData: values, TemplateParser: parser}
	for i := 0; i+1 < len(args); i += 2 {
		name, _ := args[i].(string)
		values[name] = p.value(args[i+1])
		if n, isInt := args[i+1].(int); isInt && name == "N" {
			config.PluralCount = max(n, -n)
		}
	}
	// A plural form that a message lacks is reported as an error, but still falls back to "other".
	if text, _ := p.catalogue.localizer.Localize(&config); text != "" {
		return text
	}
	return missingMark + id + "⟧"
}

func (p Printer) value(v any) string {
	switch v := v.(type) {
	case string:
		return v
	case int:
		return Number(v)
	case float64:
		return p.Decimal(v, -1)
	case []string:
		return p.List(v)
	case msg.Message:
		return p.Say(v)
	case msg.Name:
		return p.Name(string(v))
	case msg.Names:
		return p.List(each(v, p.Name))
	case msg.RuleKey:
		return p.RuleName(string(v))
	case []msg.RuleKey:
		return p.List(each(v, p.RuleName))
	case msg.RuleValue:
		return p.ruleValue(v)
	case msg.Money:
		return p.Money(int(v))
	default:
		return fmt.Sprint(v)
	}
}

func each[T ~string](items []T, word func(string) string) []string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = word(string(item))
	}
	return words
}

// Say words a message.
func (p Printer) Say(m msg.Message) string { return p.Text(m.ID, m.Args...) }

// Refusal words err if it is meant for a player.
func (p Printer) Refusal(err error) (string, bool) {
	if refusal, ok := errors.AsType[*msg.Refusal](err); ok {
		return p.Say(refusal.Message), true
	}
	return "", false
}

// Name translates a name from the ruleset, or those in the notation of a roll: "1d10+Destreza".
func (p Printer) Name(name string) string {
	if p.glossary == nil {
		return name
	}
	translate := func(name string) string { return p.glossary.Translate(name, p.lang) }
	if whole := translate(name); whole != name || !strings.ContainsAny(name, "+-") || !diceFirst.MatchString(name) {
		return whole
	}
	return namedTerm.ReplaceAllStringFunc(name, func(term string) string { return term[:1] + translate(term[1:]) })
}

// Money words an amount of the ruleset's smallest coin.
func (p Printer) Money(amount int) string {
	if p.glossary == nil {
		return Number(amount)
	}
	return p.glossary.Money(amount, p.lang)
}

// List joins items as "a, b y c".
func (p Printer) List(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	last, and := items[len(items)-1], "format.and"
	if lower := strings.ToLower(last); strings.HasPrefix(lower, "i") || strings.HasPrefix(lower, "í") {
		and = "format.and_before_i"
	}
	return strings.Join(items[:len(items)-1], ", ") + " " + p.Text(and) + " " + last
}

// Decimal writes x with so many decimals, or with as few as it needs for -1.
func (p Printer) Decimal(x float64, decimals int) string {
	return strings.Replace(strconv.FormatFloat(x, 'f', decimals, 64), ".", p.Text("format.decimal_mark"), 1)
}

// Number writes n with a true minus sign.
func Number(n int) string {
	if n < 0 {
		return "−" + strconv.Itoa(-n)
	}
	return strconv.Itoa(n)
}

// Signed writes n with its sign, even if that is +.
func Signed(n int) string {
	if n < 0 {
		return Number(n)
	}
	return "+" + Number(n)
}
