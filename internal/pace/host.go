package pace

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"time"
)

// Policy is how one host is to be treated, and how it says no. The functions may be nil.
type Policy struct {
	Name      string // as messages call it
	UserAgent string
	Accept    string        // the header; "" to send none
	Timeout   time.Duration // for one request, body included
	MaxBytes  int64         // for one response
	// Bans says that a 403 is a ban, after which no process may ask for a day.
	Bans bool
	// BusyPause is set for a host whose allowance is everybody's, so that throttling says nothing
	// about this client. A throttled request is repeated a few times, this far apart.
	BusyPause time.Duration

	// Allow can refuse an address, be it the request's own or a redirect's.
	Allow func(*url.URL) error
	// Throttles recognises the host's own ways of asking for a pause, besides
	// 429 and 503. It is asked before the body is read, and again after.
	Throttles func(status int, body []byte) bool
	// Rejection returns an error if a response that is not a 200 finds fault with
	// the request itself. Such a request is not repeated, and is no outage.
	Rejection func(status int, body []byte) error
	// Interval returns the pause that an answer's headers ask for before the next request, or 0.
	Interval func(http.Header) time.Duration
	// Garbled reports whether a parser's error may pass if the request is repeated.
	Garbled func(error) bool
}

// Host makes requests by a Policy. It is safe for concurrent use.
type Host struct {
	policy Policy
	pacer  *Pacer
	client http.Client
}

const (
	maxRedirects    = 3
	attempts        = 2
	busyAttempts    = 4
	patientAttempts = 6 // through cooldowns
)

// NewHost sends its requests through client, or through a default one if that is nil.
func NewHost(policy Policy, pacer *Pacer, client *http.Client) *Host {
	h := &Host{policy: policy, pacer: pacer}
	if client != nil {
		h.client = *client
	}
	h.client.CheckRedirect = func(next *http.Request, earlier []*http.Request) error {
		if len(earlier) > maxRedirects {
			return http.ErrUseLastResponse
		}
		return h.prepare(next)
	}
	return h
}

// refusal is an error of Policy.Allow, on its way through the HTTP client.
type refusal struct{ error }

func (r refusal) Unwrap() error { return r.error }

func (h *Host) prepare(request *http.Request) error {
	request.Close = true // an idle connection kept by each process would break the rule of one
	if h.policy.Allow == nil {
		return nil
	}
	if err := h.policy.Allow(request.URL); err != nil {
		return refusal{err}
	}
	return nil
}

// Request is a POST if it has a body, and else a GET.
type Request struct {
	URL    string
	Header http.Header // besides those of the Policy
	Body   []byte
}

// Fetch sends a request, and hands the body of a 200 to parse.
// The error is an *Error, or comes from the context, the lock file, the Policy or parse.
func (h *Host) Fetch(ctx context.Context, r Request, parse func(body []byte) error) error {
	method := http.MethodGet
	if r.Body != nil {
		method = http.MethodPost
	}
	request, err := http.NewRequestWithContext(ctx, method, r.URL, bytes.NewReader(r.Body))
	if err != nil {
		return fmt.Errorf("building the request: %w", err)
	}
	maps.Copy(request.Header, r.Header)
	request.Header.Set("User-Agent", h.policy.UserAgent)
	if h.policy.Accept != "" {
		request.Header.Set("Accept", h.policy.Accept)
	}
	if err := h.prepare(request); err != nil {
		return errors.Unwrap(err)
	}
	c := newCaller(ctx, h.policy, request.URL)
	for attempt := 1; ; attempt++ {
		body, err := h.paced(ctx, c, request)
		if err == nil {
			err = parse(body)
		}
		if err == nil || !h.mayRepeat(c, err, attempt) {
			return err
		}
	}
}

func (h *Host) paced(ctx context.Context, c caller, request *http.Request) (body []byte, err error) {
	turn, err := h.pacer.await(ctx, c)
	if err != nil {
		return nil, err
	}
	defer func() { err = turn.end(err) }()
	return h.exchange(ctx, request, turn)
}

func (h *Host) mayRepeat(c caller, err error, attempt int) bool {
	e, ours := errors.AsType[*Error](err)
	switch {
	case !ours:
		return attempt < attempts && h.policy.Garbled != nil && h.policy.Garbled(err)
	case e.RetryAfter > 0 && c.patient:
		return attempt < patientAttempts && e.transient
	case e.Kind == Throttled && c.busyPause > 0:
		return attempt < busyAttempts && e.transient
	}
	return attempt < attempts && e.transient
}
