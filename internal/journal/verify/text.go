package verify

import (
	"strings"
	"time"

	"cronista/internal/event"
	"cronista/internal/locale"
	"cronista/internal/names"
)

// shownDigits is enough of a seal to find it in the chat. All of it would tempt a reader to copy it
// from the very log that they are checking.
const shownDigits = 8

// Text words the report for someone who checks a copy: the verdict, what to do next, and the counts.
func (r Report) Text(p locale.Printer) event.Text {
	return wording{r, p, locale.Zone(r.Zone), false}.text()
}

// Chat is Text for the bot's check of its own log, whose last seal has only just been posted.
func (r Report) Chat(p locale.Printer) event.Text {
	return wording{r, p, locale.Zone(r.Zone), true}.text()
}

type wording struct {
	Report
	p      locale.Printer
	zone   *time.Location
	inChat bool
}

func (w wording) text() event.Text {
	headline, lines := w.verdict()
	if w.Fault == nil && w.Rolls > 0 && w.Doubt != BadLine && w.Doubt != NoData {
		lines = append(append(append(lines, ""), w.counts()...), "", w.p.Text("verify.limits"))
	}
	return event.Text{}.Add(headline, bold).Add("\n"+strings.Join(lines, "\n"), plain)
}

func (w wording) verdict() (headline string, lines []string) {
	switch w.Verdict() {
	case Forged:
		return w.forged()
	case Unproved:
		return w.unproved()
	default:
		last := w.Kept.Last
		return w.p.Text("verify.proved", "Roll", last.Roll, "Rolls", w.Rolls, "When", w.when(last)), w.reach()
	}
}

// reach says what a proof leaves out.
func (w wording) reach() []string {
	lines := []string{w.p.Text("verify.proved_means")}
	if w.Kept.Lost > 0 {
		lines = append(lines, w.p.Text("verify.proved_but", "Count", w.Kept.Lost))
	}
	if later := w.Rolls - w.proved(); later > 0 {
		lines = append(lines, w.p.Text("verify.later", "Count", later), w.advice())
	}
	return lines
}

func (w wording) forged() (headline string, lines []string) {
	f := w.Fault
	switch {
	case f.Roll == 0:
		headline = w.p.Text("verify.forged")
	case f.After:
		headline = w.p.Text("verify.forged_after", "Roll", f.Roll, "When", w.when(f.Place))
	default:
		headline = w.p.Text("verify.forged_roll", "Roll", f.Roll, "When", w.when(f.Place))
	}
	lines = []string{names.Tidy(w.p.Say(f.Message)), w.p.Text("verify.forged_next")}
	if f.Record != 0 {
		lines = append(lines, w.p.Text("verify.record", "Record", f.Record))
	}
	return headline, lines
}

func (w wording) unproved() (headline string, lines []string) {
	headline = w.p.Text("verify.doubt." + string(w.Doubt))
	if w.Doubt == UnknownSeal && w.inChat {
		return headline, []string{w.p.Text("verify.chat.unknown_seal")}
	}
	lines = []string{names.Tidy(w.p.Text("verify.why."+string(w.Doubt), "Subject", w.Subject))}
	switch {
	case w.Doubt == UnknownSeal && w.Advised != nil:
		lines = append(lines, w.advice(), w.p.Text("verify.or_rewritten"))
	case w.Doubt == UnknownSeal, w.Doubt == MistypedSeal, w.Doubt == NoSeal, w.Doubt == EarlySeal:
		lines = append(lines, w.advice())
	}
	if w.proved() > 0 {
		lines = append(lines, w.p.Text("verify.even_so", "Roll", w.proved(), "When", w.when(w.Kept.Last)))
	}
	return headline, lines
}

// advice says which seal to use.
func (w wording) advice() string {
	seal := w.Advised
	switch {
	case w.inChat && w.Doubt != MistypedSeal:
		return w.p.Text("verify.chat.use_seal")
	case seal == nil:
		return w.p.Text("verify.need_seal")
	default:
		return w.p.Text("verify.use_seal", "Start", seal.Hash.String()[:shownDigits],
			"When", w.session(seal.Session)+", "+w.p.DateTime(seal.Time.In(w.zone)))
	}
}

func (w wording) when(at Place) string {
	return w.session(at.Session) + ", " + w.p.Date(at.Time.In(w.zone))
}

func (w wording) session(n int) string {
	if n == 0 {
		return w.p.Text("verify.no_session")
	}
	return w.p.Text("verify.session", "Session", n)
}

func (w wording) counts() []string {
	lines := []string{w.p.Text("verify.rolls", "Rolls", w.Rolls)}
	for _, count := range []struct {
		id string
		n  int
	}{
		{"verify.count.checked", w.Checked}, {"verify.count.secret", w.Secret}, {"verify.count.manual", w.Manual},
		{"verify.count.sealed", w.Sealed}, {"verify.count.lost", w.Lost}, {"verify.count.veiled", w.Veiled},
		{"verify.count.told", w.Told}, {"verify.count.photos", w.Photos},
	} {
		if count.n > 0 {
			lines = append(lines, "• "+w.p.Text(count.id, "Count", count.n))
		}
	}
	if w.Unfinished {
		lines = append(lines, w.p.Text("verify.unfinished"))
	}
	if w.OtherScript {
		lines = append(lines, w.p.Text("verify.other_script"))
	}
	return lines
}
