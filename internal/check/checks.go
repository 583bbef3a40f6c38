// Package check holds agents, and people, to the claim-checking procedure.
//
// A [Trail] records what one conversation searched for and was shown. A report
// becomes a stored check only if the rules of package skill accept it against
// that trail; a person's check by hand ends by the same rules. An audit verifies
// an agent's whole answer. The user then assesses a check, or has a second
// model review it (package review).
package check

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/check/review"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/claim"
	"github.com/papersift/papersift/skill"
)

// Checks is safe for concurrent use.
type Checks struct {
	config   config.Config
	library  *library.Library
	verifier *verify.Verifier
	models   claim.Models
	store    *store.Store
	client   *http.Client // for a reviewer that has an address
	now      func() time.Time
}

// New returns a Checks, and makes no request. Reviewers are reached through client, or a default one if that is nil.
func New(cfg config.Config, l *library.Library, v *verify.Verifier, m claim.Models, s *store.Store, client *http.Client, now func() time.Time) *Checks {
	return &Checks{config: cfg, library: l, verifier: v, models: m, store: s, client: client, now: now}
}

const (
	maxEvidence   = 50
	maxClaimChars = 2000
)

// ReportResult says whether a report was accepted.
type ReportResult struct {
	Accepted bool
	Disputed bool
	CheckID  string
	Problems []skill.Problem
	Caveats  []string
	Evidence []Evidence // if accepted
	Notes    []string
	// CanInsist says that the same report would not break the rule "support" again.
	CanInsist bool
}

func (cs *Checks) newCheck(kind, trail, model, claim string) Check {
	return Check{
		Kind:     kind,
		Created:  cs.now().UTC().Truncate(time.Second),
		Session:  trail,
		Model:    model,
		Claim:    words.Clean(claim),
		Searches: []skill.Search{},
		Evidence: []Evidence{},
		Caveats:  []string{},
		Reviews:  []review.Round{},
	}
}

func checkClaim(claim string) error {
	if n := len([]rune(words.Clean(claim))); n == 0 || n > maxClaimChars {
		return fault.Inputf("the claim must be one statement, of at most %d characters", maxClaimChars)
	}
	return nil
}

// Report stores a verdict as a check if the trail has earned it.
func (t Trail) Report(ctx context.Context, report skill.Report) (ReportResult, error) {
	if err := checkClaim(report.Claim); err != nil {
		return ReportResult{}, err
	}
	if len(report.Evidence) > maxEvidence || len([]rune(report.Summary)) > paper.MaxNoteChars {
		return ReportResult{}, fault.Inputf("a report takes at most %d pieces of evidence and %d characters of summary", maxEvidence, paper.MaxNoteChars)
	}
	return t.checks.conclude(ctx, t.checks.newCheck(ByAgent, t.name, t.model, report.Claim), func(Check) skill.Report {
		return report
	})
}

