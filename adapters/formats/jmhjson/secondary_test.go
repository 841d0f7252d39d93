package jmhjson

import (
	"reflect"
	"strings"
	"testing"

	"github.com/orchestrate/orchestrate/schema"
)

func TestMembersAndCounters(t *testing.T) {
	file, err := Read(strings.NewReader(`[
{"benchmark":"a.B.queue","mode":"avgt","threads":2,"primaryMetric":{"scoreUnit":"us/op","rawData":[[3]]},"secondaryMetrics":{
  "put":{"scoreUnit":"us/op","rawData":[[1]]},"take":{"scoreUnit":"us/op","rawData":[[5]]},"·gc.count":{"scoreUnit":"counts","rawData":[[7]]}}},
{"benchmark":"a.B.scan","mode":"thrpt","threads":1,"primaryMetric":{"scoreUnit":"ops/ms","rawData":[[3]]},"secondaryMetrics":{
  "rows":{"scoreUnit":"ops/ms","rawData":[[6]]},"misses":{"scoreUnit":"#","rawData":[[9]]}}}]`))
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []map[schema.Metric][]float64{
		{schema.Custom("ns/put"): {1000}, schema.Custom("ns/take"): {5000}},
		{schema.Custom("rows/s"): {6000}, schema.Custom("misses/iteration"): {9}},
	} {
		if got := file.Results[i].Processes[0].Samples.Readings; !reflect.DeepEqual(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	if group, single := file.Results[0].Notes, file.Results[1].Notes; len(group) != 1 || !strings.Contains(group[0].Message, "put, take") || single != nil {
		t.Errorf("the notes are %v and %v, want one for the group alone", group, single)
	}
}
