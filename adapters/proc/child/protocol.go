package child

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"math"

	"github.com/orchestrate/orchestrate/adapters"
	"github.com/orchestrate/orchestrate/schema"
)

const (
	protocolVersion = 1
	maxReplyBytes   = 32 << 20
	// maxCustomReading keeps sums and squares finite.
	maxCustomReading = 1e18

	requestsVariable = "ORCHESTRATE_REQUESTS"
	repliesVariable  = "ORCHESTRATE_REPLIES"
)

// reply is the union of everything that a child can say.
type reply struct {
	Protocol       int    `json:"protocol"`
	HarnessVersion string `json:"harness_version"`
	RuntimeVersion string `json:"runtime_version"`

	Error       *string   `json:"error"`
	Unsupported bool      `json:"unsupported"`
	Value       *value    `json:"value"`
	KeepsState  bool      `json:"keeps_state"`
	State       []float64 `json:"state"`
	CallsNs     []float64 `json:"calls_ns"`
	BusyNs      float64   `json:"busy_ns"`

	Collector      string   `json:"collector"`
	HeapLimitBytes *float64 `json:"heap_limit_bytes"`

	Profile json.RawMessage `json:"profile"`

	Ops        int64    `json:"ops"`
	ActualOps  int64    `json:"actual_ops"`
	ElapsedNs  *float64 `json:"elapsed_ns"`
	GCCount    *float64 `json:"gc_count"`
	GCPauseNs  *float64 `json:"gc_pause_ns"`
	AllocBytes *float64 `json:"alloc_bytes"`
	Allocs     *float64 `json:"allocs"`
	CPUNs      *float64 `json:"cpu_ns"`
	Compiled   *float64 `json:"compiled"`

	ProcessedBytes *float64            `json:"processed_bytes"`
	Metrics        map[string]*float64 `json:"metrics"`

	requestBytes, replyBytes int
}

func setupRequest(params schema.Params) string {
	request := "setup"
	for _, param := range params {
		text := param.Text
		if param.Type == schema.TypeString {
			text = base64.StdEncoding.EncodeToString([]byte(text))
		}
		request += fmt.Sprintf(" %s:%s", param.Type, text)
	}
	return request
}

// batch checks that the reply answers a request for ops calls.
func (r *reply) batch(ops int64) (adapters.Batch, error) {
	if r.Ops != ops || r.ElapsedNs == nil || *r.ElapsedNs < 0 {
		return adapters.Batch{}, fmt.Errorf("the child broke the protocol: a batch needs \"ops\":%d and an elapsed_ns that is not negative", ops)
	}
	if r.ActualOps > 0 {
		ops = r.ActualOps
	}
	batch := adapters.Batch{
		ElapsedNs: *r.ElapsedNs, Ops: ops, Readings: map[schema.Metric]float64{},
		RequestBytes: r.requestBytes, ReplyBytes: r.replyBytes,
	}
	for metric, reading := range map[schema.Metric]*float64{
		schema.GCCount: r.GCCount, schema.GCPauseNs: r.GCPauseNs, schema.AllocBytes: r.AllocBytes, schema.Allocs: r.Allocs,
		schema.CPUNs: r.CPUNs, schema.Compiled: r.Compiled, schema.ProcessedBytes: r.ProcessedBytes,
	} {
		if reading != nil && *reading >= 0 {
			batch.Readings[metric] = *reading
		}
	}
	for unit, reading := range r.Metrics {
		if unit != "" && reading != nil && math.Abs(*reading) <= maxCustomReading {
			batch.Readings[schema.Custom(unit)] = *reading
		}
	}
	return batch, nil
}
