package yamlfile

// Unbuilt returns the same value, in which a path need not exist yet.
func (n Node) Unbuilt() Node {
	relaxed := *n.source
	relaxed.unbuilt = true
	n.source = &relaxed
	return n
}
