package catalog

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/pace"
	"github.com/papersift/papersift/internal/progress"
	"github.com/papersift/papersift/internal/store"
)

// address is where a service is, and the least time between two requests to the real one.
type address struct {
	name, key, base string
	least           time.Duration
}

type service struct {
	address
	config config.Config
	store  *store.Store
	host   *pace.Host
}

// newService returns a client. The policy needs only the fields that are particular to the service.
func newService(cfg config.Config, s *store.Store, client *http.Client, version string, at address, policy pace.Policy) *service {
	at.base = strings.TrimRight(at.base, "/")
	interval := cfg.IntervalAt(at.base, at.least)
	if policy.BusyPause > 0 {
		policy.BusyPause = max(cfg.IntervalAt(at.base, policy.BusyPause), time.Millisecond)
	}
	policy.Name = at.name
	policy.UserAgent = cfg.UserAgent(version)
	policy.Accept = cmp.Or(policy.Accept, "application/json")
	policy.Timeout = time.Duration(cfg.TimeoutMS) * time.Millisecond
	policy.MaxBytes = int64(cfg.MaxBytes)
	policy.Allow = func(to *url.URL) error {
		if base, err := url.Parse(at.base); err != nil || base.Host != to.Host || base.Scheme != to.Scheme {
			return arxiv.Errorf(arxiv.CodeHTTP, "%s sent the request on to %s, which is not followed; check the network, or %s", at.name, to.Host, at.key)
		}
		return nil
	}
	pacer := pace.NewPacer(cfg.LockOf(strings.TrimSuffix(at.key, "_url")), interval)
	return &service{at, cfg, s, pace.NewHost(policy, pacer, client)}
}

// badResponse is the error for an HTTP 200 whose body is not a usable answer.
func (s *service) badResponse(why string) error {
	return arxiv.Errorf(arxiv.CodeParse, "%s's answer cannot be relied on (%s); try again later", s.name, why)
}

// get decodes the JSON at a path under the base.
func (s *service) get(ctx context.Context, path string, answer any) error {
	return s.send(ctx, pace.Request{URL: s.base + path}, answer)
}

func (s *service) isOff() bool { return s.whyOff() != nil }

// whyOff returns an error if the settings keep the service from being asked.
func (s *service) whyOff() error {
	switch {
	case s.config.Offline:
		return arxiv.Errorf(arxiv.CodeUnreachable, "%s was not asked, as papersift is offline", s.name)
	case s.config.IsOff(s.key, s.base):
		return arxiv.Errorf(arxiv.CodeUnreachable, "%s was not asked, as api_url is on this machine and %s is not set", s.name, s.key)
	}
	return nil
}

func (s *service) send(ctx context.Context, request pace.Request, answer any) error {
	if err := s.whyOff(); err != nil {
		return err
	}
	err := s.host.Fetch(ctx, request, func(body []byte) error {
		if strings.HasPrefix(strings.TrimSpace(string(body[:min(len(body), 100)])), "<") {
			return s.badResponse("it is a web page, such as a bot challenge or a network's sign-in page")
		}
		if json.Unmarshal(body, answer) != nil {
			return s.badResponse("it is cut short, or not the JSON that was asked for")
		}
		return nil
	})
	return arxiv.AsError(err)
}

// fetcher puts one batch of questions to a service.
type fetcher[T any] func(ctx context.Context, questions []string) (map[string]T, error)

// inquiry is one kind of question to a service, whose answers are cached.
type inquiry[T interface{ lifetime() time.Duration }] struct {
	service *service
	kind    string // under which its answers are stored
	stage   string // as progress names it; "" for a part of a larger inquiry
	batch   int
	fetch   fetcher[T]
}

// Ask answers from the store what it can, and then asks for the rest. Each batch of answers is given
// to answered as it comes. It stops at the service's first failure, and returns it.
func (q inquiry[T]) Ask(ctx context.Context, questions []string, answered func(map[string]T)) error {
	questions = slices.Compact(slices.Sorted(slices.Values(questions)))
	stored, err := q.service.store.Answers(ctx, q.storedAs(), questions)
	if err != nil {
		return err
	}
	known := q.decode(stored)
	unknown := slices.DeleteFunc(questions, func(question string) bool {
		_, isKnown := known[question]
		return isKnown
	})
	answered(known)
	done := 0
	for batch := range slices.Chunk(unknown, q.batch) {
		if q.stage != "" {
			progress.Reached(ctx, q.stage, done, len(unknown))
		}
		answers, err := q.fetch(ctx, batch)
		if err != nil {
			return err
		}
		_ = q.save(ctx, answers) // on a full disk, they are only asked for again
		answered(answers)
		done += len(batch)
	}
	return nil
}

// All is Ask for a caller that wants the answers together. After a failure it gives those that it has.
func (q inquiry[T]) All(ctx context.Context, questions ...string) (map[string]T, error) {
	answers := map[string]T{}
	err := q.Ask(ctx, questions, func(some map[string]T) { maps.Copy(answers, some) })
	return answers, err
}

// known gives the stored answers, and makes no request.
func (q inquiry[T]) known(ctx context.Context, questions []string) (map[string]T, error) {
	stored, err := q.service.store.KnownAnswers(ctx, q.storedAs(), questions)
	return q.decode(stored), err
}

// decode leaves out an answer that cannot be read.
func (inquiry[T]) decode(stored map[string]string) map[string]T {
	answers := make(map[string]T, len(stored))
	for question, text := range stored {
		var a T
		if json.Unmarshal([]byte(text), &a) == nil {
			answers[question] = a
		}
	}
	return answers
}

func (q inquiry[T]) save(ctx context.Context, answers map[string]T) error {
	var rows []store.Answer
	for question, a := range answers {
		text, _ := json.Marshal(a) // plain data
		rows = append(rows, store.Answer{Question: question, Text: string(text), Age: a.lifetime()})
	}
	return q.service.store.SaveAnswers(ctx, q.storedAs(), rows)
}

func (q inquiry[T]) storedAs() string { return q.kind + " " + q.service.base }
