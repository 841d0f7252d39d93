package testing

// loopSlowPath takes the place of the method that b.Loop calls when its count is up.
// This file is left out before Go 1.24, which has no b.Loop.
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
	n := 0
	if !b.Failed() {
		s.replyBatch(b.benchTime.n)
		n = s.await()
	}
	if n == 0 {
		b.StartTimer()
		return b.ownLoopSlowPath() // which ends the loop
	}
	b.benchTime.n, b.loop.n, b.loop.i = n, uint64(n), 1
	b.ResetTimer()
	b.StartTimer()
	return true
}
