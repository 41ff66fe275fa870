// Package chatter guesses which recorded posts are table talk and not story, in Spanish and English.
// Chatter is about few things and story about anything, so a line gains points for the phrases of the
// table and loses one for each word that no list has. docs/chatter.md says how well that does.
package chatter

import (
	"regexp"
	"strings"
	"unicode"
)

const (
	// maxBytes is the longest post that can be chatter. Nothing longer is read, which bounds the cost.
	maxBytes = 400
	// enough is the points that make a line chatter.
	enough = 3
)

var (
	// storyMarks are the ways to set off speech, a thought or an action, a speaker's name included.
	storyMarks = regexp.MustCompile(`[—―«“"]|^[-–*_>'‘]\s*[\pL¿¡.…]|[\s:][-–][\pL¿¡]|\*\pL.*\*|^\p{Lu}[\pL ]*:\s+[\pL¿¡]|^/me `)
	// pause is a silence or a break between scenes.
	pause = regexp.MustCompile(`^[-–.…*_~=#·•⁂\s]{3,}$|^[…⁂]$`)
	// command is a command with a slip in its slash. Spanish keyboards have the slash over the 7.
	command = regexp.MustCompile(`^(?:\.?[/\\] ?[a-zA-Z]|[!?.&7][a-z])[^\s!?.]*(?: [^\s!?.]+){0,5}$`)
	// correction is the right spelling of a word of the post before.
	correction = regexp.MustCompile(`^\*\pL+$|^\pL+\*$`)
	// aside is a remark or a roll in brackets, which says nothing of the text around it.
	aside = regexp.MustCompile(`\([^()]*\)|\[[^\[\]]*\]`)
)

// Likely guesses whether a post is table chatter: laughter, "ok", a bare emoji or mention, a mistyped
// command, or talk of dice, dates and real life. A GM may cut every guess at once, so in doubt it says
// no: a post with any line of story is story, and so is one with no text, such as a photo.
//
// The text is what was typed, with its dialogue marks. Likely is safe for concurrent use.
func Likely(text string) bool {
	text = strings.TrimSpace(text)
	if text == "" || len(text) > maxBytes {
		return false
	}
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" && !likelyLine(line) {
			return false
		}
	}
	return true
}

func likelyLine(line string) bool {
	switch {
	case correction.MatchString(line):
		return true
	case storyMarks.MatchString(line), pause.MatchString(line):
		return false
	case command.MatchString(line):
		return true
	}
	if rest := strings.TrimSpace(aside.ReplaceAllString(line, "")); strings.ContainsFunc(rest, unicode.IsLetter) {
		line = rest
	}
	words, casual := split(line), !isSentence(line)
	if known().saysNothing(words, casual) {
		return true
	}
	points := known().points(words)
	if casual {
		points++
	}
	return points >= enough
}

// isSentence reports a line that is typed with care: no small letter at the start, and a stop at the end.
func isSentence(line string) bool {
	if strings.IndexFunc(line, unicode.IsLower) == strings.IndexFunc(line, unicode.IsLetter) {
		return false
	}
	closes := func(open, mark string) bool {
		return strings.HasSuffix(line, mark) && (strings.Contains(line, open) || !strings.HasSuffix(line, mark+mark))
	}
	return strings.HasSuffix(line, ".") || strings.HasSuffix(line, "…") || closes("¡", "!") || closes("¿", "?")
}
