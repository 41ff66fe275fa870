package parse

import (
	"cmp"
	"slices"
	"strings"

	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
)

// maxShortcutWords is the length of a shortcut's name.
const maxShortcutWords = 3

// Use is a shortcut as someone asks for it.
type Use struct {
	Who      *campaign.Character
	Shortcut event.Shortcut
	// Args are the saved ones, with the extra words in their place.
	Args string
}

// Shortcut reads "[3x] [Quién:] nombre [more words]", with any dice thrown by hand and motive. It returns
// nil if that names no shortcut. An NPC's do not exist for the players.
func (s *Scope) Shortcut(typed string) (*Use, error) {
	if !slices.ContainsFunc(s.State.Characters, func(c *campaign.Character) bool { return len(c.Shortcuts) > 0 }) {
		return nil, nil
	}
	head, _, err := SplitTail(typed)
	if err != nil {
		return nil, err
	}
	whole := s.Args(head)
	_, a, err := whole.Times()
	if err != nil {
		return nil, err
	}
	who, name, found := a.shortcutName()
	if !found {
		return nil, nil
	}
	use := &Use{Who: who, Shortcut: *who.Shortcut(name.String())}
	more := strings.TrimSpace(head[name.words[name.Len()-1].to:])
	if strings.TrimLeft(more, "*×/÷") != more { // it would apply to the last term alone
		return nil, msg.Refuse("shortcut.scaled")
	}
	saved, motive, _ := strings.Cut(use.Shortcut.Args, "#")
	faces, given, _ := strings.Cut(typed[len(head):], "#")
	own, rival := saved, ""
	if args := s.Args(saved); args.Opposed() {
		at := args.words[args.rivalAt()].from
		own, rival = saved[:at], saved[at:]
	}
	parts := []string{whole.timesBefore(name), own, more, rival, faces}
	if motive = cmp.Or(strings.TrimSpace(given), strings.TrimSpace(motive)); motive != "" {
		parts = append(parts, "#", motive)
	}
	use.Args = strings.Join(strings.Fields(strings.Join(parts, " ")), " ")
	return use, s.Err()
}

// shortcutName finds whose shortcut is named, and the words that name it. A skill of that name, or of a
// longer one, comes first.
func (a Args) shortcutName() (who *campaign.Character, name Args, found bool) {
	who, rest := a.scope.Actor, a
	if before, after, colon := a.AtColon(); colon && before.rivalAt() < 0 {
		if named, one := before.MatchCharacters(Actor).One(); one {
			who, rest = named, after
		}
	} else if named, after := a.LeadingCharacter(); named != nil {
		who, rest = named, after
	}
	if who == nil || who.NPC && !a.scope.State.IsGM(a.scope.User) {
		return nil, a, false
	}
	_, trait := longest(a.scope, rest.words, a.scope.Rules.Traits())
	_, custom := longest(a.scope, rest.words, a.scope.ownSkills(who))
	for n := min(rest.words.nameable(), maxShortcutWords); n > max(trait, custom); n-- {
		if name = rest.Slice(0, n); who.Shortcut(name.String()) != nil {
			return who, name, true
		}
	}
	return nil, a, false
}

// timesBefore returns the "3x" that comes before a name, or "".
func (a Args) timesBefore(name Args) string {
	for i := range a.words.before(name.words[0].from + 1) {
		if figure, _ := a.with(a.words[i:]).leadingTimes(); figure != nil {
			return figure[1] + "x"
		}
		if repeatAfter.MatchString(a.words[i].text) {
			return strings.TrimLeft(a.words[i].text, "x×") + "x"
		}
	}
	return ""
}

// Opposed reports whether what is left, read as a roll, has a rival.
func (a Args) Opposed() bool { return a.rivalAt() >= 0 }

// ShortcutName reads all that is left as a new name for a character's shortcut. It refuses one that
// already means something in a roll.
func (a Args) ShortcutName(who *campaign.Character) (string, error) {
	name := names.Tidy(a.String())
	if a.Empty() || a.Len() > maxShortcutWords || a.words.nameable() < a.Len() || strings.ContainsAny(name, "#§/|()[]") || a.At(0).Signed() {
		return "", msg.Refuse("shortcut.bad_name", "N", campaign.MaxShortcutName)
	}
	o := a.rollOptions(who)
	option, err := o.read(a.words, 0)
	_, rest, _ := a.Times()
	_, tail, tailErr := SplitTail(name)
	leading, _ := a.LeadingCharacter()
	if option > 0 || err != nil || a.HasDice() || rest.String() != a.String() || tailErr != nil || tail.Faces != nil || a.Opposed() ||
		a.special() != campaign.Ordinary || a.scope.traits(a.words, who).Quality == names.Exact || leading != nil && a.scope.Mentionable(leading) {
		return "", msg.Refuse("shortcut.name_taken", "Typed", a.Quoted())
	}
	return name, a.overLimit()
}
