package relay

import (
	"context"
	"errors"
	"slices"
	"time"

	"cronista/internal/chat"
)

// maxBacklog is how many messages, once merged, may wait for a chat: five minutes' worth at Telegram's
// limit. Past that, the oldest that tell of no action are dropped, and past twice that any
// request but a Post is. What they told of is in the log.
const maxBacklog = 100

// courier delivers one chat's requests at its pace. Messages go in order, and before files and edits.
type courier struct {
	*Relay
	id      chat.ID
	box     *box
	backlog []*request
	// behind is set once the chat has had to wait. Its messages are then merged.
	behind bool
}

// run ends when there is nothing to deliver, or the relay stops.
func (c *courier) run(ctx context.Context) {
	for live := true; live; {
		if c.collect(); len(c.backlog) == 0 {
			return
		}
		wait := c.wait()
		if at := c.next(wait == 0); at >= 0 {
			live = c.deliver(ctx, at)
			continue
		}
		c.behind = true
		select {
		case <-time.After(wait):
		case <-c.box.arrived:
		case <-ctx.Done():
			return
		}
	}
}

// collect adds what has arrived to the backlog, and shortens that as far as it needs to be.
func (c *courier) collect() {
	for _, req := range c.outbox.collect(c.id, len(c.backlog) == 0) {
		c.backlog = addRequest(c.backlog, req)
	}
	if n := countMessages(c.backlog); n > 1 && (c.behind || c.pacer.wait(c.id, n) > 0) {
		c.backlog = merge(c.backlog, func(s chat.Send) bool { return len(c.network.Split(s)) == 1 })
		c.shed(countMessages(c.backlog)-maxBacklog, func(req *request) bool { return req.isMessage() && len(req.tags) == 0 })
	}
	if c.behind {
		c.shed(len(c.backlog)-2*maxBacklog, func(req *request) bool { return req.Post == nil })
	}
}

func countMessages(requests []*request) (n int) {
	for _, req := range requests {
		if req.isMessage() {
			n++
		}
	}
	return n
}

// shed drops some of the oldest requests that may go.
func (c *courier) shed(excess int, mayGo func(*request) bool) {
	c.backlog = slices.DeleteFunc(c.backlog, func(req *request) bool {
		if excess <= 0 || !mayGo(req) {
			return false
		}
		excess--
		c.log.Warn("dropping a reply, since its chat asks for far more than can be sent", "chat", c.id)
		c.finishRequest(req.deliveries...)
		return true
	})
}

// wait returns how long it is until the chat's next call. If results took each call as it came free,
// files and edits would never go. So while those wait too, results keep to the even pace.
func (c *courier) wait() time.Duration {
	wait := c.pacer.wait(c.id, 1)
	if n := countMessages(c.backlog); c.behind && n > 0 && n < len(c.backlog) {
		return max(wait, min(c.pacer.wait(c.id, 2), c.pacer.untilEven(c.id)))
	}
	return wait
}

// next returns the place of the request to make now, or -1. A reaction is outside the chat's limit.
func (c *courier) next(mayCall bool) int {
	at := slices.IndexFunc(c.backlog, func(req *request) bool { return req.React != nil || mayCall && req.isMessage() })
	if at < 0 && mayCall {
		return 0
	}
	return at
}

// deliver tries a request once, and leaves it in the backlog if it is to be tried again. It returns
// false if the relay has stopped.
func (c *courier) deliver(ctx context.Context, at int) bool {
	req := c.backlog[at]
	if req.isUpload() {
		c.backlog = slices.Delete(c.backlog, at, at+1)
		c.pacer.count(c.id) // now, or the next message would take the same place
		c.spawn(func(ctx context.Context) { c.upload(ctx, req) })
		return true
	}
	err := c.call(ctx, req)
	if c.worthRetrying(err, &req.left) {
		_, throttled := errors.AsType[*ThrottledError](err)
		c.behind = c.behind || throttled
		return c.pause(ctx, req, err)
	}
	c.backlog = slices.Delete(c.backlog, at, at+1)
	if moved, ok := errors.AsType[*MovedError](err); ok && moved.To != c.id {
		c.move(moved.To, slices.Concat([]*request{req}, c.backlog, c.outbox.collect(c.id, false)))
		c.backlog = nil
		return true
	}
	var elsewhere []*request
	for _, instead := range c.conclude(req, err) {
		if instead.chat() != c.id {
			elsewhere = append(elsewhere, instead)
			continue
		}
		c.backlog = slices.Insert(c.backlog, at, instead)
		at++
	}
	c.enqueue(elsewhere)
	return true
}
