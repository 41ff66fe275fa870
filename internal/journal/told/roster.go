package told

import (
	"slices"
	"strconv"

	"cronista/internal/campaign"
)

// mostSpeakers is how many speakers with no sheet a list names.
const mostSpeakers = 30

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

func addSpeaker(speakers []string, name string) []string {
	if name == "" || len(speakers) >= mostSpeakers || slices.Contains(speakers, name) {
		return speakers
	}
	return append(speakers, name)
}

// withSpeakers returns the roster of some characters, and then the speakers who are none of them.
func withSpeakers(characters []*campaign.Character, speakers []string) []string {
	all := Roster(characters)
	for _, name := range speakers {
		if !slices.ContainsFunc(characters, func(c *campaign.Character) bool { return c.Name() == name || c.CopyOf == name }) {
			all = append(all, name)
		}
	}
	return all
}
