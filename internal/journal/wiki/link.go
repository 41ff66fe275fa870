package wiki

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"

	"cronista/internal/event"
	"cronista/internal/names"
)

var plainSlug = regexp.MustCompile(`^[a-z0-9-]+$`)

// Slug returns a name for an article's page or anchor: "faro-viejo". It has only ASCII letters, digits and hyphens.
func (w *Wiki) Slug(a *Article) string { return w.slugs[a] }

func slugsOf(articles []*Article) map[*Article]string {
	slugs, taken := map[*Article]string{}, map[string]bool{}
	for _, a := range articles {
		slug := strings.ReplaceAll(names.Key(a.Name), " ", "-")
		if !plainSlug.MatchString(slug) || len(slug) > 100 {
			slug = fmt.Sprintf("%.6x", sha256.Sum256([]byte(slug)))
		}
		for taken[slug] { // no name has two hyphens in a row
			slug += "--2"
		}
		slugs[a], taken[slug] = slug, true
	}
	return slugs
}

// Linker links each article the first time that it comes up in a scene. A nil one links nothing.
type Linker struct {
	wiki   *Wiki
	href   func(*Article) string
	linked map[*Article]bool
}

// Linker returns one that is at the start of a scene. href gives an article's address.
func (w *Wiki) Linker(href func(*Article) string) *Linker {
	return &Linker{w, href, map[*Article]bool{}}
}

// NewScene forgets what has been linked.
func (k *Linker) NewScene() {
	if k != nil {
		clear(k.linked)
	}
}

// Skip keeps an article from being linked in this scene.
func (k *Linker) Skip(a *Article) {
	if k != nil {
		k.linked[a] = true
	}
}

// Speaker returns the address for a post's heading, or "". A player's character gets none, as they speak in every scene.
func (k *Linker) Speaker(post *event.Post) string {
	if k == nil || post.Kind != event.Speech {
		return ""
	}
	if a := k.wiki.Speaker(post); a != nil && (a.Character == nil || a.Character.NPC) {
		return k.first(a)
	}
	return ""
}

func (k *Linker) first(a *Article) string {
	if k.linked[a] {
		return ""
	}
	k.linked[a] = true
	return k.href(a)
}

// Link returns a text whose first mentions have their Mention set.
func (k *Linker) Link(text event.Text) event.Text {
	if k == nil {
		return text
	}
	var linked event.Text
	from := 0
	for _, m := range k.wiki.Mentions(text) {
		href := k.first(m.Article)
		if href == "" {
			continue
		}
		linked = append(linked, text.Slice(from, m.From)...)
		for _, span := range text.Slice(m.From, m.To) {
			span.Mention = href
			linked = append(linked, span)
		}
		from = m.To
	}
	if linked == nil {
		return text
	}
	return append(linked, text.Slice(from, len(text.String()))...)
}
