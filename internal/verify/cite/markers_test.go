package cite

import (
	"testing"
	"testing/fstest"

	"github.com/papersift/papersift/internal/testkit/expect"
)

func TestANumberThatMaySayWhichNeedsNoEntry(t *testing.T) {
	t.Parallel()
	const list = "\n\n[1] arXiv:2402.00001\n[2] arXiv:2402.00002\n"
	for sentence, missing := range map[string]int{
		"We freeze the layers [6] and train the rest.": 0,
		"Layer [3] is probed.":                         0,
		"It is skipped in steps [4-6].":                0,
		"The rate is halved at epochs [5, 8].":         0,
		"With seeds [7] it fails.":                     0,
		"A survey confirms it [6].":                    1,
		"It is built on BERT [6].":                     1,
		"We use a deep network [6] here.":              1,
	} {
		expect.Equal(t, sentence, len(attached("a.md", "A [1]. B [2]. "+sentence+list)[0].Dangling), missing)
	}
	documents := attached("a.md", "We add normalising layers [2]."+list)
	expect.Equal(t, "with an entry", claimsIn(documents, func(c Claim) string { return c.Text }), "2402.00002: We add normalising layers.")
}

func TestAMacroIsExpandedInItsClaim(t *testing.T) {
	t.Parallel()
	const source = `\newcommand{\ours}{FoldKV\xspace}\def\see#1{~\citep{#1}} \ours halves memory\see{fold}.`
	documents := attached("a.tex", source, "refs.bib", twoEntries)
	expect.Equal(t, "the claim", claimsIn(documents, func(c Claim) string { return c.Text }), "2402.00001: FoldKV halves memory.")
}

func TestASavedPageDoesNotCiteItself(t *testing.T) {
	t.Parallel()
	page := func(own string) string {
		return `<html><body><a href="https://arxiv.org/abs/2402.00001v2">Back to abstract</a><section id="S3"><p>See <a href="` + own +
			`#S3">3</a>, <a href="` + own + `#bib.bib12">12</a> and <a href="https://arxiv.org/html/2402.00002#S3">theirs</a>.</p></section>` +
			`<p id="bib.bib12">Tea.</p>`
	}
	for own, want := range map[string]int{
		"https://arxiv.org/html/2402.00001v2":           1,
		"https://ar5iv.labs.arxiv.org/html/2402.00001/": 1,
		"https://example.org/blog":                      2,
	} {
		references := Read("a.html", page(own)).References
		expect.Equal(t, own, len(references), want)
		expect.Equal(t, own, references[len(references)-1].ID.Base, "2402.00002")
	}
	for _, stamp := range []string{
		`<div id="watermark-tr">arXiv:2402.00001v2 [cs.LG] 1 Feb 2024</div><img src="2402.00001v2/x1.png">`,
		`<meta property="og:url" content="https://ar5iv.labs.arxiv.org/html/2402.00001">`,
	} {
		expect.Equal(t, stamp, len(Read("a.html", page("")+stamp).References), 1)
	}
}

func TestAMacroMayBeInAnotherFile(t *testing.T) {
	t.Parallel()
	documents, err := Files{}.readFolder(t.Context(), folder{name: "p", FS: fstest.MapFS{
		"a.tex":       {Data: []byte(`\ours folds \cite{fold}.`)},
		"parts/b.tex": {Data: []byte(`\ours is small \cite{fold}.`)},
		"macros.tex":  {Data: []byte(`\newcommand{\ours}{FoldKV\xspace}`)},
		"refs.bib":    {Data: []byte(twoEntries)},
	}})
	expect.NoError(t, err)
	Attach(documents)
	expect.Equal(t, "claims", claimsIn(documents, func(c Claim) string { return c.Text }), "2402.00001: FoldKV folds. | 2402.00001: FoldKV is small.")
}
