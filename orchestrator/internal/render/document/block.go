package document

// A Block is one part of what a person reads. Every medium draws those of its fields that are set, in this order.
type Block struct {
	Heading string
	// Text has paragraphs, each with its tone.
	Text    []Cell
	Remarks []Remark
	// Footnotes are remarks whose labels are aligned.
	Footnotes []Remark
	Table     Table
	// Folded blocks are out of sight until the reader opens the line Fold. A terminal shows them.
	Fold   string
	Folded []Block
}

// Remark is a labelled paragraph, with lines that are kept as they are below it.
type Remark struct {
	Label string
	Text  string
	Lines []string
	// Command has lines to be pasted, so they are neither wrapped nor shortened.
	Command string
	Tone    Tone
}

// Aside is a paragraph that explains what stands above it.
func Aside(sentences ...string) Block { return Block{Text: []Cell{muted(Join(" ", sentences...))}} }

// Tables gives a block to each.
func Tables(tables ...Table) (blocks []Block) {
	for _, t := range tables {
		blocks = append(blocks, Block{Table: t})
	}
	return blocks
}

// Block has the headline, what it rests on, and its doubts.
func (a Answer) Block() Block {
	return Block{Text: []Cell{{Text: a.Headline, Tone: Strong}, {Text: a.Basis}, {Text: a.Doubts, Tone: Caution}}}
}

// Unfolded is for a medium that can hide nothing.
func Unfolded(blocks []Block) (all []Block) {
	for _, b := range blocks {
		all = append(append(all, b), Unfolded(b.Folded)...)
	}
	return all
}
