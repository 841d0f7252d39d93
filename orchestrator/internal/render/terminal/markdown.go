package terminal

import (
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"

	"github.com/orchestrate/orchestrate/orchestrator/internal/render/document"
)

// A comment on GitHub holds 65,536 characters. This leaves room, in bytes, for a sentence
// of the user's own. No block takes more than two fifths of what the earlier ones left.
const commentBudget = 60_000

// FitsMarkdown is true of a table that GitHub need not scroll.
func FitsMarkdown(t document.Table) bool { return len(t.Columns) <= 10 }

// Markdown draws the blocks in GitHub's flavour, short enough for a comment.
func Markdown(blocks []document.Block) string { return markdownWithin(blocks, commentBudget) }

func markdownWithin(blocks []document.Block, left int) string {
	var parts []string
	for _, b := range blocks {
		budget, heading := left*2/5, ""
		if b.Heading != "" {
			heading = "### " + escapeMarkdown(shorten(b.Heading)) + "\n"
		}
		paragraphs := document.Map(b.Text, func(c document.Cell) string { return paragraph(cutAt(c.Text, 2000), c.Tone) })
		parts = append(parts, document.Join("\n", heading, document.Join("\n", paragraphs...),
			markdownRemarks(slices.Concat(b.Remarks, b.Footnotes), budget), markdownTable(b.Table, budget)))
		left -= len(parts[len(parts)-1])
		if b.Fold != "" {
			parts = append(parts, "<details><summary>"+html.EscapeString(b.Fold)+"</summary>\n\n"+markdownWithin(b.Folded, left)+"\n</details>\n")
			left -= len(parts[len(parts)-1])
		}
	}
	return document.Join("\n", parts...)
}

func paragraph(text string, tone document.Tone) string {
	if text == "" {
		return ""
	}
	return toned(text, tone) + "\n"
}

func toned(text string, tone document.Tone) string {
	if text = escapeMarkdown(text); text != "" && (tone == document.Bad || tone == document.Strong) {
		return "**" + text + "**"
	}
	return text
}

func markdownRemarks(remarks []document.Remark, budget int) (out string) {
	for i, r := range remarks {
		item := "- " + document.Join(" ", toned(r.Label, document.Strong), escapeMarkdown(shorten(r.Text))) + "\n"
		if code := document.Join("\n", shorten(strings.Join(r.Lines, "\n")), r.Command); code != "" {
			// Indented code has no closing mark that the text could forge.
			item += "\n" + strings.Join(indented("      ", document.Map(strings.Split(code, "\n"), document.Visible)), "\n") + "\n\n"
		}
		if len(out)+len(item) > budget {
			return out + fmt.Sprintf("- … and %d more, in the report\n", len(remarks)-i)
		}
		if out += item; i == len(remarks)-1 {
			out = strings.TrimRight(out, "\n") + "\n"
		}
	}
	return out
}

func shorten(text string) string { return cutAt(text, 700) }

func cutAt(text string, most int) string {
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + "…"
}

func markdownTable(t document.Table, budget int) string {
	if t.Empty() {
		return ""
	}
	var title, note string
	if t.Title != "" {
		title = "#### " + escapeMarkdown(t.Title) + "\n"
	}
	names := document.Map(t.Columns, func(c document.Column) string { return escapeMarkdown(c.Name) })
	rules := document.Map(t.Columns, func(c document.Column) string { return map[bool]string{false: ":--", true: "--:"}[c.Numeric] })
	rows, omitted := markdownRows(t, budget)
	if omitted > 0 {
		note = document.Plural(omitted, "row") + " left out so that this fits a comment; the report has them all.\n"
	}
	return document.Join("\n", title, pipes(names)+pipes(rules)+strings.Join(rows, ""), note)
}

// markdownRows spends the budget first on bad news, then on totals from the last
// and widest, then on the other rows from the top.
func markdownRows(t document.Table, budget int) (lines []string, omitted int) {
	var bad, totals, others []int
	for i, r := range t.Rows {
		switch {
		case r.Total:
			totals = append(totals, i)
		case slices.ContainsFunc(r.Cells, func(c document.Cell) bool { return c.Tone == document.Bad }):
			bad = append(bad, i)
		default:
			others = append(others, i)
		}
	}
	slices.Reverse(totals)
	lines = make([]string, len(t.Rows))
	for _, i := range slices.Concat(bad, totals, others) {
		line := markdownRow(t.Rows[i])
		if budget -= len(line); budget >= 0 {
			lines[i] = line
		} else {
			omitted++
		}
	}
	return lines, omitted
}

func markdownRow(r document.Row) string {
	texts := make([]string, len(r.Cells))
	for c, content := range r.Cells {
		if texts[c] = toned(content.Text, content.Tone); content.Marks != "" {
			texts[c] += "<sup>" + escapeMarkdown(content.Marks) + "</sup>"
		}
	}
	if r.Heading != "" {
		return pipes([]string{"**" + escapeMarkdown(r.Heading) + "**"}) + pipes(texts)
	}
	return pipes(texts)
}

func pipes(texts []string) string { return "| " + strings.Join(texts, " | ") + " |\n" }

var (
	markdownSyntax = regexp.MustCompile("[\\\\`*_|<>&~$]|\\][(\\[:]")
	// GitHub finds mentions, issue numbers and addresses after it has removed
	// backslashes, so only a character in between keeps them text.
	autolinks = strings.NewReplacer("@", "@&#8288;", "#", "#&#8288;", "://", ":&#8288;//", "www.", "www&#8288;.")
)

func escapeMarkdown(text string) string {
	return autolinks.Replace(markdownSyntax.ReplaceAllString(strings.TrimSpace(document.Visible(text)), `\$0`))
}
