// Package doctor checks a host's set-up, and says what to do about whatever does not work. It takes no
// updates and changes no settings, so it can run beside the bot.
//
// Its report is meant to be pasted in public. A finding is made of fixed words and counts, and an
// error enters one only through reason.
package doctor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"time"

	"cronista/internal/access"
	"cronista/internal/relay"
	"cronista/internal/telegram"
	"cronista/internal/version"
)

const (
	defaultTimeout = 10 * time.Second
	// patience is how long the checks may wait in all when Telegram throttles them. The cleaning up has as much.
	patience = 20 * time.Second
)

// ErrInterrupted is a run that ended before its last check.
var ErrInterrupted = errors.New("interrupted before the last check")

// Config is the host's settings, as given.
type Config struct {
	Token, URL string
	Database   string
	// Web is empty if it is off.
	Web access.Address
	// Chat is where to try messages, as ParseChat returns it. With none, nothing is sent.
	Chat string
	// Timeout bounds each request. The default is 10 seconds.
	Timeout time.Duration
}

// exam is one run of the checks.
type exam struct {
	Config
	*report
	client  *telegram.Client
	account telegram.Account
	// patience is what remains of it.
	patience time.Duration
}

// Run writes each finding as it is made. It returns an error if a check failed or ctx ended, but
// not for warnings.
func Run(ctx context.Context, config Config, out io.Writer) error {
	config.Timeout = cmp.Or(config.Timeout, defaultTimeout)
	e := &exam{Config: config, report: &report{out: out}, patience: patience}
	fmt.Fprintf(out, "Cronista %s on %s/%s\n", version.String(), runtime.GOOS, runtime.GOARCH)

	e.section("Telegram")
	connected := e.checkBot(ctx)
	if e.client != nil {
		defer e.client.Close()
	}
	e.section("This machine")
	e.checkMachine(ctx)
	e.add("Web", e.checkWeb(ctx))

	e.section("The chat")
	switch {
	case e.Chat == "":
		e.add("Messages", skipped("no chat was given").advise("To try them, add the bot to a group and run: telegram doctor --chat ID. "+findingTheID))
	case !connected:
		e.add("Messages", skipped(notYet))
	default:
		e.checkChat(ctx)
	}
	return e.conclude(ctx.Err() != nil)
}

// ask makes a request, and again after a short 429. One that has begun outlives ctx, since a message
// can be deleted only once its id has come back.
func (e *exam) ask(ctx context.Context, request func(context.Context) error) error {
	for ctx.Err() == nil {
		bounded, cancel := context.WithTimeout(context.WithoutCancel(ctx), e.Timeout)
		err := request(bounded)
		cancel()
		throttled, ok := errors.AsType[*relay.ThrottledError](err)
		if !ok {
			return err
		}
		wait := max(throttled.Wait, time.Second)
		if wait > e.patience {
			return err
		}
		e.patience -= wait
		e.note(fmt.Sprintf("Telegram asks for a pause of %s…", wait))
		select {
		case <-time.After(wait):
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

// get is ask for a request with a result.
func get[R any](ctx context.Context, e *exam, request func(context.Context) (R, error)) (result R, err error) {
	err = e.ask(ctx, func(ctx context.Context) (err error) {
		result, err = request(ctx)
		return err
	})
	return result, err
}
