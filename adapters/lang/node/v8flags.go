package node

import "strings"

const v8Flags = "--v8-flags="

// mergeV8Flags gathers every --v8-flags into the first, since Deno takes only one.
func mergeV8Flags(args []string) (merged []string) {
	first := -1
	for _, arg := range args {
		flags, found := strings.CutPrefix(arg, v8Flags)
		if found && first >= 0 {
			merged[first] += "," + flags
			continue
		}
		if found {
			first = len(merged)
		}
		merged = append(merged, arg)
	}
	return merged
}
