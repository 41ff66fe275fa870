package movein

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cronista/internal/bot/parse"
	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/locale"
	"cronista/internal/names"
)

// Role is what a person's posts become.
type Role int

// The roles.
const (
	// GM narrates.
	GM Role = iota
	// Player speaks under their Voice.
	Player
	// Bot is quoted.
	Bot
)

// Person is someone who wrote in the chat.
type Person struct {
	// User has their latest name.
	event.User
	Role  Role
	Voice string
	Posts int

	key personKey
	// written counts their messages, and prompted those that look like a program's answer to a command.
	written, prompted int
}

// personKey tells people apart: by id or, in a file that has none, by name.
type personKey event.User

func keyOf(u event.User) personKey {
	if u.ID != 0 {
		u.Name = ""
	}
	return personKey(u)
}

// HasAccount reports someone who can write to a bot, unlike a channel or an anonymous admin.
func (p *Person) HasAccount() bool { return p.ID > 0 }

var botName = regexp.MustCompile(`(?i:(?:^|[\s_-])bot)$|\p{Ll}Bot$`)

// isBot guesses, since an export does not say.
func (p *Person) isBot() bool { return botName.MatchString(p.Name) || 5*p.prompted >= 4*p.written }

// cast gives a role and a voice to each of those who posted.
func cast(all map[personKey]*Person, o Options) ([]*Person, error) {
	people := slices.DeleteFunc(slices.Collect(maps.Values(all)), func(p *Person) bool { return p.Posts == 0 })
	slices.SortFunc(people, func(a, b *Person) int {
		return cmp.Or(b.Posts-a.Posts, cmp.Compare(a.ID, b.ID), strings.Compare(a.Name, b.Name))
	})
	for _, p := range people {
		p.Name = names.Clip(cmp.Or(names.Tidy(p.Name), locale.For(o.Settings.Language).Text("imported.nameless")), parse.MaxName)
		if p.Role, p.Voice = Player, p.Name; p.isBot() {
			p.Role = Bot
		}
	}
	for _, voice := range o.Voices {
		p, err := findPerson(people, "--as", voice.Person)
		if err != nil {
			return nil, err
		}
		if p.Voice, err = parse.Name(voice.Name); err != nil {
			return nil, fmt.Errorf("--as %q: a name has 1 to %d characters, and no comma, colon or #", voice.Name, parse.MaxName)
		}
		p.Role = Player
	}
	if err := appoint(people, o.Masters); err != nil {
		return nil, err
	}
	slices.SortStableFunc(people, func(a, b *Person) int { return cmp.Compare(a.Role, b.Role) })
	return people, nil
}

// appoint picks the GMs, of people in order of how much they posted.
func appoint(people []*Person, masters []string) error {
	if len(masters) > campaign.MaxGMs {
		return fmt.Errorf("a campaign has up to %d GMs", campaign.MaxGMs)
	}
	if len(masters) == 0 {
		// Whoever was given a voice is meant to be a player.
		people[max(slices.IndexFunc(people, func(p *Person) bool { return p.Role == Player && p.Voice == p.Name }), 0)].Role = GM
	}
	for _, name := range masters {
		p, err := findPerson(people, "--master", name)
		if err != nil {
			return err
		}
		p.Role = GM
	}
	return nil
}

func findPerson(people []*Person, flag, typed string) (*Person, error) {
	var index names.Index[*Person]
	for _, p := range people {
		if strconv.FormatInt(int64(p.ID), 10) == strings.TrimPrefix(typed, "user") {
			return p, nil
		}
		index.Add(p, p.Name)
	}
	found, why := surely(index.Find(typed)), "fits several people"
	if len(found) == 1 {
		return found[0], nil
	}
	if len(found) == 0 {
		found, why = people, "is nobody who posted"
	}
	return nil, fmt.Errorf("%s %q %s; give one of these names or ids:%s", flag, typed, why,
		listOf(found, func(p *Person) string { return fmt.Sprintf("%s (id %d)", p.Name, p.ID) }))
}
