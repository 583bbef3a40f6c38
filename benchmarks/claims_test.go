package benchmarks

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/text/quote"
	"github.com/papersift/papersift/internal/text/tex"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/cite"
	"github.com/papersift/papersift/internal/verify/judge"
)

// claimAccuracy counts the claims that got a name or a figure warning.
type claimAccuracy struct{ wrongFigures, wrongNames, sound, swappedInReports tally }

var (
	namedTitle = regexp.MustCompile(`^([A-Z][A-Za-z0-9-]*[A-Z0-9][A-Za-z0-9-]*): (.+)`)
	// measured is written apart from the product's reader of figures, so that the two do not share a blind spot.
	measured    = regexp.MustCompile(`[ (](\d+(?:\.\d+)?) ?(?:%|×|x\b|times\b)`)
	firstPerson = regexp.MustCompile(`^.*?\b(?:[Ww]e (?:show|find|demonstrate) that |[Ww]e |[Oo]ur (?:proposed )?\w+ )`)
	anyNumber   = regexp.MustCompile(` \d`)
	pronoun     = regexp.MustCompile(`\b(?:[Ww]e|[Oo]urs?)\b`)
)

// method is a real paper whose title starts with its method's name, and a result from its abstract.
type method struct {
	arxiv.Paper
	name, subject, result string
}

func methodsOf(papers []arxiv.Paper) (methods []method) {
	for _, p := range papers {
		title := namedTitle.FindStringSubmatch(p.Title)
		if title == nil || len(title[1]) < 4 {
			continue
		}
		for _, sentence := range words.Sentences(tex.ToUnicode(p.Abstract)) {
			if pronoun.MatchString(sentence) {
				sentence = firstPerson.ReplaceAllString(sentence, title[1]+" ")
			}
			if measured.MatchString(sentence) && !pronoun.MatchString(sentence) {
				methods = append(methods, method{p, title[1], strings.ToLower(title[2]), strings.TrimRight(sentence, ". ")})
				break
			}
		}
	}
	return methods
}

// withFigure changes the first measured number of a sentence.
func withFigure(sentence string, change func(value float64, decimals int) string) string {
	at := measured.FindStringSubmatchIndex(sentence)
	value, _ := strconv.ParseFloat(sentence[at[2]:at[3]], 64)
	_, decimals, _ := strings.Cut(sentence[at[2]:at[3]], ".")
	return sentence[:at[2]] + change(value, len(decimals)) + sentence[at[3]:]
}

// falsified overstates or understates a number by more than any rounding.
func falsified(random *rand.Rand) func(float64, int) string {
	return func(value float64, decimals int) string {
		factors := []float64{0.5, 1.5, 2, 3, 10}
		if value > 50 {
			factors = []float64{0.5, 0.7, 0.8}
		}
		step := math.Pow(10, -float64(decimals))
		changed := value * factors[random.IntN(len(factors))]
		if math.Abs(changed-value) < 2*step {
			changed = value + 3*step
		}
		return strconv.FormatFloat(changed, 'f', decimals, 64)
	}
}

func rounded(value float64, decimals int) string {
	return strconv.FormatFloat(value, 'f', max(decimals-1, 0), 64)
}

// citing writes a sentence in one of the ways in which texts cite. The sentence has %s where its citation goes.
func citing(way int, sentence string, p arxiv.Paper) []cite.Document {
	with := func(marker string) string { return strings.Replace(sentence, "%s", marker, 1) + "\n" }
	entry := fmt.Sprintf("@misc{work, eprint={%s}}\n", p.ID.Base)
	switch way % 4 {
	case 0:
		return []cite.Document{cite.Read("answer.md", with("(arXiv:"+p.ID.Base+")"))}
	case 1:
		return []cite.Document{cite.Read("answer.md", with("[1]")+"\n## References\n\n[1] "+p.ID.AbsURL()+"\n")}
	case 2:
		return []cite.Document{cite.Read("notes.md", with("[@work]")), cite.Read("refs.bib", entry)}
	}
	return []cite.Document{cite.Read("paper.tex", "\\section{Related work}\n"+strings.ReplaceAll(with(`\cite{work}`), "%", `\%`)), cite.Read("refs.bib", entry)}
}

func isFlagged(b testing.TB, service *core.Service, documents []cite.Document, codes ...string) bool {
	v, err := service.Verifier.VerifyWith(b.Context(), documents, verify.Options{OwnText: true})
	if err != nil {
		b.Fatal(err)
	}
	for _, c := range v.Citations {
		if slices.ContainsFunc(c.Findings, func(f judge.Finding) bool { return slices.Contains(codes, f.Code) }) {
			return true
		}
	}
	return false
}

