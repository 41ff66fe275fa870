package chronicle

import (
	"cmp"
	"encoding/base64"
	"io"
	"os"
	"strconv"

	"cronista/internal/journal/markdown"
	"cronista/internal/journal/told"
)

// bundle is the output that runs all the pages together, with their pictures inside.
type bundle struct {
	// spool has the data of the pictures so far, which are in order.
	spool    *os.File
	spooled  int64
	pictures []bundled
	// shelf is told of each, so that a photo that was posted twice is scaled once.
	shelf shelf
	// hidden write what the HTML keeps out of sight, after its pages: the faces, and the search's index.
	hidden []func(io.Writer) error
}

// bundled is a picture, with what writes it as a data URL.
type bundled struct {
	name    string
	address func(io.Writer) error
}

func (*bundle) paginate(s *told.Session) ([]*told.Page, told.Breaks) {
	whole := &told.Page{Start: s.Pages[0].Start}
	for _, part := range s.Pages {
		whole.Scenes = append(whole.Scenes, part.Scenes...)
	}
	return []*told.Page{whole}, nil
}

func (*bundle) opensFile(page string) bool { return page == indexPage }

func (*bundle) href(page, anchor string) string { return "#" + cmp.Or(anchor, pageAnchor(page)) }

func (b *bundle) scriptHref(page, anchor string) string { return b.href(page, anchor) }

func (*bundle) landing(anchor string) markdown.Markup { return markdown.Anchor(anchor) }

func (*bundle) loading() string { return "" }

func (b *bundle) store(name, mime string, data []byte) (func(io.Writer) error, error) {
	from, size := b.spooled, int64(len(data))
	address := func(w io.Writer) error {
		return writeBetween(w, "data:"+mime+";base64,", func(w io.Writer) error {
			encoder := base64.NewEncoder(base64.StdEncoding, w)
			_, err := io.Copy(encoder, io.NewSectionReader(b.spool, from, size))
			return cmp.Or(err, encoder.Close())
		}, "")
	}
	b.pictures, b.spooled = append(b.pictures, bundled{name, address}), from+size
	b.shelf.put(name, func() ([]byte, error) { return io.ReadAll(io.NewSectionReader(b.spool, from, size)) })
	_, err := b.spool.Write(data)
	return address, err
}

// image refers to a picture, so that its data can go after the text.
func (*bundle) image(name string, alt markdown.Markup) markdown.Markup {
	return "![" + alt + "][" + markdown.Markup(name) + "]"
}

// face refers to one drawing of a portrait, since an img would repeat its data.
func (b *bundle) face(address func(io.Writer) error) markdown.Image {
	id := "face-" + strconv.Itoa(len(b.hidden))
	b.hidden = append(b.hidden, func(w io.Writer) error {
		opening := `<svg class="unshown" aria-hidden="true"><symbol id="` + id + `" viewBox="0 0 1 1"><image width="1" height="1" preserveAspectRatio="xMidYMin slice" href="`
		return writeBetween(w, opening, address, "\"/></symbol></svg>\n")
	})
	return writing([]byte(`<svg class="face" aria-hidden="true"><use href="#` + id + `"/></svg>`))
}

func (b *bundle) piece(name string, data []byte) error {
	from, size := b.spooled, int64(len(data))
	content := func(w io.Writer) error {
		_, err := io.Copy(w, io.NewSectionReader(b.spool, from, size))
		return err
	}
	b.hidden = append(b.hidden, func(w io.Writer) error {
		return writeBetween(w, `<template data-piece="`+name+`">`, content, "</template>\n")
	})
	b.spooled += size
	_, err := b.spool.Write(data)
	return err
}

// writeDefinitions ends a Markdown file with the data of its pictures.
func (b *bundle) writeDefinitions(w io.Writer) error {
	done := map[string]bool{}
	for _, p := range b.pictures {
		if done[p.name] {
			continue
		}
		done[p.name] = true
		if err := writeBetween(w, "["+p.name+"]: ", p.address, "\n"); err != nil {
			return err
		}
	}
	return nil
}
