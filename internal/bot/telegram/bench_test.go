package telegram_test

import (
	"testing"

	"cronista/internal/bot/telegram/telegramtest"
)

// echoLoad is the relay with an echo game, which shows what the transport alone costs.
func echoLoad(b *testing.B, groups int) telegramtest.Load {
	tb := newTable(b)
	tb.run()
	load := telegramtest.Load{Player: tb.ana, Command: "/t sigilo 15"}
	for range groups {
		load.Groups = append(load.Groups, tb.Group())
	}
	return load
}

func BenchmarkEchoOneUpdate(b *testing.B) { echoLoad(b, 1).Latency(b) }

func BenchmarkEchoManyGroups(b *testing.B) { echoLoad(b, 1000).Throughput(b, 10_000) }
