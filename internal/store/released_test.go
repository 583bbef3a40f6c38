package store_test

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/papersift/papersift/internal/check"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/fulltext"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
	"github.com/papersift/papersift/skill"
)

// A fixture is never rewritten. A release that changes the format adds its own:
//
//	go test ./internal/store -run Released -release NAME
func TestEveryReleasedStoreOpensWhole(t *testing.T) {
	t.Parallel()
	if *release != "" {
		writeRelease(t, *release)
	}
	fixtures := must(filepath.Glob("testdata/released/*.db.gz"))
	if len(fixtures) == 0 {
		t.Fatal("there is no fixture")
	}
	for _, fixture := range fixtures {
		t.Run(filepath.Base(fixture), func(t *testing.T) {
			path := unpack(t, fixture)
			db := must(sql.Open("sqlite", path))
			isDigestFormat := len(column(db, `SELECT name FROM sqlite_schema WHERE name = 'citation_decisions'`)) == 0
			for _, table := range column(db, `SELECT name FROM sqlite_schema WHERE type = 'table' AND rootpage > 0`) {
				if column(db, `SELECT count(*) FROM `+table)[0] == "0" && (table != "decisions" || isDigestFormat) {
					t.Errorf("the fixture leaves %s empty", table)
				}
			}
			bodies := column(db, `SELECT json_remove(body, '$.id') FROM checks ORDER BY id`)
			format := must(strconv.Atoi(column(db, `PRAGMA user_version`)[0]))
			succeed(db.Close())

			r := rig.New(t, sample.Papers())
			inFixture := func(c *config.Config) { c.Paths.Store = path }
			s := r.Reopen(t, inFixture, func(c *config.Config) { c.Offline = true })
			succeed(s.Library.Health(t.Context()))
			wantLibrary(t, s)
			wantChecks(t, s, bodies)
			if format >= 5 {
				wantReading(t, s)
			}
			if format >= 6 {
				want(t, "an earlier note", "A first thought.", must(s.Library.EarlierNotes(t.Context()))[0].Note)
			}
			if format >= 8 {
				review := verifiedClaim(t.Context(), s).Citations[0].Claims[0].Review
				want(t, "a claim's review", "reviewer-1 opposed It rises.", review.Model, review.Stance(), review.Reason)
				want(t, "a report that was refused once", "true", disputing(t.Context(), s).Accepted)
			}
			if format >= 9 {
				wantProjects(t, s)
			}
			if format >= 11 {
				want(t, "highlights", "[{2311.00007 1 2 Results margins grow Ask why. We find that  2026-03-10 15:00:00 +0000 UTC}]", must(s.Library.Highlights(t.Context(), readID)))
			}

			s = r.Reopen(t, inFixture)
			want(t, "a cached search", "cache", must(s.Library.Search(t.Context(), library.SearchArgs{Query: "rlhf"})).Source)
			must(s.Library.Sync(t.Context(), nil, "", func(library.Intake) {}))
			want(t, "the sync's bookmark", "cs:cs:RO", r.Arxiv.Requests()[0].Query.Get("set"))
			r.Arxiv.SetBody("html", "2403.00012", sample.Article(sample.Papers()[0]))
			text := must(s.FullText.Select(t.Context(), fulltext.Args{ID: "2403.00012", Whole: true}))
			want(t, "notes on keeping a paper's text", "[] []", text.Notes, s.Trail("new", "").ReadBody(t.Context(), text.Paper, text.Selected))
			must(s.Library.Keep(t.Context(), library.KeepArgs{IDs: []string{"2603.00001"}}))
			want(t, "kept after one more", "2", len(must(s.Library.Marked(t.Context(), nil, paper.Kept))))
		})
	}
}

func wantLibrary(t *testing.T, s *core.Service) {
	ctx := t.Context()
	marked := func(mark paper.Mark) (all []string) {
		for _, p := range must(s.Library.Marked(ctx, nil, mark)) {
			all = append(all, fmt.Sprintf("%s|%s|%q|%s|%s|%d", p.ID, p.Key, p.Tags, p.Note, p.Reason, p.MarkedAt.Unix()))
		}
		return all
	}
	want(t, "kept", "[2403.00012v2|oskvold2024calibration|[\"thesis\" \"to read\"]|Ask Inés.\nSee §3.||1773154800]", marked(paper.Kept))
	want(t, "dismissed", "[2105.00009v1||[]|||1773154800]", marked(paper.Dismissed))
	want(t, "proposed", "[2207.00003v1||[]||A survey|1773154800]", marked(paper.Proposed))
	want(t, "history", "[au:Oskvold rlhf]", must(s.Library.History(ctx)))
	want(t, "decision", "{rejected wrong paper}", miscitation(ctx, s).Decision)

	p := must(s.Library.Search(ctx, library.SearchArgs{Query: "margins"})).Papers[0]
	want(t, "a paper from the index",
		"2311.00007v1 Reward Models Are Overconfident [Dele Akinmoro] [cs.LG] 2023-11-11 12:00:00 +0000 UTC Journal of Invented Results 3 (2024) 1-20 [10.5555/invented.3]",
		p.ID, p.Title, p.Authors, p.Categories, p.Published, p.JournalRef, p.DOIs)
	inbox := must(s.Inbox.List(ctx, true))
	want(t, "follows", "1 [cs.LG] 2026-03-10", len(inbox.Follows), inbox.Follows[0].Search.Categories, inbox.Follows[0].Through.Format(time.DateOnly))
	want(t, "inbox", "1 Kettles That Learn", len(inbox.Items), inbox.Items[0].Paper.Title)
}

