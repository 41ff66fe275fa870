package version

import (
	"runtime/debug"
	"testing"
)

func TestChoose(t *testing.T) {
	stamped := func(v string) *debug.BuildInfo { return &debug.BuildInfo{Main: debug.Module{Version: v}} }
	for want, got := range map[string][]string{
		"v1.2.3": {choose("v1.2.3", stamped("v0.1.0")), choose("", stamped("v1.2.3"))},
		"devel":  {choose("", stamped("(devel)")), choose("", stamped("")), choose("", nil)},
	} {
		for i, version := range got {
			if version != want {
				t.Errorf("case %d of %s gave %q", i, want, version)
			}
		}
	}
}
