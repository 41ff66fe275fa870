package chat

import (
	"fmt"

	"cronista/internal/event"
)

// Link returns the address at which a chat's members can open one of its messages. Only a channel and
// a supergroup have those, so for any other it returns "".
func (in ID) Link(message MessageID) string {
	// The id of a channel or a supergroup is this far below its number.
	const offset = 1_000_000_000_000
	if number := -in - offset; message != 0 && number > 0 && number < offset {
		return fmt.Sprintf("https://t.me/c/%d/%d", number, message)
	}
	return ""
}

// InConsole reports a console's group, or the private chat of one of its people.
func (in ID) InConsole() bool { return max(in, -in) >= event.FirstConsoleID }
