package cite

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/testkit/expect"
)

const twoEntries = `@article{fold, title={Folding Caches}, author={Ana de la Cruz and Bo Tan}, year=2024, eprint={2402.00001}}
@book{Tea, title={On Tea}, author={Müller, Jo}, year=1999}`

// attached reads names and texts in turn.
func attached(files ...string) (documents []Document) {
	for pair := range slices.Chunk(files, 2) {
		documents = append(documents, Read(pair[0], pair[1]))
	}
	Attach(documents)
	return documents
}

func claimsIn(documents []Document, part func(Claim) string) string {
	var all []string
	for _, d := range documents {
		for _, ref := range slices.Concat(d.References, d.WithoutID) {
			for _, c := range ref.Claims {
				all = append(all, cmp.Or(ref.ID.Base, ref.Key)+": "+part(c))
			}
		}
	}
	return strings.Join(all, " | ")
}

func TestASentenceReachesItsEntry(t *testing.T) {
	t.Parallel()
	const folds = "2402.00001: Caches fold well."
	for name, c := range map[string]struct{ file, text, want string }{
		"cite":               {"a.tex", `Tea is hot. Caches fold well~\citep[p.~3]{fold}. So be it.`, folds},
		"two keys":           {"a.tex", "Both work \\autocite{fold,\n tea}.", "2402.00001: Both work. | Tea: Both work."},
		"after another":      {"a.tex", `Tea is hot~\cite{none}. \citet{fold} fold caches.`, "2402.00001: [fold] fold caches."},
		"as the subject":     {"a.tex", `Tea is hot. \citet{fold} fold caches.`, "2402.00001: [fold] fold caches."},
		"several lists":      {"a.tex", `Both work \parencites[3]{fold}[4]{Tea}.`, "2402.00001: Both work. | Tea: Both work."},
		"verbatim":           {"a.tex", "Write \\verb|\\cite{fold}| so.\n\\begin{verbatim}\nA \\cite{Tea}.\n\\end{verbatim}\nCaches fold well \\cite{fold}.", folds},
		"in a comment":       {"a.tex", "% Caches fold \\cite{fold}.\n\\section{Tea}", ""},
		"pandoc":             {"a.md", "Caches fold well [see @fold, p. 3]. Write to me@fold.", folds},
		"pandoc, in text":    {"a.md", "As in @fold, caches fold.", "2402.00001: As in @fold, caches fold."},
		"in code":            {"a.md", "Use `@fold` on a class.", ""},
		"typst":              {"a.typ", "Caches fold well @fold. Tea is hot #cite(<Tea>).", folds + " | Tea: Tea is hot."},
		"typst, with a page": {"a.typ", "Caches fold well @fold[p. 3].", folds},
		"typst, in prose":    {"a.typ", `#cite(<fold>, form: "prose") fold caches.`, "2402.00001: @fold fold caches."},
		"before vLLM":        {"a.md", "Caches fold well [@fold]. vLLM is 3x faster.", folds},
		"after a stop":       {"a.md", "Caches fold well. [@fold] Tea is hot.", folds},
		"author and year":    {"a.md", "Caches fold well (de la Cruz & Tan, 2024; Other et al., 2020).", folds},
		"narrative":          {"a.md", "Muller (1999) likes tea. In May 2024 it rained.", "Tea: Muller (1999) likes tea."},
		"with an initial":    {"a.md", "J. Muller et al. (1999) show that tea is hot.", "Tea: J. Muller et al. (1999) show that tea is hot."},
		"another year":       {"a.md", "Caches fold well (Cruz et al., 2021).", ""},
		"another coauthor":   {"a.md", "Caches fold well (Cruz and Lee, 2024).", ""},
		"goes on":            {"a.md", "Caches fold [@fold]. It is 3x faster. Tea is hot.", "2402.00001: Caches fold. It is 3x faster."},
	} {
		got := claimsIn(attached(c.file, c.text, "refs.bib", twoEntries), func(c Claim) string { return c.Text })
		expect.Equal(t, name, got, c.want)
	}
}

