package benchmarks

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/cite"
	"github.com/papersift/papersift/internal/verify/judge"
)

func verified(b testing.TB, service *core.Service, documents ...cite.Document) verify.Result {
	b.Helper()
	v, err := service.Verifier.Verify(b.Context(), documents)
	if err != nil {
		b.Fatal(err)
	}
	return v
}

// tally counts hits among tries.
type tally struct{ hits, tries int }

func (t *tally) add(hit bool) bool {
	t.tries++
	if hit {
		t.hits++
	}
	return hit
}

func (t tally) report(b *testing.B, name string) {
	b.ReportMetric(100*float64(t.hits)/float64(t.tries), "%"+name)
	fmt.Printf("%s: %d of %d\n", name, t.hits, t.tries)
}

// show prints a citation that counts against a figure, with -v.
func show(why string, c verify.Citation) {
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
	Key     string `json:"bibtex_key"`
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

// anyID is deliberately simpler than the reader that it measures.
var anyID = regexp.MustCompile(`(?i)(?:arxiv|eprint)[^\n]{0,25}?\b(\d{4}\.\d{4,5}|[a-z-]+/\d{7})`)

// accuracy is the verifier's score on ids that the real records cover.
type accuracy struct {
	fakes      tally // flagged, of citations with a false title, author or id
	venueFakes tally // flagged, of those with only a false venue
	errors     tally // of real citations
	warnings   tally // of real citations
	found      tally // of the ids that a simple pattern sees
}

var venueKinds = []string{"wrong_venue", "nonexistent_venue", "preprint_as_published", "arxiv_version_mismatch"}

func measureAccuracy(b testing.TB) accuracy {
	_, covered := realPapers(b)
	service := realRig(b).Service
	var a accuracy
	for _, name := range []string{"hallmark-dev_public.jsonl", "hallmark-gptzero_neurips2025.jsonl"} {
		for _, item := range jsonLines[labelled](b, "labelled/"+name) {
			if len(item.Covered) > 0 {
				a.addLabelled(item, verified(b, service, item.document()).ProblemsFirst()[0])
			}
		}
	}
	for _, d := range realDocuments(b) {
		a.addDocument(d, verified(b, service, d), covered)
	}
	return a
}

func (a *accuracy) addReal(c verify.Citation) {
	if a.errors.add(c.Severity() == verify.Failed) {
		show("ERROR", c)
	}
	if a.warnings.add(c.Severity() == verify.Doubted) {
		show("WARNING", c)
	}
}

func (a *accuracy) addLabelled(item labelled, c verify.Citation) {
	flagged := c.Severity() == verify.Failed || c.Severity() == verify.Doubted
	switch {
	case item.Label == "VALID":
		a.addReal(c)
	case slices.Contains(venueKinds, item.Kind):
		a.venueFakes.add(flagged)
	case !a.fakes.add(flagged):
		show("MISSED", c)
	}
}

func (a *accuracy) addDocument(d cite.Document, result verify.Result, covered map[string]bool) {
	read := map[string]bool{}
	for _, c := range result.Citations {
		read[c.Reference.ID.Base] = true
		if covered[c.Reference.ID.Base] {
			a.addReal(c)
		}
	}
	counted := map[string]bool{}
	for _, match := range anyID.FindAllStringSubmatch(d.Text, -1) {
		id := match[1]
		if !covered[id] || counted[id] {
			continue
		}
		counted[id] = true
		if !a.found.add(read[id]) && testing.Verbose() {
			fmt.Println("NOT FOUND", filepath.Base(d.Name), id)
		}
	}
}

func BenchmarkVerifyAccuracy(b *testing.B) {
	a := measureAccuracy(b)
	a.fakes.report(b, "fakes-flagged")
	a.venueFakes.report(b, "venue-fakes-flagged")
	a.errors.report(b, "real-with-error")
	a.warnings.report(b, "real-with-warning")
	a.found.report(b, "ids-found")
}
