// Package benchmarks is the Go side of the built-in suites. Each file stands
// alone and does the same work as its namesakes in Java, C# and JavaScript.
// It is not an API.
package benchmarks