// measureClaims writes claims about real papers. A swapped name is that of another paper in the same category.
func measureClaims(b testing.TB, count int) (a claimAccuracy) {
	papers, _ := realPapers(b)
	methods := methodsOf(sample(papers, len(papers)))
	service, random := realRig(b).Service, rand.New(rand.NewPCG(*seed, 1))
	for i, m := range methods[:count] {
		other := methods[count+(i*7)%(len(methods)-count)]
		for _, candidate := range methods[count+i:] {
			if slices.Equal(candidate.Categories[:min(len(candidate.Categories), 1)], m.Categories[:min(len(m.Categories), 1)]) {
				other = candidate
				break
			}
		}
		try := func(t *tally, isWrong bool, sentence string, codes ...string) {
			if t.add(isFlagged(b, service, citing(i, sentence, m.Paper), codes...)) != isWrong && testing.Verbose() {
				fmt.Printf("%s %s: %s\n", map[bool]string{true: "MISSED", false: "ACCUSED"}[isWrong], m.ID.Base, sentence)
			}
		}
		described := func(name, subject string) string {
			return []string{name + " %s addresses " + subject + ".", name + " addresses " + subject + " %s.", "One method for " + subject + " is " + name + " %s."}[i%3]
		}
		try(&a.wrongFigures, true, withFigure(m.result, falsified(random))+" %s.", "figure")
		try(&a.wrongNames, true, described(other.name, []string{other.subject, m.subject}[i/3%2]), "name")
		for _, sentence := range []string{
			m.result + " %s.",
			withFigure(m.result, rounded) + " %s.",
			described(m.name, m.subject),
			[]string{
				"This line of work on " + m.subject + " outperforms " + other.name + " %s.",
				other.name + " struggles with " + m.subject + " %s.",
				"Unlike " + other.name + ", " + m.name + " %s addresses " + m.subject + ".",
				"Our system is " + strconv.Itoa(11+i%80) + "% better than " + m.name + " %s at " + m.subject + ".",
			}[i/4%4],
		} {
			try(&a.sound, false, sentence, "name", "figure")
		}
	}
	a.swappedInReports = swapInReports(b, service, random)
	return a
}

// swapInReports falsifies, one at a time, the numbers in sentences that language models really wrote.
func swapInReports(b testing.TB, service *core.Service, random *rand.Rand) (flagged tally) {
	for _, name := range []string{"deepresearcher", "deepscholar", "gpt41", "search-gpt41"} {
		text, err := os.ReadFile(testkit.Data(b, "citations/llm-"+name+"-kvcache.md"))
		if err != nil {
			b.Fatal(err)
		}
		for _, c := range verified(b, service, cite.Read("report.md", string(text))).Citations {
			for _, claim := range c.Claims {
				if c.Record == nil || claim.Others > 0 || !measured.MatchString(claim.Text) {
					continue
				}
				sentence := strings.TrimSuffix(withFigure(claim.Text, falsified(random)), ".") + " %s."
				if !flagged.add(isFlagged(b, service, citing(0, sentence, c.Record.Paper), "figure")) && testing.Verbose() {
					fmt.Printf("MISSED IN A REPORT %s: %s\n", c.ID, sentence)
				}
			}
		}
	}
	return flagged
}

// quoteBodies credits one in so many real papers with sentences of their own bodies, while only the abstract is at hand.
func quoteBodies(b testing.TB, oneIn int) (flagged tally) {
	asked := askedPapers(b)
	papers := make([]arxiv.Paper, len(asked))
	for i, p := range asked {
		papers[i] = arxiv.Paper{ID: arxiv.ID{Base: p.ID, Version: 1}, Title: p.Title, Abstract: p.Abstract, Authors: []string{"A. Author"}}
	}
	service := rigOf(b, papers).Service
	for i, p := range asked {
		for _, sentence := range words.Sentences(strings.Join(p.Paragraphs, " ")) {
			if pronoun.MatchString(sentence) {
				sentence = firstPerson.ReplaceAllString(sentence, "The authors ")
			}
			if i%oneIn != 0 || !anyNumber.MatchString(sentence) || pronoun.MatchString(sentence) {
				continue
			}
			sentence = strings.TrimRight(sentence, ". ") + " %s."
			if flagged.add(isFlagged(b, service, citing(0, sentence, papers[i]), "figure")) && testing.Verbose() {
				fmt.Printf("ACCUSED IN A BODY %s: %s\n", p.ID, sentence)
			}
		}
	}
	return flagged
}

// BenchmarkQuotations holds runs of real papers' words against their abstracts: true ones from the body, and the abstract's own with a word changed.
func BenchmarkQuotations(b *testing.B) {
	var sentences, runs, changed tally
	for _, p := range askedPapers(b) {
		for _, sentence := range words.Sentences(strings.Join(p.Paragraphs, " ")) {
			if all := strings.Fields(sentence); len(all) >= 10 {
				sentences.add(quote.Altered(p.Abstract, sentence))
				runs.add(quote.Altered(p.Abstract, strings.Join(all[2:10], " ")))
			}
		}
		for _, sentence := range words.Sentences(p.Abstract) {
			if all := strings.Fields(sentence); len(all) >= 10 {
				all[5] = "never"
				changed.add(quote.Altered(p.Abstract, strings.Join(all[2:10], " ")))
			}
		}
	}
	sentences.report(b, "true-sentences-flagged")
	runs.report(b, "true-runs-flagged")
	changed.report(b, "changed-runs-flagged")
}

func BenchmarkClaims(b *testing.B) {
	a := measureClaims(b, 300)
	a.wrongFigures.report(b, "wrong-figures-flagged")
	a.wrongNames.report(b, "wrong-names-flagged")
	a.sound.report(b, "sound-flagged")
	quoteBodies(b, 1).report(b, "true-from-bodies-flagged")
	a.swappedInReports.report(b, "swapped-in-reports-flagged")
}
