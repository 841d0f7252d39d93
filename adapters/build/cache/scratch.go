package cache

import "os"

// Scratch makes a temporary folder, and gives the function that removes it.
func Scratch(kind string) (dir string, remove func(), err error) {
	dir, err = os.MkdirTemp("", "orchestrate-"+kind+"-")
	return dir, func() { _ = os.RemoveAll(dir) }, err
}
