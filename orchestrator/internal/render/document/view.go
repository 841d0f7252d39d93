package document

import "fmt"

// View is an arrangement of the results.
type View string

// The views.
const (
	// Auto picks the view that suits the report and the format.
	Auto View = "auto"
	// List has a row for each contender.
	List View = "list"
	// Matrix has benchmarks down and runtimes across.
	Matrix View = "matrix"
	// Window is the classic table of the window preset.
	Window View = "window"
)

// An output that gives every runtime a cell in every benchmark's row has at most MostRuntimes. Past
// mostSparseRuntimes a matrix needs a result in one cell of sparsest, or its size would grow with the square of the report's.
const MostRuntimes, mostSparseRuntimes, sparsest = 500, 100, 4

// FitsMatrix is false for a report whose matrix would be too large.
func (x *Index) FitsMatrix() bool {
	runtimes := len(x.RuntimeNames)
	return runtimes <= mostSparseRuntimes || runtimes <= MostRuntimes && runtimes*len(x.Benchmarks) <= sparsest*len(x.Results)
}

// NoMatrix says why a report does not fit one.
func (x *Index) NoMatrix() string {
	return fmt.Sprintf("%d runtimes are too many for a matrix, which holds %d, or %d if it is mostly empty; choose some with --runtime",
		len(x.RuntimeNames), MostRuntimes, mostSparseRuntimes)
}

// showsMatrix settles the view for the formats that people read.
func (x *Index) showsMatrix(view View) bool {
	if !x.FitsMatrix() {
		return false
	}
	if view == Auto || view == "" {
		return len(x.Shown) >= manyBenchmarks && !x.IsChange() && x.anyContender(x.Compared)
	}
	return view == Matrix
}

// WantsWindow is true when the classic table was asked for, by view or by preset.
func (x *Index) WantsWindow(view View) bool {
	return view == Window || (view == Auto || view == "") && x.Settings.Preset == "window"
}

// CheckWidth refuses more than MostRuntimes, for the output with this name.
func CheckWidth(output string, runtimes int) error {
	if runtimes > MostRuntimes {
		return fmt.Errorf("%s shows at most %d runtimes, and here are %d; choose some with --runtime, or write --format csv", output, MostRuntimes, runtimes)
	}
	return nil
}
