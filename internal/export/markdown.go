package export

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
)

const (
	markdownHeading = "# Papers\n"
	tagsLabel       = "**Tags:** "
	noteLabel       = "**Note:** "
)

func renderMarkdown(papers []paper.Paper, o Options) []byte {
	var b bytes.Buffer
	b.WriteString(markdownHeading)
	if o.Demo {
		b.WriteString("\n**These are invented demo papers: they are not on arXiv and must not be cited.**\n")
	}
	for _, p := range papers {
		b.WriteString("\n#" + description(p))
		b.WriteString(paragraph(tagsLabel, strings.Join(p.Tags, ", ")))
		b.WriteString(MarkdownNote(p))
	}
	return b.Bytes()
}

// description is a heading with a paper's title, and then its record.
func description(p paper.Paper) string {
	label := MarkdownLabel(cmp.Or(tex.ToUnicode(title(p)), p.ID.String()))
	facts := []string{"arXiv:" + p.ID.String(), date(p, "-"), p.PrimaryCategory, place(p)}
	facts = slices.DeleteFunc(facts, func(s string) bool { return s == "" })
	return fmt.Sprintf("# [%s](%s)\n", label, p.ID.AbsURL()) +
		paragraph("", byline(p.Authors)) +
		paragraph("", strings.Join(facts, " · ")) +
		paragraph("> ", tex.ToUnicode(p.Abstract))
}

// MarkdownNote is the user's note on a paper, as paragraphs that each follow a blank line.
func MarkdownNote(p paper.Paper) string {
	var b strings.Builder
	label := noteLabel
	for line := range strings.Lines(strings.TrimSpace(p.Note)) {
		b.WriteString(paragraph(label, line))
		label = ""
	}
	return b.String()
}

func paragraph(prefix, text string) string {
	text = MarkdownText(text)
	if text == "" {
		return ""
	}
	return "\n" + prefix + text + "\n"
}

func byline(authors []string) string {
	const shown = 20
	all := names.Display(authors)
	if len(all) <= shown {
		return strings.Join(all, ", ")
	}
	return strings.Join(all[:shown], ", ") + " and " + words.Count(len(all)-shown, "other")
}
