package main

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// tally is a list of observations to count over.
type tally []observation

func (t tally) where(keep func(observation) bool) tally {
	return slices.DeleteFunc(slices.Clone(t), func(o observation) bool { return !keep(o) })
}

func (t tally) planted(ratio float64) tally {
	return t.where(func(o observation) bool { return o.Truth == ratio })
}

func (t tally) named(workload string) tally {
	return t.where(func(o observation) bool { return o.Workload == workload })
}

func (t tally) of(tool string) tally {
	return t.where(func(o observation) bool { return o.Tool == tool })
}

// by splits the tally, in order of first appearance.
func (t tally) by(key func(observation) string) []tally {
	var groups []tally
	for _, o := range t {
		if !slices.ContainsFunc(groups, func(group tally) bool { return key(group[0]) == key(o) }) {
			groups = append(groups, t.where(func(other observation) bool { return key(other) == key(o) }))
		}
	}
	return groups
}

func (t tally) values(of func(observation) float64) []float64 {
	values := make([]float64, len(t))
	for i, o := range t {
		values[i] = of(o)
	}
	return values
}

func (t tally) mean(of func(observation) float64) float64 { return stat.Mean(t.values(of), nil) }

// standardError is that of the mean of a share, in percent.
func (t tally) standardError(of func(observation) float64) string {
	if len(t) < 2 {
		return "–"
	}
	return fmt.Sprintf("%.1f%%", 100*stat.StdErr(stat.StdDev(t.values(of), nil), float64(len(t))))
}

func (t tally) rmsErrorPct() float64 {
	return 100 * math.Sqrt(t.mean(func(o observation) float64 { return (overTruth(o) - 1) * (overTruth(o) - 1) }))
}

func tool(o observation) string       { return o.Tool }
func workload(o observation) string   { return o.Workload }
func ratio(o observation) float64     { return o.Ratio }
func overTruth(o observation) float64 { return o.Ratio / o.Truth }
func truth(o observation) float64     { return o.Truth }
func seconds(o observation) float64   { return o.Seconds }
