package chronicle

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"

	"cronista/internal/journal"
)

// singleFile is a self-contained file being written. The front page comes first and is known last, so the
// sessions and their lists of rolls wait for it in temporary files.
type singleFile struct {
	format       Format
	out          io.Writer
	story, lists *os.File
}

// OpenSpool returns a temporary file, and the function that is rid of it.
func OpenSpool() (*os.File, func(), error) {
	spool, err := os.CreateTemp("", "cronista-*")
	if err != nil {
		return nil, nil, fmt.Errorf("make a temporary file for the chronicle: %w", err)
	}
	// Where an open file can be unlinked, not even a crash leaves the story behind.
	unlinked := os.Remove(spool.Name()) == nil
	return spool, func() {
		if _ = spool.Close(); !unlinked {
			_ = os.Remove(spool.Name())
		}
	}, nil
}

func copySpool(w io.Writer, spool *os.File) error {
	if _, err := spool.Seek(0, io.SeekStart); err != nil {
		return err
	}
	_, err := io.Copy(w, spool)
	return err
}

func stageSingleFiles(out *folder, l *journal.Log, o Options, d *darkroom) error {
	return out.write(FileName(l, o, Markdown), func(md io.Writer) error {
		return out.write(FileName(l, o, HTML), func(html io.Writer) error {
			return writeSingleFiles(l, o, d, []*singleFile{{format: Markdown, out: md}, {format: HTML, out: html}})
		})
	})
}

// singleWriter writes the same book into a file of each format.
type singleWriter struct {
	*book
	bundle bundle
	// whole stands for the file as one page: its title and its scripts.
	whole page
}

func writeSingleFiles(l *journal.Log, o Options, d *darkroom, files []*singleFile) error {
	s := everything(l)
	if o.Session != 0 {
		s = scope{sessions: []int{o.Session}}
	}
	b := &singleWriter{bundle: bundle{shelf: d.shelf}}
	spools := []**os.File{&b.bundle.spool}
	for _, file := range files {
		spools = append(spools, &file.story, &file.lists)
	}
	for _, spool := range spools {
		opened, discard, err := OpenSpool()
		if err != nil {
			return err
		}
		defer discard()
		*spool = opened
	}
	var err error
	if b.book, err = newBook(l, o, s, &b.bundle, d); err != nil {
		return err
	}
	err = b.writeChapters(func(pg *page) error {
		b.include(pg)
		for _, file := range files {
			spool := file.story
			if pg.appendix {
				spool = file.lists
			}
			if err := b.writePages(spool, file.format, pg); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return b.finishFiles(files)
}

func (b *singleWriter) include(pg *page) {
	b.whole.dice, b.whole.searches = b.whole.dice || pg.dice, b.whole.searches || pg.searches
	b.whole.script = cmp.Or(b.whole.script, pg.script)
	if !b.front || pg.name == indexPage {
		b.whole.title, b.whole.description = pg.title, pg.description
	}
}

func (b *singleWriter) finishFiles(files []*singleFile) error {
	var front []*page
	if b.front {
		cover := b.teller.Cover
		if b.log.Cover() == 0 { // it is in the file twice, which only a chosen one is worth
			cover = nil
		}
		front = append(front, b.index(cover))
	}
	back := slices.Collect(b.closingPages(everyPage))
	b.fail(b.closeIndex(b.sought))
	for _, pg := range append(front, back...) {
		b.include(pg)
	}
	for _, file := range files {
		b.fail(b.finishFile(file, front, back))
	}
	b.progress(b.log, b.log.Last)
	return b.err
}

func (b *singleWriter) finishFile(file *singleFile, front, back []*page) error {
	w := bufio.NewWriter(file.out)
	body := func() error {
		if err := b.writePages(w, file.format, front...); err != nil {
			return err
		}
		if err := copySpool(w, file.story); err != nil {
			return err
		}
		if err := b.writePages(w, file.format, back...); err != nil {
			return err
		}
		if err := copySpool(w, file.lists); err != nil || file.format == Markdown {
			return err
		}
		for _, write := range b.bundle.hidden {
			if err := write(w); err != nil {
				return err
			}
		}
		return nil
	}
	var err error
	if file.format != Markdown {
		err = b.writeFramed(w, &b.whole, policy{images: "data:", connect: "'none'"}, body)
	} else if err = body(); err == nil {
		err = b.bundle.writeDefinitions(w)
	}
	if err != nil {
		return err
	}
	return w.Flush()
}

func (b *singleWriter) writePages(w io.Writer, f Format, pages ...*page) error {
	for _, pg := range pages {
		var err error
		if f != Markdown {
			err = b.writeArticle(w, pg)
		} else if !pg.searches {
			_, err = w.Write(pg.Bytes())
		}
		if err != nil {
			return err
		}
	}
	return nil
}
