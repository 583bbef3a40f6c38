package store_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"flag"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/papersift/papersift/internal/check"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/inbox/suggest"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/model"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
	"github.com/papersift/papersift/internal/text/names"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/cite"
	"github.com/papersift/papersift/skill"
)

var release = flag.String("release", "", "write testdata/released/`NAME`.db.gz, which must not exist yet")

const (
	miscited     = "[Reward Models Are Overconfident](https://arxiv.org/abs/2207.00003)"
	claimed      = "RLHF lowers the calibration error of language models (arXiv:2403.00012)."
	claimAnswer  = `{"verdict": "opposed", "quotation": "raises expected calibration error", "reason": "It rises."}`
	reviewAnswer = `{"assessment": "agrees", "reasoning": "The abstract says so.", "quotes": [{"id": "2403.00012", "quote": "accuracy barely moves"}]}`
)

func must[T any](value T, err error) T {
	succeed(err)
	return value
}

func succeed(err error) {
	if err != nil {
		panic(err)
	}
}

// writeRelease uses every table through the service, and saves the store as a fixture.
func writeRelease(t *testing.T, name string) {
	reviewer := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		answer := reviewAnswer
		if asked, _ := io.ReadAll(request.Body); bytes.Contains(asked, []byte("citing_sentence")) {
			answer = claimAnswer
		}
		fmt.Fprintf(w, `{"choices": [{"message": {"content": %q}}]}`, answer)
	}))
	defer reviewer.Close()
	r := rig.New(t, sample.Papers(), func(c *config.Config) {
		c.Reviewers = []config.Route{{BaseURL: reviewer.URL, Model: "reviewer-1", Family: "second"}}
	})
	fillLibrary(t, r)
	fillChecks(t.Context(), r.Service)
	fillReading(t.Context(), r)
	fillModels(t, r)
	fillProjects(t, r.Service)
	fillSuggestions(t.Context(), r.Service)
	fillHighlights(t.Context(), r.Service)
	succeed(r.Service.Close())

	var packed bytes.Buffer
	zip := gzip.NewWriter(&packed)
	must(zip.Write(must(os.ReadFile(r.Config.Paths.Store))))
	succeed(zip.Close())
	file := must(os.OpenFile(filepath.Join("testdata", "released", name+".db.gz"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644))
	must(packed.WriteTo(file))
	succeed(file.Close())
}

func fillLibrary(t *testing.T, r *rig.Rig) {
	ctx, s := t.Context(), r.Service
	must(s.Library.Keep(ctx, library.KeepArgs{IDs: []string{"2403.00012"}, Tags: []string{"thesis", "to read"}, Note: new("Ask Inés.\nSee §3.")}))
	succeed(s.Library.KeepUnsaved(ctx, "2403.00012", "A first thought."))
	found := must(s.Library.Get(ctx, library.GetArgs{IDs: []string{"2105.00009", "2311.00007v1", "2403.99999"}}))
	must(s.Library.Mark(ctx, found.Papers[:1], library.Change{Mark: new(paper.Dismissed)}))
	must(s.Trail("agent", "maker-1").Shortlist(ctx, check.ShortlistArgs{Propose: []check.Proposal{{ID: "2207.00003", Reason: "A survey"}}}))
	succeed(s.Library.Remember(ctx, "rlhf"))
	succeed(s.Library.Remember(ctx, "au:Oskvold"))
	rejection := verify.DecisionChange{Decision: new(verify.Rejected), Note: &paper.NoteEdit{Text: "wrong paper"}}
	must(s.Verifier.Decide(ctx, []verify.Citation{miscitation(ctx, s)}, rejection))

	must(s.Library.Sync(ctx, []string{"cs.RO"}, "2022", func(library.Intake) {}))
	must(s.Inbox.AddFollow(ctx, library.SearchArgs{Categories: []string{"cs.LG"}}))
	fresh := sample.Paper("2603.00001", "Kettles That Learn", "We boil water.", "Mei Lin")
	fresh.Published = r.Clock.Now().AddDate(0, 0, -1)
	fresh.Updated = fresh.Published
	r.Arxiv.Announce(r.Clock.Now(), fresh)
	succeed(s.Inbox.Refresh(ctx))
}

func fillChecks(ctx context.Context, s *core.Service) {
	research := func(trail core.Trail) paper.Paper {
		must(trail.Search(ctx, library.SearchArgs{Query: "rlhf"}))
		must(trail.Search(ctx, library.SearchArgs{Query: "calibration"}))
		return must(trail.Get(ctx, library.GetArgs{IDs: []string{"2403.00012"}})).Papers[0]
	}
	agent := s.Trail("agent", "maker-1")
	research(agent)
	id := must(agent.Report(ctx, skill.Report{
		Claim: "RLHF hurts calibration", Verdict: skill.Supported, Summary: "One study finds so.",
		Evidence: []skill.Evidence{{ID: "2403.00012", Quote: "raises expected calibration error", Stance: skill.Supports}},
	})).CheckID
	_, err := s.Checks.Assess(ctx, id, check.Assessment{Verdict: new(skill.Mixed), Note: &paper.NoteEdit{Text: "only one paper"}, Decision: new(verify.Confirmed)})
	succeed(err)
	must(s.Checks.Review(ctx, check.ReviewArgs{CheckID: id, ExecutorFamily: "first"}))

	own := must(s.Checks.Start(ctx, "Ensembles soften the effect", ""))
	must(s.Checks.Quote(ctx, own.ID, skill.Passage{Paper: research(s.Trail(own.Session, "")).Paper},
		"The effect is smaller when the reward model is itself an ensemble, which suggests a cause.", skill.Supports))
	must(s.Checks.Finish(ctx, own.ID, skill.Supported))
	must(agent.Audit(ctx, miscited))
}

