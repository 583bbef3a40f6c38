package arxiv

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/pace"
	"github.com/papersift/papersift/internal/text/words"
)

// Interval is the least time between two requests that arXiv's terms allow.
const Interval = 3 * time.Second

// Pacer lets one request run at a time, with an interval between the end of
// one and the start of the next, and holds all of them back while arXiv
// throttles. Calls that are queued behind an outage fail with it.
type Pacer struct{ shared *pace.Pacer }

// NewPacer returns a Pacer that shares its pace and cooldown with every other
// process that names the same lock file. With "" it paces only its own callers.
func NewPacer(lockFile string, interval time.Duration) *Pacer {
	return &Pacer{pace.NewPacer(lockFile, interval)}
}

// ErrTooFast refuses a request to an arxiv.org host from a Pacer whose interval
// is shorter than arXiv's terms allow.
var ErrTooFast = fault.Setupf("arXiv allows one request every 3 s: raise interval_ms to 3000 or more")

// policy is how arXiv's servers are treated, and how they say no.
func policy(o Options) pace.Policy {
	agent := words.Clean(cmp.Or(o.Product, "papersift"))
	if contact := words.Clean(o.Contact); contact != "" {
		agent += " (" + contact + ")"
	}
	return pace.Policy{
		Name:      "arXiv",
		UserAgent: agent,
		Accept:    "application/atom+xml, application/xml;q=0.9, */*;q=0.5",
		Timeout:   o.Timeout,
		MaxBytes:  o.MaxBytes,
		Allow: func(address *url.URL) error {
			host := "." + strings.TrimSuffix(strings.ToLower(address.Hostname()), ".")
			if strings.HasSuffix(host, ".arxiv.org") && o.Pacer.shared.Interval() < Interval {
				return ErrTooFast
			}
			return nil
		},
		Throttles: func(status int, body []byte) bool {
			return status == http.StatusNotAcceptable || isThrottleNotice(body)
		},
		Rejection: rejection,
		Garbled: func(err error) bool {
			e, ok := errors.AsType[*Error](err)
			return ok && e.transient
		},
	}
}

// rejection recognises arXiv's own error feed. It blames the request only with
// a 400; with a 500 it came from the search itself, and would come again.
func rejection(status int, body []byte) error {
	_, err := parseFeed(body)
	switch {
	case err == nil || Unavailable(err):
		return nil
	case status == http.StatusBadRequest:
		return err
	}
	return Errorf(CodeHTTP, "arXiv answered HTTP %d %s; try again later", status, http.StatusText(status))
}

// get fetches address and hands the body to read, once more if that can help.
func (c *Client) get(ctx context.Context, address string, read func(body []byte) error) error {
	return AsError(c.host.Fetch(ctx, pace.Request{URL: address}, read))
}
