package relay

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"time"

	"cronista/internal/chat"
)

const (
	// maxNeeds stops a game that asks for ever.
	maxNeeds = 16
	// lookupPatience is how long a table waits for Telegram to answer a question.
	lookupPatience = 3 * time.Second
)

// settle handles an update that is in no lane, and meets its needs in between, until it is done or ctx ends.
func (r *Relay) settle(ctx context.Context, e *entry) {
	for ; ctx.Err() == nil && !e.settled; r.meet(ctx, e) {
		r.commitSuspect(ctx, e)
	}
}

// meet adds to an entry's update what it needs, if anything.
func (r *Relay) meet(ctx context.Context, e *entry) {
	if e.need == nil {
		return
	}
	defer func() { e.need = nil }()
	if e.unstored { // the game had to drop what it had, so asking again is not its fault
		e.unstored, e.needs, e.update.Found = false, 0, chat.Found{}
		e.backoff.Wait(ctx, nil)
	}
	u, need := e.update, e.need
	switch e.needs++; {
	case e.needs > maxNeeds:
		r.setAside(e, errors.New("its needs never end"))
	case need.Standing != nil:
		if u.Found.Standings == nil {
			u.Found.Standings = map[chat.Seat]chat.Standing{}
		}
		u.Found.Standings[*need.Standing] = r.standing(ctx, *need.Standing)
	case need.Channel != nil:
		if u.Found.Channels == nil {
			u.Found.Channels = map[chat.ChannelQuery]chat.Channel{}
		}
		u.Found.Channels[*need.Channel] = lookUp(ctx, r.log, func(ctx context.Context) (chat.Channel, error) {
			return r.network.Channel(ctx, *need.Channel)
		})
	case need.Identity:
		u.Found.Identity = new(lookUp(ctx, r.log, r.network.Identity))
	default:
		r.work(ctx, e)
	}
}

func (r *Relay) work(ctx context.Context, e *entry) {
	slots, lives := r.workers, inputLives
	if e.need.Replay {
		slots, lives = r.replays, routineLives
	}
	var result chat.Result
	var temporary error
	try := func() error {
		return r.catchPanic(func() error { result, temporary = e.need.Work(ctx); return nil })
	}
	slots.run(ctx, func() {
		if !e.submitted {
			e.update.SetAside = r.risk(ctx, "work for "+e.name(), lives, try)
		} else if try() != nil {
			e.update.SetAside = chat.Failed
		}
	})
	switch {
	case temporary != nil:
		if e.needs--; e.backoff.ErrorChanged(temporary) {
			r.log.Error("some work has to wait; is the disk full?", "error", temporary)
		}
		e.backoff.Wait(ctx, temporary)
	case e.need.Replay && e.update.SetAside == chat.Fatal:
		e.update.SetAside = chat.FatalReplay
	default:
		e.update.Found.Results = append(e.update.Found.Results, result)
	}
}

// standing asks for a person's place in a group, wherever that has moved to.
func (r *Relay) standing(ctx context.Context, seat chat.Seat) chat.Standing {
	return cmp.Or(lookUp(ctx, r.log, func(ctx context.Context) (chat.Standing, error) {
		standing, err := r.network.Standing(ctx, seat.Chat, seat.User)
		if moved, ok := errors.AsType[*MovedError](err); ok {
			return r.network.Standing(ctx, moved.To, seat.User)
		}
		return standing, err
	}), chat.Unknown)
}

// lookUp asks a question, with retries. It returns the zero value if there is no answer in time.
func lookUp[T any](ctx context.Context, log *slog.Logger, ask func(context.Context) (T, error)) (none T) {
	ctx, cancel := context.WithTimeout(ctx, lookupPatience)
	defer cancel()
	for backoff := (Backoff{}); ; {
		answer, err := ask(ctx)
		if err == nil {
			return answer
		}
		if errors.Is(err, ErrRefused) || !backoff.Wait(ctx, err) {
			log.Info("Telegram did not answer a question", "error", err)
			return none
		}
	}
}
