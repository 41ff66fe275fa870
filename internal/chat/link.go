package chat

import "fmt"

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

// FirstConsoleID puts a console's people and groups far from any id in use on Telegram, since the two
// may share a database, yet within the 52 bits that Telegram allows.
const FirstConsoleID = 4_000_000_000_000_000

// InConsole reports a console's group, or the private chat of one of its people.
func (in ID) InConsole() bool { return max(in, -in) >= FirstConsoleID }
