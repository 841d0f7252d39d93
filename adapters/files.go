package adapters

// Files lets a source file be named on the command line in place of a suite. The
// adapter's implementation must have the keys of Function.
type Files struct {
	// Extensions are in lower case, with their dot.
	Extensions []string
	// Functions lists the functions of a file that the harness could call, in the order
	// written. It needs no toolchain. The text has no byte order mark, and LF line ends.
	Functions func(path, text string) ([]Declared, error)
}

// Declared is a function found in a source file.
type Declared struct {
	// Name is what a suite would give as function, such as "Sieve.run".
	Name string
	// Params names its parameters. One that has no plain name is "".
	Params []string
	// Optional is how many of the last Params a call may leave out.
	Optional int
	// Helper is true for a function that is measured only when the user names it.
	Helper bool
}
