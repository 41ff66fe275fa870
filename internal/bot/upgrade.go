package bot

import (
	"cmp"
	"fmt"

	"cronista/internal/bot/lobby"
	"cronista/internal/bot/request"
	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/play"
)

// Upgrade brings what a database keeps beside its logs to the current format, in one transaction.
// It changes no log, and does nothing the second time. Earlier releases then refuse the file.
func Upgrade(db *eventlog.DB) error {
	var format int
	if err := db.View(func(tx *eventlog.Tx) error { format = tx.Format(); return nil }); err != nil || format == eventlog.Format {
		return err
	}
	return db.Update(func(tx *eventlog.Tx) error {
		logs, err := tx.Logs()
		if err != nil {
			return err
		}
		for _, log := range logs {
			work, id := play.Unloaded(tx), event.CampaignID(log)
			lobby.UpgradeHome(work, id)
			request.Upgrade(work, id)
			work.UpgradeIndexes(id)
			if err := cmp.Or(work.Save(), lobby.UpgradeMessages(tx, tx.SideOf(log, "messages"))); err != nil {
				return fmt.Errorf("upgrade campaign %s: %w", id, err)
			}
		}
		work := play.Unloaded(tx)
		lobby.UpgradeDepartures(work)
		// The oldest notes go first, since the first note of a message stands.
		return cmp.Or(work.Save(), lobby.UpgradeMessages(tx, tx.Side("messages.unfiled")), lobby.UpgradeMessages(tx, tx.Side("messages.latest")), tx.MarkUpgraded())
	})
}
