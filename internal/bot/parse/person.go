package parse

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"cronista/internal/event"
	"cronista/internal/names"
)

// PersonRef is how a button names a person.
func PersonRef(id event.UserID) string { return "@" + strconv.FormatInt(int64(id), 10) }

// Person looks among all the people that the campaign knows for the one whose name or first name, or
// their character's, is all that is left.
func (a Args) Person() (event.User, bool) {
	state, typed := a.scope.State, a.String()
	found, key := map[event.UserID]event.User{}, names.Key(typed)
	consider := func(p event.User, name string) {
		first, _, _ := strings.Cut(name, " ")
		if p.ID != 0 && (typed == PersonRef(p.ID) || key != "" && (key == names.Key(name) || key == names.Key(first))) {
			found[p.ID] = p
		}
	}
	for _, ch := range state.Party() {
		consider(ch.Owner, ch.Owner.Name)
		consider(ch.Owner, ch.Name())
	}
	for _, p := range slices.Concat(state.Barred, state.GMs) {
		consider(p, p.Name)
	}
	if people := slices.Collect(maps.Values(found)); len(people) == 1 {
		return people[0], true
	}
	return event.User{}, false
}
