package zotero_test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/export"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/zotero"
)

type object = standin.ZoteroObject

// desk is papersift beside an empty Zotero. arXiv has papers 2401.00001 and up, by Ada Lovelace and Tor Lund.
type desk struct {
	*rig.Rig
	*standin.Zotero
	t *testing.T
}

func idOf(n int) string    { return fmt.Sprintf("2401.%05d", n) }
func titleOf(n int) string { return fmt.Sprintf("Widgets of Kind %d", n) }

func newDesk(t *testing.T, papers int) desk {
	t.Parallel()
	server := standin.New(nil)
	for n := 1; n <= papers; n++ {
		p := sample.Paper(idOf(n), titleOf(n), "We study them.", "Ada Lovelace", "Tor Lund")
		p.DOIs = []string{fmt.Sprint("10.99999/widget.", n)}
		server.Add(p)
	}
	return desk{rig.On(t, server), &server.Zotero, t}
}

func (d desk) keep(count int, note string, tags ...string) {
	var ids []string
	for n := 1; n <= count; n++ {
		ids = append(ids, idOf(n))
	}
	_, err := d.Service.Library.Keep(d.t.Context(), library.KeepArgs{IDs: ids, Tags: tags, Note: &note})
	expect.NoError(d.t, err)
}

func (d desk) kept() map[string]paper.Paper {
	papers, err := d.Service.Library.Marked(d.t.Context(), nil, paper.Kept)
	expect.NoError(d.t, err)
	byID := map[string]paper.Paper{}
	for _, p := range papers {
		byID[p.ID.Base] = p
	}
	return byID
}

func (d desk) pull(collection string) zotero.Result {
	d.t.Helper()
	r, err := d.Service.Zotero.Pull(d.t.Context(), collection)
	expect.NoError(d.t, err)
	return r
}

func (d desk) push(args zotero.PushArgs) zotero.Result {
	d.t.Helper()
	r, err := d.Service.Zotero.Push(d.t.Context(), args)
	expect.NoError(d.t, err)
	return r
}

// tally is such as "added:2 failed:1 added/note:1".
func tally(r zotero.Result) string {
	var parts []string
	for _, status := range strings.Fields("added updated present skipped failed unconfirmed unsent") {
		items, notes := r.Count(zotero.Status(status))
		parts = append(parts, fmt.Sprint(status, ":", items), fmt.Sprint(status, "/note:", notes))
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return strings.HasSuffix(part, ":0") }), " ")
}

func by(family string) []object {
	return []object{{"creatorType": "author", "firstName": "T.", "lastName": family}}
}

