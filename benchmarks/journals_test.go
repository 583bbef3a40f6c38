package benchmarks

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/export"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/cite"
	"github.com/papersift/papersift/internal/verify/judge"
)

var (
	styleCount = flag.Int("styles", 200, "how many CSL styles BenchmarkJournalStyles draws")
	keepIn     = flag.String("keep", "", "a folder in which to keep the printed documents")
)

const (
	cslFolder    = "/usr/share/citation-style-language/styles"
	citedInEach  = 16
	wrongInEvery = 4
)

// printed is a reference to a paper, under an id that may be another's.
type printed struct {
	arxiv.Paper
	id string
}

func (p printed) isSound() bool { return p.id == p.ID.Base }

// journalScore counts only the ids that a style has printed.
type journalScore struct{ errors, warnings, caught, lost, verified tally }

// press prints lists of real records. Those cited under a wrong id are kept
// from the stand-in, so that no search for their titles can help.
type press struct {
	tb      testing.TB
	service *core.Service
	lists   [][]printed
	score   journalScore
}

func newPress(tb testing.TB, documents int) *press {
	papers, _ := realPapers(tb)
	picked := sample(unseen(papers), 2*documents*citedInEach)
	served, unknown := picked[:len(picked)/2], picked[len(picked)/2:]
	var all []printed
	for i, p := range served {
		cited := printed{p, p.ID.Base}
		if i%wrongInEvery == 0 {
			cited.Paper = unknown[i]
		}
		all = append(all, cited)
	}
	return &press{
		tb:      tb,
		service: rigOf(tb, served).Service,
		lists:   slices.Collect(slices.Chunk(all, citedInEach)),
	}
}

func (p *press) run(dir, program string, args ...string) ([]byte, error) {
	cmd := exec.Command(testkit.Program(p.tb, program), args...)
	cmd.Dir = dir
	return cmd.Output()
}

func (p *press) write(dir, name string, data []byte) {
	if err := os.WriteFile(filepath.Join(dir, name), data, 0o600); err != nil {
		p.tb.Fatal(err)
	}
}

// judge scores one document. Its source is plain text that shows which ids were printed.
func (p *press) judge(name string, data []byte, source string, list []printed) {
	if *keepIn != "" {
		p.write(*keepIn, name, data)
	}
	documents, err := cite.Files{Cache: testkit.PDFCache()}.ReadBytes(p.tb.Context(), name, data)
	if err != nil {
		p.tb.Fatal(err)
	}
	results := verified(p.tb, p.service, documents...).ProblemsFirst()
	undotted := strings.NewReplacer(".", "", " ", "", "\n", "")
	source = strings.ToLower(undotted.Replace(source))
	for _, cited := range list {
		if !strings.Contains(source, undotted.Replace(cited.id)) {
			continue
		}
		at := slices.IndexFunc(results, func(c verify.Citation) bool { return c.Reference.ID.Base == cited.id })
		if p.score.lost.add(at < 0) {
			show("LOST", verify.Citation{Place: verify.Place{File: name}, ID: cited.id})
			continue
		}
		p.score.add(results[at], cited.isSound())
	}
	for _, c := range results {
		if !slices.ContainsFunc(list, func(cited printed) bool { return cited.id == c.Reference.ID.Base }) && c.Status.Fails() {
			p.score.errors.hits++
			show("INVENTED", c)
		}
	}
}

func (s *journalScore) add(c verify.Citation, sound bool) {
	if !sound {
		if !s.caught.add(c.Status == judge.Mismatch) {
			show("MISSED", c)
		}
		return
	}
	s.verified.add(c.Status == judge.Verified)
	if s.errors.add(c.Severity() == verify.Failed) {
		show("ERROR", c)
	}
	withdrawn := c.Record != nil && c.Record.Standing() == arxiv.Withdrawn
	if s.warnings.add(c.Severity() == verify.Doubted && !withdrawn) {
		show("WARNING", c)
	}
}

// cslItem varies as reference managers do in where the id goes.
func cslItem(n int, p printed) map[string]any {
	item := map[string]any{
		"id":     fmt.Sprint("ref", n),
		"type":   "article-journal",
		"title":  tex.ToUnicode(p.Title),
		"author": names.OfRecord(p.Authors),
		"issued": map[string]any{"date-parts": [][]int{{p.Submitted().Year()}}},
		"URL":    "https://arxiv.org/abs/" + p.id,
	}
	journals := []string{"Physical Review D", "Machine Learning: Science and Technology", "Classical and Quantum Gravity", "Neural Computation"}
	switch n % 3 {
	case 0:
		item["container-title"] = "arXiv preprint arXiv:" + p.id
	case 1:
		item["type"], item["publisher"], item["number"], item["DOI"] = "article", "arXiv", "arXiv:"+p.id, "10.48550/arXiv."+p.id
		item["accessed"] = map[string]any{"date-parts": [][]int{{2026, 11, 5}}}
	default:
		item["container-title"], item["volume"], item["page"] = journals[n%len(journals)], 10+n, "101-119"
		item["DOI"] = "10.48550/arXiv." + p.id
	}
	return item
}

