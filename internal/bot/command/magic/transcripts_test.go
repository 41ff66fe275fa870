package magic_test

import (
	"testing"

	"cronista/internal/bot/bottest"
)

func TestTranscripts(t *testing.T) { bottest.Transcripts(t) }
