package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/journal/verify"
	"cronista/internal/locale"
)

type verifyCmd struct {
	File string      `arg:"" optional:"" help:"A chronicle's folder or HTML file, an export, a database or - for standard input; by default the bot's database."`
	Seal []keptSeals `placeholder:"HEX" sep:"none" help:"A seal kept from the chat, or the whole message, which the log must hold. May be repeated."`
}

// keptSeals is the seals in what someone copied from the chat.
type keptSeals struct{ verify.Kept }

func (k *keptSeals) UnmarshalText(text []byte) (err error) {
	k.Kept, err = verify.ParseSeals(string(text))
	return err
}

func (verifyCmd) Help() string {
	return `Answers proved, not proved or forged. Only a --seal from the chat can prove anything. In a
chronicle, the rolls on each page are checked too. In a database, secret dice are checked only with --gm.

Exits with 1 if anything is forged or unreadable, or a seal is not found, and otherwise with 0.

Examples:

	journal verify
	journal verify cronica --seal SEAL-FROM-THE-CHAT
	journal verify partida.jsonl --seal SEAL-FROM-THE-CHAT
	journal verify copia.db --gm`
}

func (c verifyCmd) Run(e *env) error {
	report, err := c.check(e)
	if err != nil {
		return err
	}
	lines := strings.Split(report.Text(locale.For(event.English)).String(), "\n")
	if report.Verdict() == verify.Unproved && report.Doubt == verify.NoSeal {
		lines = slices.Insert(lines, slices.Index(lines, ""), "Give it with --seal.")
	}
	if err := e.say(lines...); err != nil {
		return err
	}
	if !report.Intact() {
		return errReported
	}
	return nil
}

func (c verifyCmd) check(e *env) (verify.Report, error) {
	var kept verify.Kept
	for _, k := range c.Seal {
		kept = append(kept, k.Kept...)
	}
	switch info, err := os.Stat(c.File); {
	case err == nil && info.IsDir():
		pages, _ := fs.Glob(os.DirFS(c.File), "*.html") // the pattern is valid
		if len(pages) != 1 {
			return verify.Site(os.DirFS(c.File), kept)
		}
		c.File = filepath.Join(c.File, pages[0]) // the folder of a single file
		return c.checkFile(e, kept)
	case eventlog.LooksLikeDatabase(c.File):
		e.DB = c.File
	case c.File != "":
		return c.checkFile(e, kept)
	}
	l, err := e.log()
	if err != nil {
		return verify.Report{}, err
	}
	return verify.Log(l, e.viewer(), kept)
}

// checkFile takes any page of a site for the whole of it.
func (c verifyCmd) checkFile(e *env, kept verify.Kept) (verify.Report, error) {
	file, err := e.input(c.File)
	if err != nil {
		return verify.Report{}, err
	}
	folder, name := os.DirFS(filepath.Dir(c.File)), filepath.Base(c.File)
	switch extension := strings.ToLower(filepath.Ext(name)); {
	case verify.InSite(folder, name):
		return verify.Site(folder, kept)
	case extension == ".html" || extension == ".htm":
		return verify.SingleFile(file, name, kept)
	default:
		return verify.Export(file, kept)
	}
}
