package schedule

import "time"

// alignTiming has a case's contenders on one adapter timed alike. Each found its length of batch,
// and whether it can take turns, by a noisy probe, and a difference could pass for a change in the code.
func (mc *measuredCase) alignTiming() {
	longest, unpaired := map[string]time.Duration{}, map[string]bool{}
	for _, c := range mc.activeContenders() {
		longest[c.adapter.Name] = max(longest[c.adapter.Name], c.program.LeastBatch)
		if c.program.InLoop() && c.program.OwnLoop.Reason != "" {
			unpaired[c.adapter.Name] = true
		}
	}
	for _, c := range mc.activeContenders() {
		c.program.LeastBatch = longest[c.adapter.Name]
		if unpaired[c.adapter.Name] && c.program.Launch != nil && c.program.OwnLoop != nil {
			c.program = c.program.InOwnLoop("the same benchmark needs it on another runtime or revision")
		}
		if c.program.InLoop() && c.program.OwnLoop.Reason != "" {
			c.program.Notes = append(c.program.Notes, c.program.OwnLoop.Note())
		}
	}
}
