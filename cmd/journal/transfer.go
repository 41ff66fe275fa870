package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"cronista/internal/eventlog"
	"cronista/internal/journal/archive"
)

type exportCmd struct {
	Out      string `placeholder:"FILE" help:"Write to this new file instead of standard output."`
	NoPhotos bool   `help:"Leave the photos out. The result verifies, but cannot be imported."`
}

func (exportCmd) Help() string {
	return `The players' export leaves out what they may not see, and still verifies. Only the GM's can be imported.

Examples:

	journal export > partida.jsonl
	journal export --gm --out mudanza.jsonl`
}

func (c exportCmd) Run(e *env) error {
	l, err := e.log()
	if err != nil {
		return err
	}
	options := archive.Options{NoPhotos: c.NoPhotos}
	if c.Out == "" || c.Out == "-" {
		return archive.Export(e.stdout, l, e.viewer(), options)
	}
	f, err := os.OpenFile(c.Out, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s already exists; choose another name", c.Out)
	} else if err != nil {
		return err
	}
	if err := errors.Join(archive.Export(f, l, e.viewer(), options), f.Sync(), f.Close()); err != nil {
		return errors.Join(err, os.Remove(c.Out))
	}
	return e.say("Wrote " + c.Out)
}

type backupCmd struct {
	File  string `arg:"" help:"The copy to write."`
	Force bool   `help:"Replace that file if it exists."`
}

func (backupCmd) Help() string {
	return `The copy holds every campaign, secret and seed: keep it private. To restore it, stop the bot and
put it in the database's place.

Examples:

	journal backup copia.db
	journal backup --force /mnt/usb/cronista.db`
}

func (c backupCmd) Run(e *env) error {
	if c.File == "" || c.File == "-" {
		return errors.New("the backup needs a file's name, as in journal backup copia.db")
	}
	r, err := e.database()
	if err != nil {
		return err
	}
	err = eventlog.SaveBackup(r, c.File, c.Force)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s already exists; choose another name, or replace it with --force", c.File)
	} else if err != nil {
		return err
	}
	return e.say(fmt.Sprintf("Wrote %s. It holds every secret and seed, so keep it private.", c.File))
}
