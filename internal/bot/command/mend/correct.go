package mend

import (
	"strings"

	"cronista/internal/bot/command"
	"cronista/internal/bot/edits"
	"cronista/internal/bot/parse"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
)

// everywhere, before a swap, makes it in every part that has the words.
const everywhere = "#*"

// correct is /corregir.
func correct(c *command.Context) error {
	if rest, all := cutPrefix(c.ArgText, everywhere); all {
		return correctByWords(c, rest, true)
	}
	target, args, err := edits.Aim(c)
	switch m := c.ReplyTo(); {
	case err != nil:
		return err
	case target != nil && len(args) == 0:
		return showCard(c, target)
	case target != nil:
		return correctPart(c, target, args)
	case m != nil && !m.From.Bot && len(args) > 0:
		return msg.Refuse("mend.not_recorded")
	default:
		return correctByWords(c, args, false)
	}
}

func cutPrefix(text event.Text, prefix string) (event.Text, bool) {
	if whole := text.String(); strings.HasPrefix(whole, prefix) {
		return text.Slice(len(prefix), len(whole)).TrimSpace(), true
	}
	return text, false
}

// correctPart swaps some of a part's words, or replaces them all.
func correctPart(c *command.Context, t *edits.Target, args event.Text) error {
	args, whole := cutPrefix(args, string(edits.Whole))
	s, swaps := readSwap(args)
	if whole || !swaps {
		return edits.Reword(c, t.Part, parse.SameRolls(parse.Story(args), t.Text), 0)
	}
	// Any refusal of the sender comes first, so that nobody learns a retracted post's words by trying them.
	if err := edits.Write(c, c.Game.Begin(), t.Part, t.Text); err != nil && len(t.Text) > 0 {
		return err
	}
	if result := s.best(t.Text); result.count > 0 {
		return reword(c, t.Part, result)
	}
	switch {
	case s.old == s.new.String():
		return msg.Refuse("mend.same")
	case inRoll(t.Text, s.old):
		return msg.Refuse("mend.in_roll")
	case t.Post != nil && names.Key(s.old) == names.Key(t.Post.Speaker):
		return msg.Refuse("mend.is_speaker")
	}
	return &command.Question{
		Message: msg.New("mend.not_in_part", "Words", clipped(s.old)),
		Choices: []command.Choice{c.Choice("mend.button.whole", command.Correct.With(t.Arg(), edits.Whole, command.Words(args.String())))},
	}
}

var errExcessive = msg.Refuse("mend.excessive", "N", mostSwaps)

func reword(c *command.Context, part edits.Part, result swapped) error {
	if result.excessive {
		return errExcessive
	}
	return edits.Reword(c, part, result.text, result.first)
}

// best makes the swap in the strictest spelling in which it changes something.
func (s swap) best(text event.Text) (result swapped) {
	for _, how := range spellings {
		if result = s.apply(text, how); result.count > 0 {
			break
		}
	}
	return result
}

// inRoll reports words that a text has only if its rolls are counted.
func inRoll(text event.Text, words string) bool {
	find := spelling(withoutAccents).find
	return len(find(event.Plain(text.String()), words)) > len(find(text, words))
}

// correctByWords makes a swap in the one part that has the words, or in all of them.
func correctByWords(c *command.Context, args event.Text, all bool) error {
	s, ok := readSwap(args)
	switch {
	case len(args) == 0:
		return parse.ErrIncomplete
	case !ok:
		return msg.Refuse("mend.which_post")
	}
	gm, sender := c.IsGM(), c.From.ID
	found, err := search(c, "swap", func(part edits.Part, how spelling) swapped {
		if !gm && (part.Post == nil || part.Header.By.ID != sender) {
			return swapped{}
		}
		return s.apply(part.Text, how)
	})
	switch {
	case err != nil:
		return err
	case found.count == 0 && s.old == s.new.String():
		return msg.Refuse("mend.same")
	case found.count == 0 && gm && !c.Chat.Private:
		return msg.Refuse("mend.not_found_open", "Words", clipped(s.old))
	case found.count == 0 && gm:
		return msg.Refuse("mend.not_found", "Words", clipped(s.old))
	case found.count == 0:
		return msg.Refuse("mend.not_found_own", "Words", clipped(s.old))
	case found.count == 1:
		return reword(c, found.last[0].Part, found.last[0].found)
	case all:
		return correctAll(c, found)
	}
	typed := command.Words(args.String())
	inAll := command.Correct.With(command.Words(everywhere), typed).Labelled(c.P().Text("mend.button.everywhere", "N", len(found.last)))
	found.ask(c, c.Text("mend.which", "Words", clipped(s.old), "N", found.count),
		func(ref edits.Ref) command.Call { return command.Correct.With(ref.Arg(), typed) }, inAll)
	return nil
}

func correctAll(c *command.Context, found hits) error {
	a := c.Game.Begin()
	for _, hit := range found.last {
		if hit.found.excessive {
			return errExcessive
		}
		if err := edits.Write(c, a, hit.Part, hit.found.text); err != nil {
			return err
		}
	}
	if left := found.count - len(found.last); left > 0 {
		return edits.Finish(c, a, c.Text("mend.corrected_some", "N", len(found.last), "Left", left))
	}
	return edits.Finish(c, a, c.Text("mend.corrected_all", "N", found.count))
}
