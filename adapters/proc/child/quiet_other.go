//go:build !linux

package child

import "io"

func quiet(pipe io.ReadWriter) io.ReadWriter { return pipe }
