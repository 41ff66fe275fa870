package journaltest

import (
	"compress/gzip"
	"encoding/base64"
	"io"
	"regexp"
	"strings"
)

var (
	scripts   = regexp.MustCompile(`(?s)<script>.*?</script>`)
	auditData = regexp.MustCompile(`<script type="application/octet-stream">([^<]*)</script>`)
)

// Unpacked returns all that a chronicle's page holds of its campaign, for a test that looks for a
// secret: the audit's data is unzipped in its place, and scripts, the same for every campaign, are cut.
// It panics on data that cannot be unzipped.
func Unpacked(page string) string {
	return auditData.ReplaceAllStringFunc(scripts.ReplaceAllString(page, ""), func(element string) string {
		packed := auditData.FindStringSubmatch(element)[1]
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
