package story

import (
	"os"
	"strings"
	"testing"

	"cronista/internal/event"
)

// TestOffersMeasured gives the figures of docs/recording.md, on the posts that no guess is tuned on.
func TestOffersMeasured(t *testing.T) {
	file, err := os.ReadFile("../../../chatter/testdata/aside.txt")
	if err != nil {
		t.Fatal(err)
	}
	all, offered, label := map[string]int{}, map[string]int{}, ""
	for line := range strings.SplitSeq(string(file), "\n") {
		if heading, is := strings.CutPrefix(line, "## "); is {
			label, _, _ = strings.Cut(heading, " ")
		} else if line != "" && label != "" {
			if all[label]++; looksOf(event.Plain(strings.ReplaceAll(line, `\n`, "\n"))) >= maybeStory {
				offered[label]++
			}
		}
	}
	t.Logf("an offer follows %d of %d lines of story, and %d of %d of chatter", offered["story"], all["story"], offered["chatter"], all["chatter"])
	if offered["story"]*5 < all["story"]*2 || offered["chatter"]*8 > all["chatter"] {
		t.Error("that is too few of the first, or too many of the second")
	}
}
