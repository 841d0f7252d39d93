// Command scale writes the shards of a large synthetic run, on which measure.sh
// times merge, report and validate. The samples are made up.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"os"

	"github.com/orchestrate/orchestrate/schema"
)

const (
	shards            = 4
	processes         = 10
	samplesPerProcess = 30
	warmupsPerProcess = 10
)

var runtimes = []schema.Runtime{{Name: "go"}, {Name: "java"}, {Name: "dotnet"}, {Name: "node"}}

// typicalReadings gives each column as many digits as it has in a real report.
var typicalReadings = []struct {
	metric schema.Metric
	level  float64
}{
	{schema.GCCount, 2}, {schema.GCPauseNs, 2e5}, {schema.AllocBytes, 4e6}, {schema.CPUNs, 3e6}, {schema.StarvedNs, 2e3},
	{schema.ReadBytes, 0}, {schema.WriteBytes, 0}, {schema.Cycles, 9e6}, {schema.Instructions, 2e7}, {schema.RSSBytes, 6e7},
}

func main() {
	benchmarks := flag.Int("benchmarks", 1000, "number of benchmarks")
	count := flag.Int("runtimes", len(runtimes), "number of runtimes, up to 4")
	flag.Parse()
	runtimes = runtimes[:*count]
	random := rand.New(rand.NewPCG(1, 1))
	for shard := 1; shard <= shards; shard++ {
		text, err := json.Marshal(shardReport(random, shard, *benchmarks))
		if err == nil {
			err = os.WriteFile(fmt.Sprintf("shard-%d.json", shard), text, 0o666)
		}
		if err != nil {
			log.Fatal(err)
		}
	}
}

func shardReport(random *rand.Rand, shard, benchmarks int) *schema.Report {
	report := &schema.Report{
		Format: schema.Format, Version: schema.Version, ToolVersion: "synthetic",
		Settings: schema.Settings{Outliers: schema.OutliersIQR, MarginPct: 2},
		Machines: []schema.Machine{{Hostname: fmt.Sprint("node", shard), OS: "linux", Arch: "amd64", Cores: 2}},
		Shards:   &schema.Shards{Count: shards, Held: []int{shard}, Plan: fmt.Sprint("synthetic-", benchmarks)},
		Baseline: runtimes[0].Name, Runtimes: runtimes,
	}
	for benchmark := shard; benchmark <= benchmarks; benchmark += shards {
		for _, runtime := range runtimes {
			result := schema.Result{
				Benchmark: fmt.Sprint("benchmark-", benchmark), Runtime: runtime.Name,
				Status: schema.StatusOK, Design: schema.DesignPaired, Check: schema.CheckNone,
			}
			ops := float64(100 + random.IntN(200))
			for set := range processes {
				process := schema.Process{
					Set:     set,
					Warmup:  &schema.Warmup{End: schema.WarmupFixed, Samples: madeUp(random, warmupsPerProcess, ops)},
					Samples: madeUp(random, samplesPerProcess, ops),
				}
				for round := range samplesPerProcess {
					process.Samples.Round = append(process.Samples.Round, round)
				}
				result.Processes = append(result.Processes, process)
			}
			report.Results = append(report.Results, result)
		}
	}
	return report
}

func madeUp(random *rand.Rand, count int, ops float64) schema.Samples {
	near := func(level float64) float64 { return math.Round(level * math.Exp(0.1*random.NormFloat64())) }
	samples := schema.Samples{Readings: map[schema.Metric][]float64{}}
	for range count {
		samples.ElapsedNs = append(samples.ElapsedNs, near(3e6))
		samples.Ops = append(samples.Ops, ops)
		for _, reading := range typicalReadings {
			samples.Readings[reading.metric] = append(samples.Readings[reading.metric], near(reading.level))
		}
	}
	return samples
}
