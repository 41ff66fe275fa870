package mend

import (
	"strings"

	"cronista/internal/bot/command"
	"cronista/internal/bot/edits"
	"cronista/internal/bot/parse"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
	"cronista/internal/swap"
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
	if result := s.Best(t.Text); result.Count > 0 {
		return reword(c, t.Part, result)
	}
	switch {
	case s.Old == s.New.String():
		return msg.Refuse("mend.same")
	case swap.InRoll(t.Text, s.Old):
		return msg.Refuse("mend.in_roll")
	case t.Post != nil && names.Key(s.Old) == names.Key(t.Post.Speaker):
		return msg.Refuse("mend.is_speaker")
	}
	return &command.Question{
		Message: msg.New("mend.not_in_part", "Words", clipped(s.Old)),
		Choices: []command.Choice{c.Choice("mend.button.whole", command.Correct.With(t.Arg(), edits.Whole, command.Words(args.String())))},
	}
}

var errExcessive = msg.Refuse("mend.excessive", "N", swap.Most)

func reword(c *command.Context, part edits.Part, result swap.Result) error {
	if result.Excessive {
		return errExcessive
	}
	return edits.Reword(c, part, result.Text, result.First)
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
	found, err := search(c, "swap", func(part edits.Part, how swap.Spelling) swap.Result {
		if !gm && (part.Post == nil || part.Header.By.ID != sender) {
			return swap.Result{}
		}
		return s.Apply(part.Text, how)
	})
	switch {
	case err != nil:
		return err
	case found.Count == 0 && s.Old == s.New.String():
		return msg.Refuse("mend.same")
	case found.Count == 0 && gm && !c.Chat.Private:
		return msg.Refuse("mend.not_found_open", "Words", clipped(s.Old))
	case found.Count == 0 && gm:
		return msg.Refuse("mend.not_found", "Words", clipped(s.Old))
	case found.Count == 0:
		return msg.Refuse("mend.not_found_own", "Words", clipped(s.Old))
	case found.Count == 1:
		return reword(c, found.Last[0].Part, found.Last[0].Found)
	case all:
		return correctAll(c, found)
	}
	typed := command.Words(args.String())
	inAll := command.Correct.With(command.Words(everywhere), typed).Labelled(c.P().Text("mend.button.everywhere", "N", len(found.Last)))
	askWhich(c, found, c.Text("mend.which", "Words", clipped(s.Old), "N", found.Count),
		func(ref edits.Ref) command.Call { return command.Correct.With(ref.Arg(), typed) }, inAll)
	return nil
}

func correctAll(c *command.Context, found edits.Hits) error {
	a := c.Game.Begin()
	for _, hit := range found.Last {
		if hit.Found.Excessive {
			return errExcessive
		}
		if err := edits.Write(c, a, hit.Part, hit.Found.Text); err != nil {
			return err
		}
	}
	if left := found.Count - len(found.Last); left > 0 {
		return edits.Finish(c, a, c.Text("mend.corrected_some", "N", len(found.Last), "Left", left))
	}
	return edits.Finish(c, a, c.Text("mend.corrected_all", "N", found.Count))
}
