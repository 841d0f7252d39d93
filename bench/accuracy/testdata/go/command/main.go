// Command command makes the sieves a whole program, long enough for its launch
// to be a small part of it.
package main

import "workloads"

func main() {
	s := workloads.NewSieves()
	for range 1000 {
		workloads.RunSieves(s)
	}
}
