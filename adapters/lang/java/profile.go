package java

import "github.com/orchestrate/orchestrate/adapters/lang/java/jfr"

// markLoop finds the timed loop. Waiting for an async function is a part of it.
func markLoop(_, method jfr.Method) jfr.Role {
	switch {
	case method.Class == "orchestrate.Driver" && (method.Name == "loop" || method.Name == "crewLoop"):
		return jfr.Loop
	case method.In("orchestrate.Call", "orchestrate.Kotlin", "orchestrate.Blackhole"):
		return jfr.Plumbing
	case method.In("orchestrate"):
		return jfr.Harness
	}
	return jfr.Code
}