// measureJournalStyles prints a list in each of some CSL styles, in turn as text, Markdown, HTML and Word.
func measureJournalStyles(tb testing.TB, count int) journalScore {
	styles, _ := filepath.Glob(cslFolder + "/*.csl")
	if len(styles) == 0 {
		testkit.Program(tb, "citation-style-language-styles")
	}
	styles = slices.DeleteFunc(styles, func(path string) bool { return !testkit.HeldOut(strings.TrimSuffix(filepath.Base(path), ".csl")) })
	rand.New(rand.NewPCG(*seed, 1)).Shuffle(len(styles), func(i, j int) { styles[i], styles[j] = styles[j], styles[i] })
	p, dir := newPress(tb, count), tb.TempDir()
	p.write(dir, "in.md", []byte("---\nnocite: '@*'\n---\n"))
	formats := [][2]string{{"plain", "txt"}, {"gfm-raw_html", "md"}, {"html", "html"}, {"docx", "docx"}}
	for n := 0; n < count && len(styles) > 0; styles = styles[1:] {
		var items []map[string]any
		for i, cited := range p.lists[n] {
			items = append(items, cslItem(i, cited))
		}
		data, _ := json.Marshal(items)
		p.write(dir, "refs.json", data)
		print := func(format string) ([]byte, error) {
			return p.run(dir, "pandoc", "in.md", "--citeproc", "--bibliography=refs.json", "--csl="+styles[0], "-t", format, "-o", "-")
		}
		source, err := print("plain")
		if err != nil || !bytes.Contains(bytes.ToLower(source), []byte("arxiv")) {
			continue // the style has no bibliography, or prints no id
		}
		format := formats[n%len(formats)]
		document, err := print(format[0])
		if err != nil {
			tb.Fatal(err)
		}
		p.judge(strings.TrimSuffix(filepath.Base(styles[0]), "csl")+format[1], document, string(source), p.lists[n])
		n++
	}
	return p.score
}

// bibtexStyles come with LaTeX itself. The second of each pair is the package that it needs.
var bibtexStyles = [][2]string{
	{"plain", ""}, {"abbrv", ""}, {"alpha", ""}, {"unsrt", ""}, {"ieeetr", ""}, {"acm", ""}, {"siam", ""}, {"apalike", "natbib"},
	{"plainnat", "natbib"}, {"abbrvnat", "natbib"}, {"unsrtnat", "natbib"}, {"amsplain", ""},
}

// measureBibTeXStyles sets a list in two columns, with running heads, and reads the PDF.
func measureBibTeXStyles(tb testing.TB, count int) journalScore {
	const listsInEach = 3 // to run over a page
	p := newPress(tb, count*listsInEach)
	for n, style := range bibtexStyles[:count] {
		list, dir := slices.Concat(p.lists[n*listsInEach:][:listsInEach]...), tb.TempDir()
		var papers []paper.Paper
		for _, cited := range list {
			record := arxiv.Paper{Title: cited.Title, Authors: cited.Authors, Published: cited.Submitted(), ID: arxiv.ID{Base: cited.id}}
			papers = append(papers, paper.Paper{Paper: record})
		}
		bib := export.Render(export.BibTeX, papers, export.Options{})
		p.write(dir, "refs.bib", bib)
		packages := strings.TrimSuffix("amssymb,url,"+style[1], ",")
		p.write(dir, "a.tex", fmt.Appendf(nil, `\documentclass[twocolumn]{article}\usepackage{%s}\pagestyle{myheadings}\markright{Under review at a conference}
			\begin{document}\nocite{*}\bibliographystyle{%s}\bibliography{refs}\end{document}`, packages, style[0]))
		for _, step := range [][]string{{"pdflatex", "-interaction=batchmode", "a"}, {"bibtex", "a"}, {"pdflatex", "-interaction=batchmode", "a"}} {
			_, _ = p.run(dir, step[0], step[1:]...) // a warning is no failure, and a missing PDF is caught below
		}
		data, err := os.ReadFile(filepath.Join(dir, "a.pdf"))
		if err != nil {
			tb.Fatal(err)
		}
		p.judge(style[0]+".pdf", data, string(bib), list)
	}
	return p.score
}

// meetsTargets allows a small draw a miss or two of each kind.
func (s journalScore) meetsTargets(tb testing.TB) {
	tb.Helper()
	allowed := func(t tally, rate float64) float64 { return max(rate, 2.5/float64(t.tries)) }
	s.lost.atMost(tb, "ids lost", 0.005)
	s.errors.atMost(tb, "sound citations with an error", 0.01)
	s.warnings.atMost(tb, "sound citations with a warning", allowed(s.warnings, 0.02))
	s.caught.atLeast(tb, "wrong ids caught", 1-allowed(s.caught, 0.03))
}

func (s journalScore) report(b *testing.B) {
	s.errors.report(b, "sound-with-error")
	s.warnings.report(b, "sound-with-warning")
	s.verified.report(b, "sound-verified")
	s.caught.report(b, "wrong-caught")
	s.lost.report(b, "ids-lost")
	s.meetsTargets(b)
}

func BenchmarkJournalStyles(b *testing.B) { measureJournalStyles(b, *styleCount).report(b) }

func BenchmarkBibTeXStyles(b *testing.B) { measureBibTeXStyles(b, len(bibtexStyles)).report(b) }

func TestAccuracyInJournalsStyles(t *testing.T) {
	usesRealData(t)
	measureJournalStyles(t, 16).meetsTargets(t)
}

func TestAccuracyInBibTeXStyles(t *testing.T) {
	usesRealData(t)
	measureBibTeXStyles(t, 2).meetsTargets(t)
}
