package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"cronista/internal/journal/chronicle"
)

// quietFor is how long a build may take without showing progress.
const quietFor = 300 * time.Millisecond

type buildCmd struct {
	Session  session           `placeholder:"N" help:"Only this session."`
	Out      string            `default:"cronica" placeholder:"DIR" help:"The folder to write to; by default cronica."`
	Single   bool              `help:"One self-contained file of each kind, photos included."`
	Format   string            `enum:"site,plain,epub" default:"site" help:"site; plain, the story alone as Markdown for a blog; or epub, a book."`
	URL      chronicle.Address `name:"url" placeholder:"URL" help:"Where the site will be published. Adds an Atom feed and link previews."`
	NoPhotos bool              `help:"Put a placeholder for each photo."`
}

// session is a session's number, or 0 if the flag was not given.
type session int

func (s *session) UnmarshalText(text []byte) error {
	n, err := strconv.Atoi(string(text))
	if err != nil || n < 1 {
		return fmt.Errorf("%q is not a session; they count from 1, and journal list shows them", text)
	}
	*s = session(n)
	return nil
}

func (buildCmd) Help() string {
	return `Building again into a folder replaces the earlier build and leaves your own files alone.

Examples:

	journal build
	journal build --session 3 --single --out para-enviar
	journal build --format plain --out blog
	journal build --format epub --out libro
	journal build --url https://example.org/cronica/
	journal build --gm --out cronica-master`
}

func (c buildCmd) options(e *env) (chronicle.Options, error) {
	o := chronicle.Options{Viewer: e.viewer(), Session: int(c.Session), Single: c.Single, URL: c.URL, NoPhotos: c.NoPhotos}
	if c.Format != "site" {
		o.Only = chronicle.Format(c.Format)
	}
	switch {
	case c.Out == "":
		return o, errors.New("--out needs a folder's name; . is the current one")
	case o.Only == chronicle.Plain && c.Single:
		return o, errors.New("--format plain writes a file for each session, and cannot be --single; for one session, use --session N")
	case c.URL != "" && (c.Single || o.Only != ""):
		return o, errors.New("--url gives a site its feed and link previews; leave out --single and --format, or leave out --url")
	case c.URL != "" && e.GM:
		return o, errors.New("--url is for a site to publish, and the GM's edition has every secret; leave out --gm, or leave out --url")
	}
	return o, nil
}

func (c buildCmd) Run(e *env) error {
	o, err := c.options(e)
	if err != nil {
		return err
	}
	l, err := e.log()
	if err != nil {
		return err
	}
	tuneCollector(l.Last)
	progress, done := showProgress(e.stderr)
	o.Progress = progress
	built, err := chronicle.Build(l, c.Out, o)
	done()
	if err != nil {
		return err
	}
	lines := []string{fmt.Sprintf("Wrote %s. Open %s", count(built.Files, "file"), built.Index)}
	if e.GM {
		lines = append(lines, "This is the GM's edition, with every secret. For the players, build without --gm.")
	}
	return e.say(lines...)
}

// showProgress returns a function that draws a bar once a build has taken a while, and one that
// clears it. The first is nil unless w is a terminal.
func showProgress(w io.Writer) (progress func(done, total uint64), finish func()) {
	if f, ok := w.(*os.File); !ok || !term.IsTerminal(int(f.Fd())) {
		return nil, func() {}
	}
	var bar *progressbar.ProgressBar
	start := time.Now()
	progress = func(done, total uint64) {
		if bar == nil {
			if time.Since(start) < quietFor {
				return
			}
			bar = progressbar.NewOptions64(int64(total), progressbar.OptionSetWriter(w),
				progressbar.OptionSetDescription("Building"), progressbar.OptionSetPredictTime(false),
				progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
		}
		_ = bar.Set64(int64(done)) // a bar that cannot be drawn is no reason to stop
	}
	return progress, func() {
		if bar != nil {
			_ = bar.Finish()
		}
	}
}
