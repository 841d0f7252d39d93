package golang

import (
	"debug/buildinfo"

	"github.com/orchestrate/orchestrate/schema"
)

// linkedModules names a program's own module, and the others that were linked in. One that is
// replaced by a folder has no version.
func linkedModules(executable string) (own string, libraries []schema.Library) {
	info, err := buildinfo.ReadFile(executable)
	if err != nil {
		return "", nil
	}
	for _, module := range info.Deps {
		library := schema.Library{Name: module.Path, Version: module.Version}
		if fork := module.Replace; fork != nil {
			library = schema.Library{Name: fork.Path, Version: fork.Version}
		}
		if library.Version == "" || library.Version == "(devel)" {
			library = schema.Library{Name: module.Path}
		}
		libraries = append(libraries, library)
	}
	return info.Main.Path, libraries
}
