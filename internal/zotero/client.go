package zotero

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/progress"
	"github.com/papersift/papersift/internal/text/words"
)

const (
	libraryPath = "/api/users/0"
	pageSize    = 500
)

// client is one command's conversation with Zotero.
type client struct {
	config    config.Config
	http      *http.Client
	userAgent string
	serverID  string // "" if Zotero is too old to be written to

	key      string // from the user's consent; it is never stored
	keyLasts bool
}

// directClient uses no proxy and follows no redirect, so that nothing meant for Zotero goes elsewhere.
func directClient(given *http.Client) *http.Client {
	direct := &http.Client{
		Transport:     &http.Transport{DisableKeepAlives: true},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	if given != nil && given.Transport != nil {
		direct.Transport = given.Transport
	}
	return direct
}

// connect checks that Zotero is running, and that its API is on.
func (z *Zotero) connect(ctx context.Context) (*client, error) {
	switch {
	case z.config.ZoteroIsOff():
		return nil, unreachable("Zotero was not asked, as api_url is on this machine and zotero_url is not set: set it too")
	case z.config.Offline && !config.IsLoopback(z.config.ZoteroURL):
		return nil, unreachable("Zotero was not asked, as papersift is offline and zotero_url is not on this machine")
	}
	c := &client{config: z.config, http: z.http, userAgent: z.userAgent}
	r, err := c.get(ctx, libraryPath+"/collections?limit=1")
	if err != nil {
		return nil, err
	}
	if r.status == http.StatusNotFound {
		if ping, err := c.get(ctx, "/connector/ping"); err == nil && ping.status == http.StatusOK {
			return nil, errTooOldToRead
		}
	}
	c.serverID = r.header.Get("Zotero-Server-ID")
	return c, r.decode(new([]struct{}))
}

type reply struct {
	status int
	header http.Header
	body   []byte
}

// decode takes any status but 200 for a failure.
func (r reply) decode(value any) error {
	switch {
	case r.status == http.StatusForbidden && bytes.Contains(r.body, []byte("not enabled")):
		return errAPIOff
	case r.status != http.StatusOK:
		return badReply("Zotero answered with HTTP %d, %q: check zotero_url, or restart Zotero", r.status, words.Shorten(words.Clean(string(r.body)), 120))
	case json.Unmarshal(r.body, value) != nil:
		return badReply("the reply is not what Zotero sends: check that zotero_url is Zotero's address")
	}
	return nil
}

func (c *client) timeout() time.Duration { return time.Duration(c.config.TimeoutMS) * time.Millisecond }

func (c *client) get(ctx context.Context, path string) (reply, error) {
	return c.send(ctx, http.MethodGet, path, http.Header{}, nil, c.timeout())
}

func (c *client) send(ctx context.Context, method, path string, header http.Header, body []byte, timeout time.Duration) (reply, error) {
	timed, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	request, err := http.NewRequestWithContext(timed, method, strings.TrimRight(c.config.ZoteroURL, "/")+path, bytes.NewReader(body))
	if err != nil {
		return reply{}, err
	}
	maps.Copy(request.Header, header)
	request.Header.Set("User-Agent", c.userAgent)
	request.Header.Set("Zotero-API-Version", "3")
	if method == http.MethodPost {
		request.Header.Set("Content-Type", "application/json")
		request.Header.Set("Zotero-Server-ID", c.serverID)
	}
	response, err := c.http.Do(request)
	if err == nil {
		defer response.Body.Close()
		body, err = io.ReadAll(io.LimitReader(response.Body, int64(c.config.MaxBytes)+1))
	}
	switch {
	case err == nil && len(body) > c.config.MaxBytes:
		return reply{}, badReply("Zotero's reply is over the limit of %s bytes: raise max_bytes", words.Number(c.config.MaxBytes))
	case err == nil:
		return reply{response.StatusCode, response.Header, body}, nil
	case ctx.Err() != nil:
		return reply{}, ctx.Err()
	case errors.Is(err, context.DeadlineExceeded):
		return reply{}, errTimeout
	}
	return reply{}, unreachable("Zotero does not answer at %s: start it, or check zotero_url", request.URL.Host)
}

// list reads every page, and gives the library's version. It starts again if the
// library changes meanwhile, since an object may then slip between two pages.
func (c *client) list(ctx context.Context, path string) (objects []item, version string, err error) {
	const mostStarts = 3
	var total string
	for starts := 0; starts < mostStarts; {
		r, err := c.get(ctx, fmt.Sprintf("%s%s&limit=%d&start=%d", libraryPath, path, pageSize, len(objects)))
		if err != nil {
			return nil, "", err
		}
		var page []item
		if err := r.decode(&page); err != nil {
			return nil, "", err
		}
		itsVersion, itsTotal := r.header.Get("Last-Modified-Version"), r.header.Get("Total-Results")
		if len(objects) > 0 && (itsVersion != version || itsTotal != total) {
			objects = nil
			starts++
			continue
		}
		objects, version, total = append(objects, page...), itsVersion, itsTotal
		count, err := strconv.Atoi(total)
		switch {
		case err != nil, len(page) == 0 && len(objects) < count:
			return nil, "", badReply("Zotero's list may be incomplete, so it was not used: restart Zotero, and try again")
		case len(objects) >= count:
			return objects, version, nil
		}
		progress.Reached(ctx, "reading Zotero", len(objects), count)
	}
	return nil, "", badReply("Zotero's library kept changing while it was read: let Zotero finish syncing, and try again")
}

// items returns the whole library, the oldest first, with its notes, attachments and trash.
func (c *client) items(ctx context.Context) (items []item, version string, err error) {
	return c.list(ctx, "/items?includeTrashed=1&sort=dateAdded&direction=asc")
}

// hasVersion reports whether the library is known to be as it was.
func (c *client) hasVersion(ctx context.Context, version string) bool {
	r, err := c.get(ctx, libraryPath+"/items?limit=1")
	return err == nil && version != "" && r.header.Get("Last-Modified-Version") == version
}

// filePath is "" for an attachment that has no file.
func (c *client) filePath(ctx context.Context, key string) (string, error) {
	r, err := c.get(ctx, libraryPath+"/items/"+url.PathEscape(key)+"/file/view/url")
	if err != nil || r.status != http.StatusOK {
		return "", err
	}
	return pathOf(strings.TrimSpace(string(r.body))), nil
}

func pathOf(fileURL string) string {
	address, err := url.Parse(fileURL)
	if err != nil || address.Scheme != "file" {
		return ""
	}
	path := address.Path
	if address.Host != "" && address.Host != "localhost" { // a Windows share
		path = "//" + address.Host + path
	} else if rest := strings.TrimPrefix(path, "/"); filepath.VolumeName(rest) != "" {
		path = rest
	}
	return filepath.FromSlash(path)
}
