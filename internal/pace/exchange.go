package pace

import (
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/papersift/papersift/internal/progress"
	"github.com/papersift/papersift/internal/text/words"
)

// exchange makes one request, and returns the body of a 200.
func (h *Host) exchange(ctx context.Context, request *http.Request, t *turn) ([]byte, error) {
	defer progress.IfSlow(ctx, h.policy.Name+" to answer, for up to "+h.policy.Timeout.String())()
	limited, cancel := context.WithTimeout(ctx, h.policy.Timeout)
	defer cancel()
	deadline := uptime() + h.policy.Timeout

	attempt := request.WithContext(limited)
	attempt.Body, _ = request.GetBody() // of bytes in memory, which cannot fail
	response, err := h.client.Do(attempt)
	if err != nil {
		return nil, h.networkError(request, err, deadline)
	}
	defer response.Body.Close()
	if h.policy.Interval != nil {
		t.pause = h.policy.Interval(response.Header)
	}

	status := response.StatusCode
	throttled := &Error{Kind: Throttled, RetryAfter: retryAfter(response.Header)}
	if h.throttles(status, nil) {
		return nil, throttled
	}
	if status == http.StatusForbidden && h.policy.Bans {
		return nil, bannedError(t.caller.address, banLife, h.pacer.lockFile)
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, h.policy.MaxBytes+1))
	switch {
	case err != nil:
		return nil, h.networkError(request, err, deadline)
	case int64(len(body)) > h.policy.MaxBytes:
		return nil, errorf(TooLarge, "%s's answer is over the limit of %d bytes: ask for fewer results, or raise max_bytes", h.policy.Name, h.policy.MaxBytes)
	case h.throttles(status, body):
		return nil, throttled
	case status != http.StatusOK:
		return nil, h.statusError(status, body)
	}
	return body, nil
}

func (h *Host) throttles(status int, body []byte) bool {
	if status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable {
		return true
	}
	return h.policy.Throttles != nil && h.policy.Throttles(status, body)
}

func (h *Host) statusError(status int, body []byte) error {
	if h.policy.Rejection != nil {
		if err := h.policy.Rejection(status, body); err != nil {
			return err
		}
	}
	e := errorf(BadStatus, "%s answered HTTP %d %s; try again later", h.policy.Name, status, http.StatusText(status))
	e.transient = status >= http.StatusInternalServerError
	e.outage = e.transient
	return e
}

func (h *Host) networkError(request *http.Request, err error, deadline time.Duration) error {
	if ended := request.Context().Err(); ended != nil {
		return ended
	}
	if refused, ok := errors.AsType[refusal](err); ok {
		return refused.error
	}
	if uptime() > deadline+slack {
		e := errorf(Timeout, "papersift was suspended during a request to %s; try again", h.policy.Name)
		e.transient = true
		return e
	}

	if wrapper, ok := errors.AsType[*url.Error](err); ok {
		err = wrapper.Err
	}
	cause := err
	op, _ := errors.AsType[*net.OpError](err)
	if op != nil {
		cause = op.Err
	}
	why := words.Shorten(words.Clean(cause.Error()), 200)
	timeout, _ := errors.AsType[net.Error](err)

	var e *Error
	switch {
	case op != nil && (op.Op == "dial" || op.Op == "proxyconnect"):
		e = errorf(Unreachable, "cannot reach %s (%s); check the network and any proxy", request.URL.Host, why)
		e.unsent = true
	case timeout != nil && timeout.Timeout():
		e = errorf(Timeout, "%s did not answer within %s; try again later, or raise timeout_ms", h.policy.Name, h.policy.Timeout)
	default:
		e = errorf(Unreachable, "the connection to %s broke (%s); try again shortly", request.URL.Host, why)
		e.transient = true
	}
	e.outage = true
	return e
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
