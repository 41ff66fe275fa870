// Package reading holds the scripts of a chronicle's story and of its search, for the chronicle to embed
// and for the audit to recognise. A page of the story reads the same without its script.
package reading

import (
	_ "embed"
	"strings"
)

var (
	//go:embed reading.js
	source string
	//go:embed search.js
	searchSource string
)

// Script goes after a page's header, and Search after the search's form. Their lines end in LF, as a browser hashes them.
var (
	Script = strings.ReplaceAll(source, "\r", "")
	Search = strings.ReplaceAll(searchSource, "\r", "")
)
