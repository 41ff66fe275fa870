package console

import (
	"bufio"
	"context"
	"io"
	"slices"
	"strings"
	"time"
	"unicode"

	"cronista/internal/chat"
	"cronista/internal/names"
)

const (
	// pasteGap is the longest pause between two lines of one paste. Nobody types that fast.
	pasteGap = 40 * time.Millisecond
	maxLine  = 1 << 20
)

// session is someone at the console.
type session struct {
	*Console
	// typed is whether the input is a terminal, which shows it, rather than a pipe, which does not.
	typed bool
	// who and where are the last line's speaker and place, which a line that names nobody takes.
	who   string
	where place
	// draft is the line that the rest of a paste may yet extend.
	draft *line
	quit  bool
}

// Interact plays lines as they come, until the input or ctx ends. A line that cannot be played is
// explained and skipped. On a terminal it greets and prompts.
func (c *Console) Interact(ctx context.Context, in io.Reader, terminal bool) error {
	s := &session{Console: c, typed: terminal, who: admin}
	if terminal {
		c.screen.print(c.screen.words.Text("console.greeting") + "\n")
		if !c.reopened {
			s.draft = &line{who: admin, standing: chat.Member}
		}
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	scanner, lines := bufio.NewScanner(in), make(chan string)
	scanner.Buffer(nil, maxLine)
	go scanLines(ctx, scanner, lines)

	err := c.inTurn(func() error { return s.pause(ctx) })
	var gap <-chan time.Time
	for err == nil && !s.quit {
		select {
		case <-ctx.Done():
			return nil
		case <-gap:
			err = c.inTurn(func() error { return s.pause(ctx) })
		case source, open := <-lines:
			if !open {
				return c.inTurn(func() error { return s.finish(ctx, scanner.Err()) })
			}
			err = c.inTurn(func() error { return s.read(ctx, source) })
			gap = time.After(pasteGap)
		}
	}
	return err
}

func scanLines(ctx context.Context, scanner *bufio.Scanner, lines chan<- string) {
	defer close(lines)
	for scanner.Scan() {
		select {
		case lines <- strings.ToValidUTF8(scanner.Text(), string(unicode.ReplacementChar)):
		case <-ctx.Done():
			return
		}
	}
}

func (s *session) finish(ctx context.Context, readErr error) error {
	if err := s.flush(ctx); err != nil {
		return err
	}
	if s.typed {
		s.screen.print("\n")
	}
	return readErr
}

// pause plays the draft, since no more of it is coming, and prompts.
func (s *session) pause(ctx context.Context) error {
	if err := s.flush(ctx); err != nil || !s.typed {
		return err
	}
	prompt := s.who
	if where := s.describePlace(s.where, s.screen.words.Text("console.in_private")); len(where) > 0 {
		prompt += " (" + strings.Join(where, ", ") + ")"
	}
	s.screen.print("\n" + s.screen.paint(prompt+" › ", bold))
	return s.screen.err
}

// read takes one line of input.
func (s *session) read(ctx context.Context, source string) error {
	l, err := parseLine(source)
	if l != nil && !s.isSpeaker(l) {
		l = nil
	}
	bare := strings.TrimSpace(source)
	// On a terminal, lines that come together are a paste, where a number or a # is only text.
	pasting := s.typed && s.draft != nil
	switch {
	case !pasting && (strings.HasPrefix(source, "#") || strings.HasPrefix(source, ">")):
		return nil
	case l == nil && s.draft != nil && s.draft.button == 0 && !strings.HasPrefix(bare, "/") &&
		(pasting || !isNumber(bare) && !isHelpOrQuit(bare) && (err == nil || !startsLower(bare))):
		s.draft.extend(source)
		return nil
	}
	if err := s.flush(ctx); err != nil {
		return err
	}
	switch {
	case err != nil && startsLower(bare):
		return s.explain(err)
	case l != nil:
		s.draft = l
	case slices.Contains(helpWords, names.Fold(bare)):
		s.screen.print(s.screen.words.Text("console.help") + "\n")
	case slices.Contains(quitWords, names.Fold(bare)):
		s.quit = true
	case isNumber(bare):
		s.draft = s.pressOf(bare)
	case bare != "":
		s.draft = &line{who: s.who, place: s.where, text: source}
	}
	return nil
}

var (
	helpWords = []string{"?", "ayuda", "help"}
	quitWords = []string{"salir", "exit", "quit"}
)

func isHelpOrQuit(bare string) bool {
	return slices.Contains(helpWords, names.Fold(bare)) || slices.Contains(quitWords, names.Fold(bare))
}

func isNumber(s string) bool { return s != "" && len(s) <= 2 && strings.Trim(s, "0123456789") == "" }

func startsLower(s string) bool { return strings.IndexFunc(s, unicode.IsLower) == 0 }

// isSpeaker tells "luis: hola" from "Fuerza: 7", "Nombre: Ana" and "https://…", which parse the same way.
func (s *session) isSpeaker(l *line) bool {
	text := strings.TrimSpace(l.text)
	switch {
	case l.joined && strings.HasPrefix(text, "//"):
		return false
	case l.modified, s.people[l.who] != nil, s.draft != nil && s.draft.who == l.who, strings.HasPrefix(text, "/"):
		return true
	case !s.typed && l.lower:
		return true
	default:
		return s.draft == nil && text != "" && strings.IndexFunc(text, unicode.IsDigit) != 0
	}
}

// pressOf returns a press on the buttons that were last shown.
func (s *session) pressOf(number string) *line {
	l := &line{who: s.who, button: 1, text: number}
	if s.lastKeyboard != nil {
		if l.place = s.lastKeyboard.place; l.private {
			l.who = s.owner(s.lastKeyboard)
		}
	}
	return l
}

func (s *session) flush(ctx context.Context) error {
	l := s.draft
	if s.draft = nil; l == nil || !s.conditionsHold(l) {
		return nil
	}
	err := s.act(ctx, l, !s.typed)
	if err == nil && l.who != "" {
		s.who, s.where = l.who, l.place
	}
	return s.explain(err)
}

// explain prints a refusal, and returns any other error.
func (s *session) explain(err error) error {
	words, refused := s.screen.words.Refusal(err)
	if !refused {
		return err
	}
	s.screen.print(s.screen.paint(words, red) + "\n")
	return s.screen.err
}
