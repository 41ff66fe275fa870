package relay

import (
	"slices"

	"cronista/internal/chat"
	"cronista/internal/event"
)

// maxMergedRows is how far the keyboard of a merged message may grow, on a phone's screen.
const maxMergedRows = 8

// addRequest adds a request to a backlog. An edit takes the place of one that waits for the same message.
func addRequest(backlog []*request, req *request) []*request {
	if req.Edit == nil {
		return append(backlog, req)
	}
	at := slices.IndexFunc(backlog, func(old *request) bool { return old.Edit != nil && old.Edit.Message == req.Edit.Message })
	if at < 0 {
		return append(backlog, req)
	}
	old, edit := backlog[at], *req.Edit
	if len(edit.Text) == 0 {
		edit.Text = old.Edit.Text
	}
	old.Edit, old.deliveries = &edit, append(old.deliveries, req.deliveries...)
	return backlog
}

// merge joins each topic's messages into as few as fit, in order.
func merge(backlog []*request, fits func(chat.Send) bool) []*request {
	var merged []*request
	latest := map[int]*request{}
	for _, req := range backlog {
		if req.isMessage() {
			if into := latest[req.Send.Topic]; into != nil && into.join(req, fits) {
				continue
			}
			latest[req.Send.Topic] = req
		}
		merged = append(merged, req)
	}
	return merged
}

// join appends the next message, if they fit together and are of one campaign.
func (req *request) join(next *request, fits func(chat.Send) bool) bool {
	both := *req.Send
	both.Text = slices.Concat(both.Text, event.Plain("\n\n"), next.Send.Text)
	otherTable := len(req.tags) > 0 && len(next.tags) > 0 && req.tags[0].Campaign != next.tags[0].Campaign
	if otherTable || both.MemberOf != next.Send.MemberOf || both.Picker != nil || next.Send.Picker != nil || !fits(both) {
		return false
	}
	both.Buttons, both.Outdates = joinButtons(both.Buttons, next.Send), both.Outdates || next.Send.Outdates
	if both.ReplyTo != next.Send.ReplyTo {
		both.ReplyTo = 0
	}
	req.Send, req.merged = &both, true
	req.deliveries = append(req.deliveries, next.deliveries...)
	req.tags = append(req.tags, next.tags...)
	req.fallbacks = append(req.fallbacks, next.fallbacks...)
	return true
}

// joinButtons returns the next message's keyboard. Under it go the earlier rows that still work, as
// long as there is room and none could be taken for one of its own.
func joinButtons(earlier chat.Keyboard, next *chat.Send) chat.Keyboard {
	newer := slices.Concat(next.Buttons...)
	superseded := func(b chat.Button) bool {
		return b.Adjacent || b.Fleeting && next.Outdates || slices.ContainsFunc(newer, func(other chat.Button) bool { return other.Label == b.Label })
	}
	keyboard := slices.Clone(next.Buttons)
	for _, row := range earlier {
		if !slices.ContainsFunc(row, superseded) && (len(keyboard) < maxMergedRows || len(newer) == 0) {
			keyboard = append(keyboard, row)
		}
	}
	return keyboard
}
