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

// Demo holds demo/game.txt, a console script, and the files that it attaches.
//
//go:embed demo
var Demo embed.FS
