package recap

import (
	"slices"

	"cronista/internal/event"
	"cronista/internal/journal"
	"cronista/internal/journal/told"
	"cronista/internal/locale"
)

const (
	// missedSessions bounds the replay, and missedLength the characters of the answer.
	missedSessions = 3
	missedLength   = 3000
	// The latest posts are quoted at greater length, since they are the ones to answer.
	shortQuote, longQuote, longQuotes = 140, 600, 2
)

// Missed words what a viewer has been told since an action, or as much of the end of it as fits in a message.
func Missed(l *journal.Log, v event.Viewer, since event.ActionID) (event.Text, error) {
	first := l.SessionOf(since)
	sessions := slices.DeleteFunc(slices.Clone(l.Sessions()), func(s journal.Session) bool { return s.N < first })
	m := missed{p: l.Printer(), since: since}
	latest := sessions[max(len(sessions)-missedSessions, 0):]
	wanted := func(n int) bool { return len(latest) > 0 && n >= latest[0].N }
	for s, err := range told.New(l, told.Options{Viewer: v, Wanted: wanted}).Sessions() {
		if err != nil {
			return nil, err
		}
		m.session(s)
	}
	return m.text(len(sessions) > missedSessions), nil
}

// missed gathers the news after an action.
type missed struct {
	p     locale.Printer
	since event.ActionID
	news  []news
	// fresh is whether the last block with an action of its own came after since. Other blocks go with it.
	fresh bool
}

// news is one line: its label and, for a post, the words to quote.
type news struct {
	label, words event.Text
}

func (m *missed) add(label event.Text) {
	if m.fresh {
		m.news = append(m.news, news{label: label})
	}
}

func (m *missed) session(s *told.Session) {
	m.fresh = s.Opened > m.since
	m.add(event.Unmarked(told.Heading(m.p, s.Session), bold))
	for _, page := range s.Pages {
		for _, scene := range page.Scenes {
			if scene.Title != "" && !scene.Continued {
				m.fresh = scene.Action > m.since
				m.add(event.Unmarked("🎬 "+scene.Title, bold))
			}
			m.blocks(scene.Blocks)
		}
	}
	if len(s.Summary) > 0 {
		m.news = append(m.news, news{event.Text{}.Add(m.p.Text("chronicle.recap")+": ", bold), s.Summary})
	}
}

func (m *missed) blocks(blocks []told.Block) {
	for _, block := range blocks {
		switch b := block.(type) {
		case *told.Post:
			m.post(b)
		case *told.Dice:
			m.dice(b.Lines)
		case *told.Moment:
			m.add(moments([]told.Moment{*b})[0])
		case *told.Dawn:
			m.add(event.Text{}.Add(b.Text, italic))
		case *told.Fight:
			m.add(event.Text{}.Add(b.Title, bold).Add("\n"+b.Sides, plain).TrimSpace())
			if m.blocks(b.Blocks); b.End != nil {
				m.fresh = event.ActionID(b.End.Place.Seq) > m.since
				m.add(event.Plain("🏁 " + b.End.Text))
			}
		case *told.Exchange:
			for _, line := range b.Lines {
				if roll, ok := line.(*told.Roll); ok && roll.Data != nil {
					m.fresh = roll.Action > m.since
				}
			}
			if b.Round != "" && b.Summary != "" {
				m.add(event.Plain(b.Round + ": " + b.Summary))
			} else if b.Summary != "" {
				m.add(event.Plain(b.Summary))
			}
		}
	}
}

func (m *missed) post(post *told.Post) {
	first := post.Parts[0]
	if m.fresh = first.Action > m.since; !m.fresh || post.Retracted {
		return
	}
	var label event.Text
	if post.Secret {
		label = event.Plain("🔒 ")
	}
	if post.Name != "" {
		label = label.Add(post.Name+": ", bold)
	}
	words := first.Prose()
	if len(words) == 0 {
		words = event.Plain(told.Media(m.p, first.Post.Media))
	}
	m.news = append(m.news, news{label, words})
}

func (m *missed) dice(lines []told.Line) {
	for _, line := range lines {
		switch l := line.(type) {
		case *told.Roll:
			if l.Data != nil && !l.Undone {
				m.fresh = l.Action > m.since
				m.add(locked(event.Plain("🎲 "+l.Data.Name+" · "+m.p.What(l.Data)+": "+m.p.Outcome(l.Data)), l.Secret))
			}
		case *told.Effect:
			m.add(locked(event.Text{}.Add(l.Text, italic), l.Secret))
		}
	}
}

// text words the news from the latest backwards, until the message is full.
func (m *missed) text(skipped bool) event.Text {
	var lines []event.Text
	length, quotes := 0, 0
	for _, n := range slices.Backward(m.news) {
		line := n.label
		if len(n.words) > 0 {
			quote := longQuote
			if quotes++; quotes > longQuotes {
				quote = shortQuote
			}
			line = line.Add(told.Excerpt(n.words, quote), plain)
		}
		if length += len([]rune(line.String())) + 2; length > missedLength {
			skipped = true
			break
		}
		lines = append(lines, line)
	}
	switch {
	case skipped:
		lines = append(lines, event.Text{}.Add(m.p.Text("missed.earlier"), italic))
	case len(lines) == 0:
		return event.Plain(m.p.Text("missed.nothing"))
	}
	var text event.Text
	for _, line := range slices.Backward(lines) {
		text = append(text.Add("\n\n", plain), line...)
	}
	return text.TrimSpace()
}
