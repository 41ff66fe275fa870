package event

import (
	"bytes"
	"strconv"
)

var currentVersion = []byte(`"v":` + strconv.Itoa(version))

// IsCurrent reports, without decoding it, whether a body starts as this release writes one.
func IsCurrent(stored []byte) bool {
	_, rest, _ := bytes.Cut(stored, []byte(","))
	field, _, _ := bytes.Cut(rest, []byte(","))
	return bytes.Equal(field, currentVersion)
}
