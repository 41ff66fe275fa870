// Package reading holds the script of a chronicle's story pages, for the chronicle to embed and for
// the audit to recognise. A page reads the same without it.
package reading

import (
	_ "embed"
	"strings"
)

//go:embed reading.js
var source string

// Script goes after a page's header. Its lines end in LF, as a browser hashes them.
var Script = strings.ReplaceAll(source, "\r", "")
