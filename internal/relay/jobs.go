package relay

import (
	"cmp"
	"context"
	"errors"

	"cronista/internal/chat"
)

// dispatch starts tasks that are safely stored. The messages are queued together, so that a chat
// gets to see all that one commit has for it.
func (r *Relay) dispatch(tasks []storedTask) {
	var requests []*request
	for _, task := range tasks {
		requests = append(requests, r.split(task.Task, &delivery{key: task.key})...)
	}
	r.enqueue(requests)
	for _, task := range tasks {
		switch {
		case task.Answer != nil:
			r.spawn(func(context.Context) { r.answer(*task.Answer) })
		case task.Timer != nil, task.Cancel != nil:
			r.checkTimers.notify()
		case task.Fetch != nil:
			r.fetch(&download{key: task.key, Fetch: *task.Fetch, left: shortAttempts})
		case task.AdminCheck != nil:
			r.spawn(func(ctx context.Context) { r.settle(ctx, &entry{update: &task.AdminCheck.Then, done: task.key}) })
		case task.Next != nil: // what an earlier run left of an update that came back with a file
			r.spawn(func(ctx context.Context) { r.settle(ctx, &entry{update: task.Next, done: task.key}) })
		case task.Report != nil:
			r.order(task.key, *task.Report)
		case task.Menu != nil:
			r.settingMenus.add(r.spawn, task.Menu.Chat.Lane(), func(ctx context.Context) { r.setMenu(ctx, task.key, *task.Menu) })
		}
	}
}

func (r *Relay) answer(a chat.Answer) {
	if err := r.network.Answer(r.outbox.calls, a); err != nil {
		r.log.Info("a button press went unanswered", "error", err)
	}
}

func (r *Relay) setMenu(ctx context.Context, key taskKey, menu chat.Menu) {
	var backoff Backoff
	err := r.network.SetMenu(ctx, menu)
	for left := shortAttempts; r.worthRetrying(err, &left); err = r.network.SetMenu(ctx, menu) {
		if !backoff.Wait(ctx, err) {
			return
		}
	}
	if err != nil {
		r.log.Info("a command menu was not set", "chat", menu.Chat, "error", err)
	}
	r.deferred.add(&entry{done: key})
}

// download is a Fetch that is being tried.
type download struct {
	chat.Fetch
	key     taskKey
	left    attempts
	backoff Backoff
}

// fetch queues a try at a download. Between tries it holds up no other.
func (r *Relay) fetch(d *download) {
	r.downloading.add(r.spawn, cmp.Or(d.Lane, d.Then.Chat().Lane()), func(ctx context.Context) {
		r.downloads.run(ctx, func() { r.tryDownload(ctx, d) })
	})
}

// tryDownload gives the game the file, or the final failure, in the transaction that deletes the task.
// The caller holds a slot until then, which bounds the files in memory.
func (r *Relay) tryDownload(ctx context.Context, d *download) {
	data, err := r.network.Download(ctx, d.FileID, d.Limit)
	if ctx.Err() != nil || r.worthRetrying(err, &d.left) {
		r.spawn(func(ctx context.Context) {
			if d.backoff.Wait(ctx, err) {
				r.fetch(d)
			}
		})
		return
	}
	if err != nil {
		r.log.Info("a download failed", "task", d.key, "error", err)
	}
	update, tooLarge := d.Then, errors.Is(err, ErrTooLarge)
	update.Download = &chat.Download{Data: data, TooLarge: tooLarge, Failed: err != nil && !tooLarge}
	r.settle(ctx, &entry{update: &update, done: d.key})
}
