package told

import (
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"cronista/internal/event"
	"cronista/internal/locale"
)

// Media names what a message carried, or returns "" for nothing.
func Media(p locale.Printer, kind event.MediaKind) string {
	switch kind {
	case "":
		return ""
	case event.MediaPhoto, event.MediaVoice, event.MediaVideo, event.MediaAudio:
		return p.Text("recap.media." + string(kind))
	default:
		return p.Text("recap.media.file")
	}
}

// Flat returns a text on one line, with its spoilers masked and a die for each roll inside it.
func Flat(text event.Text) string {
	var out strings.Builder
	for i, span := range text {
		switch {
		case span.Spoiler && i > 0 && text[i-1].Spoiler:
		case span.Spoiler:
			out.WriteString(event.Mask)
		case span.Roll != 0:
			out.WriteString("🎲")
		default:
			out.WriteString(span.Text)
		}
	}
	return strings.Join(strings.Fields(out.String()), " ")
}

// Excerpt returns the start of a Flat text, in about length characters.
func Excerpt(text event.Text, length int) string {
	whole := Flat(text)
	rest := whole
	for range length {
		_, rest, _, _ = uniseg.FirstGraphemeClusterInString(rest, -1)
	}
	if rest == "" {
		return whole
	}
	start := whole[:len(whole)-len(rest)]
	if space := strings.LastIndexByte(start, ' '); space > len(start)/2 {
		start = start[:space]
	}
	return strings.TrimRight(start, ",;:. ") + "…"
}

// join puts a separator between the parts that are not empty.
func join(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}