func TestAClaimInLaTeXReadsAsPrinted(t *testing.T) {
	t.Parallel()
	for source, want := range map[string]string{
		`As \Cref{fig:3} and Table~\ref*{tab:2} show, caches fold~\cite{fold}.`:                              "As [ref] and Table [ref] show, caches fold.",
		`Caches fold \SI{26}{\times} faster and \qty[mode=text]{13}{\percent} better \cite{fold}.`:           "Caches fold 26× faster and 13% better.",
		`Caches take \SIrange{2}{4}{\giga\byte\per\second} or \SI{3}{ms} at 7 \si{\GeV} \cite{fold}.`:        "Caches take 2–4 GB/s or 3 ms at 7 GeV.",
		`The \gls{llm} folds caches\todo[inline]{Is 99 right?} \cite{fold}.`:                                 "The [llm] folds caches.",
		`Caches fold~\cite{fold}\footnote{On 8 GPUs. See \emph{also} \ref{a}.}, and stay small. So be it.`:   "Caches fold, and stay small.",
		`Tea is hot.\footnote{At 90 degrees} Caches fold \cite{fold}.`:                                       "Caches fold.",
		`Caches\footnote{ On disk } fold \cite{fold}.`:                                                       "Caches fold.",
		`Caches fold well.\footnote{\cite{fold}} Tea is hot.`:                                                "Caches fold well.",
		`Tea is hot.\footnote{Caches fold well \cite{fold}.} So be it.`:                                      "Caches fold well.",
		`\textcolor{blue}{Caches \textsc{fold as in \ref{a}} \cite{fold}.}`:                                  "Caches fold as in [ref].",
		"\\hl{Caches\nfold} \\cite{fold}.":                                                                   "Caches fold.",
		`Caches fold $\alpha = \unit{b}^2$ times \cite{fold}.`:                                               "Caches fold α = b² times.",
		`Caches fold \cite{fold}. \Glspl{rnn} give 2$\times$ more.`:                                          "Caches fold.",
		`Caches lose $\SI{85.0}{\percent}$ or \(\SI{3}{\percent}\) \cite{fold}.`:                             "Caches lose 85.0% or 3%.",
		`Caches take \qty[x + y] \qty(z) bytes \cite{fold}.`:                                                 `Caches take \qty[x + y] \qty(z) bytes.`,
		`Caches fold, cf.\ \cref{a}, i.e.\ \emph{well} \cite{fold}.`:                                         "Caches fold, cf. [ref], i.e. well.",
		`Caches\footnotemark{} fold \numrange{5}{9} times\tablefootnote{Or 3.} \cite{fold}.`:                 "Caches fold 5–9 times.",
		`\begin{tabular}{ll} \rowcolor{gray!20} \multicolumn{2}{c}{Folded caches~\cite{fold}} \end{tabular}`: "Folded caches",
		"\\textcolor{blue}{Caches \\textsc{fold},\nas in \\ref{a} \\cite{fold}.}":                            "Caches fold, as in [ref].",
		`Caches lose \replaced{3.57}{4.57}\%\deleted{ or 9\%} \cite{fold}.`:                                  "Caches lose 3.57%.",
		`Caches fold\footnote{See also \cite{fold}.} in 3 days. Tea is hot.`:                                 "Caches fold in 3 days.",
		`Caches fold \cite{fold}\footnote{Unlike tea \cite{Tea}, at \SI{90}{\degree}.} in 3 days.`:           "Caches fold in 3 days. | Tea: Unlike tea, at 90°.",
	} {
		got := claimsIn(attached("a.tex", source, "refs.bib", twoEntries), func(c Claim) string { return c.Text })
		expect.Equal(t, source, got, "2402.00001: "+want)
	}
}

func TestASentenceIsKeptWhole(t *testing.T) {
	t.Parallel()
	const sentence = "FoldKV (arXiv:2402.00001) halves memory, while TeaKV (arXiv:2402.00002) is 3x faster."
	documents := attached("a.md", sentence)
	expect.Equal(t, "as written", documents[0].References[0].Claims[0].Written, sentence)
	expect.Equal(t, "the passage", documents[0].References[0].Shown(), "FoldKV (arXiv:2402.00001) halves memory, while TeaKV (arXiv:2402.00002) is 3x faster.")
	expect.Equal(t, "each one's part", claimsIn(documents, func(c Claim) string { return c.Own }),
		"2402.00001: FoldKV halves memory | 2402.00002: TeaKV is 3x faster.")
}

