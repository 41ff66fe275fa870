package chat

import (
	"context"
	"fmt"
	"runtime"
	"strconv"

	"cronista/internal/event"
)

// Lane names a table. Its updates are handled in order, and its slow work takes turns with other
// tables'. It has no slash.
type Lane string

// Lane returns the lane of a chat that has no campaign.
func (id ID) Lane() Lane { return Lane(strconv.FormatInt(int64(id), 10)) }

// Seat is a person in a chat.
type Seat struct {
	Chat ID
	User event.UserID
}

// Need is something slow that an update cannot be handled without. The relay gets it outside the
// update loop and hands the update over again, with the answer in Found. The lane's later updates wait.
//
// Only the update is stored, so after a restart the game asks again.
type Need struct {
	// One of these four is set.
	Standing *Seat
	Channel  *ChannelQuery
	Identity bool
	// Work runs beside the game, so it may use only what does not change. After an error the
	// update is handled again later, with no result.
	Work func(context.Context) (Result, error)

	// Replay marks Work that a table cannot play without. It waits for no other kind.
	Replay bool
}

// Result is what a Need's Work returned. It means something only to the game.
type Result any

// Found is the answers to an update's Needs.
type Found struct {
	Standings map[Seat]Standing
	Channels  map[ChannelQuery]Channel
	// Identity is zero if it was asked for and Telegram did not answer.
	Identity *Identity
	Results  []Result
}

// Cause is why an update or a report is set aside.
type Cause string

// The causes.
const (
	// Failed is an error or a panic.
	Failed Cause = "failed"
	// Damaged is a page of the database that cannot be read.
	Damaged Cause = "damaged"
	// Fatal is work during which the process has died more than once.
	Fatal Cause = "fatal"
	// FatalReplay is Fatal for a Need's Replay.
	FatalReplay Cause = "fatal replay"
)

// DescribePanic words a panic for the log. Only the runtime's own are given by value, since any other
// might quote a player.
func DescribePanic(value any) string {
	if fault, ok := value.(runtime.Error); ok {
		return fault.Error()
	}
	return fmt.Sprintf("%T", value)
}