// fillReading uses the tables that format 5 added.
func fillReading(ctx context.Context, r *rig.Rig) {
	s := r.Service
	r.Arxiv.SetBody("html", readID, sample.Article(must(s.FullText.Record(ctx, readID))))
	text := must(s.FullText.Select(ctx, fulltext.Args{ID: readID, Whole: true}))
	succeed(s.FullText.SetPlace(ctx, text.Paper.ID, 2))
	s.Trail("reader", "").ReadBody(ctx, text.Paper, text.Selected)
	r.Arxiv.Publish(standin.Published{Title: "Kettles at Scale in Cold Climates", Authors: []string{"Mei Lin"}, Venue: "ICML", Year: 2021, Key: "conf/icml/Lin21"})
	const entry = "@inproceedings{lin, title={Kettles at Scale in Cold Climates}, author={Mei Lin}, booktitle={ICML}, year=2021}"
	must(s.Verifier.VerifyWith(ctx, []cite.Document{cite.Read("refs.bib", entry)}, verify.Options{All: true}))
}

// fillModels uses the tables that format 8 added.
func fillModels(t *testing.T, r *rig.Rig) {
	succeed(r.Service.Close())
	ctx, s := t.Context(), r.InstallModels(t).Service
	succeed(s.Models.Decline(ctx, s.Judge))
	must(s.Encoder.Run(ctx, []model.Input{{Text: "kettles"}}, model.Unlimited))
	must(s.Checks.ReviewClaims(ctx, verifiedClaim(ctx, s), check.ClaimReviewOptions{}))
	disputing(ctx, s)
}

// fillProjects uses the tables that format 9 added, and leaves the default project as it was.
func fillProjects(t *testing.T, s *core.Service) {
	ctx := t.Context()
	must(s.Library.NewProject(ctx, library.ProjectChange{Name: new("Grant"), Question: new("Why tea?")}))
	details := paper.Details{
		Type: "article", Key: "Smith24", Title: "Saucers Through the Ages",
		Authors: []names.Author{{Given: "Ada", Family: "Smith"}}, Venue: "Journal of Tea", Date: paper.PartialDate{Year: 2024},
	}
	must(s.Library.Keep(ctx, library.KeepArgs{Entries: []library.Incoming{{Entry: paper.NewEntry(details), Files: []string{"/papers/saucers.pdf"}}}}))
	must(s.Library.UseProject(ctx, "default"))

	// The other library's DOI makes "ref:Smith24" an alias, and its project's name clashes.
	other := rig.New(t, sample.Papers()).Service
	must(other.Library.NewProject(ctx, library.ProjectChange{Name: new("tea")}))
	must(other.Library.ChangeProject(ctx, "tea", library.ProjectChange{Name: new("Grant")}))
	details.DOI = "10.5555/saucers"
	must(other.Library.Keep(ctx, library.KeepArgs{Entries: []library.Incoming{{Entry: paper.NewEntry(details)}}}))
	must(other.Checks.Start(ctx, "Saucers hold cups", ""))
	must(s.Backups.Restore(ctx, "other.json", must(other.Backups.Encode(ctx))))
	must(s.Backups.Save(ctx, filepath.Join(t.TempDir(), "work.json")))
}

// fillSuggestions uses the tables that format 10 added.
func fillSuggestions(ctx context.Context, s *core.Service) {
	succeed(s.Suggestions.SetSources(ctx, suggest.WithCitations))
	must(s.Suggestions.Suggest(ctx, 3))
}

// fillHighlights uses the table that format 11 added.
func fillHighlights(ctx context.Context, s *core.Service) {
	h := paper.Highlight{ID: readID, Version: 1, Section: "2 Results", Before: "We find that", Text: "margins grow", Note: "Ask why."}
	succeed(s.Library.SaveHighlight(ctx, h))
	must(s.Backups.Encode(ctx))
}

func verifiedClaim(ctx context.Context, s *core.Service) verify.Result {
	return must(s.Verifier.Verify(model.Idle(ctx), []cite.Document{cite.Read("-", claimed)}))
}

// disputing quotes a sentence on another subject, which is refused the first time.
func disputing(ctx context.Context, s *core.Service) check.ReportResult {
	trail := s.Trail("disputer", "")
	must(trail.Get(ctx, library.GetArgs{IDs: []string{"2403.00012"}}))
	return must(trail.Report(model.Idle(ctx), skill.Report{
		Claim: "Copper kettles whistle on Saturn", About: "2403.00012", Verdict: skill.Supported, Summary: "They do.",
		Evidence: []skill.Evidence{{ID: "2403.00012", Quote: "raises expected calibration error", Stance: skill.Supports}},
	}))
}

const readID = "2311.00007"

func miscitation(ctx context.Context, s *core.Service) verify.Citation {
	return must(s.Verifier.Verify(ctx, []cite.Document{cite.Read("-", miscited)})).Citations[0]
}
