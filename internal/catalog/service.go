package catalog

import (
	"context"
	"encoding/json"
	"fmt"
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

// How long an answer is trusted. An absence ends sooner than a record changes.
const (
	recordAge  = 7 * 24 * time.Hour
	absenceAge = 24 * time.Hour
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
	agent  string
}

// newService takes as much of a policy as is the service's own.
func newService(cfg config.Config, s *store.Store, client *http.Client, version string, at address, policy pace.Policy) *service {
	at.base = strings.TrimRight(at.base, "/")
	interval := cfg.IntervalAt(at.base, at.least)
	policy.Name = at.name
	policy.Timeout = time.Duration(cfg.TimeoutMS) * time.Millisecond
	policy.MaxBytes = int64(cfg.MaxBytes)
	policy.Allow = func(to *url.URL) error {
		if base, err := url.Parse(at.base); err != nil || base.Host != to.Host || base.Scheme != to.Scheme {
			return failure(arxiv.CodeHTTP, "%s sent the request on to %s, which is not followed; check the network, or %s", at.name, to.Host, at.key)
		}
		return nil
	}
	pacer := pace.NewPacer(cfg.LockOf(strings.TrimSuffix(at.key, "_url")), interval)
	return &service{at, cfg, s, pace.NewHost(policy, pacer, client), cfg.UserAgent(version)}
}

// failure is an outage, under one of the codes that programs know.
func failure(code arxiv.Code, format string, args ...any) error {
	return &arxiv.Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// garbled is the failure of a 200 that is not the service's answer.
func (s *service) garbled(why string) error {
	return failure(arxiv.CodeParse, "%s's answer cannot be relied on (%s); try again later", s.name, why)
}

// get decodes the JSON at a path under the base.
func (s *service) get(ctx context.Context, path string, answer any) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, s.base+path, nil)
	if err != nil {
		return err
	}
	request.Header.Set("Accept", "application/json")
	return s.send(request, answer)
}

func (s *service) send(request *http.Request, answer any) error {
	switch {
	case s.config.Offline:
		return failure(arxiv.CodeUnreachable, "%s was not asked, as papersift is offline", s.name)
	case config.IsLoopback(s.config.APIURL) && !config.IsLoopback(s.base):
		return failure(arxiv.CodeUnreachable, "%s was not asked, as api_url is on this machine and %s is not", s.name, s.key)
	}
	request.Header.Set("User-Agent", s.agent)
	err := s.host.Fetch(request, func(body []byte) error {
		if strings.HasPrefix(strings.TrimSpace(string(body[:min(len(body), 100)])), "<") {
			return s.garbled("it is a web page, such as a bot challenge or a network's sign-in page")
		}
		if json.Unmarshal(body, answer) != nil {
			return s.garbled("it is cut short, or not the JSON that was asked for")
		}
		return nil
	})
	return arxiv.AsError(err)
}

// fetcher puts one batch of questions to a service.
type fetcher func(ctx context.Context, questions []string) (map[string]Answer, error)

// inquiry is one kind of question.
type inquiry struct {
	kind  string // under which its answers are stored
	stage string // as progress names it
	batch int
	fetch fetcher
}

// ask answers from the store what it can, and then asks for the rest.
func (s *service) ask(ctx context.Context, q inquiry, questions []string, answered Answered) error {
	questions = slices.Compact(slices.Sorted(slices.Values(questions)))
	kind := q.kind + " " + s.base
	stored, err := s.store.Answers(ctx, kind, questions)
	if err != nil {
		return err
	}
	known := map[string]Answer{}
	for question, text := range stored {
		var a Answer
		if json.Unmarshal([]byte(text), &a) == nil {
			known[question] = a
		}
	}
	answered(known)
	questions = slices.DeleteFunc(questions, func(question string) bool {
		_, isKnown := known[question]
		return isKnown
	})
	done := 0
	for batch := range slices.Chunk(questions, q.batch) {
		progress.Reached(ctx, q.stage, done, len(questions))
		answers, err := q.fetch(ctx, batch)
		if err != nil {
			return err
		}
		_ = s.keep(ctx, kind, answers) // on a full disk, they are only asked for again
		answered(answers)
		done += len(batch)
	}
	return nil
}

func (s *service) keep(ctx context.Context, kind string, answers map[string]Answer) error {
	var rows []store.Answer
	for _, question := range slices.Sorted(maps.Keys(answers)) {
		a, age := answers[question], recordAge
		if len(a.Works) == 0 && a.Agency == "" {
			age = absenceAge
		}
		text, err := json.Marshal(a)
		if err != nil {
			return err
		}
		rows = append(rows, store.Answer{Question: question, Text: string(text), Age: age})
	}
	return s.store.SaveAnswers(ctx, kind, rows)
}
