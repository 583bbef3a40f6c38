package install

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/model"
	"github.com/papersift/papersift/internal/text/words"
)

// hub is a server with Hugging Face's paths.
type hub struct {
	base      *url.URL // nil if the setting is no address, which config.CheckHub reports
	setting   string   // that gave it
	client    *http.Client
	userAgent string        // without the user's contact
	timeout   time.Duration // of a silence, since a whole file may take hours
}

func newHub(cfg config.Config, client *http.Client, version string) hub {
	base, _ := url.Parse(cfg.ModelURL)
	return hub{
		base:      base,
		setting:   cmp.Or(cfg.ModelURLFrom, "model_url"),
		client:    cmp.Or(client, http.DefaultClient),
		userAgent: "papersift/" + version,
		timeout:   time.Duration(cfg.TimeoutMS) * time.Millisecond,
	}
}

var errStalled = errors.New("stalled")

// fetchRest brings the part to the pinned size. It returns model.ErrOtherContent if the hub cannot go on from the part's end.
func (h hub) fetchRest(ctx context.Context, p *part) error {
	if p.size >= p.pinned.Size {
		return nil
	}
	p.meter.advance(0, p.size)
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	silence := time.AfterFunc(h.timeout, func() { cancel(errStalled) })
	defer silence.Stop()

	response, err := h.ask(ctx, p)
	if err != nil {
		return h.networkError(ctx, p, err)
	}
	defer response.Body.Close()
	body := bufio.NewReader(response.Body)
	if err := h.accept(p, response, body); err != nil {
		return err
	}
	buffer := make([]byte, 256<<10)
	for p.size < p.pinned.Size {
		silence.Reset(h.timeout)
		n, err := body.Read(buffer[:min(int64(len(buffer)), p.pinned.Size-p.size)])
		silence.Stop() // a slow disk is not the hub's fault
		if err := p.append(buffer[:n]); err != nil {
			return err
		}
		if err != nil && p.size < p.pinned.Size {
			return h.networkError(ctx, p, err)
		}
	}
	return nil
}

func (h hub) ask(ctx context.Context, p *part) (*http.Response, error) {
	address := h.base.JoinPath(p.model.Repository, "resolve", p.model.Revision, p.pinned.Name)
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("User-Agent", h.userAgent)
	request.Header.Set("Accept-Encoding", "identity") // so that lengths are the file's
	if p.size > 0 {
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-", p.size))
	}
	return h.client.Do(request)
}

// accept returns nil if the body is to be added to the part. It empties the part for a server that ignores Range.
func (h hub) accept(p *part, response *http.Response, body *bufio.Reader) error {
	switch status := response.StatusCode; {
	case status == http.StatusPartialContent && strings.HasPrefix(response.Header.Get("Content-Range"), fmt.Sprintf("bytes %d-", p.size)):
		return nil
	case p.size > 0 && (status == http.StatusPartialContent || status == http.StatusRequestedRangeNotSatisfiable):
		return model.ErrOtherContent
	case status != http.StatusOK:
		return h.statusError(p, status)
	case response.ContentLength == p.pinned.Size:
	case isPage(response, body):
		return p.errorf(arxiv.CodeParse, "%s sent a web page in place of %s, such as a network's sign-in page; sign in to the network, or check %s",
			h.base.Host, p.pinned.Name, h.setting)
	case response.ContentLength >= 0:
		return h.wrongFile(p, fmt.Sprintf("it has %d bytes instead of %d", response.ContentLength, p.pinned.Size))
	}
	return p.empty()
}

// isPage looks at the first bytes that arrive.
func isPage(response *http.Response, body *bufio.Reader) bool {
	_, _ = body.Peek(1) // the next read meets the same failure
	opening, _ := body.Peek(body.Buffered())
	return strings.Contains(response.Header.Get("Content-Type")+http.DetectContentType(opening), "html")
}

func (p *part) errorf(code arxiv.Code, format string, args ...any) error {
	return arxiv.Errorf(code, "the %s was not fetched: %s", p.model.Name, fmt.Sprintf(format, args...))
}

func (h hub) wrongFile(p *part, why string) error {
	return p.errorf(arxiv.CodeParse, "the %s that %s sent is damaged or another file (%s), and was not kept; try again, or set %s to another hub",
		p.pinned.Name, h.base.Host, why, h.setting)
}

func (h hub) statusError(p *part, status int) error {
	code, advice := arxiv.CodeHTTP, "try again later"
	switch status {
	case http.StatusUnauthorized, http.StatusForbidden, http.StatusProxyAuthRequired, http.StatusNetworkAuthenticationRequired:
		advice = "the model is public, so sign in to the network or proxy that is in the way, or set " + h.setting + " to another hub"
	case http.StatusNotFound, http.StatusGone:
		advice = fmt.Sprintf("set %s to a hub that has %s at revision %.12s", h.setting, p.model.Repository, p.model.Revision)
	case http.StatusTooManyRequests:
		code = arxiv.CodeRateLimited
	}
	return p.errorf(code, "%s answered HTTP %d %s for %s; %s", h.base.Host, status, http.StatusText(status), p.pinned.Name, advice)
}

func (h hub) networkError(ctx context.Context, p *part, err error) error {
	next := "`papersift models get " + p.model.Name + "` goes on from there"
	if errors.Is(context.Cause(ctx), errStalled) {
		return p.errorf(arxiv.CodeTimeout, "%s sent nothing for %s; check the network or raise timeout_ms, and %s", h.base.Host, h.timeout, next)
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	failed, unanswered := errors.AsType[*url.Error](err)
	if !unanswered {
		return p.errorf(arxiv.CodeUnreachable, "%s was cut short at %s of %s bytes (%s); %s",
			p.pinned.Name, words.Number(int(p.size)), words.Number(int(p.pinned.Size)), cause(err), next)
	}
	host := h.base.Host
	if address, err := url.Parse(failed.URL); err == nil { // a redirect's, perhaps
		host = cmp.Or(address.Host, host)
	}
	return p.errorf(arxiv.CodeUnreachable, "cannot reach %s (%s); check the network, any proxy and %s", host, cause(failed.Err), h.setting)
}

func cause(err error) string {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return "the connection was closed"
	}
	if op, ok := errors.AsType[*net.OpError](err); ok {
		err = op.Err
	}
	return words.Shorten(words.Clean(err.Error()), 200)
}
