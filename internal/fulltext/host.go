package fulltext

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/pace"
)

const (
	// crawlDelay is what arxiv.org's robots.txt asks.
	crawlDelay = 15 * time.Second
	// A paper may take this many times the time and size of one of the API's answers.
	largerBy = 4
)

var (
	errAbsent      = errors.New("arXiv has no such file")
	errCaptcha     = arxiv.Errorf(arxiv.CodeRateLimited, "arXiv sent a captcha in place of the paper; try again later, or open it in a browser")
	errNotThePaper = arxiv.Errorf(arxiv.CodeParse,
		"the answer was cut short, or was another page than the paper, such as a network's sign-in page; check the network and try again")
)

func newHost(cfg config.Config, client *http.Client, version string) *pace.Host {
	interval := cfg.IntervalAt(cfg.PaperURL, crawlDelay)
	return pace.NewHost(pace.Policy{
		Name:      "arXiv",
		UserAgent: cfg.UserAgent(version),
		Timeout:   largerBy * time.Duration(cfg.TimeoutMS) * time.Millisecond,
		MaxBytes:  largerBy * int64(cfg.MaxBytes),
		Bans:      true,
		Allow: func(address *url.URL) error {
			if interval < crawlDelay && !config.IsLoopback(address.String()) {
				return fault.Setupf("paper_url leads to %s, which may be asked only every %s: remove interval_ms", address.Host, crawlDelay)
			}
			return checkPath(address.Path)
		},
		Throttles: func(_ int, body []byte) bool { return bytes.HasPrefix(body, []byte("Rate exceeded")) },
		Rejection: rejection,
	}, pace.NewPacer(lockOf(cfg), interval), client)
}

func lockOf(cfg config.Config) string { return cfg.SharedLock(cfg.PaperURL, cfg.LockOf("papers")) }

// Ban returns the ban that keeps papers from being fetched, or nil. It makes no request.
func (r *Reader) Ban() error { return arxiv.AsError(pace.BanIn(lockOf(r.config))) }

// checkPath keeps a redirect from leading anywhere but to a paper's HTML or PDF.
func checkPath(path string) error {
	switch {
	case strings.Contains(path, "/"+HTML+"/"), strings.Contains(path, "/"+PDF+"/"):
		return nil
	case strings.Contains(path, "/abs/"), strings.Contains(path, "/src/"):
		return errAbsent
	}
	return errNotThePaper
}

func rejection(status int, body []byte) error {
	isUnavailable := status == http.StatusInternalServerError && bytes.Contains(bytes.ToLower(body), []byte("file unavailable"))
	if status == http.StatusNotFound || status == http.StatusGone || isUnavailable {
		return errAbsent
	}
	return nil
}

// fetch gets a paper's HTML or PDF.
func (r *Reader) fetch(ctx context.Context, form string, id arxiv.ID) (data []byte, err error) {
	switch {
	case r.config.Offline:
		return nil, fmt.Errorf("%s has not been fetched: %w", id, library.ErrOffline)
	case r.config.PaperURL == config.DefaultPaperURL && r.config.APIURL != arxiv.DefaultAPIURL:
		return nil, fault.Setupf("api_url is not arXiv's, so full texts are switched off; set paper_url too")
	}
	address := fmt.Sprintf("%s/%s/%s", strings.TrimRight(r.config.PaperURL, "/"), form, id)
	err = r.host.Fetch(ctx, pace.Request{URL: address}, func(body []byte) error {
		data = body
		return nil
	})
	if err = arxiv.AsError(err); arxiv.HasCode(err, arxiv.CodeTooLarge) {
		return nil, arxiv.Errorf(arxiv.CodeTooLarge, "the %s of %s is over the limit of %d bytes; raise max_bytes, or open %s",
			strings.ToUpper(form), id, largerBy*r.config.MaxBytes, id.AbsURL())
	}
	return data, err
}
