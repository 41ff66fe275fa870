package parse

import (
	"strconv"
	"strings"

	"cronista/internal/event"
	"cronista/internal/names"
)

// RollFilter is whose past rolls, or which, are asked for.
type RollFilter struct {
	Character event.CharacterID
	Player    event.UserID
	Skill     string
	// Text asks for the same again, briefly.
	Text string
}

// RollFilter reads a character, a player or a skill.
func (a Args) RollFilter() (RollFilter, error) {
	var players names.Index[event.UserID]
	for _, c := range a.scope.State.Characters {
		players.Add(c.Owner.ID, c.Owner.Name)
	}
	for _, gm := range a.scope.State.GMs {
		players.Add(gm.ID, gm.Name)
	}
	if id, err := strconv.ParseInt(strings.TrimPrefix(a.String(), "@"), 10, 64); err == nil {
		return RollFilter{Player: event.UserID(id), Text: a.String()}, nil
	}
	character, player, trait := a.scope.characters(a.words, Ever).Quality, players.Find(a.String()), a.scope.traits(a.words, a.scope.Actor).Quality
	if user, one := player.One(); one && player.Quality > character && player.Quality >= trait {
		return RollFilter{Player: user, Text: "@" + strconv.FormatInt(int64(user), 10)}, nil
	}
	if trait > character {
		skill, err := a.Trait(a.scope.Actor)
		return RollFilter{Skill: skill.Name, Text: skill.Name}, err
	}
	c, err := a.Character(Ever)
	if err != nil {
		return RollFilter{}, err
	}
	return RollFilter{Character: c.ID, Text: Ref(c.ID)}, nil
}
