package report_test

import (
	"cmp"
	"fmt"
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
	"github.com/papersift/papersift/internal/report"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/cite"
	"github.com/papersift/papersift/internal/verify/judge"
)

// In the entries below, a word in capitals stands for a field's value.
var spellOut = strings.NewReplacer(
	"KETTLES", "Boiling Kettles with Gradient Descent",
	"TEAPOTS", "Pouring Teapots without Any Supervision",
	"SPOONS", "Stirring Spoons in Latent Space",
	"PEOPLE", "Lund, Tor and Vik, Ada",
	"NAACL_", "Conference of the North American Chapter of the Association for Computational Linguistics (NAACL)",
	"ICML_", "International Conference on Machine Learning (ICML)",
	"JMLR_", "Journal of Machine Learning Research",
).Replace

func publishingService(t *testing.T) *core.Service {
	people := []string{"Tor Lund", "Ada Vik"}
	r := rig.New(t, append(sample.Papers(),
		sample.Paper("2201.00001", spellOut("KETTLES"), "We boil.", people...),
		sample.Paper("2201.00002", spellOut("TEAPOTS"), "We pour.", people...),
		sample.Paper("2201.00003", "Washing Cups at Very Large Scale", "We wash.", people...)))
	r.Arxiv.Publish(
		standin.Published{Title: spellOut("KETTLES"), Authors: people, Venue: "NAACL", Year: 2023, DOI: "10.99999/naacl.1"},
		standin.Published{Title: spellOut("TEAPOTS"), Authors: people, Venue: "JMLR", Year: 2023},
		standin.Published{Title: spellOut("SPOONS"), Authors: people, Venue: "ICML", Year: 2021, DOI: "10.99999/icml.2"},
		standin.Published{Title: "Washing Cups at Very Large Scale", Authors: people, Venue: `Cups & 100% \input{x} 茶`, Year: 2023, DOI: "10.99999/icml_9"},
	)
	return r.Service
}

func verifiedAll(t *testing.T, service *core.Service, text string) verify.Result {
	return verified(t, service, verify.Options{All: true}, text, bibName)
}

// expectFixed tries several encodings, and requires that nothing is left to find.
func expectFixed(t *testing.T, service *core.Service, text string, o report.PatchOptions) {
	t.Helper()
	text = spellOut(text)
	for _, saved := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"), "% caf\xe9\n" + text} {
		before, after := beforeAndAfter(saved)
		v := verifiedAll(t, service, before)
		p := report.NewPatch(v, o)
		if p.Entries == 0 {
			t.Fatalf("no patch: %q %+v", p.Notes, v.Citations)
		}
		expectApplied(t, p.Diff, after)
		for _, c := range verifiedAll(t, service, after).Citations {
			if c.Status != judge.Verified || len(c.Findings) > 0 {
				t.Errorf("the patched entry is %s: %+v", c.Status, c.Findings)
			}
		}
	}
}

func TestPatchCorrectsWhatTheCatalogsKnow(t *testing.T) {
	service := publishingService(t)
	const spoons = "@inproceedings{k, title = {SPOONS}, author = {PEOPLE}, booktitle = {ICML}, "
	for name, text := range map[string]string{
		"title":   "@inproceedings{k, title = {«Stirring Spoons in Latnet Space→{SPOONS}»}, author = {PEOPLE}, booktitle = {ICML}, year = 2021}",
		"authors": "@inproceedings{k, title = {SPOONS}, author = {Lund, Tor and «Moe, Eli→Vik, Ada»}, booktitle = {ICML}, year = 2021}",
		"year":    spoons + "year = {«2019→2021»}}",
		"date":    spoons + "date = {«2019-07-02→2021»}}",
		"DOI":     spoons + `year = 2021, doi = {«10.99999/icml\_9→10.99999/icml.2»}, url = {https://doi.org/«10.99999/icml_9→10.99999/icml.2»}}`,
		"venue": `@string{nips = "NeurIPS"}
@«article→inproceedings»{k,
  title = {SPOONS},
  author = {PEOPLE},
  «journal = nips→booktitle = {ICML_}», % as I recall
«  volume = 33, pages = {1--9},
→»  year = {«2020→2021»},
}`,
		"a venue that held the id": "@inproceedings{k, title = {KETTLES}, author = {PEOPLE}, booktitle = {«ICML→NAACL_»}, " +
			"«pages = {arXiv:2201.00001}, →»year = {2023}«→, eprint = {2201.00001}, archivePrefix = {arXiv}»}",
		"duplicates": spoons + "year = {«2019→2021»}}\n" + spoons + "year = {«2018→2021»}}",
	} {
		t.Run(name, func(t *testing.T) { expectFixed(t, service, text+"\n", report.PatchOptions{}) })
	}
}

