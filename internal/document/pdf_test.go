package document

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/testkit/expect"
)

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return outline(read(t, "a.pdf", data))
}

// typeset reads what LaTeX makes of an article. The second run tells lineno the pages and columns.
func typeset(t *testing.T, options, preamble, body string) string {
	t.Helper()
	folder := t.TempDir()
	source := fmt.Sprintf("\\documentclass[%s]{article}\\makeatletter\n%s\n\\begin{document}\n%s\n\\end{document}\n", options, preamble, body)
	if err := os.WriteFile(filepath.Join(folder, "a.tex"), []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	runs := 1
	if strings.Contains(preamble, "switch") {
		runs = 2
	}
	for range runs {
		latex := exec.Command(testkit.Program(t, "pdflatex"), "-interaction=nonstopmode", "a.tex")
		latex.Dir = folder
		if log, err := latex.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, log)
		}
	}
	return readFile(t, filepath.Join(folder, "a.pdf"))
}

// expectSame shows where two long texts part.
func expectSame(t *testing.T, name, got, want string) {
	t.Helper()
	at := 0
	for at < min(len(got), len(want)) && got[at] == want[at] {
		at++
	}
	if from := max(at-60, 0); got != want {
		t.Errorf("%s: got %.160q, want %.160q", name, got[from:], want[from:])
	}
}

const (
	numberedParts = `\begin{equation} a = b \end{equation}

\begin{tabular}{rl} 1 & tin pot \\ 2 & iron pot \\ 3 & clay pot \end{tabular}

\begin{list}{\scriptsize\arabic{enumi}}{\usecounter{enumi}\itemsep0pt} \item fill it \item heat it \item pour it \end{list}
`
	// ruler has its own spacing, on both sides of the page, as in the review styles of CVPR and ACL.
	ruler = `\newcount\mark@ \def\ruler{\vtop to0pt{\bfseries\scriptsize\baselineskip13.7pt \count@0
\loop\global\advance\mark@1 \hbox{\ifnum\mark@<100 0\fi\ifnum\mark@<10 0\fi\the\mark@}\advance\count@1 \ifnum\count@<42 \repeat\vss}}
\def\@oddhead{\llap{\ruler\hskip25pt}\hfil\rlap{\hskip25pt\ruler}}\let\@evenhead\@oddhead`
)

func references(title string) string {
	text := `\begin{thebibliography}{99}`
	for i := range 12 {
		text += fmt.Sprintf("\\bibitem{k%d} Ada Roe. %s, %d.\n", i, title, 2001+i)
	}
	return text + `\end{thebibliography}`
}

func manuscript() string {
	text := `\section{Kettles}`
	for i := range 22 {
		text += strings.Repeat("Kettles ", 1+i%5) + fmt.Sprintf("number %d boil water for those who will wait. ", i) +
			strings.Repeat("Extraordinarily uncomplicated measurements of 3 pots demonstrate this. ", 2+i%4) + "\n\n"
	}
	return text + numberedParts + references("Kettles, and why they boil when nobody is looking at them. In Proceedings of the Tea Society")
}

func TestAPDFWithLineNumbersReadsAsOneWithout(t *testing.T) {
	t.Parallel()
	testkit.Bulk(t)
	for _, name := range []string{"author-year", "numbered"} {
		path := "testdata/line-numbers-" + name
		expectSame(t, name, readFile(t, path+".pdf"), readFile(t, path+".control.pdf"))
	}
	for options, label := range map[string]string{"onecolumn": "#1", "twoside": "#1.", "twocolumn": "[#1]"} {
		style := `\sloppy\raggedbottom\def\@biblabel#1{` + label + "}"
		want := typeset(t, options, style+`\usepackage{lineno}`, manuscript())
		for _, kept := range []string{"(1)", "1 tin pot", "3 clay pot", "1 fill it", "3 pour it", "12 Ada Roe"} {
			if !strings.Contains(want, kept) {
				t.Errorf("%s lacks %q", options, kept)
			}
		}
		for name, numbering := range map[string]string{
			"left":     `\usepackage{lineno}\linenumbers`,
			"right":    `\usepackage[right]{lineno}\linenumbers`,
			"switched": `\usepackage[switch]{lineno}\linenumbers`,
			"fifth":    `\usepackage[modulo]{lineno}\linenumbers`,
			"large":    `\usepackage[switch]{lineno}\linenumbers\def\linenumberfont{\normalfont\normalsize}`,
			"ruler":    ruler,
		} {
			expectSame(t, options+", "+name, typeset(t, options, style+numbering, manuscript()), want)
		}
	}
}

