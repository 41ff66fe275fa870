package bot

import (
	"testing"

	"cronista/internal/journal/journaltest"
)

// BenchmarkFirstUse times the replay that a campaign's first command waits for.
func BenchmarkFirstUse(b *testing.B) {
	game := journaltest.Generate(b, 100_000, 100)
	game.Flush()
	for b.Loop() {
		if _, err := load(game.DB, game.ID); err != nil {
			b.Fatal(err)
		}
	}
}
