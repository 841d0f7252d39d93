package cli

import (
	"cmp"
	"runtime/debug"
)

// releaseVersion is set by the linker in release builds.
var releaseVersion string

// toolVersion is the release's version, or else the one that Go derived from
// the module or its git commit.
func toolVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "(devel)" {
		return cmp.Or(releaseVersion, info.Main.Version, "dev")
	}
	return cmp.Or(releaseVersion, "dev")
}
