package main

import "testing"

func TestEachDisagreementIsCounted(t *testing.T) {
	theirs := []row{
		{name: "org.Sort.run", params: []string{"a=1", "b=2"}, ns: 100}, {name: "org.Sort.run", params: []string{"a=2", "b=2"}, ns: 100},
		{name: "QuickSort", ns: 100}, {name: "warned", ns: 100}, {name: "both", failed: true}, {name: "hidden", failed: true}, {name: "refused", ns: 1},
	}
	ours := []row{
		{name: "Sort.run", params: []string{"b=2", "a=2"}, ns: 40, paired: true}, {name: "Sort.run", params: []string{"b=2", "a=1"}, ns: 110, paired: true},
		{name: "Sort", ns: 100}, {name: "warned", ns: 300, warned: true}, {name: "both", failed: true}, {name: "hidden", ns: 1}, {name: "refused", failed: true},
	}
	found := compare(theirs, ours, true)
	if got, want := found.line("p"), "| p | 7 | 1 | 1 | 1 | 2 | 2 | 3 | 1 | 2 | 1 |"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
