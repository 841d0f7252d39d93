package formats

import "strings"

// Platform finds Go's names for the OS and architecture in a description such as
// "Linux-5.8.12-x86_64". What it does not recognise is empty.
func Platform(description string) (os, arch string) {
	description = strings.ToLower(description)
	return firstNamed(description, systems), firstNamed(description, architectures)
}

// Each entry is a name followed by the words that stand for it.
var (
	systems       = [][]string{{"linux", "linux", "ubuntu", "debian"}, {"darwin", "darwin", "macos"}, {"windows", "windows"}}
	architectures = [][]string{{"amd64", "x86_64", "amd64", "x64"}, {"arm64", "arm64", "aarch64"}, {"386", "x86", "i686"}}
)

func firstNamed(description string, entries [][]string) string {
	for _, entry := range entries {
		for _, word := range entry[1:] {
			if strings.Contains(description, word) {
				return entry[0]
			}
		}
	}
	return ""
}
