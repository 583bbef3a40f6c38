package pace

import (
	"context"
	"net/url"
	"strings"
	"time"
)

type (
	backgroundKey struct{}
	patientKey    struct{}
	queuedKey     struct{}
)

// InBackground returns a context whose requests let any other request, from any process, go first.
func InBackground(ctx context.Context) context.Context {
	return context.WithValue(ctx, backgroundKey{}, true)
}

// Patiently returns a context whose requests sit out a cooldown and try
// again, where others would fail. It suits a long harvest.
func Patiently(ctx context.Context) context.Context {
	return context.WithValue(ctx, patientKey{}, true)
}

// Together returns a context whose requests all count as queued from now, so
// that a run of them waits for an outage once.
func Together(ctx context.Context) context.Context {
	return context.WithValue(ctx, queuedKey{}, uptime())
}

// caller is one request, as its Pacer sees it.
type caller struct {
	host       string // its name, for messages
	address    string // callers of one address share a ban
	service    string // callers of one service share its outages
	timeout    time.Duration
	busyPause  time.Duration
	queued     time.Duration // when it began to wait
	background bool
	patient    bool
}

func newCaller(ctx context.Context, policy Policy, address *url.URL) caller {
	queued, together := ctx.Value(queuedKey{}).(time.Duration)
	if !together {
		queued = uptime()
	}
	return caller{
		host:       policy.Name,
		address:    address.Host,
		service:    serviceOf(address),
		timeout:    policy.Timeout,
		busyPause:  policy.BusyPause,
		queued:     queued,
		background: ctx.Value(backgroundKey{}) != nil,
		patient:    ctx.Value(patientKey{}) != nil,
	}
}

// serviceOf tells apart the services of one host, such as its API and its feeds.
func serviceOf(address *url.URL) string {
	first, _, _ := strings.Cut(strings.TrimPrefix(address.Path, "/"), "/")
	return address.Host + "/" + first
}
