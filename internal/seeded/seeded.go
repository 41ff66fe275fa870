// Package seeded makes property tests repeatable. A test file imports it for its effect.
// To explore further, pass another seed and more checks: -rapid.seed=7 -rapid.checks=10000.
package seeded

import (
	"flag"

	_ "pgregory.net/rapid" // registers the flags
)

func init() {
	for name, value := range map[string]string{"rapid.seed": "1942", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
}
