package suite

// MayMakeProgram is true if the runtime's path may be what the contender's build command makes.
func (c *Contender) MayMakeProgram() bool {
	return c.Build != "" && c.Runtime.Path != "" && c.Runtime.Via.Name == "custom"
}
