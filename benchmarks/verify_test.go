package benchmarks

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/cite"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/judge"
	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/testkit/rig"
)

var loaded struct {
	sync.Once
	papers  []arxiv.Paper
	covered map[string]bool
}

func realPapers(b *testing.B) ([]arxiv.Paper, map[string]bool) {
	testkit.Data(b, "papers.jsonl.gz")
	loaded.Do(func() {
		loaded.papers, loaded.covered = rig.RealPapers(b), map[string]bool{}
		for _, p := range loaded.papers {
			loaded.covered[p.ID.Base] = true
		}
	})
	return loaded.papers, loaded.covered
}

// realRig has a clock later than every real record.
func realRig(b *testing.B, papers []arxiv.Paper) *rig.Rig {
	r := rig.New(b, papers)
	r.Clock.Set(r.Clock.Now().AddDate(0, 9, 0))
	return r
}

func verify(b *testing.B, service *core.Service, documents ...cite.Document) core.Verification {
	b.Helper()
	v, err := service.Verify(b.Context(), documents)
	if err != nil {
		b.Fatal(err)
	}
	return v
}

func jsonLines[T any](b *testing.B, name string) []T {
	data, err := os.ReadFile(testkit.Data(b, name))
	if err != nil {
		b.Fatal(err)
	}
	var all []T
	for line := range strings.Lines(string(data)) {
		var item T
		if err := json.Unmarshal([]byte(line), &item); err != nil {
			b.Fatal(err)
		}
		all = append(all, item)
	}
	return all
}

// tally counts hits among tries.
type tally struct{ hits, tries int }

func (t *tally) add(hit bool) bool {
	if t.tries++; hit {
		t.hits++
	}
	return hit
}

func (t tally) report(b *testing.B, name string) {
	b.ReportMetric(100*float64(t.hits)/float64(t.tries), "%"+name)
	fmt.Printf("%s: %d of %d\n", name, t.hits, t.tries)
}

// show prints a citation that counts against a figure, with -v.
func show(why string, c core.Citation) {
	if testing.Verbose() {
		fmt.Printf("%s %s %s %s\n    %.400s\n", why, filepath.Base(c.Where()), c.ID, c.Status, c.Cited.Text)
		for _, f := range c.Findings {
			if f.Level != judge.Note {
				fmt.Printf("    %s %s: %s [%.150s] [%.150s]\n", f.Level, f.Code, f.Message, f.Cited, f.Actual)
			}
		}
	}
}

type labelled struct {
	Label   string
	Kind    string `json:"hallucination_type"`
	Type    string `json:"bibtex_type"`
	Fields  map[string]string
	Covered []string `json:"covered_ids"`
}

func (l labelled) document() cite.Document {
	text := "@" + l.Type + "{item,\n"
	for name, value := range l.Fields {
		// A few values were cut off inside their braces.
		value += strings.Repeat("}", max(strings.Count(value, "{")-strings.Count(value, "}"), 0))
		text += "  " + name + " = {" + value + "},\n"
	}
	if !strings.Contains(text, l.Covered[0]) {
		text += "  eprint = {" + l.Covered[0] + "},\n"
	}
	return cite.Read(l.Kind+".bib", text+"}\n")
}

// withCitedVersions gives a record whose version is unknown the highest one
// cited. The stand-in would call it v1, and so deny versions that do exist.
func withCitedVersions(papers []arxiv.Paper, documents []cite.Document) []arxiv.Paper {
	highest := map[string]int{}
	for _, d := range documents {
		for _, ref := range d.References {
			highest[ref.ID.Base] = max(highest[ref.ID.Base], ref.ID.Version)
		}
	}
	papers = slices.Clone(papers)
	for i, p := range papers {
		if p.ID.Version == 0 {
			papers[i].ID.Version = highest[p.ID.Base]
		}
	}
	return papers
}

// anyID is deliberately simpler than the reader that it measures.
var anyID = regexp.MustCompile(`(?i)(?:arxiv|eprint)[^\n]{0,25}?\b(\d{4}\.\d{4,5}|[a-z-]+/\d{7})`)

// BenchmarkVerifyAccuracy scores the verifier on ids that the real records cover.
func BenchmarkVerifyAccuracy(b *testing.B) {
	papers, covered := realPapers(b)
	documents, err := cite.ReadPath(b.Context(), testkit.Data(b, "citations"))
	if err != nil {
		b.Fatal(err)
	}
	service := realRig(b, withCitedVersions(papers, documents)).Service
	var fakes, venueFakes, errors, warnings, found tally
	countReal := func(c core.Citation) {
		if errors.add(c.Severity() == core.Failed) {
			show("ERROR", c)
		}
		if warnings.add(c.Severity() == core.Doubted) {
			show("WARNING", c)
		}
	}
	for _, item := range slices.Concat(jsonLines[labelled](b, "labelled/hallmark-dev_public.jsonl"), jsonLines[labelled](b, "labelled/hallmark-gptzero_neurips2025.jsonl")) {
		if len(item.Covered) == 0 {
			continue
		}
		c := verify(b, service, item.document()).ProblemsFirst()[0]
		switch flagged := c.Severity() == core.Failed || c.Severity() == core.Doubted; {
		case item.Label == "VALID":
			countReal(c)
		case slices.Contains([]string{"wrong_venue", "nonexistent_venue", "preprint_as_published", "arxiv_version_mismatch"}, item.Kind):
			venueFakes.add(flagged)
		case !fakes.add(flagged):
			show("MISSED", c)
		}
	}
	for _, d := range documents {
		seen := map[string]bool{}
		for _, c := range verify(b, service, d).Citations {
			if seen[c.Reference.ID.Base] = true; covered[c.Reference.ID.Base] {
				countReal(c)
			}
		}
		for _, m := range anyID.FindAllStringSubmatch(d.Text, -1) {
			if id := m[1]; covered[id] && !seen["counted "+id] {
				if seen["counted "+id] = true; !found.add(seen[id]) && testing.Verbose() {
					fmt.Println("NOT FOUND", filepath.Base(d.Name), id)
				}
			}
		}
	}
	fakes.report(b, "fakes-flagged")
	venueFakes.report(b, "venue-fakes-flagged")
	errors.report(b, "real-with-error")
	warnings.report(b, "real-with-warning")
	found.report(b, "ids-found")
}
