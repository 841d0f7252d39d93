package child

import "github.com/orchestrate/orchestrate/adapters"

// EndRequests closes a child's requests, and returns a channel that closes when it has exited.
func EndRequests(started adapters.Process) <-chan struct{} {
	p := started.(*process)
	_ = p.pipes.requests.Close()
	return p.ended
}
