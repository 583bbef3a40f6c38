package fulltext_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/sample"
)

func outline(text *fulltext.Text) string {
	var names []string
	for _, s := range text.Sections {
		names = append(names, strings.Repeat(">", s.Level-1)+s.Name())
	}
	return strings.Join(names, "; ")
}

func listed(passages []fulltext.Passage) string {
	var lines []string
	for _, p := range passages {
		lines = append(lines, fmt.Sprintf("%s: %s", p.Kind, p.Text))
	}
	return strings.Join(lines, "\n")
}

func textOf(t *testing.T, page []byte) *fulltext.Text {
	t.Helper()
	text, err := read(t, serving(t, page, nil, inMemory).Service)
	expect.NoError(t, err)
	return text
}

var filler = sample.Section("1", "Introduction", strings.Repeat("Words enough for a body. ", 10))

func TestMarkupBecomesPassages(t *testing.T) {
	t.Parallel()
	const note = `<span class="ltx_note"><sup class="ltx_note_mark">1</sup><span class="ltx_note_content">` +
		`<sup class="ltx_note_mark">1</sup><span class="ltx_tag ltx_tag_note">1</span>Aside.</span></span>`
	cell := func(class, text string) string { return `<span class="ltx_td ` + class + `">` + text + `</span>` }
	row := func(cells ...string) string { return `<span class="ltx_tr">` + strings.Join(cells, "") + `</span>` }
	table := func(rows ...string) string { return `<span class="ltx_tabular">` + strings.Join(rows, "") + `</span>` }
	for markup, want := range map[string]string{
		`It boils ` + note + `. Then it sings.<button>Report</button><span class="ltx_ERROR">\oops</span>`: "paragraph: It boils. Then it sings.\nfootnote: Aside.",

		`At <math alttext="T_{0}"><mi>T</mi><annotation>T_0</annotation></math> and 10<sup>3</sup> m.`: "paragraph: At T₀ and 10³ m.",

		`So<table class="ltx_equation"><tr><td><math alttext="a^{2}"></math></td><td>(1)</td></tr></table>holds.`: "paragraph: So\nformula: a² (1)\nparagraph: holds.",

		table(
			row(cell("ltx_colspan_2", "Pot"+note), cell("ltx_rowspan_2", "x|y")),
			row(cell("", "a"), cell("", `<span class="ltx_phantom">0</span>1`)),
			row(cell("", "b"), cell("", "2"), cell("", "3")),
		) + table(row(cell("", "Next"))): "table: | Pot |  | x∣y |\n| a | 1 |\n| b | 2 | 3 |\nfootnote: Aside.\ntable: | Next |",

		`<ul><li class="ltx_item"><span class="ltx_tag ltx_tag_item">•</span><p>Tea</p></li>` +
			`<li class="ltx_item"><span class="ltx_tag ltx_tag_item">(ii)</span><p>Milk</p></li></ul>`: "item: Tea\nitem: (ii) Milk",

		`<div class="ltx_theorem"><h6 class="ltx_title ltx_title_theorem">Lemma 1.</h6><p>It is hot.</p></div>`: "paragraph: Lemma 1. It is hot.",

		`<div class="ltx_listing"><div class="ltx_listing_data">AAAA</div><div class="ltx_listingline">if hot:</div>` +
			`<div class="ltx_listingline"><span class="ltx_lst_space">  </span>pour</div></div>`: "listing: if hot:\n  pour",

		"<pre class=\"ltx_verbatim\">if hot:\n\n  pour\x1b</pre>": "listing: if hot:\n\n  pour",
	} {
		text := textOf(t, sample.Page(tuning, filler+sample.Section("2", "Kettles", markup)))
		expect.Equal(t, markup, listed(text.Passages[2:]), want)
	}
}

func TestTextUnderNoHeadingGetsOne(t *testing.T) {
	t.Parallel()
	const entry = `<section class="ltx_bibliography"><h2 class="ltx_title ltx_title_bibliography">References</h2><ul>
		<li class="ltx_bibitem"><span class="ltx_tag">Roe (2023)</span><span class="ltx_bibblock"><span class="ltx_bib_author">A. Roe</span></span>
		<span class="ltx_bibblock">Kettles.</span><span class="ltx_bibblock">External Links: <a href="https://arxiv.org/abs/2311.00007">Link</a></span>
		<span class="ltx_bibblock ltx_bib_cited">Cited by: 1</span></li></ul></section>`
	text := textOf(t, sample.Page(tuning, "<p>"+strings.Repeat("A letter has no sections. ", 60)+"</p>"+entry+"<p>Figures come last.</p>"))
	expect.Equal(t, "outline", outline(text), "Abstract; Main text; After the references")
	expect.Equal(t, "references", fmt.Sprint(text.References), "[[Roe (2023)] A. Roe. Kettles. (2023) arXiv:2311.00007]")
}

