package bot

import (
	"cronista/internal/bot/command"
	"cronista/internal/bot/command/audit"
	"cronista/internal/bot/command/fights"
	"cronista/internal/bot/command/help"
	"cronista/internal/bot/command/magic"
	"cronista/internal/bot/command/memory"
	"cronista/internal/bot/command/mend"
	"cronista/internal/bot/command/party"
	"cronista/internal/bot/command/publish"
	"cronista/internal/bot/command/rolls"
	"cronista/internal/bot/command/secrets"
	"cronista/internal/bot/command/sheets"
	"cronista/internal/bot/command/shortcuts"
	"cronista/internal/bot/command/story"
	"cronista/internal/bot/command/table"
)

// Commands returns all the commands, in the order of the help.
func Commands(config Config) *command.Set {
	all := &command.Set{}
	all.Add(
		rolls.Family(config.Chance), shortcuts.Family(all), sheets.Family(config.Chance),
		story.Family(), publish.Family(config.Web), mend.Family(config.Web), memory.Family(), fights.Family(), magic.Family(), party.Family(),
		rolls.InSecret(), secrets.Family(), audit.Family(), help.Family(all), table.Family(table.Founders{Allow: config.Allow, Limited: config.RateLimit > 0}),
	)
	return all
}