// conclude is the one way in which a check gets its verdict, an agent's or a person's.
func (cs *Checks) conclude(ctx context.Context, c Check, reportOf func(Check) skill.Report) (ReportResult, error) {
	withdrawn, venues, err := cs.standingNow(ctx, reportOf(c))
	if err != nil {
		return ReportResult{}, err
	}
	opinions, notes, err := cs.opinionsOn(ctx, c, reportOf(c))
	if err != nil {
		return ReportResult{}, err
	}
	var ruling skill.Ruling
	c, err = cs.save(ctx, c, func(c *Check, trail skill.Trail) error {
		if c.Verdict != "" {
			return errFinished
		}
		report := reportOf(*c)
		trail.Venues, trail.Opinions = venues, opinions
		ruling = skill.Apply(trail, report)
		if len(ruling.Problems) > 0 {
			return errNoChange
		}
		c.Verdict = report.Verdict
		c.Summary = paper.CleanNote(report.Summary)
		c.About = canonical(report.About)
		c.Read = ruling.Reading
		c.Searches = paper.List(ruling.Searches)
		c.Caveats = ruling.Caveats
		c.Evidence = []Evidence{}
		for i, q := range ruling.Quotations {
			e := evidenceOf(q, report.Evidence[i])
			if venues[q.Paper.ID.Base] != "" && e.Standing != arxiv.Withdrawn {
				e.Standing = arxiv.Published
			}
			c.Evidence = append(c.Evidence, e)
			c.Disputed = c.Disputed || e.Objection != "" && c.Kind == ByAgent
		}
		for _, id := range withdrawn {
			if caveat := skill.WithdrawnCaveat(id); !slices.Contains(c.Caveats, caveat) {
				c.Caveats = append(c.Caveats, caveat)
			}
		}
		if c.Kind == ByHuman {
			c.HumanVerdict = c.Verdict
		}
		return nil
	})
	if errors.Is(err, errNoChange) {
		refusal := ReportResult{Problems: ruling.Problems, Notes: notes, CanInsist: len(ruling.Refused) > 0}
		if refusal.CanInsist {
			return refusal, cs.store.AddRefusals(ctx, c.Session, ruling.Refused)
		}
		return refusal, nil
	}
	return ReportResult{Accepted: err == nil, Disputed: c.Disputed, CheckID: c.ID, Caveats: c.Caveats, Evidence: c.Evidence, Notes: notes}, err
}

// canonical spells an id in the usual way, and is "" for anything else.
func canonical(text string) string {
	id, _ := paper.ParseID(text)
	return id.String()
}

// standingNow returns what has become of a report's papers, which the version read may predate:
// those that are withdrawn, and where the others are known to be published. It makes no request.
func (cs *Checks) standingNow(ctx context.Context, report skill.Report) (withdrawn []arxiv.ID, venues map[string]string, err error) {
	about, _ := paper.ParseID(report.About)
	ids := []string{about.Base}
	for _, e := range report.Evidence {
		id, _ := paper.ParseID(e.ID)
		ids = append(ids, id.Base)
	}
	records, err := cs.store.Records(ctx, ids)
	if err != nil {
		return nil, nil, err
	}
	var others []paper.Paper
	for _, id := range ids {
		if record, known := records[id]; known && record.Standing() == arxiv.Withdrawn {
			withdrawn = append(withdrawn, record.ID)
		} else if known {
			others = append(others, paper.Paper{Paper: record.Paper})
		}
	}
	others, err = cs.verifier.KnownPublished(ctx, others)
	venues = map[string]string{}
	for _, p := range others {
		if p.Publication != nil {
			venues[p.ID.Base] = Venue(*p.Publication)
		}
	}
	return withdrawn, venues, err
}

// Venue names where and when a paper was published.
func Venue(p paper.Publication) string {
	venue := words.Shorten(words.Clean(p.Venue), 200)
	if p.Year == 0 || words.HasYear(venue) {
		return venue
	}
	return fmt.Sprint(venue, " ", p.Year)
}

func evidenceOf(q skill.Quotation, e skill.Evidence) Evidence {
	return Evidence{
		ID:        q.Paper.ID.String(),
		Quote:     words.Clean(e.Quote),
		Stance:    e.Stance,
		Sentence:  q.Sentence,
		Matched:   q.Matched,
		Title:     q.Paper.Title,
		Abstract:  q.Paper.Abstract,
		Section:   q.Section,
		Passage:   q.Passage,
		Standing:  q.Paper.Standing(),
		Objection: q.Objection,
	}
}

var errFinished = fault.Inputf("that check already has its verdict; start another")

// List returns up to limit checks, the unreviewed first, and of those the disputed. -1 is no limit.
func (cs *Checks) List(ctx context.Context, limit int) ([]Check, error) {
	rows, err := cs.store.Checks(ctx, limit)
	checks := make([]Check, len(rows))
	for i, row := range rows {
		checks[i], err = decode(row, err)
	}
	return paper.List(checks), err
}

// Get returns one check.
func (cs *Checks) Get(ctx context.Context, id string) (Check, error) {
	return decode(cs.store.Check(ctx, strings.TrimPrefix(strings.TrimSpace(id), "#")))
}
