// Package lists holds the few operations on slices that the standard library lacks.
package lists

import "slices"

// Map converts each item.
func Map[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// Filter copies the items of which something holds.
func Filter[T any](items []T, holds func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !holds(item) })
}

// Distinct joins lists, and keeps each item where it first appears.
func Distinct[T comparable](lists ...[]T) []T {
	seen := map[T]bool{}
	return slices.DeleteFunc(slices.Concat(lists...), func(item T) bool {
		repeated := seen[item]
		seen[item] = true
		return repeated
	})
}

// Include appends an item unless it is there, and returns its index.
func Include[T comparable](list *[]T, item T) int {
	if !slices.Contains(*list, item) {
		*list = append(*list, item)
	}
	return slices.Index(*list, item)
}
