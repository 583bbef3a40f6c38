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

func renderMarkdown(papers []paper.Paper, o Options) []byte {
	var b bytes.Buffer
	paragraph := func(prefix, text string) {
		text = MarkdownText(text)
		if text != "" {
			b.WriteString("\n" + prefix + text + "\n")
		}
	}
	b.WriteString("# Papers\n")
	if o.Demo {
		b.WriteString("\n**These are invented demo papers: they are not on arXiv and must not be cited.**\n")
	}
	for _, p := range papers {
		fmt.Fprintf(&b, "\n## [%s](%s)\n", MarkdownLabel(cmp.Or(tex.ToUnicode(p.Title), p.ID.String())), p.ID.AbsURL())
		paragraph("", byline(p.Authors))
		facts := []string{"arXiv:" + p.ID.String(), date(p.Paper, "-"), p.PrimaryCategory, tex.ToUnicode(p.JournalRef)}
		paragraph("", strings.Join(slices.DeleteFunc(facts, func(s string) bool { return s == "" }), " · "))
		paragraph("> ", tex.ToUnicode(p.Abstract))
		paragraph("**Tags:** ", strings.Join(p.Tags, ", "))
		label := "**Note:** "
		for line := range strings.Lines(strings.TrimSpace(p.Note)) {
			paragraph(label, line)
			label = ""
		}
	}
	return b.Bytes()
}

func byline(authors []string) string {
	const shown = 20
	all := names.Display(authors)
	if len(all) <= shown {
		return strings.Join(all, ", ")
	}
	return strings.Join(all[:shown], ", ") + " and " + words.Count(len(all)-shown, "other")
}
