package campaign

import (
	"cmp"
	"reflect"
	"strings"
	"unicode/utf8"

	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
)

// The limits of the wiki. The table's entries, the GMs' and each player's secrets are counted apart, so
// that a refusal says nothing of what its reader cannot see.
const (
	MaxEntries        = 1000 // the table's, and as many of the GMs'
	MaxPlayersEntries = 200  // one player's among the table's, and as many secrets
	MaxAliases        = 12
	MaxEntryName      = 48   // in characters
	MaxEntryText      = 5000 // in characters
	// maxEntryBytes bounds a text's links and formatting too.
	maxEntryBytes = 24 << 10
)

// EntryName checks and tidies an entry's name or alias. Commands give a meaning to the marks it refuses.
func EntryName(typed string) (string, error) {
	name := names.Tidy(typed)
	if names.Key(name) == "" || utf8.RuneCountInString(name) > MaxEntryName || strings.ContainsAny(name, ":#§>") || name[0] == '/' {
		return "", msg.Refuse("wiki.bad_name", "N", MaxEntryName)
	}
	return name, nil
}

// SplitAliases reads a list of them as people type it.
func SplitAliases(typed string) (aliases []string) {
	for alias := range strings.FieldsFuncSeq(typed, func(r rune) bool { return r == ',' || r == ';' || r == '\n' }) {
		if alias = strings.TrimRight(names.Tidy(alias), "."); alias != "" {
			aliases = append(aliases, alias)
		}
	}
	return aliases
}

// storeEntry records a draft as its entry's new version. An action can start only one entry.
func (a *Action) storeEntry(d *entryDraft) error {
	size := 0
	for _, span := range d.Text {
		size += entryBytes + len(span.Text) + len(span.URL)
	}
	switch {
	case len(d.Aliases) > MaxAliases:
		return msg.Refuse("wiki.many_aliases", "Name", d.Name, "N", MaxAliases)
	case size > maxEntryBytes || utf8.RuneCountInString(d.Text.String()) > MaxEntryText:
		return msg.Refuse("wiki.long_text", "N", MaxEntryText)
	case d.unchanged():
		return msg.Refuse("mend.same")
	}
	if d.ID, d.Written, d.Replaces = event.EntryID(a.ID()), a.ID(), 0; d.stored != nil {
		d.ID, d.Replaces = d.stored.ID, d.stored.Written
	} else if err := a.requireEntryRoom(&d.Entry); err != nil {
		return err
	}
	a.emit(d.audience(), &d.Entry.Entry)
	return nil
}

func (d *entryDraft) unchanged() bool {
	return d.stored != nil && reflect.DeepEqual(d.Entry.Entry, d.stored.Entry)
}

// dropEntry records the end of an entry, which may be nil.
func (a *Action) dropEntry(e *Entry) {
	if e != nil {
		a.emit(e.audience(), &event.Entry{ID: e.ID, Written: a.ID(), Replaces: e.Written, Removed: true})
	}
}

// requireEntryRoom refuses one more entry for an audience that has its fill.
func (a *Action) requireEntryRoom(added *Entry) error {
	all, own := 0, 0
	for _, e := range a.state.Entries {
		if e.Secret == added.Secret && e.Keeper == added.Keeper {
			if all++; e.Author.ID == a.ctx.By.ID {
				own++
			}
		}
	}
	switch {
	case all >= MaxEntries:
		return msg.Refuse("wiki.full", "N", MaxEntries)
	case own >= MaxPlayersEntries && !a.byGM():
		return msg.Refuse("wiki.too_many_own", "N", MaxPlayersEntries)
	default:
		return nil
	}
}

// RestoreEntry takes back a stored change to an entry, given the version that it replaced, or nil if it
// started the entry. Only whoever made the change or a GM may, and only while it is the entry's latest.
func (a *Action) RestoreEntry(change event.Event, before *event.Entry) error {
	if change.By.ID != a.ctx.By.ID && !a.byGM() {
		return msg.Refuse("mend.not_your_edit", "Name", change.By.Name)
	}
	data, ok := change.Data.(*event.Entry)
	if !ok || data.Written != change.Action { // an undo is not undone
		return msg.Refuse("mend.nothing_to_reverse")
	}
	changed, now := entryOf(data, change.Audience), a.state.Entry(data.ID)
	switch {
	case !changed.SeenBy(a.viewer()):
		return msg.Refuse("undo.out_of_reach")
	case now == nil && before == nil, now != nil && now.Written == data.Replaces:
		return msg.Refuse("mend.nothing_to_reverse")
	case now == nil && !data.Removed, now != nil && now.Written != data.Written:
		return msg.Refuse("mend.changed_since")
	case now == nil:
		if err := a.requireVacancy(entryOf(before, change.Audience)); err != nil {
			return err
		}
	}
	a.emit(change.Audience, cmp.Or(before, &event.Entry{ID: data.ID, Removed: true}))
	return nil
}

// requireVacancy refuses to bring back an entry whose audience has since written another of that name.
func (a *Action) requireVacancy(back *Entry) error {
	for _, e := range a.state.Entries {
		if e.Secret == back.Secret && e.Keeper == back.Keeper && e.keys.value[0] == back.keys.value[0] && e.Written > back.Written {
			return msg.Refuse("mend.changed_since")
		}
	}
	return a.requireEntryRoom(back)
}
