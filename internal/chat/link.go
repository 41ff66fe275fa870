package chat

import (
	"fmt"

	"cronista/internal/event"
)

// ChannelBase is added to the number of a channel or a supergroup, and the sum negated, to make its id.
const ChannelBase = 1_000_000_000_000

// Link returns the address at which a chat's members can open one of its messages. Only a channel and
// a supergroup have those, so for any other it returns "".
func (in ID) Link(message MessageID) string {
	if number := -in - ChannelBase; message != 0 && number > 0 && number < ChannelBase {
		return fmt.Sprintf("https://t.me/c/%d/%d", number, message)
	}
	return ""
}

// InConsole reports a console's group, or the private chat of one of its people.
func (in ID) InConsole() bool { return max(in, -in) >= event.FirstConsoleID }
