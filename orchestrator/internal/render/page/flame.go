package page

import (
	_ "embed"

	"github.com/orchestrate/orchestrate/orchestrator/internal/judge/profile"
	"github.com/orchestrate/orchestrate/orchestrator/internal/render/document"
)

var (
	//go:embed flame.html.tmpl
	flameTemplate string
	//go:embed flame.css
	flameStyle string
	//go:embed flame.js
	flameScript string
)

// profiles is the part of the page that says where the time goes.
type profiles struct {
	Legend string
	Cases  []profiledCase
}

type profiledCase struct {
	document.Explanation
	Flames []document.Flame
}

func newProfiles(x *document.Index) profiles {
	p, cases := profiles{Legend: document.ExplanationLegend}, profile.Explain(x.Stored)
	for i, explanation := range document.Explanations(x.Stored, cases) {
		p.Cases = append(p.Cases, profiledCase{explanation, document.Flames(cases[i])})
	}
	return p
}