func TestPullBringsACollectionOnce(t *testing.T) {
	d := newDesk(t, 1)
	thesis := d.AddCollection("Thesis", "")
	in, inside := []string{thesis}, []string{d.AddCollection("Old", thesis)}
	published := d.Add(object{"itemType": "conferencePaper", "title": titleOf(1), "creators": by("Lovelace"), "proceedingsTitle": "ICML", "date": "2024",
		"extra": "arXiv:2401.00001 [cs]\nCitation Key: ada24\nask Tor", "tags": []object{{"tag": "to read"}, {"tag": "auto", "type": 1}}, "collections": in})
	d.Add(object{"itemType": "note", "parentItem": published, "note": "<p>a &lt; b</p><ul><li>one</li></ul>"})
	d.Add(object{"itemType": "note", "parentItem": published, "note": "<p>binned</p>", "deleted": 1})
	pdf := filepath.Join(t.TempDir(), "Müller 50% #1.pdf")
	d.Attach(published, pdf)
	d.Add(object{"itemType": "annotation", "parentItem": d.Items()[3]["key"]})
	book := d.Add(object{"itemType": "book", "title": "On <i>E. coli</i> & Kin", "citationKey": "kin", "ISBN": "123", "place": "Oslo", "collections": inside,
		"creators": []object{{"creatorType": "editor", "name": "The Owl Society"}}})
	d.Attach(book, "")
	d.Add(object{"itemType": "note", "note": "<p>loose</p>", "collections": in})
	d.Add(object{"itemType": "book", "title": "Binned", "collections": in, "deleted": true})
	d.Add(object{"itemType": "book", "title": "Elsewhere"})

	r := d.pull("thesis")
	expect.Equal(t, "the first pull", tally(r), "added:2 skipped:1")
	expect.Equal(t, "the book's detail", r.Items[1].Detail, "Zotero gave no path for its PDF.")
	expect.Note(t, r.Notes, "Left 1 annotation")
	p := d.kept()[idOf(1)]
	expect.Equal(t, "the paper", fmt.Sprint(p.Key, p.Tags, p.Files, p.EntryVenue), fmt.Sprint("ada24", []string{"to read", "auto"}, []string{pdf}, "ICML"))
	expect.Equal(t, "the note", p.Note, "ask Tor\n\na < b\n\n- one")
	e := d.kept()["ref:kin"].Entry
	expect.Equal(t, "the book", strings.Join([]string{e.Type, e.Title(), e.Text("editor"), e.Text("isbn"), e.Text("address")}, "|"), "book|On E. coli & Kin|The Owl Society|123|Oslo")

	expect.Equal(t, "the second", tally(d.pull("Thesis")), "present:2 skipped:1")
	expect.Equal(t, "the note then", d.kept()[idOf(1)].Note, p.Note)
	d.Add(object{"itemType": "note", "parentItem": book, "note": "later"})
	_, err := d.Service.Library.Mark(t.Context(), []paper.Paper{p}, library.Change{Mark: new(paper.Dismissed)})
	expect.NoError(t, err)
	expect.Equal(t, "the whole library", tally(d.pull("")), "added:1 updated:1 skipped:2")
	expect.Equal(t, "the dismissed paper", d.kept()[idOf(1)].Mark, paper.Unmarked)
}

func TestPullPagesThroughALibraryThatChanges(t *testing.T) {
	d := newDesk(t, 0)
	for n := range 230 {
		d.Add(object{"itemType": "report", "title": titleOf(n), "creators": by("Lund")})
	}
	var once sync.Once
	d.Before(func(r *http.Request) {
		if r.FormValue("start") == "100" {
			once.Do(func() { d.Add(object{"itemType": "webpage", "url": "https://example.org/late"}) })
		}
	})
	expect.Equal(t, "the pull", tally(d.pull("")), "added:231")
	expect.Equal(t, "kept", len(d.kept()), 231)
	expect.Equal(t, "a push", tally(d.push(zotero.PushArgs{})), "present:231")

	d.Before(func(*http.Request) { d.Add(object{"itemType": "note"}) })
	_, err := d.Service.Zotero.Pull(t.Context(), "")
	expect.Failure(t, err, "ZOTERO_BAD_REPLY", fault.Unanswered, "kept changing")
}

func TestCollectionsAreFoundByNamePathOrKey(t *testing.T) {
	d := newDesk(t, 0)
	top := d.AddCollection("Reading", "")
	d.AddCollection("Reading", d.AddCollection("Thesis", ""))
	d.AddCollection("A/B tests", top)
	for name, want := range map[string]string{"/Reading": "Reading", top: "Reading", "thesis/reading": "Thesis/Reading", "A/B tests": "Reading/A/B tests"} {
		expect.Equal(t, name, d.pull(name).Collection, want)
	}
	for name, want := range map[string]string{"Reading": "/Thesis/Reading (Z", "Thesys": `did you mean "Thesis"`, "Gardening": "no collection"} {
		_, err := d.Service.Zotero.Push(t.Context(), zotero.PushArgs{Collection: name})
		expect.Failure(t, err, fault.CodeInvalidArgs, fault.BadInput, want)
	}
}

