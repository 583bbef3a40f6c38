package importer_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/export"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/text/bibtex"
)

// realFile imports a real bibliography twice, with an arXiv that has the real records of the ids in it.
func realFile(t *testing.T, path string) (h home, text string) {
	data, err := os.ReadFile(path)
	expect.NoError(t, err)
	text = string(data)
	h = newHome(t, slices.DeleteFunc(slices.Clone(realPreprints(t)), func(p arxiv.Paper) bool { return !strings.Contains(text, p.ID.Base) }))
	first := h.add(path)
	once := h.export(export.JSON, true)
	for i, again := range h.add(path).Taken {
		if again.Action != library.Unchanged && again.Action != first.Taken[i].Action || again.Action == library.Added {
			t.Errorf("imported again, %s was %s", again.Where, again.Action)
		}
	}
	expect.Equal(t, "the library is as it was", h.export(export.JSON, true) == once, true)
	return h, text
}

var preprints []arxiv.Paper

func realPreprints(t *testing.T) []arxiv.Paper {
	if preprints == nil {
		cited := map[string]bool{}
		files, _ := filepath.Glob(filepath.Join(testkit.Data(t, "citations"), "*"))
		for _, path := range files {
			data, _ := os.ReadFile(path)
			for _, id := range regexp.MustCompile(`\d{4}\.\d{4,5}`).FindAllString(string(data), -1) {
				cited[id] = true
			}
		}
		preprints = rig.SomeRealPapers(t, func(line rig.RealLine) bool { return cited[line.ID] })
	}
	return preprints
}

func TestRealBibTeXComesOutWithEveryEntryKeyAndField(t *testing.T) {
	t.Parallel()
	testkit.Bulk(t)
	files, _ := filepath.Glob(filepath.Join(testkit.Data(t, "citations"), "*.bib"))
	total := 0
	for _, path := range files {
		h, text := realFile(t, path)
		out := map[string]bibtex.Entry{}
		for _, e := range bibtex.Parse(h.export(export.BibTeX, true)) {
			out[e.Key] = e
		}
		keys := map[string]bool{}
		for _, in := range bibtex.Parse(text) {
			if !in.IsReference() || keys[in.Key] {
				continue
			}
			keys[in.Key] = true
			total++
			got := out[in.Key]
			expect.Equal(t, path+": the type of "+in.Key, got.Type, in.Type)
			for _, f := range in.Fields {
				isIt := func(g bibtex.Field) bool {
					return g.Name == f.Name && g.Value == f.Value && g.Unexpanded == f.Unexpanded
				}
				if !slices.ContainsFunc(got.Fields, isIt) {
					t.Errorf("%s: %s of %s was %q, and is %q", path, f.Name, in.Key, f.Value, got.Field(f.Name).Value)
				}
			}
		}
		expect.Equal(t, path+": entries", len(out), len(keys))
	}
	t.Logf("%d entries of %d files", total, len(files))
	expect.Equal(t, "over 1,000 entries", total > 1000, true)
}

func TestRealRISComesOutWithEveryLine(t *testing.T) {
	t.Parallel()
	testkit.Bulk(t)
	h, text := realFile(t, testkit.Data(t, "citations/ppi-review.ris"))
	out := strings.Split(strings.ReplaceAll(h.export(export.RIS, true), "\r", ""), "ER  - \n")
	flat := func(s string) string { return strings.Join(strings.Fields(s), " ") }
	missing := 0
	for record := range strings.SplitSeq(text, "ER  - \n") {
		_, fields, _ := strings.Cut(strings.TrimSpace(record), "\n") // an ID follows the type
		if !slices.ContainsFunc(out, func(got string) bool { return strings.Contains(flat(got), flat(fields)) }) {
			missing++
		}
	}
	history, err := h.Library.EarlierNotes(t.Context())
	expect.NoError(t, err)
	expect.Equal(t, "records that differ, which is the file's one repeat", fmt.Sprint(missing, len(history), len(out)-1), "1 1 75")
}

func TestRealCSLComesOutWithEveryItem(t *testing.T) {
	t.Parallel()
	testkit.Bulk(t)
	h, text := realFile(t, testkit.Data(t, "citations/deep-review.csl.json"))
	var in, out []map[string]any
	expect.NoError(t, json.Unmarshal([]byte(text), &in))
	expect.NoError(t, json.Unmarshal([]byte(h.export(export.CSLJSON, true)), &out))
	expect.Equal(t, "items", len(out), len(in))
	for _, item := range in {
		if !slices.ContainsFunc(out, func(got map[string]any) bool { return reflect.DeepEqual(got, item) }) {
			t.Errorf("%v changed", item["id"])
		}
	}
}

func TestRealFilesKeepTheirWorksInEveryOtherFormat(t *testing.T) {
	t.Parallel()
	testkit.Bulk(t)
	describe := func(h home) (all []string) {
		for _, p := range h.kept() {
			d := p.Entry.Details()
			all = append(all, fmt.Sprintf("%s|%s|%s|%d|%s|%s|%d", p.Key, paper.TitleKey(d.Title), paper.TitleKey(d.Venue), d.Date.Year, d.DOI, d.Volume, len(p.Tags)))
		}
		return all
	}
	for _, name := range []string{"rlhf-book.bib", "ppi-review.ris", "deep-review.csl.json"} {
		from := newHome(t, nil, rig.Offline)
		from.add(testkit.Data(t, "citations/"+name))
		want := describe(from)
		for _, format := range []export.Format{export.BibTeX, export.RIS, export.CSLJSON, export.JSON} {
			to := newHome(t, nil, rig.Offline)
			to.add(to.write("out"+format.Extension(), from.export(format, true)))
			got := describe(to)
			expect.Equal(t, fmt.Sprint(name, " as ", format), len(got), len(want))
			for _, work := range want {
				if !slices.Contains(got, work) {
					key, _, _ := strings.Cut(work, "|")
					t.Errorf("%s as %s:\n%s became\n%v", name, format, work, slices.DeleteFunc(slices.Clone(got), func(s string) bool { return !strings.HasPrefix(s, key+"|") }))
				}
			}
		}
	}
}
