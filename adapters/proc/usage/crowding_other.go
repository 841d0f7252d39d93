//go:build !linux

package usage

func roomSoFar() (room, bool) { return room{}, false }
