package main

import (
	"cmp"
	"fmt"
	"io"
	"os"

	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/journal"
	"cronista/internal/names"
)

const defaultDB = "cronista.db"

// options are the flags that every command takes.
type options struct {
	DB       string `name:"db" env:"CRONISTA_DB" placeholder:"FILE" help:"The bot's database; by default cronista.db."`
	Campaign string `placeholder:"ID-OR-TITLE" help:"Which campaign, when there are several."`
	GM       bool   `name:"gm" help:"Show everything, secrets included."`
}

// env is what a command works with.
type env struct {
	options
	stdin          io.Reader
	stdout, stderr io.Writer
	opened         []io.Closer
}

// path returns the database's name. An empty CRONISTA_DB counts as unset.
func (e *env) path() string { return cmp.Or(e.DB, defaultDB) }

func (e *env) viewer() event.Viewer { return event.Viewer{GM: e.GM} }

// database opens the database for reading, until the command ends.
func (e *env) database() (eventlog.ReadCloser, error) {
	r, err := eventlog.OpenReader(e.path())
	if err == nil {
		e.opened = append(e.opened, r)
	}
	return r, err
}

// log opens the campaign that the command is about.
func (e *env) log() (*journal.Log, error) {
	r, err := e.database()
	if err != nil {
		return nil, err
	}
	id, err := journal.Choose(r, e.Campaign)
	if err != nil {
		return nil, err
	}
	return journal.Open(r, id)
}

// input opens a file to read, or standard input for "-", until the command ends.
func (e *env) input(path string) (io.Reader, error) {
	if path == "-" {
		return e.stdin, nil
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return nil, fmt.Errorf("%s is a folder; name a file", path)
	}
	f, err := os.Open(path)
	if err == nil {
		e.opened = append(e.opened, f)
	}
	return f, err
}

// say prints lines without the characters that could drive a terminal.
func (e *env) say(lines ...string) error {
	for _, line := range lines {
		if _, err := fmt.Fprintln(e.stdout, names.Tidy(line)); err != nil {
			return err
		}
	}
	return nil
}

func (e *env) close() {
	for _, c := range e.opened {
		_ = c.Close() // they were only read
	}
}
