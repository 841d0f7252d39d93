//go:build !windows

package clock

import "time"

var epoch = time.Now()

func now() time.Duration { return time.Since(epoch) }
