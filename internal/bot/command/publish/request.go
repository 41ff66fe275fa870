package publish

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cronista/internal/bot/command"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/publication"
	"cronista/internal/chat"
	"cronista/internal/msg"
	"cronista/internal/names"
)

// request is what /publicar was asked, with its words in any order.
type request struct {
	// Subject has no Session if none was named.
	publication.Subject
	// whole is the story and not its recap, where a session alone would mean both.
	whole bool
	// verb is empty for a preview.
	verb command.Words
	// channel is "@name" or an id. here is "aquí", and group is either that or "grupo".
	channel     string
	group, here bool
}

// The verbs that only this family uses.
const (
	// pick opens Telegram's list of channels, and picked is its answer.
	pick   command.Words = "canal"
	picked command.Words = "elegido"
)

var (
	verbs = map[string]command.Words{
		"quitar": publication.Remove, "retirar": publication.Remove, "borrar": publication.Remove, "remove": publication.Remove,
		"canal": pick, "channel": pick, "elegido": picked,
	}
	fillers = []string{"en", "el", "la", "de", "del", "mi", "solo", "sesion", "in", "to", "the", "of", "from", "my", "only", "session"}

	channelName = regexp.MustCompile(`^(?:@|(?:https?://)?(?:t|telegram)\.me/(?:s/)?)([a-z]\w{3,31})/?$`)
	channelID   = regexp.MustCompile(`^-\d{6,16}$`)
)

func read(typed string) (r request, err error) {
	for word := range strings.FieldsSeq(strings.ToLower(typed)) {
		word = strings.TrimRight(word, ".,")
		n, notNumber := strconv.ParseUint(word, 10, 20)
		switch folded := names.Fold(word); {
		case channelID.MatchString(word) && r.channel == "":
			r.channel = word
		case channelName.MatchString(word) && r.channel == "":
			r.channel = "@" + channelName.FindStringSubmatch(word)[1]
		case r.channel == "" && (strings.HasPrefix(word, "@") || strings.Contains(word, "t.me/")):
			return r, msg.Refuse("publish.bad_channel")
		case notNumber == nil && n > 0 && r.Session == 0:
			r.Session = int(n)
		case slices.Contains(parse.ConfirmWords, folded):
			if r.verb != publication.Remove {
				r.verb = command.Confirm
			}
		case verbs[folded] == pick && r.verb != "": // "confirmar 3 en el canal"
		case verbs[folded] != "":
			r.verb = verbs[folded]
		case folded == "resumen", folded == "recap":
			r.Recap = true
		case folded == "entera", folded == "whole":
			r.whole = true
		case folded == "aqui", folded == "here":
			r.group, r.here = true, true
		case folded == "grupo", folded == "group":
			r.group = true
		case !slices.Contains(fillers, folded):
			return r, parse.ErrIncomplete
		}
	}
	if r.group && r.channel != "" || r.verb == picked && r.channel == "" {
		return r, parse.ErrIncomplete
	}
	if r.verb == pick && r.channel != "" { // "en el canal @cronicas"
		r.verb = ""
	}
	return r, nil
}

// A link and a picker carry one number, which has the subject and whether to open the picker.
const (
	recapBit = 1 << iota
	pickBit
	sessionUnit
)

func number(s publication.Subject) int {
	if s.Recap {
		return s.Session*sessionUnit + recapBit
	}
	return s.Session * sessionUnit
}

func linked(n int) command.Arg {
	var words []string
	if n >= sessionUnit {
		words = append(words, strconv.Itoa(n/sessionUnit))
	}
	if n&recapBit != 0 {
		words = append(words, string(publication.Recap))
	}
	if n&pickBit != 0 {
		words = append(words, string(pick))
	}
	return command.Words(strings.Join(words, " "))
}

// Picked returns the call that a channel chosen in Telegram's list stands for.
func Picked(p *chat.Pick) command.Call {
	return command.Publish.With(picked, linked(int(p.Request)&^pickBit), command.Words(strconv.FormatInt(int64(p.Channel), 10)))
}