func TestFlattenedSuperscriptsCite(t *testing.T) {
	t.Parallel()
	text := "Caches fold well.1 See Fig.2 Left, and GPT-4.2 Mini.\n\n## Works cited\n\n1. Folding, arXiv:2402.00001\n2. Tea, arXiv:2402.00002\n"
	expect.Equal(t, "claims", claimsIn(attached("a.md", text), func(c Claim) string { return c.Text }), "2402.00001: Caches fold well.")
}

func TestWhichNameIsCredited(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"FoldKV %s halves memory.":                           "FoldKV",
		"Similarly, FoldKV halves memory %s.":                "FoldKV",
		"Others, such as Folded Caches (FoldKV) %s, do too.": "FoldKV",
		"Pensieve, a serving system, keeps state %s.":        "Pensieve",
		"Cruz et al. propose FoldKV, which halves it %s.":    "FoldKV",
		"Folding outperforms TeaKV %s.":                      "Folding",
		"It is faster than TeaKV %s on long inputs.":         "",
		"TeaKV struggles with long inputs %s.":               "",
		"TeaKV builds on folded caches %s.":                  "",
		"TeaKV %s builds on folded caches.":                  "TeaKV",
		"We train on ImageNet %s and test on CIFAR.":         "",
		"Transformer-based %s models are slow.":              "",
	} {
		got := claimsIn(attached("a.md", fmt.Sprintf(text, "(arXiv:2402.00001)")), func(c Claim) string { return c.Name })
		expect.Equal(t, text, got, "2402.00001: "+want)
	}
}

func TestWhichKeysHaveNoEntry(t *testing.T) {
	t.Parallel()
	const list = "\n\n[1] arXiv:2402.00001\n[2] arXiv:2402.00002\n"
	for name, c := range map[string]struct{ file, text, want string }{
		"a slip":             {"a.tex", `A \cite{fold} b \cite{flod} c \cite{flod}.`, "flod→fold"},
		"no citation":        {"a.tex", `\setcitestyle{numbers} \nocite{*} A \cite{FOLD}.`, ""},
		"pandoc":             {"a.md", "A [@fold; @gone]. Thanks, @someone. See [@fig:one; @doi:10.1/x].", "gone→"},
		"a typst label":      {"a.typ", "= Tea <intro>\nSee @intro and @gone and @fold.", "gone→"},
		"a typst package":    {"a.typ", "#import \"@preview/cetz:0.2.2\": canvas\nSee @fold.", ""},
		"a link":             {"a.md", "A [@fold]. Thanks, [@jo].\n\n[@jo]: https://example.org/jo", ""},
		"quarto":             {"a.md", "A [@fold]. See [@prp-one; @cor-two].", ""},
		"prose in a command": {"a.tex", `A \cite{fold} b \citetext{see \citealp{Tea}}.`, ""},
		"an interval":        {"a.md", "A [1]. B [2]. Ranks lie in [1, 8]." + list, ""},
		"a number":           {"a.md", "A [1]. B [2, 3]. Of [100, 200] and x[4]." + list, "[3]→"},
	} {
		var got []string
		for _, key := range attached(c.file, c.text, "refs.bib", twoEntries)[0].Dangling {
			got = append(got, key.Key+"→"+key.Nearest)
		}
		expect.Equal(t, name, strings.Join(got, " "), c.want)
	}
}

func TestATypstLabelMayBeInAnotherFile(t *testing.T) {
	t.Parallel()
	d := attached("a.typ", "See @method and @fold and @gone.", "b.typ", "= Method <method>", "refs.bib", twoEntries)[0]
	expect.Equal(t, "keys with no entry", len(d.Dangling), 1)
	expect.Equal(t, "the key", d.Dangling[0].Key, "gone")
}

func TestAMissingBibliographyIsOneNote(t *testing.T) {
	t.Parallel()
	d := attached("a.tex", `A \cite{one} b \cite{two}.`)[0]
	expect.Equal(t, "warnings", len(d.Dangling), 0)
	expect.Note(t, d.Problems, "a.tex cites 2 keys with no entry here")
}

func TestAKeyMeansTheEntryInTheClosestFolder(t *testing.T) {
	t.Parallel()
	documents := attached("one/a.tex", `Caches fold \cite{k}.`, "one/r.bib", "@misc{k, eprint={2402.00001}}", "two/r.bib", "@misc{k, eprint={2402.00002}}")
	expect.Equal(t, "claims", claimsIn(documents, func(c Claim) string { return c.File }), "2402.00001: one/a.tex")
}