func TestAnEntryIsLabelledAsTheTextCitesIt(t *testing.T) {
	t.Parallel()
	const body = `<p>It boils <cite>[<a href="#bib.bib1">7</a>]</cite>, says <cite>Poe [<a href="#bib.bib2">2024</a>]</cite>.</p>
		<section class="ltx_bibliography"><h2 class="ltx_title ltx_title_bibliography">References</h2><ul>
		<li class="ltx_bibitem" id="bib.bib1"><span class="ltx_tag">Roe [2023]</span> A. Roe. Kettles.</li>
		<li class="ltx_bibitem" id="bib.bib2"><span class="ltx_tag">Poe [2024]</span> E. Poe. Pots, 2024.</li></ul></section>`
	text := textOf(t, sample.Page(tuning, filler+body))
	expect.Equal(t, "references", fmt.Sprint(text.References), "[[7] A. Roe. Kettles. (2023) [Poe 2024] E. Poe. Pots, 2024.]")
}

func TestARomanSectionIsFoundByAnOrdinaryNumber(t *testing.T) {
	t.Parallel()
	s, err := textOf(t, sample.Page(tuning, filler+sample.Section("IV", "Kettles", "It boils."))).Section("section 4")
	expect.NoError(t, err)
	expect.Equal(t, "title", s.Title, "Kettles")
}

func TestAppendixIIsNotSectionOne(t *testing.T) {
	t.Parallel()
	text := textOf(t, sample.Page(tuning, filler+sample.Section("I", "Kettles", "It boils.")))
	for name, want := range map[string]string{"Appendix I": "I Kettles", "Section 1": "1 Introduction"} {
		first, _, _ := text.Labelled(name)
		expect.Equal(t, name, text.Passages[first].Section, want)
	}
}

func TestASectionIsFoundByItsNumberOrItsTitle(t *testing.T) {
	t.Parallel()
	const deeper = `<h3 class="ltx_title ltx_title_subsection"><span class="ltx_tag">2.1</span>Main Results</h3><p>One.</p>
		<h5 class="ltx_title ltx_title_paragraph">Cost.</h5><p>Two.</p>
		<h2 class="ltx_title ltx_title_appendix"><span class="ltx_tag">Appendix A</span>Proofs</h2><p>Three.</p>`
	text := textOf(t, sample.Page(tuning, filler+sample.Section("2", "Experiments")+deeper))
	expect.Equal(t, "outline", outline(text), "Abstract; 1 Introduction; 2 Experiments; >2.1 Main Results; >>Cost; A Proofs")
	expect.Equal(t, "a passage's section", text.Passages[3].Section, "2.1 Main Results: Cost")
	for name, want := range map[string]string{
		"2": "Experiments", "Section 2.1": "Main Results", "§2.1": "Main Results", "results": "Main Results",
		"intro": "Introduction", "appendix a": "Proofs", "A Proofs": "Proofs", "cost": "Cost",
	} {
		s, err := text.Section(name)
		expect.NoError(t, err)
		expect.Equal(t, name, s.Title, want)
	}
	for _, name := range []string{"7", "?", "S", "zebras"} {
		_, err := text.Section(name)
		expect.Failure(t, err, "INVALID_ARGS", fault.BadInput, "its main ones are: Abstract; 1 Introduction; 2 Experiments; A Proofs")
	}
}

func TestFindSkimAndQuoting(t *testing.T) {
	t.Parallel()
	text := textOf(t, sample.Article(tuning))
	for question, want := range map[string]string{
		"how many steps?":            "paragraph: Each model is tuned",
		"error of the large one":     "table: | Model |",
		"what was not tested freely": "paragraph: Tuning costs",
	} {
		expect.Note(t, []string{listed(text.Find(question, 1))}, want)
	}
	expect.Equal(t, "passages on zebras", len(text.Find("the zebras", 5)), 0)
	expect.Equal(t, "the skim", fmt.Sprint(text.Skim()), "[1 2 4 6]")
	for quotation, section := range map[string]string{
		"too sure of themselves, and nobody has said why": "1 Introduction",
		"tuned for 4,000 steps … eight accelerators":      "1 Introduction",
		"nobody has said why. Each model is tuned":        "1 Introduction",
		"the largest model loses the most":                "2 Results",
		"tuned for 5,000 steps":                           "",
	} {
		p, _ := text.Quoting(quotation)
		expect.Equal(t, quotation, p.Section, section)
	}
}

func TestBadArgumentsCostNoRequest(t *testing.T) {
	t.Parallel()
	r := serving(t, sample.Article(tuning), nil)
	for want, args := range map[string]fulltext.Args{
		"limit is 0":         {Limit: new(0)},
		"at least 200":       {MaxChars: 20},
		"segment at least 1": {Segment: -1},
	} {
		args.ID = "2403.00012"
		_, err := r.Service.FullText.Select(t.Context(), args)
		expect.Failure(t, err, "INVALID_ARGS", fault.BadInput, want)
	}
	expect.Equal(t, "requests", paths(r), "")
}
