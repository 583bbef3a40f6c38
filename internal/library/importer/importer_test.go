package importer_test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/export"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/library/importer"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/cite"
)

type home struct {
	*core.Service
	rig *rig.Rig
	t   *testing.T
	dir string
}

const title = "Sparse Lanterns for Nocturnal Navigation"

// newHome has an arXiv with one preprint, unless papers are given.
func newHome(t *testing.T, papers []arxiv.Paper, adjust ...func(*config.Config)) home {
	if papers == nil {
		papers = []arxiv.Paper{rig.Invented(1, title, "cs.LG", "Ada Quill", "Bo Reed")}
	}
	r := rig.On(t, standin.New(papers), adjust...)
	return home{r.Service, r, t, t.TempDir()}
}

func (h home) write(name, text string) string {
	path := filepath.Join(h.dir, name)
	expect.NoError(h.t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func (h home) add(path string) library.GetResult {
	h.t.Helper()
	im := importer.Import{Library: h.Library, Verifier: h.Verifier, Catalogs: h.Catalogs, Files: verify.Files(h.Config)}
	documents, err := cite.Files{Cache: testkit.PDFCache()}.ReadPath(h.t.Context(), path)
	expect.NoError(h.t, err)
	expect.NoError(h.t, im.AddDocuments(h.t.Context(), documents))
	r, err := im.Keep(h.t.Context())
	expect.NoError(h.t, err)
	return r
}

// addBib returns each entry's action and paper.
func (h home) addBib(text string) string {
	h.t.Helper()
	var said []string
	for _, t := range h.add(h.write("refs.bib", text)).Taken {
		said = append(said, string(t.Action)+" "+t.ID)
	}
	return strings.Join(said, ", ")
}

func (h home) keep(id string, note string) paper.Paper {
	h.t.Helper()
	r, err := h.Library.Keep(h.t.Context(), library.KeepArgs{IDs: []string{id}, Note: &note})
	expect.NoError(h.t, err)
	return r.Papers[0]
}

func (h home) kept() []paper.Paper {
	papers, err := h.Library.Marked(h.t.Context(), nil, paper.Kept)
	expect.NoError(h.t, err)
	return papers
}

func (h home) export(format export.Format, withNotes bool) string {
	data, err := h.Library.Export(h.t.Context(), format, h.kept(), export.Options{WithNotes: withNotes})
	expect.NoError(h.t, err)
	return string(data)
}

func has(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if part, isBanned := strings.CutPrefix(part, "!"); strings.Contains(text, part) == isBanned {
			t.Errorf("want %q to be there: %v, in\n%s", part, !isBanned, text)
		}
	}
}

const published = `@inproceedings{Quill24,
  title = {` + title + `},
  author = {Quill, Ada and Reed, Bo},
  booktitle = {Proceedings of Dusk},
  year = {2024},
  doi = {10.5555/Dusk.7},
}
`

func TestAPreprintAndItsPublishedVersionAreOnePaper(t *testing.T) {
	t.Parallel()
	check := func(h home) {
		t.Helper()
		papers := h.kept()
		expect.Equal(t, "papers", fmt.Sprintln(len(papers), papers[0].ID.Base, papers[0].Key, papers[0].Appearance(), papers[0].Note), "1 2401.00001 Quill24 Proceedings of Dusk mine\n")
		expect.Equal(t, "cited", h.export(export.BibTeX, false), published)
		for _, name := range []string{"10.5555/dusk.7", "ref:Quill24"} {
			expect.Equal(t, name, rig.Fetched(t, h.Service, name).Papers[0].ID.Base, "2401.00001")
		}
	}
	h := newHome(t, nil)
	h.keep("2401.00001", "mine")
	expect.Note(t, h.add(h.write("refs.bib", published)).Notes, "The paper's key is now Quill24; it was quill2024sparse.")
	check(h)

	h = newHome(t, nil)
	expect.Equal(t, "import", h.addBib(published), "added doi:10.5555/dusk.7")
	stale := h.keep("https://doi.org/10.5555/DUSK.7", "mine")
	expect.Equal(t, "requests", len(h.rig.Arxiv.Requests()), 0)
	expect.Equal(t, "found", rig.Searched(t, h.Service, library.SearchArgs{Query: "lanterns"}).Papers[0].Mark, paper.Kept)
	_, err := h.Library.Mark(t.Context(), []paper.Paper{stale}, library.Change{AddTags: []string{"late"}})
	expect.NoError(t, err)
	expect.Equal(t, "a screen's old copy", fmt.Sprint(h.kept()[0].Tags), "[late]")
	check(h)
	expect.Equal(t, "again", h.addBib(published), "unchanged 2401.00001")
}

func TestAnEntryOutlivesItsArxivID(t *testing.T) {
	t.Parallel()
	const entries = `@misc{right, title = {` + title + `}, author = {Ada Quill}, eprint = {2401.00001}, annote = {good}}
@misc{wrong, title = {Baking Bread at Altitude}, author = {Cy Loaf}, eprint = {2401.00001}, annote = {other}}
@misc{absent, title = {Never Posted}, author = {Di Void}, eprint = {2401.09999}}`
	online := newHome(t, nil)
	offline := online
	offline.Service = online.rig.Reopen(t, rig.Offline)
	expect.Equal(t, "offline", offline.addBib(entries), "added ref:right, added ref:wrong, added ref:absent")
	r := online.add(online.write("refs.bib", entries))
	expect.Equal(t, "online", r.Taken[0].ID+" "+r.Taken[1].ID+" "+r.Taken[2].Unconfirmed, "2401.00001 ref:wrong 2401.09999")
	expect.Note(t, r.Notes, "is that of \""+title)
	expect.Equal(t, "notes", r.Papers[0].Note+" "+r.Papers[1].Note, "good other")

	down := newHome(t, nil)
	down.rig.Arxiv.FailAlways(standin.Unavailable)
	expect.Equal(t, "in an outage", down.add(down.write("refs.bib", entries)).Outcome(), fault.Unanswered)
	expect.Equal(t, "kept all the same", len(down.kept()), 3)
}

func TestEntriesThatShareAWorkOrAKey(t *testing.T) {
	t.Parallel()
	h := newHome(t, nil, rig.Offline)
	const entries = `@book{a, title = {Learning by Moonlight}, author = {Eve Owl}, year = 1998}
@book{b, title = {Learning by Moonlight}, author = {Eve Owl}, year = 2018, edition = 2}
@book{c, title = {Learning by moonlight}, author = {Owl, E.}, year = 1998}
@book{a, title = {Learning by Moonlight}, author = {Eve Owl}, year = 1998, publisher = {Roost}}
@article{a, title = {Quite Another Work}, author = {Fay Moth}, year = 2001}
@misc{bare, note = {Personal communication}}
@misc{bare2, note = {A letter}}`
	expect.Equal(t, "first", h.addBib(entries), "added ref:a, added ref:b, duplicate ref:a, duplicate ref:a, added ref:moth2001quite, added ref:bare, added ref:bare2")
	once := h.export(export.BibTeX, false)
	has(t, once, "@book{a,", "@book{b,", "@book{c,", "@article{moth2001quite,", "{Roost}", "A letter")
	has(t, h.addBib(entries), "!added", "!updated")
	expect.Equal(t, "again", h.export(export.BibTeX, false), once)

	merged := filepath.Join(h.dir, "merged.bib")
	for _, want := range []int{5, 0} {
		listed := h.kept()
		listed[0].Entry = nil // as a long list has it
		m, err := h.Bibliography.Merge(t.Context(), merged, listed, export.Options{})
		expect.NoError(t, err)
		expect.Equal(t, "merged", len(m.Added), want)
	}
	data, _ := os.ReadFile(merged)
	expect.Equal(t, "the merged file", string(data), once)
}

func TestAnEditedEntryReplacesItsEarlierSelf(t *testing.T) {
	t.Parallel()
	h := newHome(t, nil, rig.Offline)
	h.addBib(`@misc{k, title = {Lerning by Moonlight Alone}, author = {Eve Owl}, year = 1998, note = {old}}`)
	expect.Equal(t, "edited", h.addBib(`@article{k, title = {Learning by Moonlight Alone}, author = {Eve Owl}, year = 1999, doi = {10.5555/m}}`), "updated doi:10.5555/m")
	has(t, h.export(export.BibTeX, false), "@article{k,", "!Lerning", "!old")
	history, err := h.Library.EarlierNotes(t.Context())
	expect.NoError(t, err)
	has(t, history[0].Note, "note = {old}")
	expect.Equal(t, "its own RIS", h.add(h.write("out.ris", h.export(export.RIS, true))).Taken[0].Action, library.Unchanged)
}

func TestWhatIsSharedHasNoNotesTagsOrPaths(t *testing.T) {
	t.Parallel()
	files := map[string]string{
		"a.bib": `@article{k, title = {T}, author = {A B}, annote = {secret note}, keywords = {secret-tag}, file = {Full Text:/home/secret/a.pdf:application/pdf}}`,
		"a.ris": "TY  - JOUR\nTI  - T\nAU  - B, A\nN1  - secret note\nKW  - secret-tag\nL1  - file:///home/secret/a.pdf\nER  - \n",
		"a.csv": "Key,Item Type,Author,Title,Notes,File Attachments,Manual Tags\nK1,journalArticle,\"B, A\",T,<p>secret note</p>,/home/secret/a.pdf,secret-tag\n",
	}
	for name, text := range files {
		h := newHome(t, nil, rig.Offline)
		p := h.add(h.write(name, text)).Papers[0]
		expect.Equal(t, name, fmt.Sprint(p.Note, p.Tags, p.Files), "secret note[secret-tag] [/home/secret/a.pdf]")
		for _, format := range export.Formats() {
			has(t, h.export(format, false), "!secret", "!arxiv", "!arXiv")
		}
		for _, format := range []export.Format{export.BibTeX, export.RIS, export.JSON} {
			has(t, h.export(format, true), "secret note", "secret-tag", "/home/secret/a.pdf")
		}
		_, err := h.Library.Mark(t.Context(), h.kept(), library.Change{Note: new("rewritten"), Tags: &[]string{}})
		expect.NoError(t, err)
		for _, format := range export.Formats() {
			has(t, h.export(format, true), "rewritten", "!secret note", "!secret-tag")
		}
	}
}

func TestAnEntryTakesAlongWhatItNeedsOfItsFile(t *testing.T) {
	t.Parallel()
	h := newHome(t, nil, rig.Offline)
	h.addBib(`@preamble{"\newcommand{\owl}{Owl}"}
@string{dusk = "Proceedings of Dusk"}
@proceedings{all, title = dusk, year = 2020}
@inproceedings{2020A&A, title = {The \owl{} Method}, author = {Eve Owl}, crossref = {all}, month = jan # "~1", file = {:papers/owl.pdf:PDF}}`)
	all := h.export(export.BibTeX, false)
	has(t, all, `@preamble{"\newcommand{\owl}{Owl}"}`, "month = jan # {~1}", "crossref = {all}")
	expect.Equal(t, "the parent is last", strings.Index(all, "{all,") > strings.Index(all, "{2020A&A,"), true)
	p := rig.Fetched(t, h.Service, "ref:2020A&A").Papers[0]
	has(t, export.Entry(p, export.Options{}), "booktitle = {Proceedings of Dusk}", "year = {2020}", "!crossref")
	expect.Equal(t, "venue and file", fmt.Sprint(p.Venue(), p.Files), "Proceedings of Dusk["+filepath.Join(h.dir, "papers", "owl.pdf")+"]")
}

func TestAFolderOfNotesFollowsAPaperToItsPreprint(t *testing.T) {
	t.Parallel()
	h := newHome(t, nil)
	h.addBib(published + `@misc{a:b, title = {One}} @misc{a/b, title = {Two}} @misc{con, title = {Three}}`)
	write := func() string {
		r, err := h.Bibliography.WriteNotes(t.Context(), filepath.Join(h.dir, "vault"), h.kept())
		expect.NoError(t, err)
		names, _ := filepath.Glob(filepath.Join(h.dir, "vault", "*"))
		return strings.ReplaceAll(fmt.Sprint(names, len(r.Updated), r.Notes), filepath.Join(h.dir, "vault")+string(filepath.Separator), "")
	}
	expect.Equal(t, "first", write(), "[-con.md Quill24.md a-b-2.md a-b.md] 0 []")
	h.keep("2401.00001", "")
	expect.Equal(t, "joined", write(), "[-con.md Quill24.md a-b-2.md a-b.md] 1 []")
}

func TestAPDFIsKeptAsItself(t *testing.T) {
	t.Parallel()
	h := newHome(t, nil, rig.Offline)
	path := h.write("scan 7.pdf", string(standin.PDF("Some words of one size, which cite arXiv:2401.00001.", strings.Repeat("More words follow here. ", 30))))
	for _, want := range []library.Action{library.Added, library.Unchanged} {
		r := h.add(path)
		expect.Equal(t, "kept", fmt.Sprint(r.Taken[0].Action, len(r.Papers), r.Papers[0].Files), fmt.Sprint(want, 1, []string{path}))
	}
	text, err := h.FullText.Read(t.Context(), h.kept()[0].Paper)
	expect.NoError(t, err)
	has(t, fmt.Sprint(text.Passages), "More words follow")
}

func TestRealPDFsAreKnownByTheirStampsOrTitles(t *testing.T) {
	t.Parallel()
	testkit.Bulk(t)
	unstamped := rig.Invented(2, "Lets Talk About Black Hole Singularities", "gr-qc", "Abraham Loeb")
	h := newHome(t, append(rig.SomeRealPapers(t, func(line rig.RealLine) bool { return line.ID == "1810.08699" }), unstamped))
	for name, want := range map[string]string{"1810.08699v1": "1810.08699", "1805.05865": "2401.00002", "1001.0012v2": "1001.0012", "1905.00506v2": "1905.00506"} {
		r := h.add(testkit.Data(t, "fulltext/"+name+".pdf"))
		expect.Equal(t, name, cmp.Or(r.Taken[0].Unconfirmed, r.Taken[0].ID), want)
	}
	expect.Equal(t, "papers", len(h.kept()), 4)
	has(t, h.export(export.BibTeX, false), "Loeb, Abraham")
}

func TestLikeWorksStayApart(t *testing.T) {
	t.Parallel()
	for name, pair := range map[string][2]string{
		"parts with DOIs": {
			`@article{s, author = {Owl, E}, title = {Control of large networks, first part}, journal = {J}, year = 2020, doi = {10.5555/1}}`,
			`@article{s, author = {Owl, E}, title = {Control of large networks, first parts}, journal = {J}, year = 2020, doi = {10.5555/2}}`},
		"parts": {
			`@article{s, author = {Owl, E}, title = {Control of large networks, Part I}, journal = {J}, year = 2020}`,
			`@article{s, author = {Owl, E}, title = {Control of large networks, Part II}, journal = {J}, year = 2020}`},
		"yearly reports": {
			`@techreport{r, author = {{Night Office}}, title = {Global Moonlight Report 2020}, year = 2020}`,
			`@techreport{r, author = {{Night Office}}, title = {Global Moonlight Report 2023}, year = 2023}`},
		"a namesake": {
			`@unpublished{a, author = {Wang, Xin}, title = {Learning by Moonlight}, year = 2026}`,
			`@article{b, author = {Bo Chen and Lei Wang}, title = {Learning by Moonlight}, journal = {J}, year = 2025}`},
		"many years between": {
			`@unpublished{a, author = {Wang, Xin}, title = {Learning by Moonlight}, year = 2026}`,
			`@article{b, author = {Wang, X.}, title = {Learning by Moonlight}, journal = {J}, year = 2009}`},
		"symbols": {
			`@misc{a, author = {Owl, E}, title = {A Tour of C++}, year = 2013}`,
			`@misc{b, author = {Owl, E}, title = {A Tour of C\#}, year = 2013}`},
	} {
		h := newHome(t, nil, rig.Offline)
		h.addBib(pair[0])
		h.addBib(pair[1])
		expect.Equal(t, name, len(h.kept()), 2)
	}

	h := newHome(t, nil)
	h.keep("2401.00001", "")
	expect.Equal(t, "a namesake's title", h.addBib(`@article{n, author = {Zed Brown and Priya Quill}, title = {`+title+`}, journal = {J}, year = 2024}`), "added ref:n")
	expect.Equal(t, "a book's DOI", h.addBib(`@incollection{part, author = {Eve Owl}, title = {Widgets}, crossref = {whole}}
@book{whole, editor = {Fay Moth}, title = {The Big Book}, year = 2010, doi = {10.5555/book}}`), "added ref:part, added doi:10.5555/book")
}
