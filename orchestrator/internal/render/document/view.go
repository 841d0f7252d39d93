package document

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

// showsMatrix settles the view for the formats that people read.
func (x *Index) showsMatrix(view View) bool {
	if view == Auto || view == "" {
		return len(x.Benchmarks) >= manyBenchmarks && !x.IsChange() && x.anyContender(Compared)
	}
	return view == Matrix
}

// WantsWindow is true when the classic table was asked for, by view or by preset.
func (x *Index) WantsWindow(view View) bool {
	return view == Window || (view == Auto || view == "") && x.Settings.Preset == "window"
}
