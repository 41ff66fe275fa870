package doctor

import (
	"errors"
	"regexp"
	"strconv"
	"strings"

	"cronista/internal/chat"
)

const findingTheID = "In place of the id you can give the link to any message of a supergroup. " +
	"Or open the group at web.telegram.org/a, whose address then ends in the id, with its minus sign."

var (
	publicName  = regexp.MustCompile(`^(?:@|(?:https?://)?t\.me/)([A-Za-z]\w{3,31})(?:/\d+)*(?:\?.*)?$`)
	messageLink = regexp.MustCompile(`^(?:https?://)?t\.me/c/(\d{1,12})(?:/\d+)*(?:\?.*)?$`)
)

// ParseChat reads a chat's id, its @name or the link to one of its messages, and returns one of the first two.
func ParseChat(text string) (string, error) {
	text = strings.TrimSpace(text)
	if id, err := strconv.ParseInt(text, 10, 64); err == nil && id != 0 {
		return strconv.FormatInt(id, 10), nil
	}
	if m := messageLink.FindStringSubmatch(text); m != nil {
		n, _ := strconv.ParseInt(m[1], 10, 64) // twelve digits fit
		return strconv.FormatInt(-chat.ChannelBase-n, 10), nil
	}
	if m := publicName.FindStringSubmatch(text); m != nil && m[1] != "joinchat" {
		return "@" + m[1], nil
	}
	return "", errors.New("give a chat's id, such as -1001234567890, its @name or the link to one of its messages, but not an invitation link")
}
