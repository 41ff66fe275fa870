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
	// someChannel is "en el canal", which rules out the group.
	someChannel bool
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
		"actualizar": publication.Update, "update": publication.Update, "elegido": picked,
	}
	// towards are the words that a place follows.
	towards = []string{"en", "al", "in", "to"}
	fillers = []string{"el", "la", "de", "del", "mi", "solo", "sesion", "the", "of", "from", "my", "only", "session"}

	channelName = regexp.MustCompile(`^(?:@|(?:https?://)?(?:t|telegram)\.me/(?:s/)?)([a-z]\w{3,31})/?$`)
	channelID   = regexp.MustCompile(`^-\d{6,16}$`)
)

func read(typed string) (r request, err error) {
	var placed bool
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
			if r.verb != publication.Remove && r.verb != publication.Update {
				r.verb = command.Confirm
			}
		case folded == "canal", folded == "channel":
			r.someChannel = true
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
		case slices.Contains(towards, folded):
			placed = true
		case slices.Contains(fillers, folded):
		case placed && r.channel == "" && !r.group: // "en cronicas"
			return r, msg.Refuse("publish.bad_channel")
		default:
			return r, parse.ErrIncomplete
		}
	}
	if r.group && (r.channel != "" || r.someChannel) || r.verb == picked && r.channel == "" {
		return r, parse.ErrIncomplete
	}
	if r.someChannel && r.verb == "" && r.channel == "" && !placed {
		r.verb = pick
	}
	return r, nil
}

// covers reports whether a publication fits all that the request names.
func (r request) covers(p publication.Publication) bool {
	switch {
	case r.Session != 0 && p.Session != r.Session, r.Recap && !p.Recap, r.whole && p.Recap:
		return false
	case r.group && p.Place.Channel, r.someChannel && !p.Place.Channel:
		return false
	default:
		return r.channel == "" || strings.EqualFold(r.channel, "@"+p.Place.Username) || r.channel == strconv.FormatInt(int64(p.Place.Chat), 10)
	}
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