func TestPushAddsOnlyWhatZoteroLacks(t *testing.T) {
	d := newDesk(t, 12)
	d.keep(12, "private", "secret")
	for _, it := range []object{
		{"archiveID": "arXiv:2401.00001"},
		{"DOI": "10.48550/ARXIV.2401.00002"},
		{"url": "https://arxiv.org/pdf/2401.00003v2.pdf"},
		{"extra": "mine\narXiv: 2401.00004 [cs]"},
		{"DOI": "https://doi.org/10.99999/WIDGET.5"},
		{"extra": "DOI: 10.99999/widget.6"},
		{"title": "WIDGETS of kind 7.", "creators": by("Lund")},
		{"archiveID": "2401.00008", "repository": "arXiv"},
		{"archiveID": "arXiv:2401.00009", "deleted": 1},
		{"title": titleOf(10), "creators": by("Stranger")},
		{"extra": "Compare with arXiv:2401.00011"},
		{"title": titleOf(12), "creators": by("Lund"), "archiveID": "arXiv:2301.00012"},
	} {
		it["itemType"] = "preprint"
		d.Add(it)
	}
	into, before := d.AddCollection("New", ""), fmt.Sprint(d.Items())

	r := d.push(zotero.PushArgs{Collection: "New"})
	expect.Equal(t, "the push", tally(r), "added:3 present:8 skipped:1")
	expect.Note(t, r.Notes, "were not sent")
	items := d.Items()
	expect.Equal(t, "the old items", fmt.Sprint(items[:12]), before)
	if all := fmt.Sprint(items); strings.Contains(all, "private") || strings.Contains(all, "secret") {
		t.Errorf("a note or a tag left unasked: %s", all)
	}
	made := items[slices.IndexFunc(items, func(o object) bool { return o["archiveID"] == "arXiv:2401.00010" })]
	expect.Equal(t, "the new item", fmt.Sprintln(made["itemType"], made["DOI"], made["url"], made["citationKey"], made["collections"]),
		fmt.Sprintln("preprint 10.48550/arXiv.2401.00010 https://arxiv.org/abs/2401.00010", d.kept()[idOf(10)].Key, []string{into}))

	expect.Equal(t, "a repeat", tally(d.push(zotero.PushArgs{})), "present:11 skipped:1")
	expect.Equal(t, "dialogs", d.Dialogs(), 1)
}

func TestWhatIsPushedComesBackUnchanged(t *testing.T) {
	d := newDesk(t, 1)
	d.keep(1, "<b>a</b> &amp; b\nnext line\n\n> quoted", "x y")
	var entries []library.Incoming
	for _, kind := range strings.Fields("article inproceedings incollection book mastersthesis techreport unpublished misc online software") {
		e := paper.NewEntry(paper.Details{
			Type: kind, Key: kind, Title: "The " + kind, Venue: "Somewhere", Publisher: "Someone", Date: paper.PartialDate{Year: 2020, Month: 3},
			Authors: []names.Author{{Given: "Jo", Family: "Doe", Suffix: "Jr."}, {Literal: "Owl Inc"}}, Location: paper.Location{Volume: "1", Issue: "2", Pages: "3-4"},
			More: []paper.Field{{Name: "isbn", Value: "5"}, {Name: "address", Value: "Oslo"}, {Name: "custom", Value: "6"}},
		})
		entries = append(entries, library.Incoming{Entry: e, Files: []string{"/private/a.pdf"}})
	}
	entries = append(entries, library.Incoming{Entry: paper.NewEntry(paper.Details{Key: "bare", URL: "https://example.org/a"})})
	_, err := d.Service.Library.Keep(t.Context(), library.KeepArgs{Entries: entries})
	expect.NoError(t, err)
	exported := func() string {
		papers, err := d.Service.Library.Marked(t.Context(), nil, paper.Kept)
		expect.NoError(t, err)
		return string(export.Render(export.BibTeX, papers, export.Options{WithNotes: true}))
	}
	before := exported()

	expect.Equal(t, "the push", tally(d.push(zotero.PushArgs{WithNotes: true})), "added:12 added/note:1")
	sent := fmt.Sprint(d.Items())
	expect.Equal(t, "a tag was sent", strings.Contains(sent, "tag:x y"), true)
	expect.Equal(t, "a path was sent", strings.Contains(sent, "a.pdf"), false)
	expect.Equal(t, "a repeat", tally(d.push(zotero.PushArgs{WithNotes: true})), "present:12")
	expect.Equal(t, "a pull", tally(d.pull("")), "present:12")
	expect.Equal(t, "the export", exported(), before)
}

