package export

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/paper"
)

// sparse has only what every record has.
func sparse(title string, authors ...string) paper.Paper {
	return paper.Paper{Paper: arxiv.Paper{ID: arxiv.ID{Base: "2403.90001"}, Title: title, Authors: authors}}
}

func full() paper.Paper {
	p := sparse(`Q&A at 100% accuracy with $\Sigma$`, `P\'al Erd{\H o}s`, "Ann van Dam Jr.", "The Owl Collaboration")
	p.ID.Version, p.Published = 2, time.Date(2024, 2, 29, 12, 0, 0, 0, time.UTC)
	p.Abstract, p.JournalRef, p.DOIs = `We bound $\alpha^2$.`, "J. Owls 1 (2024)", []string{"10.1234/owl.1"}
	p.PrimaryCategory, p.Categories = "cs.CL", []string{"cs.CL", "cs.AI"}
	p.Marks = paper.Marks{Mark: paper.Kept, Note: "secret\nER  - 50%", Tags: []string{"to_read", "qa"}}
	return p
}

func render(f Format, papers ...paper.Paper) string {
	return string(Render(f, papers, Options{WithNotes: true}))
}

func TestFormatNames(t *testing.T) {
	for _, f := range Formats() {
		parsed, err := ParseFormat(string(f))
		implied, ok := FormatOf("a.b/Refs" + strings.ToUpper(f.Extension()))
		if parsed != f || err != nil || implied != f || !ok {
			t.Errorf("%s: parsed as %q (%v), implied %q", f, parsed, err, implied)
		}
	}
	for alias, want := range map[string]Format{"bib": BibTeX, "MD": Markdown, "csl": CSLJSON} {
		if got, _ := ParseFormat(alias); got != want {
			t.Errorf("ParseFormat(%q) = %q", alias, got)
		}
	}
	if _, err := ParseFormat("xml"); err == nil || !strings.Contains(err.Error(), "bibtex, ris, csl-json, csv, markdown, json") {
		t.Errorf("error = %v", err)
	}
	if f, ok := FormatOf("refs.txt"); ok {
		t.Errorf("refs.txt implies %q", f)
	}
}

func TestTextFormats(t *testing.T) {
	for f, want := range map[Format]string{
		BibTeX: `@misc{erdos2024accuracy,
  title = {{Q\&A at 100\% accuracy with $\Sigma$}},
  author = {Erd{\H{o}}s, P{\'a}l and van Dam, Jr., Ann and {The Owl Collaboration}},
  year = {2024},
  month = feb,
  howpublished = {arXiv:2403.90001},
  eprint = {2403.90001},
  archivePrefix = {arXiv},
  primaryClass = {cs.CL},
  doi = {10.1234/owl.1},
  url = {https://arxiv.org/abs/2403.90001v2},
  note = {J. Owls 1 (2024)},
  keywords = {to\_read, qa},
  annote = {secret
ER - 50\%},
}
`,
		RIS: strings.Join([]string{
			"TY  - JOUR", "ID  - erdos2024accuracy", "TI  - Q&A at 100% accuracy with Σ",
			"AU  - Erdős, Pál", "AU  - van Dam, Ann, Jr.", "AU  - The Owl Collaboration", "PY  - 2024", "DA  - 2024/02/29",
			"T2  - arXiv:2403.90001", "PB  - arXiv", "AN  - arXiv:2403.90001", "DO  - 10.1234/owl.1",
			"UR  - https://arxiv.org/abs/2403.90001v2", "AB  - We bound α².", "KW  - to_read", "KW  - qa",
			"N1  - J. Owls 1 (2024)", "N1  - secret ER - 50%", "ER  - ", "", "",
		}, "\r\n"),
		Markdown: strings.Join([]string{
			"# Papers", "## [Q&A at 100% accuracy with Σ](https://arxiv.org/abs/2403.90001v2)",
			"Pál Erdős, Ann van Dam Jr., The Owl Collaboration", "arXiv:2403.90001v2 · 2024-02-29 · cs.CL · J. Owls 1 (2024)",
			"> We bound α².", `**Tags:** to\_read, qa`, "**Note:** secret", "ER - 50%\n",
		}, "\n\n"),
	} {
		if got := render(f, full()); got != want {
			t.Errorf("%s:\n%s\nwant:\n%s", f, got, want)
		}
	}
}

func TestCSL(t *testing.T) {
	var got, want any
	if err := json.Unmarshal([]byte(render(CSLJSON, full())), &got); err != nil {
		t.Fatal(err)
	}
	err := json.Unmarshal([]byte(`[{"id": "erdos2024accuracy", "citation-key": "erdos2024accuracy", "type": "article",
		"title": "Q&A at 100% accuracy with Σ", "abstract": "We bound α².", "issued": {"date-parts": [[2024, 2, 29]]},
		"author": [{"family": "Erdős", "given": "Pál"}, {"family": "van Dam", "given": "Ann", "suffix": "Jr."},
			{"literal": "The Owl Collaboration"}],
		"publisher": "arXiv", "number": "arXiv:2403.90001", "DOI": "10.1234/owl.1", "URL": "https://arxiv.org/abs/2403.90001v2",
		"note": "J. Owls 1 (2024)", "keyword": "to_read, qa", "annote": "secret\nER  - 50%"}]`), &want)
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v\nwant %v (%v)", got, want, err)
	}
}

