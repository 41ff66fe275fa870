//go:build unix

package e2e

import (
	"regexp"
	"strconv"
	"strings"
	"testing"

	"cronista/internal/bot"
	"cronista/internal/bot/lobby"
	"cronista/internal/bot/parse"
	"cronista/internal/bot/posts"
	"cronista/internal/campaign"
	"cronista/internal/chat"
	"cronista/internal/dice"
	"cronista/internal/eventlog"
	"cronista/internal/paste"
	"cronista/internal/play"
	"cronista/internal/relay"
	"cronista/internal/rules"
	"cronista/internal/rules/tomldoc"
	"cronista/internal/telegram/telegramtest"
)

var limitRow = regexp.MustCompile(`(?m)^\| ([^|]+) \| ([\d,]+) \|$`)

func TestTheManualStatesTheLimitsInForce(t *testing.T) {
	stated := map[string]int{}
	for _, row := range limitRow.FindAllStringSubmatch(content(t, "../../docs/limits.md"), -1) {
		limit, err := strconv.Atoi(strings.ReplaceAll(row[2], ",", ""))
		must(t, err)
		stated[row[1]] = limit
	}
	same(t, "the limits in docs/limits.md", map[string]int{
		"Commands per person per minute, by default":                              bot.DefaultRateLimit,
		"Sends and edits per chat per minute, by default":                         relay.DefaultSendLimit,
		"A campaign, in MB, by default":                                           bot.DefaultQuota,
		"Campaigns that one person starts in a day, unless the rate limit is off": lobby.MaxFoundings,
		"Chronicles, audits and the like that a chat waits for":                   chat.MaxReports,
		"GMs of a campaign":                                             campaign.MaxGMs,
		"People barred from a campaign":                                 campaign.MaxBarred,
		"Campaigns that a private chat can choose among":                lobby.MaxTables,
		"Edits and highlights of one post":                              play.MaxAmendments,
		"Words in a command's arguments, other than a story or a sheet": parse.MaxWords,
		"Targets of one action":                                         campaign.MaxTargets,
		"What one action stores, in MB":                                 play.MaxActionBytes >> 20,
		"Characters in a campaign, retired ones included":               campaign.MaxCast,
		"All their sheets, in MB":                                       campaign.MaxCastBytes >> 20,
		"House rules":                                                   rules.MaxHouseRules,
		"Dice in a roll":                                                dice.MaxDice,
		"Dice in a roll, with its explosions":                           dice.MaxDrawn,
		"Sides of a die":                                                dice.MaxSides,
		"A number in a roll":                                            dice.MaxNumber,
		"Rolls in one post":                                             posts.MaxInlineRolls,
		"Title of a campaign, session or scene, in characters":          parse.MaxTitle,
		"Actions that can be undone in a session":                       campaign.MaxUndo,
		"Characters in play in a campaign":                              campaign.MaxCharacters,
		"Characters of one player":                                      campaign.MaxPerPlayer,
		"Copies of an NPC in one command":                               campaign.MaxCopies,
		"Members of a horde":                                            campaign.MaxHorde,
		"Characters in a fight":                                         campaign.MaxFighters,
		"Name of a character, in characters":                            paste.MaxName,
		"Occupation, in characters":                                     paste.MaxOccupation,
		"Story on a sheet, in characters":                               paste.MaxStory,
		"An attribute or skill set by a GM":                             campaign.MaxValue,
		"Hit points":                                                    campaign.MaxHP,
		"Custom skills on a sheet":                                      campaign.MaxCustom,
		"Languages on a sheet":                                          paste.MaxLanguages,
		"Different items carried":                                       campaign.MaxGear,
		"Units of one item":                                             campaign.MaxCount,
		"A purse, in the smallest coin":                                 campaign.MaxPurse,
		"A pasted sheet, in KB":                                         paste.MaxBytes >> 10,
		"A ruleset's text, in KB":                                       tomldoc.MaxBytes >> 10,
		"A photo, in MB":                                                posts.MaxPhoto >> 20,
		"A chronicle or export sent in the chat, in MB":                 chat.MaxUpload / 1_000_000,
		"One stored event, in MB":                                       eventlog.MaxBody >> 20,
	}, stated)
}

func TestGoingOverALimitIsRefusedWithItsFigure(t *testing.T) {
	t.Parallel()
	tb := playing(t)
	over := func(limit int) string { return strconv.Itoa(limit + 1) }
	for command, limit := range map[string]int{
		"/t " + over(dice.MaxDice) + "d6":                          dice.MaxDice,
		"/t 1d" + over(dice.MaxSides):                              dice.MaxSides,
		"/escena " + strings.Repeat("a", parse.MaxTitle+1):         parse.MaxTitle,
		"/n " + strings.Repeat("[[1d6]] ", posts.MaxInlineRolls+1): posts.MaxInlineRolls,
		"/pnj Winston x" + over(campaign.MaxCopies):                campaign.MaxCopies,
	} {
		mentions(t, strings.ReplaceAll(tb.ask(tb.gm, command, "").Text, ".", ""), strconv.Itoa(limit))
	}
	same(t, "rolls", 0, len(tb.rolls()))

	huge := tb.Upload("ficha.txt", "text/plain", make([]byte, posts.MaxPhoto+1))
	tb.expect(tb.group, "demasiado grande", func() { tb.ana.Post(tb.group, message{Caption: "/ficha", Document: &huge}) })
	tb.expect(tb.group, "20 MB", func() { tb.gm.Post(tb.group, message{Photo: []telegramtest.File{huge}}) })
}
