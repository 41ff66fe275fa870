package story

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"cronista/internal/bot/parse"
	"cronista/internal/chatter"
	"cronista/internal/event"
)

// looks is how much a message reads like story. It only decides whether to offer to record it.
type looks int

const (
	notStory looks = iota
	// unclear is neither chatter nor a sentence, such as "Amanece" or "abro la puerta".
	unclear
	// maybeStory is a sentence written with some care.
	maybeStory
	// surelyStory is long, or has the marks of dialogue.
	surelyStory
)

const (
	// longPost is the length, in characters, past which a message is more likely story than chatter.
	longPost = 200
	// These are the words of a sentence that has a capital and a full stop, one of them, or neither.
	tidyWords, looseWords, bareWords = 2, 6, 12
)

var (
	dialogue = regexp.MustCompile(`(?m)^(?:[—―–«“"] ?|-)[\pL¿¡.…]|^- [\p{Lu}¿¡].*[.?!…]$|^\*\pL.*\*$`)
	capital  = regexp.MustCompile(`^[-¡¿.… ]*\p{Lu}`)
	fullStop = regexp.MustCompile(`[.…!]["”»]?$|: ¿?\p{Lu}.*\?$`)
)

func looksOf(text event.Text) looks {
	story := parse.Story(text).String()
	words, opens, closes := len(strings.Fields(story)), capital.MatchString(story), fullStop.MatchString(story)
	switch {
	case story == "" || chatter.Likely(story):
		return notStory
	case utf8.RuneCountInString(story) >= longPost, dialogue.MatchString(story):
		return surelyStory
	case words >= bareWords, words >= looseWords && (opens || closes), words >= tidyWords && opens && closes:
		return maybeStory
	default:
		return unclear
	}
}
