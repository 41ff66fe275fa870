package wiki

import (
	"cmp"

	"cronista/internal/campaign"
	"cronista/internal/event"
	"cronista/internal/locale"
)

// KindName words a kind: "lugar". It is empty for none.
func KindName(p locale.Printer, kind event.EntryKind) string {
	if kind == "" {
		return ""
	}
	return p.Text("wiki.kind." + string(kind))
}

// Heading words a kind as the title of a list: "Lugares".
func Heading(p locale.Printer, kind event.EntryKind) string {
	return p.Text("wiki.kinds." + cmp.Or(string(kind), "rest"))
}

// AlsoCalled words an article's aliases. It is empty for none.
func AlsoCalled(p locale.Printer, a *Article) string {
	if len(a.Aliases) == 0 {
		return ""
	}
	return p.Text("wiki.also", "Names", a.Aliases)
}

// SecretOf says whose a secret is.
func SecretOf(p locale.Printer, secret *campaign.Entry) string {
	if secret.Keeper == 0 {
		return p.Text("wiki.gm_secret")
	}
	return p.Text("wiki.secret_of", "Name", secret.Author.Name)
}
