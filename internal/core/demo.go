package core

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/papersift/papersift/internal/demo"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/skill"
)

// DemoNotice goes with every output of the demo.
const DemoNotice = "papersift demo: these papers are invented, and nothing is saved"

// startDemo points the service at a stand-in on loopback that serves invented papers.
func (s *Service) startDemo(ctx context.Context) error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return fmt.Errorf("the demo needs a port on 127.0.0.1: %w", err)
	}
	papers := demo.Papers(s.now())
	handler := standin.New(papers)
	handler.SetClock(s.now)
	server := &http.Server{Handler: handler, ReadHeaderTimeout: time.Minute}
	go server.Serve(listener)
	s.onClose = func() { _ = server.Close() }

	base := "http://" + listener.Addr().String()
	s.config.APIURL, s.config.RSSURL, s.config.OAIURL = base+"/api/query", base+"/rss", base+"/oai"
	s.config.IntervalMS, s.config.Paths.Lock, s.config.Paths.Store = 0, "", ""
	return s.store.Add(ctx, papers)
}

// makeDemoChecks plays an agent through the real procedure, so that there is something to review.
func (s *Service) makeDemoChecks(ctx context.Context) error {
	trail := s.Trail("demo", "demo-agent")
	_, errRead := trail.Get(ctx, GetArgs{IDs: []string{"2311.90007"}})
	_, errAudit := trail.Audit(ctx, "[Reward Models Are Overconfident](https://arxiv.org/abs/2311.90007) traces the problem to the reward model. "+
		"[Calibration Is Free With Larger Batches](https://arxiv.org/abs/2312.90999) offers a cure.")
	errs := []error{errRead, errAudit}
	for _, check := range []struct {
		searches []SearchArgs
		report   skill.Report
	}{{
		[]SearchArgs{{Query: "overconfident reward models"}, {Query: "rater agreement", MLOnly: true}},
		skill.Report{Claim: "Reward models are overconfident", Verdict: skill.Supported, Summary: "One study measures it directly.", Evidence: []skill.Evidence{
			{ID: "2311.90007", Quote: "they are badly overconfident", Stance: skill.Supports},
		}},
	}, {
		[]SearchArgs{{Query: "calibration error", AnyOf: []string{"RLHF", "preference tuning"}}, {Query: "aligned models confidence"}},
		skill.Report{Claim: "RLHF makes language models worse calibrated", Verdict: skill.Mixed,
			Summary: "Token probabilities get worse, while stated confidence improves.", Evidence: []skill.Evidence{
				{ID: "2403.90012", Quote: "expected calibration error rises from 0.04 to 0.13 on average", Stance: skill.Supports},
				{ID: "2405.90021", Quote: "RLHF does not hurt calibration", Stance: skill.Contradicts},
			}},
	}} {
		for _, args := range check.searches {
			_, err := trail.Search(ctx, args)
			errs = append(errs, err)
		}
		for _, e := range check.report.Evidence {
			_, err := trail.Get(ctx, GetArgs{IDs: []string{e.ID}})
			errs = append(errs, err)
		}
		_, err := trail.Report(ctx, check.report)
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}
