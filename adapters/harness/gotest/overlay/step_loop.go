package testing

// loopSlowPath takes the place of the method that b.Loop calls when its count is up.
// This file is left out where b.Loop is missing or counts otherwise, as in Go 1.24.0.
func (b *B) loopSlowPath() bool {
	s := stepping
	if s == nil || s.b != b {
		return b.ownLoopSlowPath()
	}
	s.usesLoop = true
	if !s.holding || b.loop.n == 0 || !b.timerOn {
		return b.ownLoopSlowPath()
	}
	b.StopTimer()
	s.held += b.benchTime.n
	n := 0
	if !b.Failed() {
		s.replyBatch(b.benchTime.n)
		n = s.await()
	}
	if n == 0 {
		// A check after the loop may hold b.N against the work that was done.
		b.benchTime.n, b.loop.n, b.loop.i = s.held, uint64(s.held), uint64(s.held)
		b.StartTimer()
		return b.ownLoopSlowPath() // which ends the loop
	}
	b.benchTime.n, b.loop.n, b.loop.i = n, uint64(n), 1
	b.ResetTimer()
	b.StartTimer()
	return true
}
