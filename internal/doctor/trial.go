package doctor

import (
	"context"
	"errors"
	"slices"
	"strings"

	"cronista/internal/chat"
	"cronista/internal/relay"
	"cronista/internal/telegram"
)

// trial is the trying of the kinds in one chat.
type trial struct {
	*exam
	chat chat.ID
	// first is the message of the first kind, and fileID the test file.
	first  chat.MessageID
	fileID string
	rich   chat.MessageID
	// sent are the messages to delete, and unsure is whether there may be one more.
	sent   []chat.MessageID
	unsure bool
}

// Error lets a kind return a finding of its own.
func (f finding) Error() string { return f.seen }

func (e *exam) tryKinds(ctx context.Context, in chat.ID) {
	t := &trial{exam: e, chat: in}
	defer t.cleanUp(context.WithoutCancel(ctx))
	for i, k := range kinds {
		err := t.ask(ctx, func(ctx context.Context) error { return k.try(ctx, t) })
		t.add(k.name, k.judge(err))
		// After these the rest would fail alike, and each might take as long.
		_, throttled := errors.AsType[*relay.ThrottledError](err)
		if stuck := i == 0 && err != nil || throttled || timedOut(err) || ctx.Err() != nil; stuck && i+1 < len(kinds) {
			t.add("The rest", skipped(count(len(kinds)-i-1, "check")+" not tried"))
			return
		}
	}
}

func (k kind) judge(err error) finding {
	if own, ok := errors.AsType[finding](err); ok {
		return own
	}
	switch {
	case err == nil:
		return ok(k.works)
	case k.refused != "" && errors.Is(err, relay.ErrRefused):
		return warning("refused: "+reason(err), k.refused)
	case k.forbidden != "" && errors.Is(err, relay.ErrForbidden):
		return failure("not allowed: "+reason(err), k.forbidden)
	case strings.Contains(err.Error(), "TOPIC_CLOSED"):
		return failure("the General topic is closed", "Test messages go there, so open it while this runs.")
	default:
		return trouble(err)
	}
}

// send sends a message to the chat, to be deleted later. It is an error if only a simpler one went.
func (t *trial) send(ctx context.Context, s chat.Send) (telegram.Sent, error) {
	s.Chat = t.chat
	sent, err := t.client.Deliver(ctx, s)
	if err := t.note(sent.ID, err); err != nil {
		return sent, err
	}
	if len(sent.Refusals) > 0 {
		return sent, failure("only a simpler message was accepted: "+reason(sent.Refusals[0]),
			"The bot works, but such messages lose their formatting or buttons. Please send in this report.")
	}
	return sent, nil
}

// note keeps the message that a call has sent, if it surely has, for cleanUp.
func (t *trial) note(id chat.MessageID, err error) error {
	_, throttled := errors.AsType[*relay.ThrottledError](err)
	switch {
	case err != nil:
		t.unsure = t.unsure || !throttled && !errors.Is(err, relay.ErrRefused)
		return err
	case id == 0:
		t.unsure = true
		return failure("sent, but the answer cannot be read", reportIt)
	}
	t.sent = append(t.sent, id)
	return nil
}

func (t *trial) botLink() string { return "https://t.me/" + t.account.Username }

func (t *trial) cleanUp(ctx context.Context) {
	t.patience = patience
	left := len(t.sent)
	var problem error
	for _, id := range slices.Backward(t.sent) {
		if err := t.ask(ctx, func(ctx context.Context) error { return t.client.Delete(ctx, t.chat, id) }); err == nil {
			left--
		} else if problem = err; timedOut(err) {
			break
		}
	}
	const byHand = "Delete by hand any message that begins with 🩺."
	switch deleted := count(len(t.sent), "test message") + " deleted"; {
	case left > 0:
		t.add("Deleting", failure(count(left, "test message")+" left in the chat: "+reason(problem), byHand))
	case t.unsure:
		t.add("Deleting", warning(deleted+", but one that seemed to fail may have arrived", byHand))
	case len(t.sent) > 0:
		t.add("Deleting", ok(deleted))
	}
}
