package sample

import (
	"fmt"
	"html"

	"github.com/papersift/papersift/arxiv"
)

// Page is a paper's title and abstract and then body, in the markup of arXiv's HTML.
func Page(p arxiv.Paper, body string) []byte {
	return fmt.Appendf(nil, `<!DOCTYPE html><html><body><nav>Back to the listing</nav>
<article class="ltx_document"><h1 class="ltx_title ltx_title_document">%s</h1>
<div class="ltx_abstract"><h6 class="ltx_title ltx_title_abstract">Abstract</h6><p class="ltx_p">%s</p></div>
%s</article><footer>Report an issue</footer></body></html>`, html.EscapeString(p.Title), html.EscapeString(p.Abstract), body)
}

// Section is the markup of a main section.
func Section(number, title string, paragraphs ...string) string {
	markup := `<section class="ltx_section"><h2 class="ltx_title ltx_title_section"><span class="ltx_tag">` + number + ` </span>` + title + `</h2>`
	for _, paragraph := range paragraphs {
		markup += `<div class="ltx_para">` + paragraph + "</div>\n"
	}
	return markup + "</section>"
}

const errorTable = `<figure class="ltx_table"><figcaption class="ltx_caption">Table 1: Calibration error by model size.</figcaption>
<table class="ltx_tabular">
<tr class="ltx_tr"><td class="ltx_td">Model</td><td class="ltx_td">Before</td><td class="ltx_td">After</td></tr>
<tr class="ltx_tr"><td class="ltx_td">Small</td><td class="ltx_td">0.05</td><td class="ltx_td">0.11</td></tr>
<tr class="ltx_tr"><td class="ltx_td">Large</td><td class="ltx_td">0.03</td><td class="ltx_td">0.16</td></tr>
</table></figure>`

const bibliography = `<section class="ltx_bibliography"><h2 class="ltx_title ltx_title_bibliography">References</h2><ul>
<li class="ltx_bibitem"><span class="ltx_tag">[1]</span> D. Akinmoro. Reward Models Are Overconfident. arXiv:2311.00007, 2023.</li>
<li class="ltx_bibitem"><span class="ltx_tag">[2]</span> A. Fenwicker. A Handbook of Forecasts. Harbour Press, 1998.</li>
</ul></section>`

// Article gives any paper three sections, a table and two references.
func Article(p arxiv.Paper) []byte {
	return Page(p, Section("1", "Introduction",
		"Forecasts are often too sure of themselves [1], and nobody has said why.",
		"Each model is tuned for 4,000 steps on eight accelerators. The prompts stay as they are.",
	)+Section("2", "Results", "The largest model loses the most, as Table 1 shows.", errorTable)+
		Section("3", "Conclusion", "Tuning costs calibration. We did not test answers in free text. Even so, bigger models are better.")+bibliography)
}
