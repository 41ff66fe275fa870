// Package report does the bot's slow work: whatever needs a replay of the whole log. It runs outside
// the update loop, from a Request that is stored until it has been answered.
package report

import (
	"context"
	"errors"
	"io"
	"log/slog"

	"cronista/internal/bot/command"
	"cronista/internal/bot/edits"
	"cronista/internal/bot/view"
	"cronista/internal/chat"
	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/journal"
	"cronista/internal/journal/archive"
	"cronista/internal/journal/chronicle"
	"cronista/internal/journal/luck"
	"cronista/internal/journal/recap"
	"cronista/internal/journal/rolls"
	"cronista/internal/journal/verify"
	"cronista/internal/locale"
	"cronista/internal/msg"
)

// Config is what the work is done with.
type Config struct {
	Store *eventlog.DB
	Log   *slog.Logger
	// Button returns a button that runs a command in the request's campaign.
	Button func(command.Choice) chat.Button
}

type job struct {
	Config
	Request
	ctx context.Context
	log *journal.Log
	p   locale.Printer
}

// Write does the work and returns the messages that answer it. A failure is an answer too.
func Write(ctx context.Context, config Config, r Request) []chat.Task {
	j := &job{Config: config, Request: r, ctx: ctx, p: locale.For(r.Language)}
	sends, err := j.run()
	if err != nil {
		why, refused := j.p.Refusal(err)
		if !refused && ctx.Err() == nil {
			config.Log.Error("cannot write a report", "kind", r.Kind, "campaign", r.Campaign, "error", err)
			why = j.p.Text("review.failed")
		}
		sends = []chat.Send{{Text: event.Plain(why)}}
	}
	if len(sends) == 0 {
		return nil
	}
	sends[0].Text = view.Paragraphs(sends[0].Text, view.Seal(j.p, r.Seal))
	if r.Replaces != 0 && err == nil {
		return []chat.Task{{Edit: &chat.Edit{Chat: r.Chat, Topic: r.Topic, Message: r.Replaces, Text: sends[0].Text, Buttons: sends[0].Buttons}}}
	}
	tasks := make([]chat.Task, len(sends))
	for i, send := range sends {
		send.Chat, send.Topic, send.ReplyTo = r.Chat, r.Topic, r.ReplyTo
		tasks[i] = chat.Task{Send: &send}
	}
	return tasks
}

func (j *job) run() ([]chat.Send, error) {
	switch j.SetAside {
	case "":
	case chat.Fatal:
		return nil, msg.Refuse("bot.set_aside")
	default:
		return nil, msg.Refuse("review.failed")
	}
	var err error
	if j.log, err = journal.Open(j.Store, j.Campaign); errors.Is(err, eventlog.ErrNotFound) {
		return nil, msg.Refuse("press.other_campaign")
	} else if err != nil {
		return nil, err
	}
	j.p = j.log.Printer()
	var text event.Text
	switch j.Kind {
	case Chronicle:
		return j.chronicle()
	case Rolls:
		return j.page()
	case Audit:
		return j.audit()
	case Chatter:
		return j.chatter()
	case Recap:
		text, err = recap.Chat(j.log, j.Viewer, j.Session)
	case Missed:
		text, err = recap.Missed(j.log, j.Viewer, j.Since)
		text = view.Paragraphs(j.Before, text, j.After)
	case Roll:
		text, err = rolls.Detail(j.log, j.Viewer, j.Numbers[0])
	case Proof:
		text, err = verify.Proof(j.log, j.Viewer, j.Numbers)
	case Luck:
		var measured luck.Report
		measured, err = luck.Measure(j.log, j.Viewer)
		text = measured.Chat(j.p)
	default:
		err = errors.New("unknown kind of report")
	}
	return []chat.Send{{Text: text}}, err
}

func (j *job) chronicle() ([]chat.Send, error) {
	var attached chronicle.Attachment
	file, err := j.document("", func(w io.Writer) (err error) {
		attached, err = chronicle.Attach(w, j.log, chronicle.Options{Viewer: j.Viewer, Session: j.Session, NoPhotos: j.NoPhotos}, j.Format, chat.MaxUpload)
		return err
	})
	switch {
	case errors.Is(err, errTooLarge) && j.Session == 0:
		return nil, msg.Refuse("review.too_large")
	case errors.Is(err, errTooLarge):
		return nil, msg.Refuse("review.session_too_large", "N", j.Session)
	case err != nil:
		return nil, err
	}
	file.Name = attached.Name
	send := chat.Send{Text: view.Bold("📖 " + j.log.Title()), Document: file, Fallback: j.Refused}
	if j.Session != 0 {
		send.Text = send.Text.Add(" · "+j.p.Text("review.session", "N", j.Session), event.Style{})
	}
	if attached.LeftOut > 0 {
		send.Text = view.Lines(send.Text, event.Plain(j.p.Text("review.photos_left_out", "N", attached.LeftOut)))
	}
	if j.Viewer.GM {
		send.Text = view.Lines(send.Text, event.Plain(j.p.Text("review.gm_edition")))
	}
	return []chat.Send{send}, nil
}

func (j *job) chatter() ([]chat.Send, error) {
	n, err := edits.CountChatter(j.log, j.Session)
	if n == 0 {
		return nil, err
	}
	return []chat.Send{{Text: event.Plain(j.p.Text("mend.review.count", "N", n)), Buttons: j.Buttons}}, err
}

func (j *job) page() ([]chat.Send, error) {
	page, err := rolls.Page(j.log, j.Viewer, j.Page)
	var row []chat.Button
	for _, turn := range []struct {
		label  string
		before int
	}{{j.p.Text("button.older"), page.Older}, {j.p.Text("button.newer"), page.Newer}} {
		button := j.Button(command.PastRolls.With(command.Before, command.Number(max(turn.before, 0)), command.Words(j.Filter)).Labelled(turn.label))
		if turn.before >= 0 && len(button.Data) <= chat.MaxData {
			row = append(row, button)
		}
	}
	send := chat.Send{Text: page.Text}
	if len(row) > 0 {
		send.Buttons = chat.Keyboard{row}
	}
	return []chat.Send{send}, err
}

// audit checks the log and attaches the players' export, so that nobody need take the bot's word.
func (j *job) audit() ([]chat.Send, error) {
	seals, err := j.Seals()
	if err != nil {
		return nil, err
	}
	checked, err := verify.Log(j.log, j.Viewer, seals)
	if err != nil {
		return nil, err
	}
	verdict := chat.Send{Text: checked.Chat(j.p)}
	export, err := j.document(chronicle.FileName(j.log, chronicle.Options{}, "jsonl"), func(w io.Writer) error {
		return archive.Export(w, j.log, event.Viewer{}, archive.Options{NoPhotos: true})
	})
	if err != nil {
		if errors.Is(err, errTooLarge) {
			verdict.Text = view.Paragraphs(verdict.Text, event.Plain(j.p.Text("review.export_too_large")))
		}
		// A damaged log cannot be exported, and the verdict has said where it is damaged.
		return []chat.Send{verdict}, j.ctx.Err()
	}
	return []chat.Send{verdict, {Text: event.Plain(j.p.Text("review.export")), Document: export, Fallback: j.Refused}}, nil
}
