package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"cronista/internal/bot"
	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/relay"
	"cronista/internal/telegram"
	"cronista/internal/version"
	"cronista/internal/web"
)

var errNoToken = errors.New(`there is no bot token yet. Getting one takes two minutes:

  1. In Telegram, open @BotFather and send /newbot. Choose a name, and a username that ends in "bot".
  2. Send it /setprivacy, pick your bot and choose Disable, so that the bot can read the story.
  3. Copy the token that it gave you, and start the bot with it:

       TELEGRAM_BOT_TOKEN=1234567890:AbC… telegram             Linux and macOS
       $env:TELEGRAM_BOT_TOKEN="1234567890:AbC…"; telegram     PowerShell

  4. Add the bot to your group. It offers the rulesets there.

To try it first, with no Telegram: telegram console`)

const defaultDB = "cronista.db"

// hostFlags say which bot and which database a command is about.
type hostFlags struct {
	Token  string `env:"TELEGRAM_BOT_TOKEN" placeholder:"TOKEN" help:"The token from @BotFather. Prefer the variable: other users can see flags."`
	APIURL string `name:"api-url" env:"TELEGRAM_API_URL" placeholder:"URL" help:"The Bot API server. Default: ${api_url}."`
	DB     string `name:"db" env:"CRONISTA_DB" placeholder:"FILE" help:"The database, which the bot creates if there is none. Default: cronista.db."`
}

// runCommand has its numbers as text, so that a variable that is set but empty means the default.
type runCommand struct {
	hostFlags `embed:""`
	webFlags  `embed:""`
	Allow     string `env:"CRONISTA_ALLOW" placeholder:"ID,…" help:"The user ids that may start a campaign. Default: anyone."`
	RateLimit string `env:"CRONISTA_RATE_LIMIT" placeholder:"N" help:"Commands per person per minute; 0 means no limit. Default: ${rate_limit}."`
	SendLimit string `env:"CRONISTA_SEND_LIMIT" placeholder:"N" help:"Sends and edits per chat per minute; 0 turns all pacing off. Default: ${send_limit}."`
	Quota     string `env:"CRONISTA_QUOTA" placeholder:"MB" help:"Megabytes that one campaign may store; 0 means no limit. Default: ${quota}."`
}

func (*runCommand) Help() string {
	return `It runs until Ctrl-C or SIGTERM, and logs to standard error. docs/hosting.md is its manual.

Examples:

	TELEGRAM_BOT_TOKEN=1234567890:AbC… telegram
	telegram --db ryf.db --allow 1111,2222`
}

// Run checks every setting, and the token with Telegram, before it touches the database.
func (c *runCommand) Run(ctx context.Context, std streams) error {
	if strings.TrimSpace(c.Token) == "" {
		return errNoToken
	}
	log := std.logger(slog.LevelInfo)
	config, sendLimit, err := c.settings()
	if err != nil {
		return err
	}
	entrance, err := c.open(ctx)
	if err != nil {
		return err
	}
	defer entrance.close()
	client, err := telegram.New(telegram.Config{Token: c.Token, URL: c.APIURL, Log: log})
	if err != nil {
		return err
	}
	defer client.Close()
	if config.Identity, err = client.Identify(ctx); err != nil {
		return err
	}
	return withDatabase(cmp.Or(c.DB, defaultDB), log, func(db *eventlog.DB) error {
		config.Store, config.Web, config.Log = db, entrance.address, log
		return serve(ctx, client, entrance, config, sendLimit)
	})
}

func serve(ctx context.Context, client *telegram.Client, entrance door, config bot.Config, sendLimit int) error {
	db, log := config.Store, config.Log
	log.Info("running", "bot", "@"+config.Identity.Username, "database", db.Path(), "version", version.String())
	if !config.Identity.ReadsAll {
		log.Warn("privacy mode is on, so the bot reads the story only in groups where it is an admin; " +
			"to turn it off, send /setprivacy to @BotFather, then remove the bot from the group and add it again")
	}
	entrance.announce(log)
	var menus sync.WaitGroup
	defer menus.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	menus.Go(func() { client.SetMenus(ctx, bot.Menus()) })

	game := bot.New(config)
	carrier := relay.New(relay.Config{Store: db, Game: game, Network: client, SendLimit: sendLimit, Log: log})
	err := entrance.beside(ctx, web.Config{Store: db, Bot: game, Submit: carrier.Submit, Log: log}, func(ctx context.Context) error {
		return carrier.Run(ctx, client)
	})
	if err == nil {
		log.Info("stopped")
	}
	return err
}

// settings reads the numbers and the list of people.
func (c *runCommand) settings() (config bot.Config, sendLimit int, err error) {
	var quota int
	var errs [3]error
	config.RateLimit, errs[0] = number(c.RateLimit, bot.DefaultRateLimit, "CRONISTA_RATE_LIMIT (--rate-limit)", "commands per minute")
	sendLimit, errs[1] = number(c.SendLimit, relay.DefaultSendLimit, "CRONISTA_SEND_LIMIT (--send-limit)", "messages per minute")
	quota, errs[2] = number(c.Quota, bot.DefaultQuota, "CRONISTA_QUOTA (--quota)", "megabytes")
	config.Quota = int64(quota) << 20
	for field := range strings.FieldsFuncSeq(c.Allow, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
		id, err := strconv.ParseInt(field, 10, 64)
		if err != nil || id <= 0 {
			return config, 0, fmt.Errorf("CRONISTA_ALLOW (--allow) has %q: give Telegram's numeric user ids, such as 1111,2222, not usernames", field)
		}
		config.Allow = append(config.Allow, event.UserID(id))
	}
	return config, sendLimit, cmp.Or(errs[:]...)
}

// number reads a setting that counts some unit, where 0 means no limit.
func number(text string, byDefault int, setting, unit string) (int, error) {
	if text = strings.TrimSpace(text); text == "" {
		return byDefault, nil
	}
	n, err := strconv.ParseUint(text, 10, 31)
	if err != nil {
		return 0, fmt.Errorf("%s is %q: give a number of %s, such as %d, or 0 for no limit", setting, text, unit, byDefault)
	}
	return int(n), nil
}

// withDatabase keeps a database open, and readable by journal, while use runs.
func withDatabase(path string, log *slog.Logger, use func(*eventlog.DB) error) (err error) {
	db, err := eventlog.Open(path)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, db.Close()) }()
	if err := bot.Upgrade(db); err != nil {
		return fmt.Errorf("cannot upgrade the database %s, which is unchanged: %w", db.Path(), err)
	}
	if socket, err := db.Serve(); err != nil {
		log.Warn("journal will not be able to read the database until the bot stops", "error", err)
	} else {
		defer socket.Close()
	}
	return use(db)
}
