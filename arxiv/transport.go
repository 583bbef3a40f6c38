package arxiv

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/papersift/papersift/internal/words"
)

// ErrTooFast refuses a request to an arxiv.org host from a Pacer whose interval
// is shorter than arXiv's terms allow.
var ErrTooFast = errors.New("arXiv allows one request every 3 s: raise interval_ms to 3000 or more")

// get fetches address and hands the body to read, once more if that can help.
func (c *Client) get(ctx context.Context, address string, read func(body []byte) error) error {
	request, err := http.NewRequest(http.MethodGet, address, nil)
	if err != nil {
		return fmt.Errorf("building the request: %w", err)
	}
	if err := c.checkPace(request.URL); err != nil {
		return err
	}
	request.Header.Set("User-Agent", c.agent)
	request.Header.Set("Accept", "application/atom+xml, application/xml;q=0.9, */*;q=0.5")
	// An idle connection kept by each process would break the rule of one.
	request.Close = true

	for attempt := 1; ; attempt++ {
		body, err := c.paced(ctx, request)
		if err == nil {
			err = read(body)
		}
		if e, ok := errors.AsType[*Error](err); !ok || !e.transient || attempt == 2 {
			return err
		}
	}
}

func (c *Client) checkPace(address *url.URL) error {
	host := "." + strings.TrimSuffix(strings.ToLower(address.Hostname()), ".")
	if strings.HasSuffix(host, ".arxiv.org") && c.options.Pacer.interval < Interval {
		return ErrTooFast
	}
	return nil
}

func (c *Client) checkRedirect(next *http.Request, earlier []*http.Request) error {
	if len(earlier) > 3 {
		return http.ErrUseLastResponse
	}
	next.Close = true
	return c.checkPace(next.URL)
}

func (c *Client) paced(ctx context.Context, request *http.Request) ([]byte, error) {
	turn, err := c.options.Pacer.await(ctx)
	if err != nil {
		return nil, err
	}
	defer turn.release()
	body, err := c.exchange(ctx, request)
	switch e, _ := errors.AsType[*Error](err); {
	case err == nil:
		turn.succeeded()
	case e != nil && e.Code == CodeRateLimited:
		return nil, throttledError(turn.throttled(e.RetryAfter))
	case e != nil && e.Code == CodeUnreachable && !e.transient:
		turn.unused()
	}
	return body, err
}

func throttledError(cooldown time.Duration) *Error {
	e := errorf(CodeRateLimited, "arXiv is throttling requests; try again in %s", (cooldown + time.Second - 1).Truncate(time.Second))
	e.RetryAfter, e.transient = cooldown, cooldown <= briefCooldown
	return e
}

func (c *Client) exchange(ctx context.Context, request *http.Request) ([]byte, error) {
	limited, cancel := context.WithTimeout(ctx, c.options.Timeout)
	defer cancel()
	response, err := c.http.Do(request.WithContext(limited))
	if err != nil {
		return nil, c.networkError(ctx, request, err)
	}
	defer response.Body.Close()

	status := response.StatusCode
	throttled := &Error{Code: CodeRateLimited, RetryAfter: retryAfter(response.Header)}
	if status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable || status == http.StatusNotAcceptable {
		return nil, throttled
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, c.options.MaxBytes+1))
	switch {
	case err != nil:
		return nil, c.networkError(ctx, request, err)
	case int64(len(body)) > c.options.MaxBytes:
		return nil, errorf(CodeTooLarge, "arXiv's answer is over the limit of %d bytes: ask for fewer results, or raise max_bytes", c.options.MaxBytes)
	case isThrottleNotice(body):
		return nil, throttled
	case status != http.StatusOK:
		return nil, statusError(status, body)
	}
	return body, nil
}

// statusError blames the request only on a 400 with arXiv's own error feed.
func statusError(status int, body []byte) error {
	_, err := parseFeed(body)
	refused := err != nil && !Unavailable(err)
	if refused && status == http.StatusBadRequest {
		return err
	}
	e := errorf(CodeHTTP, "arXiv answered HTTP %d %s; try again later", status, http.StatusText(status))
	// A 500 with an error feed came from the search itself, and would come again.
	e.transient = status >= 500 && !refused
	return e
}

func (c *Client) networkError(ctx context.Context, request *http.Request, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if errors.Is(err, ErrTooFast) {
		return ErrTooFast
	}
	if wrapper, ok := errors.AsType[*url.Error](err); ok {
		err = wrapper.Err
	}
	op, _ := errors.AsType[*net.OpError](err)
	cause := err
	if op != nil {
		cause = op.Err
	}
	why := words.Shorten(words.Clean(cause.Error()), 200)
	if op != nil && (op.Op == "dial" || op.Op == "proxyconnect") {
		return errorf(CodeUnreachable, "cannot reach %s (%s); check the network and any proxy", request.URL.Host, why)
	}
	if timeout, ok := errors.AsType[net.Error](err); ok && timeout.Timeout() {
		return errorf(CodeTimeout, "arXiv did not answer within %s; try again later, or raise timeout_ms", c.options.Timeout)
	}
	return transientf(CodeUnreachable, "the connection to %s broke (%s); try again shortly", request.URL.Host, why)
}

// retryAfter measures a date against the server's clock where it can, since ours may be wrong.
func retryAfter(header http.Header) time.Duration {
	value := strings.TrimSpace(header.Get("Retry-After"))
	if seconds, err := strconv.ParseUint(value, 10, 32); err == nil || errors.Is(err, strconv.ErrRange) {
		return max(time.Duration(seconds)*time.Second, time.Millisecond)
	}
	until, err := http.ParseTime(value)
	if err != nil {
		return 0
	}
	now, err := http.ParseTime(header.Get("Date"))
	if err != nil {
		now = time.Now()
	}
	return max(until.Sub(now), time.Millisecond)
}
