package skill_test

import (
	"compress/gzip"
	"encoding/json"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/skill"
)

// refusal is why a quotation from a paper is refused as evidence for a claim about it, or "".
func refusal(p arxiv.Paper, claim, quotation string) (faults string) {
	report := skill.Report{Claim: claim, About: p.ID.Base, Verdict: skill.Supported}
	report.Evidence = []skill.Evidence{{ID: p.ID.Base, Quote: quotation, Stance: skill.Supports}}
	for _, problem := range skill.Apply(skill.Trail{Read: []arxiv.Paper{p}}, report).Problems {
		faults += problem.Rule + ": " + problem.Message + "\n"
	}
	return faults
}

// tally counts the refusals in each kind of case.
type tally map[string][2]int

func (t tally) add(kind string, refused bool) {
	n := t[kind]
	if n[1]++; refused {
		n[0]++
	}
	t[kind] = n
}

func (t tally) expect(tb testing.TB, kind string, least, most float64) {
	tb.Helper()
	share := float64(t[kind][0]) / float64(t[kind][1])
	tb.Logf("%s: %d of %d refused (%.1f%%)", kind, t[kind][0], t[kind][1], 100*share)
	if !(share >= least && share <= most) {
		tb.Errorf("%s: want from %.0f%% to %.0f%%", kind, 100*least, 100*most)
	}
}

func TestClippedQuotationsOfRealAbstracts(t *testing.T) {
	t.Parallel()
	table, err := os.ReadFile(testkit.Fixture("clipped-quotations.tsv"))
	expect.NoError(t, err)
	inTable := words.Set(string(table))
	papers := rig.SomeRealPapers(t, func(l rig.RealLine) bool { return inTable[l.ID] || l.Index%45 == 1 })
	byID := map[string]arxiv.Paper{}
	for _, p := range papers {
		byID[p.ID.Base] = p
	}
	counts := tally{}
	try := func(kind string, p arxiv.Paper, quotation string) {
		counts.add(kind, strings.Contains(refusal(p, quotation, quotation), "leaves out"))
	}
	for _, row := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		cells := strings.Split(row, "\t")
		start, _ := strconv.Atoi(cells[1])
		end, _ := strconv.Atoi(cells[2])
		try(cells[4]+" "+cells[3], byID[cells[0]], byID[cells[0]].Abstract[start:end])
	}
	const clause = `((?:[\w-]+ ){4,}[\w-]+)`
	cuts := map[string]*regexp.Regexp{
		"after a negator":       regexp.MustCompile(` (?:do not|does not|cannot|never|no longer) (?:only .*|just .*|merely .*|` + clause + `)`),
		"before a condition":    regexp.MustCompile(clause + `,? (?:only if|only when|unless|provided that|as long as) `),
		"after a condition":     regexp.MustCompile(`^(?:If|When|Unless) [^,]+, ` + clause),
		"a finding, to its end": regexp.MustCompile(`^(?:We|Our results|Experiments) (?:show|find|demonstrate) that ` + clause + `\.$`),
		"a first clause":        regexp.MustCompile(`^` + clause + `(?:;|, (?:but|while|whereas|and)) `),
	}
	for _, p := range slices.DeleteFunc(papers, func(p arxiv.Paper) bool { return inTable[p.ID.Base] }) {
		for _, sentence := range skill.Sentences(p) {
			for kind, cut := range cuts {
				if m := cut.FindStringSubmatch(sentence); m != nil && m[1] != "" {
					try(kind, p, m[1])
				}
			}
		}
	}
	counts.expect(t, "dev clipped", 0.8, 1)
	counts.expect(t, "dev sound", 0, 0.2)
	counts.expect(t, "test clipped", 0.8, 1)
	counts.expect(t, "test sound", 0, 0.2)
	counts.expect(t, "after a negator", 0.95, 1)
	counts.expect(t, "before a condition", 0.85, 1)
	counts.expect(t, "after a condition", 0.85, 1)
	counts.expect(t, "a finding, to its end", 0, 0.02)
	counts.expect(t, "a first clause", 0, 0.03)
}

type labelledClaim struct {
	Claim, Title, Label string
	Abstract            []string
	Evidence            []int
}

func labelledClaims(t *testing.T) (claims []labelledClaim) {
	testkit.Bulk(t)
	file, err := os.Open(testkit.Data(t, "labelled/claims-dev.jsonl.gz"))
	expect.NoError(t, err)
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	expect.NoError(t, err)
	for records := json.NewDecoder(unzipped); records.More(); {
		var c labelledClaim
		expect.NoError(t, records.Decode(&c))
		claims = append(claims, c)
	}
	return claims
}

// The first half of the claims was used for tuning.
func TestSupportOnLabelledClaims(t *testing.T) {
	t.Parallel()
	claims := labelledClaims(t)
	counts := tally{}
	for i, c := range claims {
		split := [2]string{"dev ", "test "}[2*i/len(claims)]
		p := sample.Paper("2401.00001", c.Title, strings.Join(c.Abstract, " "))
		isRefused := func(claim string, sentence int) bool {
			return strings.Contains(refusal(p, claim, c.Abstract[sentence]), "support: ")
		}
		all := true
		for _, sentence := range c.Evidence {
			refused := isRefused(c.Claim, sentence)
			counts.add(split+"evidence", refused)
			all = all && refused
		}
		if len(c.Evidence) > 0 {
			counts.add(split+"all of a claim's evidence", all)
		}
		counts.add(split+"another paper", isRefused(claims[(i+101)%len(claims)].Claim, len(c.Abstract)/2))
	}
	for _, split := range []string{"dev ", "test "} {
		counts.expect(t, split+"evidence", 0, 0.15)
		counts.expect(t, split+"all of a claim's evidence", 0, 0.08)
		counts.expect(t, split+"another paper", 0.9, 1)
	}
}

func TestSupportWithinMachineLearning(t *testing.T) {
	t.Parallel()
	const laterHalf = 56_000
	papers := rig.SomeRealPapers(t, func(l rig.RealLine) bool { return l.Index >= laterHalf && (l.Index%100 == 0 || l.Index%100 == 40) })
	counts := tally{}
	for i := 0; i+1 < len(papers); i += 2 {
		sentences, others := skill.Sentences(papers[i]), skill.Sentences(papers[i+1])
		why := refusal(papers[i], others[len(others)/2], sentences[len(sentences)/2])
		counts.add("another paper", strings.Contains(why, "support: "))
	}
	counts.expect(t, "another paper", 0.85, 1)
}