func TestEditionsKeepTheirOwnNotes(t *testing.T) {
	d := newDesk(t, 0)
	var editions []library.Incoming
	for year, key := range map[int]string{2001: "first", 2011: "second"} {
		e := paper.NewEntry(paper.Details{Type: "book", Key: key, Title: "Gardens", Authors: []names.Author{{Given: "Jo", Family: "Doe"}}, Date: paper.PartialDate{Year: year}})
		editions = append(editions, library.Incoming{Entry: e, Notes: []string{"on the " + key}})
	}
	_, err := d.Service.Library.Keep(t.Context(), library.KeepArgs{Entries: editions})
	expect.NoError(t, err)
	expect.Equal(t, "the push", tally(d.push(zotero.PushArgs{})), "added:2")
	expect.Equal(t, "one with notes", tally(d.push(zotero.PushArgs{WithNotes: true})), "added/note:2 present:2")
	expect.Equal(t, "a pull", tally(d.pull("")), "present:2")
	for _, p := range d.kept() {
		expect.Equal(t, "the note", p.Note, "on the "+p.Key)
	}
}

func TestALikeWorkInZoteroDoesNotStopAPush(t *testing.T) {
	d := newDesk(t, 0)
	for _, work := range []paper.Details{
		{Type: "article", Key: "a", Title: "Editorial", Date: paper.PartialDate{Year: 2019}, Venue: "Gardens"},
		{Type: "article", Key: "b", Title: "Editorial", Date: paper.PartialDate{Year: 2024}, Venue: "Gardens"},
		{Type: "incollection", Key: "c", Title: "Cats", Date: paper.PartialDate{Year: 2011}, DOI: "10.5555/animals"},
		{Type: "incollection", Key: "d", Title: "Fish", Date: paper.PartialDate{Year: 2011}, DOI: "10.5555/animals"},
	} {
		work.Authors = []names.Author{{Given: "Jo", Family: "Doe"}}
		_, err := d.Service.Library.Keep(t.Context(), library.KeepArgs{Entries: []library.Incoming{{Entry: paper.NewEntry(work)}}})
		expect.NoError(t, err)
		added, _ := d.push(zotero.PushArgs{}).Count(zotero.Added)
		expect.Equal(t, "added with "+work.Key, added, 1)
	}
	expect.Equal(t, "again", tally(d.push(zotero.PushArgs{})), "present:4")
}

func TestAnotherPushFinishesOneThatPartlyFailed(t *testing.T) {
	d := newDesk(t, 60)
	d.keep(60, "mine")
	args := zotero.PushArgs{WithNotes: true}
	d.Refuse(titleOf(30))
	d.Before(func(*http.Request) {
		if len(d.Items()) > 50 {
			d.SetState(standin.ZoteroDenies)
		}
	})
	r, err := d.Service.Zotero.Push(t.Context(), args)
	expect.Failure(t, err, "ZOTERO_DENIED", fault.BadInput, "denied")
	expect.Equal(t, "the first", tally(r), "added:59 failed:1 unsent/note:60")

	d.Before(nil)
	d.Refuse()
	d.SetState(standin.ZoteroAlwaysAllows)
	expect.Equal(t, "the second", tally(d.push(args)), "added:1 added/note:60 present:59")
	expect.Equal(t, "items", len(d.Items()), 120)
	expect.Equal(t, "dialogs", d.Dialogs(), 4)
}

