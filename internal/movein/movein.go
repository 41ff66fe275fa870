// Package movein makes a new campaign of a chat that Telegram Desktop has exported. It tells story from
// asides and commands as live play does, but runs no command and rolls no die, so the log has no seal.
//
// Having listed the export's chats, it reads the chosen one twice: for its people and its pace, and to write it.
package movein

import (
	"cmp"
	"crypto/sha256"
	"encoding/base32"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"cronista/internal/bot/parse"
	"cronista/internal/desktop"
	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/locale"
	"cronista/internal/names"
	"cronista/internal/rules"
)

// Options are what an export does not say. Only Ruleset and Settings are required.
type Options struct {
	// Chat is a name or an id. It is needed if the export has several groups.
	Chat string
	// Masters are the GMs, by name or id. By default it is whoever wrote most.
	Masters []string
	// Voices are the names that people speak under.
	Voices []Voice
	// Without are those whose posts are left out.
	Without []string
	// Topics are those of a forum to take. By default that is all but the off-topic ones.
	Topics []string
	// Gap is the silence that starts a session. By default it follows the chat's pace.
	Gap      time.Duration
	Ruleset  *rules.Ruleset
	Settings event.Settings
	// Progress, if set, is told now and then how many of the chat's messages a stage has read.
	Progress func(stage Stage, done, total int)
}

// Voice is the name that a person speaks under.
type Voice struct{ Person, Name string }

// Stage is one reading of the chat.
type Stage int

// The stages.
const (
	Surveying Stage = iota
	Writing
)

// Plan is a chat that has been surveyed, and is ready to write.
type Plan struct {
	Options
	// ID follows from the chat and its first post, so that one database cannot take an export twice.
	ID    event.CampaignID
	Title string
	// People are those who posted, the GMs first and then by how much.
	People []*Person
	// Topics are a forum's, in order of creation.
	Topics []*Topic
	// Messages is how many the chat has, and LeftOut how many of them are no story.
	Messages int
	LeftOut  map[Reason]int
	// Commands counts those that were left out, by name.
	Commands map[string]int
	// Orphans is how many messages reply to one from before the export starts. In a forum, their topic is unknown.
	Orphans int

	export *desktop.Export
	chat   desktop.Chat
}

// Survey reads an export, and writes nothing.
func Survey(export *desktop.Export, o Options) (*Plan, error) {
	chats, err := export.Chats()
	if err != nil {
		return nil, err
	}
	p := &Plan{Options: o, export: export}
	if p.chat, err = chooseChat(chats, o.Chat); err != nil {
		return nil, err
	}
	p.Title, p.Messages = names.Clip(cmp.Or(names.Tidy(p.chat.Name), p.Ruleset.Name), parse.MaxTitle), p.chat.Messages
	var times []int64
	var first desktop.Message
	s, err := p.sift(Surveying, func(post *post) error {
		if times = append(times, post.time.Unix()); len(times) == 1 {
			first = post.Message
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	p.Topics, p.Orphans, p.LeftOut, p.Commands = s.topics.all, s.topics.orphans, s.leftOut, s.unrun
	if err := s.topics.checkWanted(); err != nil {
		return nil, err
	}
	if len(times) == 0 {
		return nil, fmt.Errorf("none of the %d messages of %q is story: they are commands, asides, notices or cannot be read", p.Messages, p.Title)
	}
	sum := sha256.Sum256(fmt.Append(nil, p.chat.ID, first.ID, first.Time(time.UTC).Unix()))
	p.ID, p.Gap = event.CampaignID(strings.ToLower(base32.StdEncoding.EncodeToString(sum[:])[:10])), cmp.Or(p.Gap, gapFor(times))
	p.People, err = cast(s.people, p.Options)
	return p, err
}

func chooseChat(chats []desktop.Chat, wanted string) (desktop.Chat, error) {
	var groups, named []desktop.Chat
	var index names.Index[desktop.Chat]
	for _, c := range chats {
		if index.Add(c, c.Name); c.IsGroup() || len(chats) == 1 {
			groups = append(groups, c)
		}
		if strconv.FormatInt(c.ID, 10) == wanted {
			return c, nil
		}
	}
	if named = groups; wanted != "" {
		named = surely(index.Find(wanted))
	}
	if len(named) == 1 {
		return named[0], nil
	}
	if len(named) == 0 {
		if named = groups; len(groups) == 0 {
			named = chats
		}
	}
	choices := listOf(named, func(c desktop.Chat) string { return fmt.Sprintf("%s (id %d, %d messages)", c.Name, c.ID, c.Messages) })
	if wanted == "" {
		return desktop.Chat{}, errors.New("the export has several chats; choose one with --chat and its name or id:" + choices)
	}
	return desktop.Chat{}, fmt.Errorf("--chat %q is not one chat of the export; give one of these names or ids:%s", wanted, choices)
}

// surely returns what a name matches, but for a guess at a misspelling.
func surely[T comparable](match names.Match[T]) []T {
	if match.Quality <= names.Typo {
		return nil
	}
	return match.Values
}

// listOf words some choices for an error.
func listOf[T any](all []T, word func(T) string) string {
	const most = 40
	var list []string
	for _, one := range all[:min(len(all), most)] {
		list = append(list, word(one))
	}
	if len(all) > most {
		list = append(list, fmt.Sprintf("and %d more", len(all)-most))
	}
	return " " + strings.Join(list, ", ")
}

// sift reads the chat, and gives each post to take.
func (p *Plan) sift(stage Stage, take func(*post) error) (*sifter, error) {
	s := newSifter(p.Options, take)
	done := 0
	err := p.export.Messages(p.chat, func(m desktop.Message) error {
		if done++; p.Progress != nil && done%500 == 0 {
			p.Progress(stage, done, p.Messages)
		}
		return s.add(m)
	})
	if err != nil {
		return nil, err
	}
	return s, s.flush()
}

// gapFor returns the shortest silence that leaves half the posts, given by their Unix times, in
// sessions of a fair length. For a weekly game that is hours, and for one played by post, days.
func gapFor(times []int64) time.Duration {
	const fairLength, day = 40, 24 * time.Hour
	gaps := []time.Duration{6 * time.Hour, day, 2 * day, 4 * day, 7 * day, 14 * day, 30 * day}
	for _, gap := range gaps {
		inFair, start := 0, 0
		for i := range times {
			if i+1 < len(times) && times[i+1]-times[i] < int64(gap/time.Second) {
				continue
			}
			if length := i + 1 - start; length >= min(fairLength, len(times)/4) {
				inFair += length
			}
			start = i + 1
		}
		if 2*inFair >= len(times) {
			return gap
		}
	}
	return gaps[len(gaps)-1]
}

// Zone returns the campaign's time zone.
func (o Options) Zone() *time.Location { return locale.Zone(o.Settings.Zone) }

// Write adds the campaign to a database, whole or not at all.
func (p *Plan) Write(db *eventlog.DB) (result Result, err error) {
	err = db.Load(eventlog.ID(p.ID), func(loader *eventlog.Loader) (err error) {
		result, err = p.write(loader)
		return err
	})
	if errors.Is(err, eventlog.ErrExists) {
		err = fmt.Errorf("this chat is %w, as the campaign %s; to import it afresh, use another database with --db", eventlog.ErrExists, p.ID)
	}
	return result, err
}

// Rehearse returns what Write would do.
func (p *Plan) Rehearse() (Result, error) { return p.write(nowhere{}) }
