package main

import (
	"cmp"
	"context"
	"fmt"

	"github.com/alecthomas/kong"

	"cronista/internal/doctor"
)

type doctorCommand struct {
	Chat      chatFlag `placeholder:"ID" help:"Also try each kind of message in this chat: its id, its @name or the link to one of its messages."`
	hostFlags `embed:""`
	webFlags  `embed:""`
}

func (*doctorCommand) Help() string {
	return `It can run beside the bot, and its report is safe to share. With --chat it sends a few test messages there, and deletes them. docs/doctor.md is its manual.

Examples:

	telegram doctor
	telegram doctor --chat -1001234567890`
}

func (c *doctorCommand) Run(ctx context.Context, std streams) error {
	if c.Listen == "" && c.URL != "" { // the doctor serves nothing, so the address is enough
		c.Listen = ":0"
	}
	address, err := c.address()
	if err != nil {
		return err
	}
	return doctor.Run(ctx, doctor.Config{Token: c.Token, URL: c.APIURL, Database: cmp.Or(c.DB, defaultDB), Web: address, Chat: string(c.Chat)}, std.out)
}

type chatFlag string

// Decode takes the next argument whatever it looks like, since a group's id would pass for a flag.
func (f *chatFlag) Decode(ctx *kong.DecodeContext) error {
	name, err := doctor.ParseChat(fmt.Sprint(ctx.Scan.Pop().Value))
	*f = chatFlag(name)
	return err
}
