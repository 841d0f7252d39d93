package runner

import "time"

// alignBatches gives a case's contenders on one adapter the same length of batch. Each
// found its own by a noisy probe, and unequal ones could pass for a change in the code.
func (mc *measuredCase) alignBatches() {
	longest := map[string]time.Duration{}
	for _, c := range mc.activeContenders() {
		longest[c.adapter.Name] = max(longest[c.adapter.Name], c.program.LeastBatch)
	}
	for _, c := range mc.activeContenders() {
		if c.program.Lengthen != nil {
			c.program = c.program.Lengthen(longest[c.adapter.Name])
		}
	}
}