var preprints = map[string]string{
	"Google Scholar": `@«article→inproceedings»{a,
  title={KETTLES},
  author={PEOPLE},
  «journal={arXiv preprint arXiv:2201.00001}→booktitle={NAACL_}»,
  year={«2022}→2023},
  doi={10.99999/naacl.1},
  eprint={2201.00001},
  archivePrefix={arXiv}»
}`,
	"aligned": `@«Misc→Article»{b,
  title         = {TEAPOTS},
  author        = {PEOPLE},
  year          = {«2022→2023»},
«→  journal       = {JMLR_},
»  eprint        = {2201.00002},
  archivePrefix = {arXiv},
«  doi           = {10.48550/arXiv.2201.00002},
  note          = {Preprint. Under review.}
→»}`,
	"ADS": `@«ARTICLE→INPROCEEDINGS»{c,
       author = {PEOPLE},
        title = "{KETTLES}",
    «  journal = {arXiv e-prints}→booktitle = {NAACL_}»,
         year = «2022→{2023}»,
«        month = jan,
          eid = {arXiv:2201.00001},
→          doi = {10.99999/naacl.1},
»archivePrefix = {arXiv},
       eprint = {2201.00001}
}`,
	"quotes and leading commas": `@article{d
  , title = "TEAPOTS"
  , author = "PEOPLE"
  , journal = "«CoRR→JMLR_»"
  , «volume = "abs/2201.00002"
  , →»year = "«2022"→2023"
  , eprint = "2201.00002"
  , archivePrefix = "arXiv"»
}`,
	"an empty field, and a note of one's own": "@«misc→inproceedings»{e, title = {KETTLES}, author = {PEOPLE}, doi = {«→10.99999/naacl.1»}, " +
		"«howpublished = {arXiv:2201.00001}, →»note = {Preprint with code}«→, booktitle = {NAACL_}, year = {2023}, eprint = {2201.00001}, archivePrefix = {arXiv}»}",
	"no id": "@article{f, title = {TEAPOTS}, author = {PEOPLE}, journal = {«arXiv preprint→JMLR_»}, " +
		"year = {2023}«→, eprint = {2201.00002}, archivePrefix = {arXiv}»}",
}

func TestPatchToThePublishedVersion(t *testing.T) {
	service := publishingService(t)
	published := report.PatchOptions{Published: true}
	for name, text := range preprints {
		t.Run(name, func(t *testing.T) {
			expectFixed(t, service, text+"\n", published)
			before, _ := beforeAndAfter(spellOut(text))
			if p := report.NewPatch(verifiedAll(t, service, before), report.PatchOptions{}); len(p.Diff) > 0 {
				t.Errorf("it was not asked for:\n%s", p.Diff)
			}
		})
	}
	expectFixed(t, service, "@«online→article»{k, title = {TEAPOTS}, author = {PEOPLE}, date = {«2022-01-05→2023»}, "+
		"«→journaltitle = {JMLR_}, eprint = {2201.00002}, eprinttype = {arxiv}, »url = {https://arxiv.org/abs/2201.00002}}\n", published)
}

