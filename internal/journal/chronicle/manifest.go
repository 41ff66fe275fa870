package chronicle

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"slices"

	"cronista/internal/event"
	"cronista/internal/eventlog"
	"cronista/internal/journal"
)

const manifestName = ".cronista.json"

// manifest is what builds have put in a folder. A file is ours only while it has the listed digest.
type manifest struct {
	Campaign eventlog.ID  `json:"campaign"`
	Viewer   event.Viewer `json:"viewer"`
	// Last is the last record that the files took into account.
	Last  uint64      `json:"last"`
	Files []builtFile `json:"files"`
}

type builtFile struct {
	Name   string `json:"name"`
	SHA256 string `json:"sha256"`
	// Single is set for a file that is no part of the site.
	Single bool `json:"single,omitempty"`
	// Side is the limit, in pixels, of the pictures that the file is or holds. A build with the same one reuses them.
	Side int `json:"side,omitempty"`
}

// builtName matches every name that a build can give. A manifest is trusted with no other.
var builtName = regexp.MustCompile(`^((` + photoFolder + `/|_?\d{4}-\d\d-\d\d-[a-z0-9-]+/)?[0-9a-f]+(-face)?\.(jpg|png|gif|webp)|` + searchPage + `/[a-z0-9]+\.js|_?[a-z0-9-]+\.(html|md|svg|epub)|feed\.xml|preview\.jpg)$`)

func readManifest(root *os.Root) (manifest, error) {
	var m manifest
	data, err := root.ReadFile(manifestName)
	if errors.Is(err, fs.ErrNotExist) {
		return m, nil
	}
	if err == nil {
		err = json.Unmarshal(data, &m)
	}
	if err != nil {
		return m, fmt.Errorf("cannot tell which files in %s are from an earlier build, as its %s is unreadable (%w); build into an empty folder",
			root.Name(), manifestName, err)
	}
	m.Files = slices.DeleteFunc(m.Files, func(f builtFile) bool { return !builtName.MatchString(f.Name) })
	return m, nil
}

func (m manifest) lists(name string) bool {
	return slices.ContainsFunc(m.Files, func(f builtFile) bool { return f.Name == name })
}

// stillValid reports whether the listed files can stay beside a new build: they are of the same
// edition, and nothing in them can have been taken back since.
func (m manifest) stillValid(l *journal.Log, v event.Viewer) (bool, error) {
	if m.Campaign != l.ID || m.Viewer != v || m.Last == 0 || m.Last > l.Last {
		return false, nil
	}
	for record, err := range l.Records(l.ID, m.Last, l.Last) {
		if err != nil {
			return false, err
		}
		if kind := event.TypeOf(record.Body); record.Seq > m.Last && (kind.Revises() || kind == event.TypeEntry) {
			return false, nil
		}
	}
	return true, nil
}

// Occupant returns the campaign whose chronicle was last built in dir, or "" if none was.
func Occupant(dir string) (event.CampaignID, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return "", err
	}
	defer root.Close()
	m, err := readManifest(root)
	return event.CampaignID(m.Campaign), err
}
