package journaltest

import (
	"compress/gzip"
	"encoding/base64"
	"io"
	"regexp"
	"strings"
)

var (
	scripts    = regexp.MustCompile(`(?s)<script>.*?</script>`)
	packedData = regexp.MustCompile(`(?:<script type="application/octet-stream">|<template data-piece="\w+">|dataset\.piece = ")([^<"]*)(?:</script>|</template>|")`)
)

// Unpacked returns all that a chronicle's page holds of its campaign, for a test that looks for a
// secret: the audit's data and the search's index are unzipped in place, and scripts, the same for every campaign, are cut.
// It panics on data that cannot be unzipped.
func Unpacked(page string) string {
	return packedData.ReplaceAllStringFunc(scripts.ReplaceAllString(page, ""), func(element string) string {
		packed := packedData.FindStringSubmatch(element)[1]
		unzipped, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(packed)))
		if err != nil {
			panic(err)
		}
		lines, err := io.ReadAll(unzipped)
		if err != nil {
			panic(err)
		}
		return string(lines)
	})
}
