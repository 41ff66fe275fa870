// Package data embeds the bundled rulesets, the message catalogues and the demo game.
package data

import "embed"

// Rulesets holds rulesets/ID.toml.
//
//go:embed rulesets
var Rulesets embed.FS

// Locales holds locales/LANGUAGE/AREA.toml.
//
//go:embed locales
var Locales embed.FS
