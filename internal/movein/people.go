package movein

import (
	"cmp"
	"errors"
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
	// Skipped is left out.
	Skipped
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

// cast gives a role and a voice to each of those who wrote, and returns the GMs and those who posted.
func cast(all map[personKey]*Person, o Options) ([]*Person, error) {
	people := slices.SortedFunc(maps.Values(all), func(a, b *Person) int {
		return cmp.Or(b.Posts-a.Posts, cmp.Compare(a.ID, b.ID), strings.Compare(a.Name, b.Name))
	})
	namesakes := map[string]int{}
	for _, p := range people {
		p.Name = names.Clip(cmp.Or(names.Tidy(p.Name), locale.For(o.Settings.Language).Text("imported.nameless")), parse.MaxName)
		if p.Role, p.Voice = Player, p.Name; p.isBot() {
			p.Role = Bot
		}
		if namesakes[p.Name]++; namesakes[p.Name] > 1 {
			p.Voice += " " + strconv.Itoa(namesakes[p.Name])
		}
	}
	var voiced []*Person
	for _, voice := range o.Voices {
		p, err := findPerson(people, "--as", voice.Person)
		if err != nil {
			return nil, err
		}
		if p.Voice, err = parse.Name(voice.Name); err != nil {
			return nil, fmt.Errorf("--as %q: a name has 1 to %d characters, and no comma, colon or #", voice.Name, parse.MaxName)
		}
		p.Role, voiced = Player, append(voiced, p)
	}
	if len(o.Masters) > campaign.MaxGMs {
		return nil, fmt.Errorf("a campaign has up to %d GMs", campaign.MaxGMs)
	}
	if err := cmp.Or(assign(people, Skipped, "--without", o.Without), assign(people, GM, "--master", o.Masters)); err != nil {
		return nil, err
	}
	if len(o.Masters) == 0 {
		people[max(slices.IndexFunc(people, func(p *Person) bool { return p.Role == Player && p.Posts > 0 && !slices.Contains(voiced, p) }), 0)].Role = GM
	}
	people = slices.DeleteFunc(people, func(p *Person) bool { return p.Posts == 0 && p.Role != GM })
	if !slices.ContainsFunc(people, func(p *Person) bool { return p.Posts > 0 && p.Role != Skipped }) {
		return nil, errors.New("--without leaves out everyone who posted")
	}
	slices.SortStableFunc(people, func(a, b *Person) int { return cmp.Compare(a.Role, b.Role) })
	return people, nil
}

// assign gives a role to those whom a flag names.
func assign(people []*Person, role Role, flag string, named []string) error {
	for _, name := range named {
		p, err := findPerson(people, flag, name)
		if err != nil {
			return err
		}
		p.Role = role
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
		found, why = people, "is nobody who wrote in the chat"
	}
	return nil, fmt.Errorf("%s %q %s; give one of these names or ids:%s", flag, typed, why,
		listOf(found, func(p *Person) string { return fmt.Sprintf("%s (id %d)", p.Name, p.ID) }))
}
