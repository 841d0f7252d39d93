//go:build !linux

package revision

// openedDuring sees nothing, since other systems tell only an administrator what is opened.
func openedDuring(_ []string, work func()) []string {
	work()
	return nil
}
