package sheet

import "github.com/orchestrate/orchestrate/orchestrator/internal/render/document"

// answerSheet opens the workbook. It is for a reader, so unlike the others it is rounded and in words.
const answerSheet = "answer"

func (b workbook) fillAnswer(x *document.Index) error {
	l, answer, drawn := newLayout(b.File, answerSheet), document.AnswerOf(x), barsOf(x)
	l.harnessFigure = x.HarnessFigure
	l.paragraph(document.Heading(x), look{size: 16, bold: true})
	l.paragraph(document.Origin(x), look{tone: document.Muted})
	l.gap()
	if x.Gate != nil {
		review := document.ReviewOf(x)
		l.paragraph(review.Headline.Text, look{size: 14, bold: true, tone: review.Headline.Tone})
		l.blocks(review.Blocks)
		l.gap()
	}
	l.paragraph(answer.Headline, look{size: 14, bold: true})
	if x.Gate == nil {
		l.paragraph(answer.Doubts, look{tone: document.Caution, bold: true})
		l.remarks(document.Alerts(x))
	}
	l.paragraph(answer.Basis, look{})
	l.blocks(append(document.Choice(x), document.Block{Table: rankingTable(x)}))
	chartRow := l.reserve(drawn.rows())
	l.blocks(document.Body(x, document.Medium{}))
	if x.Gate != nil {
		l.table(document.DecisionsTable(x))
	}
	l.chart(drawn, chartRow)
	return l.finish()
}

// rankingTable puts a rank before its name, since the sheet's first column is as wide as a name.
func rankingTable(x *document.Index) document.Table {
	t := document.RankingTable(x)
	for _, r := range t.Rows {
		r.Cells[1].Text = r.Cells[0].Text + ". " + r.Cells[1].Text
	}
	return t.Keep(func(c int) bool { return c > 0 })
}
