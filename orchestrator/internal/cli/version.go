package cli

import (
	"cmp"
	"runtime/debug"
)

// releaseVersion is set by the linker in release builds.
var releaseVersion string

// lastRelease is the one that the changelog counts from.
const lastRelease = "63ba447"

// toolVersion is the release's version, or else the one that Go derived from the module or
// its git commit. Under go run or -buildvcs=false, all that is known is the release before.
func toolVersion() string {
	stamped := ""
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "(devel)" {
		stamped = info.Main.Version
	}
	return cmp.Or(releaseVersion, stamped, "after-"+lastRelease)
}
