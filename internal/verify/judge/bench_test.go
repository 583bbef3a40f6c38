package judge_test

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/testkit/sample"
	"github.com/papersift/papersift/internal/verify/cite"
	"github.com/papersift/papersift/internal/verify/judge"
)

var inputKiB = flag.Int("kib", 1024, "the size of each input of BenchmarkAwkwardInput")

// BenchmarkAwkwardInput shows a quadratic reader as a speed that falls when -kib rises.
func BenchmarkAwkwardInput(b *testing.B) {
	const id = " arXiv:2403.00012 "
	record := sample.Papers()[0]
	// ID in the repeated part stands for a new id each time.
	for _, c := range []struct{ name, head, repeated, tail string }{
		{"prose.md", "", "We boil some water in a kettle, and wait for it to cool down again before we pour it.\nNothing else happened in 2020.\n\n", id},
		{"line.md", "", "word and word ", id},
		{"word.md", "", "a", id},
		{"sentences.md", "", "It is. ", id},
		{"ids.md", "", "ID ", ""},
		{"id-lines.md", "", "ID\n", ""},
		{"cited.md", "", "Smith et al. show this (arXiv:ID), ", ""},
		{"same-id.md", "", "see" + id, ""},
		{"wrapped.md", "", "and so on until\n", id},
		{"lines-after-id.md", id, "On and on.\n", ""},
		{"numbers.md", "A. Smith\n", "2020. x\n", id},
		{"brackets.md", "", "[", id},
		{"links.md", "", "[a](", id},
		{"parentheses.md", id, "(", id},
		{"quotes.md", "", `"a" “`, id},
		{"apostrophes.md", "", " 'a", id},
		{"asterisks.md", "", "**a *", id},
		{"dollars.md", "", `\( `, id},
		{"anchors.md", "", "<a href=x ", id},
		{"dots.md", "", "1234.", id},
		{"slashes.md", "", "a/123456", id},
		{"names.md", "", "A. Smith, ", id},
		{"table.md", "|Title|arXiv|\n", "|a", id},
		{"heading.md", "# ", "Long Title ", "\n\n" + id},
		{"quotation.md", "> ", "long words ", "\n\n—" + id},
		{"definition.md", "[a]: https://arxiv.org/abs/2403.00012\n\n", "[a] ", ""},
		{"footnote.md", "", `"so it was said by them" [1] `, "\n\n[1]" + id},
		{"labels.md", "", "\"so it was said by them\" [1].\n\n[1]" + id + "\n\n", ""},
		{"braces.bib", "@misc{k, title=", "{", id},
		{"unclosed.bib", "", "@misc{k, title={a\n", id},
		{"comments.bib", "", "@comment{a\n", id},
		{"at.bib", "", "@a{", id},
		{"strings.bib", "@string{a={xx}}", "@string{a=a#a}", "@misc{k,title=a,note={" + id + "}}"},
		{"entry-ids.bib", "@misc{k, title={A b}, url={", "arXiv:ID ", "}}"},
		{"authors.bib", "@misc{k, eprint={2403.00012}, author={", "Ann Smith and ", "}}"},
		{"title.bib", "@misc{k, eprint={2403.00012}, title={", "Long (a) title: ", "}}"},
		{"fields.bib", "@misc{k, eprint={2403.00012},", "a={b},", "}"},
		{"braces.tex", "", `\emph{`, id},
		{"items.tex", "", `\bibitem[{`, id},
		{"links.tex", "", `\href{a}{\cite[`, id},
		{"entries.bbl", "", "\\entry{a}\n", id},
		{"fields.bbl", `\entry{a}`, `\field{a}{`, `\endentry`},
		{"comments.html", "", "<!-- ", id},
		{"tags.html", "", "<b><a href=x>", id},
		{"nested.json", "", "[", id},
		{"items.json", "[", "1,", `{"title":"a"}]`},
		{"lines.ris", "TY  - JOUR\nUR  -" + id + "\n", "AU  - Smith, A\n", "ER  - \n"},
	} {
		b.Run(c.name, func(b *testing.B) {
			var text strings.Builder
			text.WriteString(c.head)
			for n := 0; text.Len() < *inputKiB<<10; n++ {
				if before, after, found := strings.Cut(c.repeated, "ID"); found {
					fmt.Fprintf(&text, "%s2301.%05d%s", before, n%99999+1, after)
				} else {
					text.WriteString(c.repeated)
				}
			}
			text.WriteString(c.tail)
			b.SetBytes(int64(text.Len()))
			for b.Loop() {
				refs := cite.Read(c.name, text.String()).References
				for _, ref := range refs[:min(len(refs), 20)] {
					judge.Judge(ref, judge.Facts{Latest: new(paper.WorkOf(&record))}, now)
				}
			}
		})
	}
}
