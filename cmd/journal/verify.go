package main

import (
	"fmt"
	"strings"

	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/journal/verify"
	"cronista/internal/locale"
)

type verifyCmd struct {
	File string `arg:"" optional:"" help:"An export, a database or - for standard input; by default the bot's database."`
	Seal []seal `placeholder:"HEX" help:"A seal kept from the chat, which the log must hold. May be repeated."`
}

// seal is a hash as copied from a chat, where it may have picked up spaces.
type seal eventlog.Hash

func (s *seal) UnmarshalText(text []byte) error {
	hash, err := eventlog.ParseHash(strings.Join(strings.Fields(string(text)), ""))
	if err != nil {
		return fmt.Errorf("%w; copy a whole seal from the chat", err)
	}
	*s = seal(hash)
	return nil
}

func (verifyCmd) Help() string {
	return `Exits with 0 if the log is intact and 1 if it is not. Without --seal, it shows only that the log
agrees with itself. In a database, secret dice are checked only with --gm.

Examples:

	journal verify
	journal verify partida.jsonl --seal HASH-FROM-THE-CHAT
	journal verify copia.db --gm`
}

func (c verifyCmd) Run(e *env) error {
	report, err := c.check(e)
	if err != nil {
		return err
	}
	if err := e.say(strings.Split(report.Text(locale.For(event.English)).String(), "\n")...); err != nil {
		return err
	}
	if !report.Intact() {
		return errReported
	}
	return nil
}

func (c verifyCmd) check(e *env) (verify.Report, error) {
	seals := make([]eventlog.Hash, len(c.Seal))
	for i, kept := range c.Seal {
		seals[i] = eventlog.Hash(kept)
	}
	switch {
	case eventlog.LooksLikeDatabase(c.File):
		e.DB = c.File
	case c.File != "":
		export, err := e.input(c.File)
		if err != nil {
			return verify.Report{}, err
		}
		return verify.Export(export, seals)
	}
	l, err := e.log()
	if err != nil {
		return verify.Report{}, err
	}
	return verify.Log(l, e.viewer(), seals)
}
