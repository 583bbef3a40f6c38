package core

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/review"
	"github.com/papersift/papersift/internal/store"
	"github.com/papersift/papersift/internal/words"
	"github.com/papersift/papersift/skill"
)

type (
	// Check is a stored claim check, or an audited answer.
	Check = store.Check
	// Evidence is one quotation of a Check, or one citation of an audited answer.
	Evidence = store.Evidence
)

// The kinds of Check.
const (
	ByAgent = store.ByAgent
	ByHuman = store.ByHuman
	Audited = store.Audit
)

const (
	maxEvidence   = 50
	maxClaimChars = 2000
)

// ReportResult says whether a report was accepted.
type ReportResult struct {
	Accepted bool            `json:"accepted"`
	CheckID  string          `json:"check_id"`
	Problems []skill.Problem `json:"problems"`
	Caveats  []string        `json:"caveats"`
	Notes    []string        `json:"notes"`
}

func (s *Service) newCheck(kind, trail, model, claim string) Check {
	return Check{
		Kind: kind, Created: paper.Timestamp(s.now()), Session: trail, Model: model, Claim: words.Clean(claim),
		Searches: []skill.Search{}, Evidence: []Evidence{}, Caveats: []string{}, Reviews: []review.Round{},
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
	if len(report.Evidence) > maxEvidence || len([]rune(report.Summary)) > maxNoteChars {
		return ReportResult{}, fault.Inputf("a report takes at most %d pieces of evidence and %d characters of summary", maxEvidence, maxNoteChars)
	}
	return t.service.conclude(ctx, t.service.newCheck(ByAgent, t.name, t.model, report.Claim), func(Check) skill.Report { return report })
}

// conclude is the one way in which a check gets its verdict, an agent's or a person's.
func (s *Service) conclude(ctx context.Context, c Check, reportOf func(Check) skill.Report) (ReportResult, error) {
	withdrawn, err := s.withdrawnSince(ctx, reportOf(c).Evidence)
	if err != nil {
		return ReportResult{}, err
	}
	var ruling skill.Ruling
	c, err = s.store.SaveCheck(ctx, c, func(c *Check, trail skill.Trail) error {
		if c.Verdict != "" {
			return errFinished
		}
		report := reportOf(*c)
		if ruling = skill.Apply(trail, report); len(ruling.Problems) > 0 {
			return store.ErrNoChange
		}
		c.Verdict, c.Summary = report.Verdict, strings.TrimSpace(words.Printable(report.Summary))
		c.Searches, c.Caveats, c.Evidence = ruling.Searches, ruling.Caveats, []Evidence{}
		for i, q := range ruling.Quotations {
			c.Evidence = append(c.Evidence, evidenceOf(q, report.Evidence[i]))
			if caveat := skill.WithdrawnCaveat(q.Paper.ID); withdrawn[q.Paper.ID.Base] && !slices.Contains(c.Caveats, caveat) {
				c.Caveats = append(c.Caveats, caveat)
			}
		}
		if c.Kind == ByHuman {
			c.HumanVerdict = c.Verdict
		}
		return nil
	})
	if errors.Is(err, store.ErrNoChange) {
		return ReportResult{Problems: ruling.Problems, Caveats: []string{}}, nil
	}
	return ReportResult{Accepted: err == nil, CheckID: c.ID, Problems: []skill.Problem{}, Caveats: c.Caveats}, err
}

// withdrawnSince catches a withdrawal that the version read predates.
func (s *Service) withdrawnSince(ctx context.Context, evidence []skill.Evidence) (map[string]bool, error) {
	var ids []string
	for _, e := range evidence {
		id, _ := arxiv.ParseID(e.ID)
		ids = append(ids, id.Base)
	}
	records, err := s.store.Records(ctx, ids)
	withdrawn := map[string]bool{}
	for id, record := range records {
		withdrawn[id] = record.Standing() == arxiv.Withdrawn
	}
	return withdrawn, err
}

func evidenceOf(q skill.Quotation, e skill.Evidence) Evidence {
	return Evidence{
		ID: q.Paper.ID.String(), Quote: words.Clean(e.Quote), Stance: e.Stance, Sentence: q.Sentence, Matched: q.Matched,
		Title: q.Paper.Title, Abstract: q.Paper.Abstract, Standing: q.Paper.Standing(),
	}
}

var errFinished = fault.Inputf("that check already has its verdict; start another")

// Checks returns up to limit checks, the unreviewed first. -1 is no limit.
func (s *Service) Checks(ctx context.Context, limit int) ([]Check, error) {
	checks, err := s.store.Checks(ctx, limit)
	return paper.List(checks), err
}

// Check returns one check.
func (s *Service) Check(ctx context.Context, id string) (Check, error) {
	return s.store.Check(ctx, strings.TrimPrefix(strings.TrimSpace(id), "#"))
}
