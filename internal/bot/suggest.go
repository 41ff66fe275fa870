package bot

import (
	"slices"
	"strings"

	"cronista/internal/bot/command"
	"cronista/internal/bot/command/table"
	"cronista/internal/bot/parse"
	"cronista/internal/event"
	"cronista/internal/locale"
	"cronista/internal/msg"
	"cronista/internal/names"
)

// longestCommand is Telegram's limit on a command's name. Nothing is suggested for a longer word.
const longestCommand = 32

// adviceTopics are what people look for a command to do, and is done without one.
var adviceTopics = []string{"aside", "remind"}

// suggestion is a command, or else a topic of advice, that a word may have been typed for.
type suggestion struct {
	spec   *command.Spec
	advice string
	// language is the word's.
	language event.Language
	// sameArgs says that what follows the word means the same after the command.
	sameArgs bool
}

// meanings has the catalogues' words of meaning, folded. The words of both languages serve at any table.
type meanings map[string][]suggestion

func readMeanings(specs []*command.Spec) meanings {
	m := meanings{}
	add := func(words string, s suggestion) {
		for word := range strings.FieldsSeq(names.Fold(words)) {
			if !slices.ContainsFunc(m[word], func(other suggestion) bool { return other.spec == s.spec }) {
				m[word] = append(m[word], s)
			}
		}
	}
	for _, lang := range []event.Language{event.Spanish, event.English} {
		p := locale.For(lang)
		for _, spec := range specs {
			synonyms, related, _ := strings.Cut(p.Text("meaning."+spec.Name.English), "|")
			add(synonyms, suggestion{spec: spec, language: lang, sameArgs: true})
			add(related, suggestion{spec: spec, language: lang})
		}
		for _, topic := range adviceTopics {
			add(p.Text("advice."+topic+".words"), suggestion{advice: topic, language: lang})
		}
	}
	return m
}

// suggestions returns what a word may have been typed for, whoever typed it. A word that has a
// meaning, or names a skill, is never taken for a misspelling.
func (b *Bot) suggestions(word string, isSkill bool) []suggestion {
	if b.meanings == nil {
		b.meanings = readMeanings(b.commands.All)
	}
	word = strings.ReplaceAll(word, "_", "")
	if found := b.meanings[word]; len(found) > 0 || isSkill {
		return found
	}
	if spec, name := misspelt(b.commands.All, word); spec != nil {
		return []suggestion{{spec: spec, language: spec.Language(name), sameArgs: true}}
	}
	return nil
}

// unknownCommand refuses a command that is none. It offers a button for what the sender may have
// meant, or shows how that is written where their arguments would not serve.
func (c *conversation) unknownCommand(line parse.Line) error {
	typed := names.Clip(line.Name, longestCommand)
	if len(line.Name) > longestCommand {
		return msg.Refuse("bot.unknown_command", "Typed", typed)
	}
	isSkill := c.Game != nil && c.Scope().Args(line.Name).Rollable()
	found := c.bot.suggestions(line.Name, isSkill)
	if c.Game == nil && len(found) > 0 && !slices.ContainsFunc(found, c.mayUse) {
		c.TypedIn = found[0].language
		return table.NoCampaign(&c.Context)
	}
	choices, help := c.presentSuggestions(found, line.Args.String())
	// In "/disparar Zombi" the skill is not what is meant, as it may be in "/disparar 15".
	if rest := firstWords(line.Args.String()); isSkill && (len(found) == 0 || rest.Empty() || rest.At(0).Numeric()) {
		roll := command.Roll.With(command.Words(line.Name), command.Words(line.Args.String())).In(c.P().Language())
		choices = append(choices, roll.Labelled("🎲 "+roll.String()))
	}
	switch {
	case len(help) > 0:
		return &command.Question{Message: msg.New("suggest.help", "Typed", typed, "Help", strings.Join(help, "\n\n")), Choices: choices}
	case len(choices) > 0:
		return &command.Question{Message: msg.New("suggest.buttons", "Typed", typed), Choices: choices}
	default:
		return msg.Refuse("bot.unknown_command", "Typed", typed)
	}
}

// presentSuggestions returns a button or a paragraph of help for each that the sender may use.
// No button carries a confirmation, which would skip the command's own question.
func (c *conversation) presentSuggestions(found []suggestion, args string) (choices []command.Choice, help []string) {
	_, confirmed := firstWords(args).Cut(parse.ConfirmWords...)
	for _, s := range found {
		switch {
		case !c.mayUse(s):
		case s.spec == nil:
			help = append(help, c.P().Text("advice."+s.advice+".text"))
		case s.sameArgs && !s.spec.Drastic && !confirmed:
			call := s.spec.Name.With(command.Words(args)).In(c.P().Language())
			choices = append(choices, call.Labelled(call.String()))
		default:
			help = append(help, s.spec.Help(c.P()).String())
		}
	}
	return choices, help
}

// firstWords spares reading all of some arguments, which may be long.
func firstWords(args string) parse.Args { return (&parse.Scope{}).Args(names.Clip(args, 32)) }

func (c *conversation) mayUse(s suggestion) bool {
	if c.Game == nil {
		return s.spec != nil && s.spec.Anywhere
	}
	return s.spec == nil || (!s.spec.GM || c.IsGM()) && s.spec.UsefulIn(c.Rules())
}