func TestAnUnknownDayIsNotStated(t *testing.T) {
	for f, want := range map[Format]string{
		BibTeX: "month=mar,", RIS: "DA-2024/03T2", CSLJSON: "[[2024,3]]", CSV: ",2024-03,", Markdown: "·2024-03", JSON: `"published":""`,
	} {
		got := strings.Join(strings.Fields(render(f, sparse("Owls"))), "")
		if !strings.Contains(got, want) || strings.Contains(got, "03-01") || strings.Contains(got, "null") {
			t.Errorf("%s lacks %s: %s", f, want, got)
		}
	}
}

func TestNoPapers(t *testing.T) {
	for f, want := range map[Format]string{BibTeX: "", RIS: "", CSLJSON: "[]", JSON: `{"papers":[]}`} {
		if got := strings.Join(strings.Fields(render(f)), ""); got != want {
			t.Errorf("%s = %q, want %q", f, got, want)
		}
	}
}

func TestDemoIsLabelled(t *testing.T) {
	for _, f := range Formats() {
		got, label := Render(f, []paper.Paper{full()}, Options{Demo: true}), "nvented demo paper"
		if f == JSON {
			label = `"demo": true`
		}
		if !bytes.Contains(got, []byte(label)) || strings.Contains(render(f, full()), "demo") {
			t.Errorf("%s: %s", f, got)
		}
		if (f == JSON || f == CSLJSON) && !json.Valid(got) {
			t.Errorf("%s is not JSON: %s", f, got)
		}
	}
}

func TestCSVCellsAreNeverFormulas(t *testing.T) {
	for _, text := range []string{"=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1", " \n=1", "\u200b=1", "＝1"} {
		p := sparse(text, text)
		p.Note, p.Tags, p.Abstract = text, []string{text}, "$"+strings.TrimSpace(text)+"$"
		rows, err := csv.NewReader(bytes.NewReader(Render(CSV, []paper.Paper{p}, Options{Demo: true, WithNotes: true}))).ReadAll()
		if err != nil || len(rows) != 2 {
			t.Fatalf("%q: %q, %v", text, rows, err)
		}
		for _, column := range []string{"title", "authors", "note", "tags", "abstract"} {
			if cell := rows[1][slices.Index(rows[0], column)]; !strings.HasPrefix(cell, "'") {
				t.Errorf("%q: %s = %q", text, column, cell)
			}
		}
	}
}

func TestMarkdownText(t *testing.T) {
	for text, want := range map[string]string{
		"Q&A: 3.5 (or 4) - fine!":        "Q&A: 3.5 (or 4) - fine!",
		"![a](b) <i>c</i> &lt;":          `!\[a\](b) \<i\>c\</i\> \&lt\;`,
		"*a* _b_ `c` ~~d~~ $e$ f|g \\":   "\\*a\\* \\_b\\_ \\`c\\` \\~\\~d\\~\\~ \\$e\\$ f\\|g \\\\",
		"http://a.b www.a.b a@b.c :x:":   "<http://a.b> `www.a.b` a\\@b.c \\:x\\:",
		"at https://a.b/_c_/~d?e=1&f#g.": "at <https://a.b/_c_/~d?e=1&f#g>.",
		"(https://a.b/C_(d)), *e*":       `(<https://a.b/C_(d)>), \*e\*`,
		"[a](https://b.c)<i>":            `\[a\](<https://b.c>)\<i\>`,
		"javascript://a":                 `javascript\:\//a`,
		":x: a":                          `\:x\: a`,
		"    a\n\n# b":                   `a \# b`,
		"- a":                            `\- a`,
		"12. a":                          `12\. a`,
		"===":                            `\===`,
	} {
		if got := MarkdownText(text); got != want {
			t.Errorf("MarkdownText(%q) = %#q, want %#q", text, got, want)
		}
	}
}

func TestMarkdownProseSparesOnlyNeedlessEscapes(t *testing.T) {
	for text, want := range map[string]string{
		"d_model_size in [12]": "d_model_size in [12]",
		"[a](b) and ![c](d)":   `[a\](b) and ![c\](d)`,
		"[a]: elsewhere":       `[a\]: elsewhere`,
		`_a_ *b* <c> \[d\](e)`: `\_a\_ \*b\* \<c\> \\[d\\\](e)`,
	} {
		if got := MarkdownProse(text); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestNoFormatHasNotesOrTagsUnlessAsked(t *testing.T) {
	for _, f := range Formats() {
		if got := string(Render(f, []paper.Paper{full()}, Options{})); strings.Contains(got, "secret") || strings.Contains(got, "qa") {
			t.Errorf("%s: %s", f, got)
		}
	}
}