func TestPatchLeavesARemarkOnAnotherPaperAlone(t *testing.T) {
	const entry = "@misc{a, title = {KETTLES}, author = {PEOPLE}, eprint = {%[1]s}, url = {https://arxiv.org/abs/%[1]s}, note = {arXiv:%[1]s [cs]},\n" +
		"  annote = {compare with arXiv:2201.00002}, comment = {better than 2201.00002}, addendum = {see also https://arxiv.org/abs/2201.00002}}\n"
	service := publishingService(t)
	patch := report.NewPatch(verifiedAll(t, service, spellOut(fmt.Sprintf(entry, "2201.00002"))), report.PatchOptions{})
	changed, unchanged, _ := strings.Cut(spellOut(fmt.Sprintf(entry, "2201.00001")), "\n")
	expect.Note(t, []string{string(patch.Diff)}, "+"+changed+"\n "+unchanged)
}

func TestAPublishedVersionHasItsVolumeAndPages(t *testing.T) {
	r := rig.New(t, []arxiv.Paper{sample.Paper("2201.00001", spellOut("KETTLES"), "We boil.", "Tor Lund")})
	r.Arxiv.Publish(standin.Published{Title: spellOut("KETTLES"), Authors: []string{"Tor Lund"}, Venue: "JMLR", Year: 2023, Volume: "24", Pages: "101-130"})
	const entry = "@article{a, title = {KETTLES}, author = {Tor Lund}, journal = {CoRR}, volume = {abs/2201.00001}, year = 2022}\n"
	v := verifiedAll(t, r.Service, spellOut(entry))
	patch := string(report.NewPatch(v, report.PatchOptions{Published: true}).Diff)
	expect.Note(t, []string{patch}, "volume = {24}")
	expect.Note(t, []string{patch}, "pages = {101--130}")

	found, err := r.Service.Verifier.FindPublished(t.Context(), []paper.Paper{*v.Citations[0].Record})
	expect.NoError(t, err)
	for format, want := range map[export.Format]string{
		export.BibTeX:  "volume = {24},\n  pages = {101--130}",
		export.RIS:     "VL  - 24\r\nSP  - 101\r\nEP  - 130",
		export.CSLJSON: `"page": "101-130"`,
	} {
		expect.Note(t, []string{string(export.Render(format, found.Papers, export.Options{}))}, want)
	}
}

func TestEntriesThatAreLeftToAPerson(t *testing.T) {
	service := publishingService(t)
	const kettles = "title = {KETTLES}, author = {PEOPLE}, year = 2023, "
	for note, text := range map[string]string{
		"inherits fields":         "@misc{k, " + kettles + "eprint = {2201.00001}, crossref = {v}}",
		"other entries inherit":   "@misc{K, " + kettles + "eprint = {2201.00001}} @misc{child, crossref = {k}}",
		"it is a @phdthesis":      "@phdthesis{k, " + kettles + "eprint = {2201.00001}}",
		"does not define":         "@inproceedings{k, " + kettles + "booktitle = ICML}",
		"would lose its arXiv id": "@article{k, " + kettles + "journal = {arXiv:2201.00001}, eprint = {hal-0123}, eprinttype = {hal}}",
	} {
		p := report.NewPatch(verifiedAll(t, service, spellOut(text)), report.PatchOptions{Published: true})
		if len(p.Diff) > 0 || len(p.Notes) != 1 || !strings.Contains(p.Notes[0], note) {
			t.Errorf("want only a note with %q; got %q and:\n%s", note, p.Notes, p.Diff)
		}
	}
}

func run(t *testing.T, program string, args ...string) string {
	t.Helper()
	output, err := exec.Command(testkit.Program(t, program), args...).CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, output)
	}
	return string(output)
}

