//go:build !linux

package usage

// compilers knows nothing here: only Linux names the threads of another process.
type compilers struct{}

func (*compilers) read([]int) float64 { return 0 }
