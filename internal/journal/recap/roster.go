package recap

import (
	"strconv"

	"cronista/internal/campaign"
)

// Roster names characters, and copies of one NPC together: "Zombi ×8".
func Roster(characters []*campaign.Character) []string {
	copies := map[string]int{}
	for _, c := range characters {
		copies[c.CopyOf]++
	}
	var all []string
	for _, c := range characters {
		switch n := copies[c.CopyOf]; {
		case c.CopyOf == "" || n == 1:
			all = append(all, c.Name())
		case n > 1:
			all, copies[c.CopyOf] = append(all, c.CopyOf+" ×"+strconv.Itoa(n)), 0
		}
	}
	return all
}

// Fighters returns those in the running fight who pass a test, in their order.
func Fighters(state *campaign.State, test func(*campaign.Character) bool) []*campaign.Character {
	var all []*campaign.Character
	for _, fighter := range state.Fight.Order {
		if c := state.Character(fighter.Character); c != nil && test(c) {
			all = append(all, c)
		}
	}
	return all
}
