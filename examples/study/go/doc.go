// Package study is the Go side of the study of elementary operations. Each file
// does the same work as its namesakes in C#, Java and JavaScript. It is not an API.
package study
