package arxiv

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/pace"
)

// ErrTooFast refuses a request to an arxiv.org host from a Pacer whose interval
// is shorter than arXiv's terms allow.
var ErrTooFast = fault.Setupf("arXiv allows one request every 3 s: raise interval_ms to 3000 or more")

// policy is how arXiv's servers are treated, and how they say no.
func policy(o Options) pace.Policy {
	return pace.Policy{
		Name:     "arXiv",
		Timeout:  o.Timeout,
		MaxBytes: o.MaxBytes,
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
	return errorf(CodeHTTP, "arXiv answered HTTP %d %s; try again later", status, http.StatusText(status))
}

// get fetches address and hands the body to read, once more if that can help.
func (c *Client) get(ctx context.Context, address string, read func(body []byte) error) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return fmt.Errorf("building the request: %w", err)
	}
	request.Header.Set("User-Agent", c.agent)
	request.Header.Set("Accept", "application/atom+xml, application/xml;q=0.9, */*;q=0.5")
	return AsError(c.host.Fetch(request, read))
}
