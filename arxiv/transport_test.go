package arxiv_test

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/standin"
)

func TestEveryFault(t *testing.T) {
	type outcome struct {
		code     arxiv.Code
		requests int
	}
	outcomes := map[standin.Fault]outcome{
		standin.BadRequest: {arxiv.CodeBadQuery, 1}, standin.BadRequestHTML: {arxiv.CodeHTTP, 1},
		standin.ServerError: {arxiv.CodeHTTP, 1}, standin.BadGateway: {arxiv.CodeHTTP, 2},
		standin.TooManyRequests: {arxiv.CodeRateLimited, 1}, standin.RateExceededOK: {arxiv.CodeRateLimited, 1},
		standin.Unavailable: {arxiv.CodeRateLimited, 1}, standin.NotAcceptable: {arxiv.CodeRateLimited, 1},
		standin.Forbidden: {arxiv.CodeHTTP, 1}, standin.Captcha: {arxiv.CodeParse, 1},
		standin.EmptyBody: {arxiv.CodeParse, 2}, standin.LoginPage: {arxiv.CodeParse, 1}, standin.EmptyPage: {arxiv.CodeParse, 2},
		standin.ShortPage: {arxiv.CodeParse, 2}, standin.Truncated: {arxiv.CodeParse, 2}, standin.Reset: {arxiv.CodeUnreachable, 2},
		standin.EmptyFeed: {arxiv.CodeParse, 3},
		standin.Stall:     {arxiv.CodeTimeout, 1}, standin.Trickle: {arxiv.CodeTimeout, 1}, standin.Endless: {arxiv.CodeTooLarge, 1},
	}
	calls := map[string]func(*testing.T, *arxiv.Client) error{
		"lookup": func(t *testing.T, c *arxiv.Client) error {
			got, err := c.Lookup(t.Context(), ids("2401.00001 2401.00002"))
			if len(got.Missing) > 0 {
				t.Errorf("called %v missing", got.Missing)
			}
			return err
		},
		"search": func(t *testing.T, c *arxiv.Client) error {
			_, err := c.Search(t.Context(), arxiv.Query{Text: "gravity"})
			return err
		},
	}
	for _, fault := range standin.Faults() {
		for name, call := range calls {
			t.Run(string(fault)+"/"+name, func(t *testing.T) {
				t.Parallel()
				want := outcomes[fault]
				server, options := serve(t, library())
				if options.MaxBytes = 1 << 20; want.code == arxiv.CodeTimeout {
					options.Timeout = 200 * time.Millisecond
				}
				client := arxiv.NewClient(options)
				server.FailAlways(fault)
				err := call(t, client)
				// A request that timed out may not have arrived.
				if n := len(server.Requests()); err == nil || codeOf(err) != want.code || n > want.requests || n < want.requests && want.code != arxiv.CodeTimeout {
					t.Fatalf("got %s (%v) after %d requests, want %+v", codeOf(err), err, n, want)
				}
				if arxiv.Unavailable(err) == (fault == standin.BadRequest) {
					t.Errorf("Unavailable(%v) is wrong", err)
				}
				if want.requests > 1 {
					server.FailAlways(standin.Healthy)
					server.Fail(fault)
					if err := call(t, client); err != nil {
						t.Errorf("the retry did not help: %v", err)
					}
				}
			})
		}
	}
}

func ping(ctx context.Context, options arxiv.Options) error {
	_, err := arxiv.NewClient(options).Lookup(ctx, ids("2401.00001"))
	return err
}

func TestUserAgent(t *testing.T) {
	t.Parallel()
	server, options := serve(t, library())
	options.Product, options.Contact = "sifter/1.2", "me@example.org\r\nX-More: 1"
	if err := ping(t.Context(), options); err != nil {
		t.Fatal(err)
	}
	if got := server.Requests()[0].Header.Get("User-Agent"); got != "sifter/1.2 (me@example.org X-More: 1)" {
		t.Errorf("User-Agent: %s", got)
	}
}

func TestCancellingARequestFreesItsTurn(t *testing.T) {
	t.Parallel()
	server, options := serve(t, library())
	server.Fail(standin.Stall)
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan error)
	go func() { done <- ping(ctx, options) }()
	awaitRequests(t, server, 1)
	cancel()
	if err := <-done; !errors.Is(err, context.Canceled) || arxiv.Unavailable(err) {
		t.Errorf("got %v", err)
	}
	if err := ping(t.Context(), options); err != nil || len(server.Requests()) != 2 {
		t.Errorf("the next call: %v, %d requests in all", err, len(server.Requests()))
	}
}

// transport answers in place of the network.
type transport func(*http.Request) (*http.Response, error)

func (f transport) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

func TestAShortIntervalIsRefusedForArxiv(t *testing.T) {
	t.Parallel()
	const mirror = "mirror.invalid"
	offNetwork := &http.Client{Transport: transport(func(r *http.Request) (*http.Response, error) {
		if r.URL.Host != mirror {
			t.Errorf("a request for %s reached the transport", r.URL)
			return nil, errors.New("refused")
		}
		return &http.Response{StatusCode: http.StatusFound, Header: http.Header{"Location": {arxiv.DefaultAPIURL}}, Body: http.NoBody}, nil
	})}
	for _, address := range []string{arxiv.DefaultAPIURL, "http://ARXIV.org:80/q", "https://export.arxiv.org./q", "http://" + mirror} {
		options := arxiv.Options{HTTP: offNetwork, APIURL: address, Pacer: arxiv.NewPacer("", arxiv.Interval-time.Millisecond)}
		if err := ping(t.Context(), options); !errors.Is(err, arxiv.ErrTooFast) {
			t.Errorf("%s: got %v", address, err)
		}
	}
}

func TestARequestThatNeverLeftCostsNoTurn(t *testing.T) {
	t.Parallel()
	_, options := serve(t, library())
	options.Pacer = arxiv.NewPacer("", time.Hour)
	options.HTTP = &http.Client{Transport: transport(func(*http.Request) (*http.Response, error) {
		return nil, &net.OpError{Op: "dial", Err: errors.New("no route")}
	})}
	wantError(t, ping(t.Context(), options), arxiv.CodeUnreachable, "no route")
	options.HTTP = nil
	if wait, err := waitOf(t.Context(), options); wait != 0 || err != nil {
		t.Errorf("the next call must wait %s, %v", wait, err)
	}
}

func TestProxyVariables(t *testing.T) {
	t.Parallel()
	server := standin.New(library())
	proxy := httptest.NewServer(server)
	defer proxy.Close()
	// Loopback is never proxied, so the child asks for a name that only the proxy answers.
	child := startChild(t, "http://papers.invalid/api/query", "", 0, 1, "HTTP_PROXY="+proxy.URL, "NO_PROXY=", "no_proxy=")
	if err := child.Wait(); err != nil || len(server.Requests()) != 1 || !strings.HasPrefix(server.Requests()[0].Header.Get("User-Agent"), "papersift") {
		t.Errorf("%v; the proxy saw %v", err, server.Requests())
	}
}
