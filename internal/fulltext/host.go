package fulltext

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/pace"
	"github.com/papersift/papersift/internal/text/words"
)

const (
	// crawlDelay is what arxiv.org's robots.txt asks.
	crawlDelay = 15 * time.Second
	// A paper may take this many times the time and size of one of the API's answers.
	largerBy = 4
)

var (
	errAbsent = errors.New("arXiv has no such file")
	// errRefused must end all fetching: arXiv takes further requests as an attack.
	errRefused = &arxiv.Error{Code: arxiv.CodeHTTP, Message: "arXiv refused the request (HTTP 403), so no more are sent; ask arXiv's help desk before you try again"}
	errCaptcha = &arxiv.Error{Code: arxiv.CodeRateLimited, Message: "arXiv sent a captcha in place of the paper; try again later, or open it in a browser"}
)

func isLoopback(address *url.URL) bool {
	ip, err := netip.ParseAddr(address.Hostname())
	return address.Hostname() == "localhost" || err == nil && ip.IsLoopback()
}

func newHost(cfg config.Config, client *http.Client) *pace.Host {
	interval := crawlDelay
	base, _ := url.Parse(cfg.PaperURL) // the configuration has checked it
	if asked := time.Duration(cfg.IntervalMS) * time.Millisecond; base != nil && isLoopback(base) && asked != arxiv.Interval {
		interval = asked
	}
	lock := filepath.Join(filepath.Dir(cfg.Paths.Lock), config.PaperLock)
	if cfg.Demo {
		lock = ""
	}
	return pace.NewHost(pace.Policy{
		Name:     "arXiv",
		Timeout:  largerBy * time.Duration(cfg.TimeoutMS) * time.Millisecond,
		MaxBytes: largerBy * int64(cfg.MaxBytes),
		Allow: func(address *url.URL) error {
			if interval < crawlDelay && !isLoopback(address) {
				return fault.Setupf("paper_url leads to %s, which may be asked only every %s: remove interval_ms", address.Host, crawlDelay)
			}
			if !strings.Contains(address.Path, "/html/") && !strings.Contains(address.Path, "/pdf/") {
				return errAbsent // a redirect to the abstract, or to the sources
			}
			return nil
		},
		Rejection: rejection,
	}, pace.NewPacer(lock, interval), client)
}

func rejection(status int, body []byte) error {
	switch {
	case status == http.StatusForbidden:
		return errRefused
	case status == http.StatusNotFound, status == http.StatusGone,
		status == http.StatusInternalServerError && bytes.Contains(bytes.ToLower(body), []byte("file unavailable")):
		return errAbsent
	}
	return nil
}

// fetch gets a paper's HTML or PDF.
func (r *Reader) fetch(ctx context.Context, form string, id arxiv.ID) (data []byte, err error) {
	switch {
	case r.config.Offline:
		return nil, library.ErrOffline
	case r.refused.Load():
		return nil, errRefused
	case r.config.PaperURL == config.DefaultPaperURL && r.config.APIURL != arxiv.DefaultAPIURL:
		return nil, fault.Setupf("api_url is not arXiv's, so full texts are switched off; set paper_url too")
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, fmt.Sprintf("%s/%s/%s", strings.TrimRight(r.config.PaperURL, "/"), form, id), nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("User-Agent", r.agent)
	err = r.host.Fetch(request, func(body []byte) error {
		data = body
		return nil
	})
	if errors.Is(err, errRefused) {
		r.refused.Store(true)
	}
	if outage, isOutage := errors.AsType[*pace.Error](err); isOutage {
		return nil, &arxiv.Error{Code: arxiv.Code(outage.Kind.Code()), Message: outage.Message, RetryAfter: outage.RetryAfter}
	}
	return data, err
}

func userAgent(cfg config.Config, version string) string {
	if contact := words.Clean(cfg.Contact); contact != "" {
		return "papersift/" + version + " (" + contact + ")"
	}
	return "papersift/" + version
}
