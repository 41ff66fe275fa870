package console

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/msg"
	"cronista/internal/names"
)

// place is where a line is said. The zero place is the first group.
type place struct {
	private bool
	// group counts from 0.
	group, topic int
}

// condition asks whether the bot's latest reply has any of some texts.
type condition struct {
	anyOf []string
	want  bool
}

// line is one thing that someone does.
type line struct {
	who, text string
	place
	edit, anonymous, forwarded, again, album bool
	// replyTo is a name, or "bot"; replyBack counts messages back from their latest, which is 1.
	replyTo   string
	replyBack int
	// button counts messages with buttons back from the latest, which is 1.
	button   int
	media    event.MediaKind
	files    []string
	standing chat.Standing
	language string
	after    time.Duration

	conditions []condition
	// branch, if set, is whether the last line with conditions must have been played.
	branch *bool

	// How it was written: with modifiers, with the name in lower case, with no space after the colon.
	modified, lower, joined bool
}

// A line is `name: text`, `name (how): text`, `name (how)` or `(how)`.
var linePattern = regexp.MustCompile(`^(\pL[\pL\pN_-]*)?(?: *\((.*?)\)(?::|\s*$)|:)(?: ?(.*))?$`)

// parseLine reads a line. It returns nil for text that does not have the shape of one.
func parseLine(source string) (*line, error) {
	match := linePattern.FindStringSubmatch(source)
	if match == nil || match[1] == "" && match[2] == "" {
		return nil, nil
	}
	l := &line{who: strings.ToLower(match[1]), text: match[3], modified: match[2] != ""}
	l.lower, l.joined = l.who == match[1], source == match[1]+":"+l.text
	for how := range strings.SplitSeq(match[2], ",") {
		if how = strings.TrimSpace(how); how != "" && !l.modify(how) {
			return nil, msg.Refuse("console.error.modifier", "Modifier", how)
		}
	}
	if l.who == "" && (l.after == 0 || l.text != "") {
		return nil, msg.Refuse("console.error.line")
	}
	return l, nil
}

// spanish gives the modifiers their Spanish names, folded.
var spanish = map[string]string{
	"privado": "private", "edita": "edit", "a": "to", "boton": "button", "otra vez": "again",
	"archivo": "file", "foto": "photo", "voz": "voice", "tema": "topic", "anonimo": "anonymous",
	"grupo": "group", "tras": "after", "idioma": "language", "reenviado": "forwarded",
}

var standings = map[string]chat.Standing{"adds bot": chat.Member, "promotes bot": chat.Admin, "removes bot": chat.Absent}

// modify applies one modifier, and reports whether it is one.
func (l *line) modify(how string) bool {
	english := func(word string) string {
		word = names.Fold(word)
		if translated, ok := spanish[word]; ok {
			return translated
		}
		return word
	}
	if l.setFlag(english(how)) {
		return true
	}
	word, value, _ := strings.Cut(how, " ")
	value = strings.TrimSpace(value)
	return value != "" && l.setValue(english(word), value)
}

func (l *line) setFlag(word string) bool {
	switch word {
	case "private":
		l.private = true
	case "edit":
		l.edit = true
	case "anonymous":
		l.anonymous = true
	case "forwarded":
		l.forwarded = true
	case "again":
		l.again = true
	case "album":
		l.album = true
	case "button":
		l.button = 1
	case "voice", "video":
		l.media = event.MediaKind(word)
	case "then", "else":
		l.branch = new(word == "then")
	default:
		standing, ok := standings[word]
		if ok {
			l.standing = standing
		}
		return ok
	}
	return true
}

func (l *line) setValue(word, value string) bool {
	n, _ := strconv.Atoi(value)
	switch word {
	case "button":
		l.button = n
		return n > 0
	case "topic":
		l.topic = n
		return n > 0
	case "group":
		l.group = n - 1
		return n > 0
	case "to":
		name, back, counted := strings.Cut(value, " ")
		l.replyTo, l.replyBack = strings.ToLower(name), 1
		if counted {
			l.replyBack, _ = strconv.Atoi(back)
		}
		return l.replyBack > 0
	case "file", "photo":
		l.media, l.files = event.MediaKind(word), append(l.files, value)
	case "language":
		l.language = value
	case "after":
		l.after, _ = time.ParseDuration(value)
		return l.after > 0
	case "if", "unless":
		l.conditions = append(l.conditions, condition{anyOf: strings.Split(value, "|"), want: word == "if"})
	default:
		return false
	}
	return true
}

// extend adds a further line to the text.
func (l *line) extend(source string) {
	if rest, marked := strings.CutPrefix(source, "|"); marked && !strings.HasPrefix(rest, "|") {
		source = strings.TrimPrefix(rest, " ")
	}
	l.text += "\n" + source
}

var markers = regexp.MustCompile(`(?s)\*\*([^*].*?)\*\*|__([^_\s].*?)__|\|\|([^|].*?)\|\|`)

// styled turns **bold**, __italic__ and ||spoiler|| into spans, as a Telegram client does.
func styled(typed string, style event.Style) event.Text {
	var text event.Text
	at := 0
	for _, match := range markers.FindAllStringIndex(typed, -1) {
		inner := style
		switch typed[match[0]] {
		case '*':
			inner.Bold = true
		case '_':
			inner.Italic = true
		default:
			inner.Spoiler = true
		}
		text = append(text.Add(typed[at:match[0]], style), styled(typed[match[0]+2:match[1]-2], inner)...)
		at = match[1]
	}
	return text.Add(typed[at:], style)
}
