// Package policy holds every decision of the engine, as pure functions of what has
// been recorded. It starts no process and reads no clock, so its rules are tested in
// seconds, by replaying traces of real runtimes.
package policy