func TestALineNumberGoesAlsoFromALineWithRaisedText(t *testing.T) {
	t.Parallel()
	testkit.Bulk(t)
	unbroken := strings.NewReplacer("\nparagraph ", " ") // PDFium ends a line after some raised text, with or without numbers
	body := strings.Repeat(`Pots of area $r^2$ hold $x_i$ cups [RPD$^+$17] and so on, as tea\textsuperscript{4} shows to all who wait. `, 30) + manuscript()
	for _, options := range []string{"onecolumn", "twocolumn"} {
		want := unbroken.Replace(typeset(t, options, `\sloppy\raggedbottom`, body))
		for name, numbering := range map[string]string{
			"left":  `\usepackage[switch]{lineno}\linenumbers`,
			"fifth": `\usepackage[modulo]{lineno}\linenumbers`,
		} {
			expectSame(t, options+", "+name, unbroken.Replace(typeset(t, options, `\sloppy\raggedbottom`+numbering, body)), want)
		}
	}
}

func TestAPDFOfOnlyAListKeepsItsBareLabels(t *testing.T) {
	t.Parallel()
	for _, label := range []string{"#1", `\textsuperscript{#1}\hskip-\labelsep`} {
		got := typeset(t, "", `\def\@biblabel#1{`+label+"}", references("Kettles, and why they boil"))
		if !strings.Contains(strings.ReplaceAll(got, " ", ""), "11AdaRoe") {
			t.Errorf("%s: got %s", label, got)
		}
	}
}

func TestAPDFKeepsTheEndsOfAxesThatRunIntoTheMargin(t *testing.T) {
	t.Parallel()
	axes := ""
	for last := 60; last <= 80; last += 10 {
		axes += fmt.Sprintf(`\noindent\hbox to 1.1\hsize{\tiny 0.5\hfil 30\hfil %d}\par`, last)
	}
	if got := typeset(t, "", "", `\section{Tea}`+axes+manuscript()); !strings.Contains(got, "30 70") {
		t.Errorf("got %.200s", got)
	}
}

func TestAPDFsAccentsAreOnTheirLetters(t *testing.T) {
	t.Parallel()
	if got := readFile(t, "testdata/tex-accent.pdf"); !strings.Contains(got, "Dollár, P., Girshick, R., and He, K. Focal") {
		t.Errorf("got %s", got)
	}
	got := typeset(t, "", "", `By \'Emile Doll\'ar, Fran\c{c}ois \v{S}ari\'c, Mart\'{\i}n \"Ozt\"urk and \.Zak, \emph{Sch\"on Caf\'e} \`+"`"+`a la Erd\H{o}s \'{} too.`)
	expect.Equal(t, "text", got, "paragraph By Émile Dollár, François Šarić, Martín Öztürk and Żak, Schön Café à la Erdős ´ too.")
}

func TestAPDFsRunningHeadsAreLeftOut(t *testing.T) {
	t.Parallel()
	want := typeset(t, "", "", manuscript())
	for _, heads := range []string{
		`\def\@oddhead{Roe and Poe\hfil\thepage}\def\@oddfoot{}`,
		`\def\@oddhead{\llap{\vbox{\hbox{TEA}\hbox{\#123}}\hskip20pt}\hfil Confidential review copy\hfil}`,
		`\def\@oddfoot{\vtop{\hbox{Submitted to the Tea Society.}\hbox{Do not distribute, page \thepage.}}\hfil}`,
	} {
		expectSame(t, heads, typeset(t, "", heads, manuscript()), want)
	}
}
