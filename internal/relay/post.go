package relay

import (
	"context"
	"errors"

	"cronista/internal/chat"
)

// post makes a Post's call, and notes in the request which message is then there.
func (r *Relay) post(ctx context.Context, req *request) (err error) {
	if r.illustrate(ctx, req, req.Post.Campaign, req.Post.Content.Pictures()); ctx.Err() != nil {
		return &ThrottledError{}
	}
	req.Post.Content.FillBlanks()
	req.posted, err = r.network.Post(r.outbox.calls, *req.Post)
	return err
}

// concludePost gives the game a Post's outcome. It is committed at once, since a crash before that
// would send the message again, and the next message waits for it.
func (r *Relay) concludePost(ctx context.Context, req *request, err error) {
	outcome := &chat.Posted{Ticket: req.Post.Ticket, Message: req.posted, Failure: failure(err)}
	if err != nil {
		r.log.Info("a message was not published", "chat", req.chat(), "error", err)
	}
	r.deferred.add(&entry{update: &chat.Update{Posted: outcome}, done: req.deliveries[0].key})
	r.commitWithRetry(ctx, batch{})
}

func failure(err error) chat.Failure {
	switch _, moved := errors.AsType[*MovedError](err); {
	case err == nil:
		return ""
	case errors.Is(err, ErrGone):
		return chat.Gone
	case errors.Is(err, ErrForbidden), moved:
		return chat.Forbidden
	case errors.Is(err, ErrRefused):
		return chat.Refused
	default:
		return chat.Unanswered
	}
}
