package schedule

import (
	"testing"
	"time"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/schema"
)

func TestBatchesAreAlignedWithinAnAdapter(t *testing.T) {
	var mc measuredCase
	for i, adapter := range []string{"a", "a", "b", "a"} {
		mc.contenders = append(mc.contenders, &contender{
			Result: schema.Result{Status: schema.StatusOK}, adapter: &adapters.Adapter{Name: adapter},
			program: adapters.Program{Traits: adapters.Traits{LeastBatch: time.Duration(i + 1)}, OwnLoop: &adapters.OwnLoop{}},
		})
	}
	mc.contenders[3].Status = schema.StatusFailed
	mc.alignTiming()
	for i, want := range []time.Duration{2, 2, 3} {
		if got := mc.contenders[i].program.LeastBatch; got != want {
			t.Errorf("contender %d has batches of %v, want %v", i, got, want)
		}
	}
}
