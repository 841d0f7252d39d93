//go:build !linux

package generator

import "time"

// alarm is Go's own timer, which only on Linux rounds up to a millisecond.
type alarm struct{}

func newAlarm(bool) (*alarm, error) { return &alarm{}, nil }

func (*alarm) sleep(length time.Duration) { time.Sleep(length) }
func (*alarm) close()                     {}
