package child

import (
	"encoding/json"
	"maps"
	"testing"

	"github.com/orchestrate/orchestrate/schema"
)

func TestBatchKeepsTheBenchmarksOwnFigures(t *testing.T) {
	var answer reply
	line := `{"ops":4,"elapsed_ns":80,"processed_bytes":4096,"metrics":{"hits/op":3.5,"gc_count":-2,"unknown":null,"":1,"huge":1e300}}`
	if err := json.Unmarshal([]byte(line), &answer); err != nil {
		t.Fatal(err)
	}
	batch, err := answer.batch(4)
	want := map[schema.Metric]float64{"processed_bytes": 4096, "custom:hits/op": 3.5, "custom:gc_count": -2}
	if err != nil || !maps.Equal(batch.Readings, want) {
		t.Errorf("got %v and %v, want %v", batch.Readings, err, want)
	}
}
