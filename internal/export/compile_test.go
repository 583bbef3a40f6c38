package export

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit"
)

var complaint = regexp.MustCompile(`(?m)^(?:!.*(?:\n.*){0,5}|Warning--.*|Missing character.*|.*---line.*(?:\n.*){0,2}|.*(?:commas|comma at).*)`)

// compile typesets papers with nothing but article and plain.bst, fails on any
// complaint, and returns the bibliography that BibTeX wrote, on one line.
func compile(t *testing.T, papers []paper.Paper, o Options) string {
	t.Helper()
	bibtex, pdflatex, dir := testkit.Program(t, "bibtex"), testkit.Program(t, "pdflatex"), t.TempDir()
	for name, text := range map[string]string{
		"refs.bib": string(Render(BibTeX, papers, o)),
		"doc.tex":  `\documentclass{article}\begin{document}\bibliography{refs}\end{document}`,
		"doc.aux":  "\\citation{*}\n\\bibstyle{plain}\n\\bibdata{refs}\n",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	read := func(name string) string {
		data, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	run := func(log, program string, args ...string) {
		cmd := exec.CommandContext(t.Context(), program, args...)
		cmd.Dir = dir
		err := cmd.Run()
		if complaints := complaint.FindAllString(read(log), 8); err != nil || len(complaints) > 0 {
			t.Fatalf("%s: %v\n%s", program, err, strings.Join(complaints, "\n"))
		}
	}
	run("doc.blg", bibtex, "doc")
	run("doc.log", pdflatex, "-interaction=batchmode", "-no-shell-escape", "-draftmode", "doc")
	if !strings.Contains(read("doc.log"), "doc.bbl") {
		t.Error("LaTeX did not read the bibliography")
	}
	bbl := read("doc.bbl")
	if n := strings.Count(bbl, `\bibitem{`); n != len(papers) {
		t.Errorf("%d entries for %d papers", n, len(papers))
	}
	return strings.Join(strings.Fields(bbl), " ")
}

// everywhere puts text in each field that LaTeX or BibTeX reads.
func everywhere(text string) paper.Paper {
	p := sparse(text, text, "Jo "+text, text+" Doe")
	p.JournalRef, p.DOIs, p.Note, p.Tags = text, []string{"10.1234/" + text}, text, []string{text}
	return p
}

func TestAwkwardRecordsCompile(t *testing.T) {
	t.Parallel()
	crowd := sparse("A crowd")
	for i := range 3000 {
		crowd.Authors = append(crowd.Authors, fmt.Sprintf("É. Number%d", i))
	}
	papers := []paper.Paper{full(), crowd, sparse(""), sparse(`A bare \Sigma`), sparse("% of BERT")}
	for _, text := range []string{
		"{", "}", "}{", `\{`, `\`, "$", "$$", "a $ b", "$5 and $10", `\undefined{x}`, `\input{absent}`, `$\input{absent}$`,
		`\end{document}`, `$\text{\input absent}$`, "^^5cinput absent", "$^^5cinput$", `# _ ^ ~ < > | " @misc{x,`,
		`$x^a^b$`, `$x^a'$`, `$\frac{1}$`, `$\left($`, `$\right)\left($`, `$a & b \\ c$`, `$50%$`, `${\hat{x}^a}^b$`, `$a\ $`,
		`$\mathbb{R} \lesssim \mathfrak{g}$`, "α ≤ ∑ x² ℝ → ∞ ΑΩά", "深度学习", "Привет, мир", "🦉❤️", "مرحبا", "Dąbrowski Đặng Þór",
		",", "a, b, c, d", "a，b，c，d", "and", "a and and b", "Jr.", "-", "~", "\x00\xff", strings.Repeat("{", 300) + strings.Repeat("}", 300),
	} {
		papers = append(papers, everywhere(text))
	}
	bbl := compile(t, papers, Options{Demo: true, WithNotes: true})
	for _, want := range []string{
		`{Q\&A at 100\% accuracy with $\Sigma$}`, `{A bare $\Sigma$}`, `\% of BERT`, "{The Owl Collaboration}", "van Dam, Jr.",
		"arXiv:2403.90001", "Number2999", demoNotice,
	} {
		if !strings.Contains(bbl, want) {
			t.Errorf("the bibliography lacks %s", want)
		}
	}
	for _, unwanted := range []string{"secret", `to\_read`, `\input`} {
		if strings.Contains(bbl, unwanted) {
			t.Errorf("the bibliography has %s", unwanted)
		}
	}
}

func TestEveryCharacterCompiles(t *testing.T) {
	t.Parallel()
	var papers []paper.Paper
	for _, block := range [][2]rune{{0x20, 0x500}, {0x1d00, 0x2b00}, {0xfb00, 0xfb10}, {0xfe00, 0xff70}, {0x1d400, 0x1d800}} {
		var row []rune
		for c := block[0]; c < block[1]; c++ {
			row = append(row, c)
			if len(row) == 16 {
				papers, row = append(papers, sparse(string(row)+" $"+string(row[:2])+"$", "Jo "+string(row))), nil
			}
		}
	}
	compile(t, papers, Options{})
}

func TestRandomMathsCompiles(t *testing.T) {
	t.Parallel()
	tokens := append(strings.Fields(`x x 1 ^ ^ _ _ ' ' { { } } ( ] [ ~ % , α \alpha \frac \sqrt \hat \overline \left( \right) \left \big
		\rm \cal \, \! \sum \log \bmod \pmod \mathrm \mathcal \mathbb \mathop \text{a} \stackrel \{ \lesssim \neq \ldots \$ \_ \square
		\displaystyle \underline \emph{a} {x^2} {\bar{x}_1} \not \limits`), " ", `\ `)
	random := rand.New(rand.NewPCG(1, 2))
	var papers []paper.Paper
	for i := range 500 {
		var title strings.Builder
		for range 20 {
			title.WriteString("$")
			for range 1 + random.IntN(7) {
				title.WriteString(tokens[random.IntN(len(tokens))] + " "[:random.IntN(2)])
			}
			title.WriteString("$, ")
		}
		papers = append(papers, sparse(title.String(), fmt.Sprint("Jo Doe", i)))
	}
	compile(t, papers, Options{})
}

func TestNastiestRealRecordsCompile(t *testing.T) {
	testkit.Bulk(t)
	t.Parallel()
	testkit.Program(t, "bibtex")
	papers := realPapers(t)
	// A record is nasty in proportion to how rare its odd characters and commands are.
	command := regexp.MustCompile(`\\[A-Za-z]+`)
	seen, oddities := map[string]int{}, make([][]string, len(papers))
	for i, p := range papers {
		text := p.Title + " " + strings.Join(p.Authors, " ")
		found := command.FindAllString(text, -1)
		for _, c := range text {
			if c > unicode.MaxASCII || c != ' ' && !unicode.IsLetter(c) {
				found = append(found, string(c))
			}
		}
		slices.Sort(found)
		oddities[i] = slices.Compact(found)
		for _, s := range oddities[i] {
			seen[s]++
		}
	}
	nastiness := map[arxiv.ID]float64{}
	for i, p := range papers {
		for _, s := range oddities[i] {
			nastiness[p.ID] += 1 / float64(seen[s])
		}
	}
	slices.SortStableFunc(papers, func(a, b paper.Paper) int { return cmp.Compare(nastiness[b.ID], nastiness[a.ID]) })
	compile(t, papers[:min(len(papers), 2000)], Options{})
}

func realPapers(t *testing.T) []paper.Paper {
	records, err := standin.Load(testkit.Data(t, "papers.jsonl.gz"))
	if err != nil {
		t.Fatal(err)
	}
	papers := make([]paper.Paper, len(records))
	for i, record := range records {
		papers[i].Paper = record
	}
	return papers
}
