// Package version names the build, for --version.
package version

import (
	"runtime/debug"
	"strings"
)

// version is set for a release with -ldflags "-X cronista/internal/version.version=v1.2.3".
var version string

// String returns the release, else the version that Go stamped from the checkout, else "devel".
func String() string {
	info, _ := debug.ReadBuildInfo()
	return choose(version, info)
}

func choose(release string, info *debug.BuildInfo) string {
	switch {
	case release != "":
		return release
	case info != nil && strings.HasPrefix(info.Main.Version, "v"):
		return info.Main.Version
	default:
		return "devel"
	}
}