func write(t *testing.T, name, text string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

// publish patches text in a new working folder.
func publish(t *testing.T, service *core.Service, text string) (p report.Patch, after string) {
	t.Helper()
	p = report.NewPatch(verifiedAll(t, service, text), report.PatchOptions{Published: true})
	here, _ := os.Getwd()
	t.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(here))
	write(t, "fixes.patch", string(p.Diff))
	run(t, "git", "apply", "fixes.patch")
	data, _ := os.ReadFile(bibName)
	return p, string(data)
}

func TestPublishedEntriesCompile(t *testing.T) {
	text := "@misc{cups, title = {Washing Cups at Very Large Scale}, author = {PEOPLE}, eprint = {2201.00003}}\n"
	for _, entry := range preprints {
		before, _ := beforeAndAfter(entry)
		text += before + "\n"
	}
	p, after := publish(t, publishingService(t), spellOut(text))
	if p.Published != len(preprints)+1 {
		t.Errorf("%d were published:\n%s", p.Published, after)
	}
	write(t, "refs.bib", after)
	write(t, "doc.aux", "\\citation{*}\n\\bibstyle{plain}\n\\bibdata{refs}\n")
	write(t, "doc.tex", `\documentclass{article}\begin{document}\bibliography{refs}\end{document}`)
	if said := run(t, "bibtex", "doc"); strings.Contains(said, "Warning") {
		t.Errorf("%s\n%s", said, after)
	}
	run(t, "pdflatex", "-interaction=nonstopmode", "-no-shell-escape", "-draftmode", "doc")
	if bbl, _ := os.ReadFile("doc.bbl"); !strings.Contains(string(bbl), `Cups \& 100\%`) {
		t.Errorf("the venue is not text:\n%s", bbl)
	}
}

func TestPublishingARealBibliographyBringsNoNewFinding(t *testing.T) {
	if testing.Short() {
		t.Skip("loads every real record")
	}
	catalog, err := standin.LoadPublished(testkit.Data(t, "published.jsonl.gz"))
	if err != nil {
		t.Fatal(err)
	}
	text, err := os.ReadFile(testkit.Data(t, "citations/rlhf-course.bib"))
	if err != nil {
		t.Fatal(err)
	}
	isCited, d := map[string]bool{}, cite.Read("refs.bib", string(text))
	for _, ref := range slices.Concat(d.References, d.WithoutID) {
		isCited[ref.ID.Base], isCited[firstWords(judge.TitleToFind(ref))] = true, true
	}
	r := rig.New(t, rig.SomeRealPapers(t, func(l rig.RealLine) bool { return isCited[l.ID] }))
	r.Arxiv.Publish(slices.DeleteFunc(catalog, func(p standin.Published) bool {
		return !isCited[firstWords(p.Title)]
	})...)
	before := verifiedAll(t, r.Service, string(text))
	p, patched := publish(t, r.Service, string(text))
	after := verifiedAll(t, r.Service, patched)
	expect.NoError(t, cmp.Or(before.CatalogOutage, after.CatalogOutage))
	if p.Published < 5 || len(after.Citations) != len(before.Citations) {
		t.Fatalf("%d were published, and %d citations became %d", p.Published, len(before.Citations), len(after.Citations))
	}
	for i, now := range after.Citations {
		was := before.Citations[i]
		if now.Cited.Key != was.Cited.Key || was.ID != "" && was.Fixes.ID == "" && now.ID != was.ID {
			t.Errorf("%s (%s) became %s (%s)", was.Cited.Key, was.ID, now.Cited.Key, now.ID)
		}
		for _, f := range now.Findings {
			isOld := slices.ContainsFunc(was.Findings, func(old judge.Finding) bool { return old.Code == f.Code })
			if !isOld && f.Code != "published" { // once its authors are right, a preprint's paper can be found
				t.Errorf("%s: %s", now.Cited.Key, f.Message)
			}
		}
	}
}

// firstWords is cheap, and keeps a cited title's near neighbours among the records.
func firstWords(title string) string { return strings.ToLower(title[:min(len(title), 12)]) }