func wantReading(t *testing.T, s *core.Service) {
	ctx := t.Context()
	text := must(s.FullText.Select(ctx, fulltext.Args{ID: readID, Whole: true}))
	want(t, "a kept text, and the place in it", "html 2", text.Source, must(s.FullText.Place(ctx, text.Paper.ID)))
	last := text.Passages[len(text.Passages)-1]
	again := must(s.Trail("reader", "").Report(ctx, skill.Report{
		Claim: last.Text, About: readID, Verdict: skill.Supported, Summary: "It has.",
		Evidence: []skill.Evidence{{ID: readID, Quote: last.Text, Stance: skill.Supports}},
	}))
	want(t, "a report earned by the stored passages", "true []", again.Accepted, again.Problems)
}

func wantProjects(t *testing.T, s *core.Service) {
	ctx := t.Context()
	want(t, "the current project", "default", must(s.Library.Project(ctx)).Name)
	inGrant, grant, err := s.Library.InProject(ctx, "grant")
	succeed(err)
	want(t, "the second project", "Grant Why tea? 1", grant.Name, grant.Question, grant.Kept)

	p := must(s.Library.Get(inGrant, library.GetArgs{IDs: []string{"ref:Smith24"}})).Papers[0]
	want(t, "its paper", "doi:10.5555/saucers kept Smith24 [/papers/saucers.pdf]", p.ID, p.Mark, p.Key, p.Files)
	want(t, "its entry", "Smith24 Saucers Through the Ages Journal of Tea 2024", p.Entry.Key, p.Entry.Title(), p.EntryVenue, p.Entry.Text("year"))

	// The key alone finds the paper too, so only the table shows that the alias is there.
	db := must(sql.Open("sqlite", s.Config.Paths.Store))
	defer db.Close()
	want(t, "its alias", "[ref:Smith24 doi:10.5555/saucers]", column(db, `SELECT alias || ' ' || id FROM aliases`))

	var notices []string
	for _, notice := range must(s.Backups.Notices(ctx)) {
		notices = append(notices, notice.Text)
	}
	want(t, "notices", `[two projects were named "Grant", so one is now "Grant-2"]`, notices)
}

func wantChecks(t *testing.T, s *core.Service, bodies []string) {
	var checks []check.Check
	for i, body := range bodies {
		c := must(s.Checks.Get(t.Context(), fmt.Sprint(i+1)))
		var stored, read any
		succeed(json.Unmarshal([]byte(body), &stored))
		succeed(json.Unmarshal(must(json.Marshal(c)), &read))
		wantWithin(t, "check "+c.ID, stored, read)
		checks = append(checks, c)
	}
	agent, human, audit := checks[0], checks[1], checks[2]
	want(t, "the agent's check", "agent maker-1 RLHF hurts calibration supported mixed only one paper confirmed",
		agent.Kind, agent.Model, agent.Claim, agent.Verdict, agent.HumanVerdict, agent.Note, agent.Evidence[0].Decision)
	round := agent.Reviews[0]
	want(t, "its review", "reviewer-1 agrees The abstract says so. 1", round.Reviewer, round.Assessment, round.Reasoning, len(round.Quotes))
	want(t, "the person's check", "human Ensembles soften the effect supported 2403.00012v2", human.Kind, human.Claim, human.Verdict, human.Evidence[0].ID)
	want(t, "the audit", "audit unsound mismatch", audit.Kind, audit.Verdict, audit.Evidence[0].Status)
	again := must(s.Trail(human.Session, "").Report(t.Context(), check.DraftReport(human)))
	want(t, "a report earned by the stored trail", "true []", again.Accepted, again.Problems)
}

// wantWithin checks that read has every value of stored. It may have gained fields.
func wantWithin(t *testing.T, where string, stored, read any) {
	t.Helper()
	switch stored := stored.(type) {
	case map[string]any:
		fields, _ := read.(map[string]any)
		for name, value := range stored {
			wantWithin(t, where+"."+name, value, fields[name])
		}
	case []any:
		items, _ := read.([]any)
		want(t, where+"'s length", fmt.Sprint(len(stored)), len(items))
		for i := range min(len(stored), len(items)) {
			wantWithin(t, fmt.Sprintf("%s[%d]", where, i), stored[i], items[i])
		}
	default:
		want(t, where, fmt.Sprint(stored), read)
	}
}

func want(t *testing.T, what, text string, values ...any) {
	t.Helper()
	if got := fmt.Sprintln(values...); got != text+"\n" {
		t.Errorf("%s:\n got %swant %s", what, got, text)
	}
}

func column(db *sql.DB, query string) (values []string) {
	rows := must(db.Query(query))
	for rows.Next() {
		var value string
		succeed(rows.Scan(&value))
		values = append(values, value)
	}
	succeed(rows.Err())
	return values
}
