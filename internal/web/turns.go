package web

import (
	"context"
	"net/http"
	"sync"
	"time"
)

const (
	// longestTurn is how long a request keeps others waiting. After that it is most likely waiting itself.
	longestTurn = 100 * time.Millisecond
	// heavyPatience is how long a download or a search may wait for its turn and take to make.
	heavyPatience = 5 * time.Minute
)

// slots has room for so many requests.
type slots chan struct{}

// take waits for one of a table's own slots and then for one of the server's, so that tables take turns.
func take(ctx context.Context, own, shared slots) (release func(), err error) {
	select {
	case own <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	select {
	case shared <- struct{}{}:
		return sync.OnceFunc(func() { <-shared; <-own }), nil
	case <-ctx.Done():
		<-own
		return nil, ctx.Err()
	}
}

// queue is a table's readers, or its GMs.
type queue struct{ underWay, turn slots }

func newQueue() queue { return queue{make(slots, mostUnderWay), make(slots, 1)} }

// through answers a request in its turn, so that a flood leaves the game a processor. If the queue is full, it refuses.
func (s *Server) through(q queue, w http.ResponseWriter, r *http.Request, answer func()) {
	select {
	case q.underWay <- struct{}{}:
		defer func() { <-q.underWay }()
	default:
		s.tooMany(w, r)
		return
	}
	release, err := take(r.Context(), q.turn, s.turns)
	if err != nil {
		s.fail(w, r, err)
		return
	}
	defer release()
	defer time.AfterFunc(longestTurn, release).Stop()
	answer()
}

// inTurn does work that reads a whole campaign, once the heavy work that came before it has been done.
func (s *Server) inTurn(w http.ResponseWriter, r *http.Request, work func()) error {
	allow(w, heavyPatience)
	release, err := take(r.Context(), s.tables.of(campaignOf(r)).heavy, s.heavy)
	if err != nil {
		return err
	}
	defer release()
	work()
	return nil
}
