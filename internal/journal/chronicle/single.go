package chronicle

import (
	"bufio"
	"fmt"
	"io"
	"os"

	"cronista/internal/journal"
)

// volume is a single file being bound. The front page comes first and is known last, so the
// sessions wait for it in a temporary file.
type volume struct {
	format Format
	out    io.Writer
	spool  *os.File
}

func writeSingles(out *folder, l *journal.Log, o Options) error {
	return out.write(FileName(l, o, Markdown), func(md io.Writer) error {
		return out.write(FileName(l, o, HTML), func(html io.Writer) error {
			return bind(l, o, []*volume{{format: Markdown, out: md}, {format: HTML, out: html}})
		})
	})
}

// binder writes the same book into volumes of different formats.
type binder struct {
	*book
	// cover holds the head of the whole file, and every picture in it.
	cover page
}

func bind(l *journal.Log, o Options, volumes []*volume) error {
	o.Single = true
	s := everything(l)
	if o.Session != 0 {
		s = scope{sessions: []int{o.Session}}
	}
	for _, v := range volumes {
		var err error
		if v.spool, err = os.CreateTemp("", "cronista-*"); err != nil {
			return fmt.Errorf("make a temporary file for the chronicle: %w", err)
		}
		// Where an open file can be unlinked, not even a crash leaves the story behind.
		if os.Remove(v.spool.Name()) != nil {
			defer os.Remove(v.spool.Name())
		}
		defer v.spool.Close()
	}
	b := binder{book: newBook(l, o, s)}
	err := b.tell(func(pg *page) error {
		b.include(pg)
		for _, v := range volumes {
			if err := b.writePages(v.spool, v.format, pg); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return b.finishVolumes(volumes)
}

func (b *binder) include(pg *page) {
	c := &b.cover
	c.pictures, c.dice = append(c.pictures, pg.pictures...), c.dice || pg.dice
	if pg.checker != nil {
		c.checker = pg.checker
	}
	if !b.front || pg.name == indexPage {
		c.title, c.description = pg.title, pg.description
	}
}

func (b *binder) finishVolumes(volumes []*volume) error {
	var front []*page
	if b.front {
		front = append(front, b.index())
	}
	back := b.backMatter()
	for _, pg := range append(front, back...) {
		b.include(pg)
	}
	for _, v := range volumes {
		if err := b.finishVolume(v, front, back); err != nil {
			return err
		}
	}
	b.progress(b.log.Last)
	return nil
}

func (b *binder) finishVolume(v *volume, front, back []*page) error {
	w := bufio.NewWriter(v.out)
	body := func() error {
		if err := b.writePages(w, v.format, front...); err != nil {
			return err
		}
		if _, err := v.spool.Seek(0, io.SeekStart); err != nil {
			return err
		}
		if _, err := io.Copy(w, v.spool); err != nil {
			return err
		}
		return b.writePages(w, v.format, back...)
	}
	var err error
	if v.format != Markdown {
		err = b.writeFramed(w, &b.cover, body)
	} else if err = body(); err == nil {
		err = b.writeDefinitions(w)
	}
	if err != nil {
		return err
	}
	return w.Flush()
}

func (b *binder) writePages(w io.Writer, f Format, pages ...*page) error {
	for _, pg := range pages {
		var err error
		if f == Markdown {
			_, err = w.Write(pg.Bytes())
		} else {
			err = b.writeArticle(w, pg)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// writeDefinitions ends a Markdown file with the data of its pictures.
func (b *binder) writeDefinitions(w io.Writer) error {
	done := map[string]bool{}
	for _, p := range b.cover.pictures {
		if done[p.name] {
			continue
		}
		done[p.name] = true
		if err := p.writeData(w, "["+p.name+"]: ", "\n"); err != nil {
			return err
		}
	}
	return nil
}
