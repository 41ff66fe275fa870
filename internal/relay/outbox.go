package relay

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"cronista/internal/chat"
)

// delivery counts a stored task's unfinished requests. When none is left, the task is deleted.
type delivery struct {
	key       taskKey
	remaining atomic.Int32
	// release, if set, is called then.
	release func()
}

// request is one call to the network: a Send that fits in a message, an Edit, a React or a Post.
type request struct {
	chat.Task
	// A request has several of these only if it is merged from others.
	deliveries []*delivery
	tags       []chat.Tag
	fallbacks  []*chat.Send
	merged     bool
	// posted is the message that a Post has left.
	posted chat.MessageID

	left    attempts
	backoff Backoff
}

func (req *request) chat() chat.ID {
	switch {
	case req.Send != nil:
		return req.Send.Chat
	case req.Edit != nil:
		return req.Edit.Chat
	case req.Post != nil:
		return req.Post.Chat
	default:
		return req.React.Chat
	}
}

// isUpload counts every Post, since any may have pictures.
func (req *request) isUpload() bool {
	return req.Post != nil || req.Send != nil && !req.isMessage()
}

func (req *request) isMessage() bool {
	return req.Send != nil && req.Send.Document == nil && req.Send.Photo == nil
}

// outbox hands requests to their chats' goroutines. A chat has a box, and a goroutine, only while it
// has something to deliver.
type outbox struct {
	mu    sync.Mutex
	boxes map[chat.ID]*box
	// calls is the context of requests. It outlives the order to stop by stopGrace, since a reply that
	// is interrupted would be sent twice.
	calls context.Context
}

// box holds the requests that a chat's goroutine has yet to collect.
type box struct {
	requests []*request
	arrived  signal
}

// queueTasks queues the requests of some tasks, and counts them in d.
func (r *Relay) queueTasks(d *delivery, tasks ...chat.Task) {
	d.remaining.Add(1) // so that with no requests it ends here
	var requests []*request
	for _, task := range tasks {
		requests = append(requests, r.split(task, d)...)
	}
	r.enqueue(requests)
	r.finishRequest(d)
}

// split returns a task's requests, if it is for a chat, and counts them in each delivery.
func (r *Relay) split(task chat.Task, deliveries ...*delivery) []*request {
	var requests []*request
	switch {
	case task.Send != nil:
		for _, part := range r.network.Split(*task.Send) {
			part.MemberOf = task.Send.MemberOf
			req := &request{Task: chat.Task{Send: &part}}
			if task.Send.Tag != (chat.Tag{}) {
				req.tags = []chat.Tag{task.Send.Tag}
			}
			if part.Fallback != nil {
				req.fallbacks = []*chat.Send{part.Fallback}
			}
			requests = append(requests, req)
		}
	case task.Edit != nil, task.React != nil, task.Post != nil:
		requests = append(requests, &request{Task: task})
	}
	for _, req := range requests {
		req.deliveries, req.left = slices.Clone(deliveries), messageAttempts
		if req.Post != nil { // someone is waiting to hear how it went
			req.left = shortAttempts
		}
		for _, d := range deliveries {
			d.remaining.Add(1)
		}
	}
	return requests
}

func (r *Relay) finishRequest(deliveries ...*delivery) {
	for _, d := range deliveries {
		if d.remaining.Add(-1) > 0 {
			continue
		}
		if d.release != nil {
			d.release()
		}
		r.deferred.add(&entry{done: d.key})
	}
}

// enqueue adds requests to their chats' boxes, all at once.
func (r *Relay) enqueue(requests []*request) {
	r.outbox.mu.Lock()
	defer r.outbox.mu.Unlock()
	for _, req := range requests {
		id := req.chat()
		b := r.outbox.boxes[id]
		if b == nil {
			b = &box{arrived: newSignal()}
			r.outbox.boxes[id] = b
			r.spawn((&courier{Relay: r, id: id, box: b}).run)
		}
		b.requests = append(b.requests, req)
		b.arrived.notify()
	}
}

// collect empties a chat's box. If there was nothing in it and the chat is idle, it is closed.
func (o *outbox) collect(id chat.ID, idle bool) []*request {
	o.mu.Lock()
	defer o.mu.Unlock()
	b := o.boxes[id]
	requests := b.requests
	if b.requests = nil; len(requests) == 0 && idle {
		delete(o.boxes, id)
	}
	return requests
}
