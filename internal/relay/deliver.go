package relay

import (
	"context"
	"errors"

	"cronista/internal/chat"
	"cronista/internal/event"
)

// call makes a request once.
func (r *Relay) call(ctx context.Context, req *request) (err error) {
	switch {
	case req.React != nil:
		return r.network.React(r.outbox.calls, *req.React)
	case req.Send != nil && r.hasLeft(req.Send):
		return nil
	case !r.pacer.admit(ctx):
		return &ThrottledError{}
	case req.Edit != nil:
		err = r.network.Edit(r.outbox.calls, *req.Edit)
	case req.Post != nil:
		err = r.post(ctx, req)
	case req.Send.Photo != nil:
		err = r.sendPhoto(ctx, req)
	default:
		err = r.send(req)
	}
	if (err == nil || errors.Is(err, ErrRefused)) && !req.isUpload() {
		r.pacer.count(req.chat())
	}
	return err
}

// hasLeft reports a secret whose reader is no longer in its group, and tells the game.
func (r *Relay) hasLeft(s *chat.Send) bool {
	seat := chat.Seat{Chat: s.MemberOf, User: event.UserID(s.Chat)}
	if s.MemberOf == 0 || r.standing(r.outbox.calls, seat) != chat.Absent {
		return false
	}
	r.deferred.add(&entry{update: &chat.Update{Departure: &chat.Departure{Chat: seat.Chat, User: seat.User}}})
	return true
}

func (r *Relay) send(req *request) error {
	message, err := r.network.Send(r.outbox.calls, *req.Send)
	if err == nil && message != 0 && (len(req.tags) > 0 || req.merged) {
		receipt := &chat.Receipt{Chat: req.Send.Chat, Message: message, Tags: req.tags, Merged: req.merged}
		r.deferred.add(&entry{update: &chat.Update{Receipt: receipt}})
	}
	return err
}

// pause waits before a request is tried again. It returns false if the relay has stopped.
func (r *Relay) pause(ctx context.Context, req *request, err error) bool {
	if ctx.Err() == nil && req.backoff.ErrorChanged(err) {
		r.log.Warn("a reply has to wait", "chat", req.chat(), "error", err)
	}
	return req.backoff.Wait(ctx, err)
}

// upload tries a file once, beside its chat's messages, which would otherwise wait for as long as it
// takes. If it is to be tried again, it goes back to its chat.
func (r *Relay) upload(ctx context.Context, req *request) {
	err := r.call(ctx, req)
	switch moved, hasMoved := errors.AsType[*MovedError](err); {
	case r.worthRetrying(err, &req.left):
		if r.pause(ctx, req, err) {
			r.enqueue([]*request{req})
		}
	case req.Post != nil:
		r.concludePost(ctx, req, err)
	case hasMoved && moved.To != req.chat():
		r.move(moved.To, []*request{req})
	default:
		r.enqueue(r.conclude(req, err))
	}
}

// conclude ends a request that will not be tried again. If it failed, it returns those that replace it.
func (r *Relay) conclude(req *request, err error) (instead []*request) {
	switch {
	case err == nil:
	case req.Send == nil:
		instead = r.substitute(req)
	case errors.Is(err, ErrForbidden), errors.Is(err, ErrTooLarge), req.Send.Photo != nil:
		for _, s := range req.fallbacks {
			instead = append(instead, r.split(chat.Task{Send: s}, req.deliveries...)...)
		}
	}
	if err != nil && len(instead) == 0 {
		r.log.Warn("dropping a reply that cannot be delivered", "chat", req.chat(), "error", err)
	}
	r.finishRequest(req.deliveries...)
	return instead
}

// substitute returns the new message that says what an Edit or a React would have, if there is one.
func (r *Relay) substitute(req *request) []*request {
	var s *chat.Send
	if req.React != nil {
		s = req.React.Fallback
	} else if len(req.Edit.Text) > 0 {
		s = &chat.Send{Chat: req.Edit.Chat, Topic: req.Edit.Topic, Text: req.Edit.Text, Buttons: req.Edit.Buttons}
	}
	return r.split(chat.Task{Send: s}, req.deliveries...)
}

// move re-addresses a chat's requests, and tells the game. Message ids start again in the new chat,
// so nothing there may quote, edit or react to an old one. A Post stays, to fail and tell the game so.
func (r *Relay) move(to chat.ID, requests []*request) {
	from := requests[0].chat()
	r.log.Info("a group has a new id", "from", from, "to", to)
	r.deferred.add(&entry{update: &chat.Update{Migration: &chat.Migration{From: from, To: to}}})
	var moved []*request
	for _, req := range requests {
		if req.Send != nil || req.Post != nil {
			moved = append(moved, req)
			continue
		}
		moved = append(moved, r.substitute(req)...)
		r.finishRequest(req.deliveries...)
	}
	for _, req := range moved {
		if req.Send != nil {
			req.Send.Chat, req.Send.ReplyTo = to, 0
		}
	}
	r.enqueue(moved)
}
