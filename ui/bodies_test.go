package ui

import (
	"fmt"
	"html"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
	"github.com/papersift/papersift/ui/internal/kit"
)

// Sentences of the tuning paper's body.
const (
	introEnd    = "Tuning makes every one of them overconfident."
	methodStart = "We sort answers into ten bins by confidence."
	methodNext  = "The temperature is fitted on 500 held-out questions."
	conclusion  = "One temperature wins back about half of the loss."
	largeRow    = "| Large | 0.03 | 0.16 |"
)

func article(title string, body ...string) []byte {
	const page = `<article class="ltx_document"><h1 class="ltx_title ltx_title_document">%s</h1>%s</article>`
	return fmt.Appendf(nil, page, title, strings.Join(body, "\n"))
}

func section(number int, title string) string {
	return fmt.Sprintf(`<h2 class="ltx_title ltx_title_section"><span class="ltx_tag">%d </span>%s</h2>`, number, title)
}

func paragraph(text string) string { return `<p class="ltx_p">` + html.EscapeString(text) + `</p>` }

// filler is paragraphs that start "name 1." and so on, and take two rows at 80 columns.
func filler(name string, count int) (markup string) {
	for i := range count {
		markup += paragraph(fmt.Sprintf("%s %d. %s", name, i+1, strings.Repeat("Nothing more is said here. ", 4)))
	}
	return markup
}

func tabular(caption string, rows ...string) string {
	markup := `<figure class="ltx_table"><figcaption class="ltx_caption">` + caption + `</figcaption><table class="ltx_tabular">`
	for _, row := range rows {
		markup += `<tr class="ltx_tr">`
		for cell := range strings.SplitSeq(strings.Trim(row, "|"), "|") {
			markup += `<td class="ltx_td">` + cell + `</td>`
		}
		markup += `</tr>`
	}
	return markup + `</table></figure>`
}

func bibliographyOf(entries ...string) string {
	markup := `<h2 class="ltx_title ltx_title_bibliography">References</h2><ul>`
	for i, entry := range entries {
		markup += fmt.Sprintf(`<li class="ltx_bibitem"><span class="ltx_tag">[%d]</span> %s</li>`, i+1, entry)
	}
	return markup + `</ul>`
}

// addBodies gives tuning and reward a full text. Each cites the other.
func addBodies(r *rig.Rig) {
	r.Arxiv.SetBody("html", "2403.00012", article(tuning,
		section(1, "Introduction"), filler("Opening", 8), paragraph("We compare each model before and after. "+introEnd),
		section(2, "Method"), paragraph(methodStart+" "+methodNext), filler("Detail", 20),
		section(3, "Results"), tabular("Table 1: Error by the size of the model.", "| Model | Before | After |", "| Small | 0.05 | 0.11 |", largeRow),
		filler("Finding", 12),
		section(4, "Conclusion"), paragraph(conclusion),
		bibliographyOf(
			"R. Taishen and B. Zeeuwen. A survey of sensor calibration. Journal of Invented Robots, 2022.",
			"D. Akinmoro. Reward models are overconfident. arXiv:2311.00007, 2023.",
			"A. Fenwicker. Forecasts without tears. arXiv:2101.09999, 2021.",
			"P. Hartigane. Online calibration with √T regret. arXiv:2001.00021, 2020.",
		)))
	r.Arxiv.SetBody("html", "2311.00007", article(reward,
		section(1, "Margins"), filler("Margin", 4),
		bibliographyOf("M. Oskvold, T. Quennell and I. Valdequera. Calibration after preference tuning. arXiv:2403.00012, 2024.")))
}

// readTuning opens its full text from the results.
func readTuning(h *harness, r *rig.Rig) *harness {
	h.tb.Helper()
	addBodies(r)
	return h.search("calibration").press("S").idle().press("w").idle()
}

func beginReading(t *testing.T, adjust ...func(*config.Config)) (*harness, *rig.Rig) {
	t.Helper()
	h, r := begin(t, sample.Papers(), adjust...)
	return readTuning(h, r), r
}

// goTo jumps by the outline.
func (h *harness) goTo(section string) *harness {
	h.tb.Helper()
	return h.press("T").paste(section).press("enter")
}

func (h *harness) findText(text string) *harness {
	h.tb.Helper()
	return h.press("/").paste(text).press("enter")
}

// startsWith checks the first row of the body that has text, leaving out the outline.
func (h *harness) startsWith(text string) *harness {
	h.tb.Helper()
	for _, row := range strings.Split(h.frame(), "\n")[kit.BodyTop:] {
		if _, right, split := strings.Cut(row, "│"); split {
			row = right
		}
		row = strings.TrimSpace(row)
		if strings.HasPrefix(row, text) {
			return h
		}
		if row != "" {
			break
		}
	}
	h.tb.Fatalf("the text does not start with %q:\n%s", text, h.frame())
	return h
}

// bodyRequests lists the paths of the requests for HTML and PDFs.
func bodyRequests(r *rig.Rig) (paths []string) {
	for _, request := range r.Arxiv.Requests() {
		if strings.HasPrefix(request.Path, "/html/") || strings.HasPrefix(request.Path, "/pdf/") {
			paths = append(paths, request.Path)
		}
	}
	return paths
}