func TestPushStopsAtZoterosLimitOnDialogs(t *testing.T) {
	d := newDesk(t, 1)
	d.keep(1, "")
	d.SetState(standin.ZoteroDenies)
	for range 5 {
		_, _ = d.Service.Zotero.Push(t.Context(), zotero.PushArgs{})
	}
	_, err := d.Service.Zotero.Push(t.Context(), zotero.PushArgs{})
	expect.Failure(t, err, "ZOTERO_RATE_LIMITED", fault.Unanswered, "Always Allow")
}

func TestAPaperAddedDuringTheDialogIsNotAddedAgain(t *testing.T) {
	d := newDesk(t, 2)
	d.keep(2, "")
	d.Before(func(r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/authorize") {
			d.Add(object{"itemType": "preprint", "archiveID": "arXiv:" + idOf(1)})
		}
	})
	expect.Equal(t, "the push", tally(d.push(zotero.PushArgs{})), "added:1 present:1")
}

func TestAWriteWhoseReplyIsLostIsNotRepeated(t *testing.T) {
	d := newDesk(t, 51)
	d.keep(51, "")
	lossy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost && strings.HasSuffix(r.URL.Path, "/items") {
			d.Zotero.ServeHTTP(httptest.NewRecorder(), r)
			panic(http.ErrAbortHandler)
		}
		d.Zotero.ServeHTTP(w, r)
	}))
	defer lossy.Close()
	r, err := d.Reopen(t, func(c *config.Config) { c.ZoteroURL = lossy.URL }).Zotero.Push(t.Context(), zotero.PushArgs{})
	expect.Failure(t, err, "ZOTERO_UNREACHABLE", fault.Unanswered, "does not answer")
	expect.Equal(t, "the first", tally(r), "unconfirmed:50 unsent:1")
	expect.Equal(t, "the second", tally(d.push(zotero.PushArgs{})), "added:1 present:50")
}

func TestAnotherServerIsNotAnEmptyLibrary(t *testing.T) {
	d := newDesk(t, 0)
	for _, serve := range []http.HandlerFunc{
		http.NotFound,
		func(w http.ResponseWriter, _ *http.Request) { io.WriteString(w, "<html>") },
		func(w http.ResponseWriter, _ *http.Request) { io.WriteString(w, "[]") },
		func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, d.Config.ZoteroURL+r.RequestURI, http.StatusTemporaryRedirect)
		},
	} {
		other := httptest.NewServer(serve)
		_, err := d.Reopen(t, func(c *config.Config) { c.ZoteroURL = other.URL }).Zotero.Pull(t.Context(), "")
		expect.Failure(t, err, "ZOTERO_BAD_REPLY", fault.Unanswered, "Zotero")
		other.Close()
	}
}

// deadEnd counts requests, and opens no socket.
type deadEnd struct{ atomic.Int32 }

func (d *deadEnd) RoundTrip(*http.Request) (*http.Response, error) {
	d.Add(1)
	return nil, errors.New("not sent")
}

func TestTheDefaultAddressIsOffBesideAStandIn(t *testing.T) {
	for _, c := range []struct {
		api, zotero string
		requests    int32
	}{
		{"http://127.0.0.1:1/api/query", "", 0},
		{"http://127.0.0.1:1/api/query", config.Default().ZoteroURL, 1},
		{arxiv.DefaultAPIURL, "", 1},
	} {
		env := map[string]string{"PAPERSIFT_HOME": t.TempDir(), "PAPERSIFT_API_URL": c.api, "PAPERSIFT_ZOTERO_URL": c.zotero}
		cfg, err := config.Load(func(name string) string { return env[name] })
		expect.NoError(t, err)
		var transport deadEnd
		_, err = zotero.New(cfg, nil, &http.Client{Transport: &transport}, "test").Pull(t.Context(), "")
		expect.Failure(t, err, "ZOTERO_UNREACHABLE", fault.Unanswered, "zotero_url")
		expect.Equal(t, fmt.Sprint("requests with ", c), transport.Load(), c.requests)
	}
}
