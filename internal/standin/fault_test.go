package standin

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

const threeHits = "/api/query?search_query=moss+lichen"

func listen(t *testing.T) (*Server, *httptest.Server) {
	s := New(fixtures())
	web := httptest.NewServer(s)
	t.Cleanup(web.Close) // blocks if a handler outlives its client
	return s, web
}

func open(ctx context.Context, web *httptest.Server) (*http.Response, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, web.URL+threeHits, nil)
	if err != nil {
		return nil, err
	}
	return web.Client().Do(req)
}

func TestFaultsThatAnswer(t *testing.T) {
	t.Parallel()
	cases := map[Fault]struct {
		status, entries int
		holds           string
	}{
		BadRequest:      {400, 1, "api/errors"},
		BadRequestHTML:  {400, 0, "<html>"},
		ServerError:     {500, 1, "api/errors"},
		BadGateway:      {502, 0, "<html>"},
		TooManyRequests: {429, 0, "Rate exceeded."},
		RateExceededOK:  {200, 0, "Rate exceeded."},
		Unavailable:     {503, 0, "<html>"},
		Forbidden:       {403, 0, "<html>"},
		Captcha:         {200, 0, "reCAPTCHA"},
		NotAcceptable:   {406, 0, ""},
		EmptyBody:       {200, 0, ""},
		LoginPage:       {200, 0, "<html>"},
		EmptyPage:       {200, 0, "totalResults>3<"},
		EmptyFeed:       {200, 0, "totalResults>0<"},
		ShortPage:       {200, 2, "totalResults>3<"},
		Truncated:       {200, 1, "totalResults>3<"},
	}
	for _, fault := range Faults() {
		if slices.Contains([]Fault{Reset, Stall, Trickle, Endless}, fault) {
			continue
		}
		s := New(fixtures())
		s.SetRetryAfter("7")
		s.Fail(fault)
		w, want := get(s, threeHits), cases[fault]
		body := w.Body.String()
		if w.Code != want.status || strings.Count(body, "</entry>") != want.entries ||
			!strings.Contains(body, want.holds) || want.holds == "" && body != "" {
			t.Errorf("%s answered %d:\n%s", fault, w.Code, body)
		}
		if sent := w.Header().Get("Retry-After") == "7"; sent != (w.Code == 429 || w.Code == 503) {
			t.Errorf("%s sent %v", fault, w.Header())
		}
	}
}

func TestFaultsComeInOrder(t *testing.T) {
	t.Parallel()
	s := New(fixtures())
	s.FailAlways(BadGateway)
	s.Fail(TooManyRequests, Healthy)
	s.Fail(Unavailable)
	var got []int
	for range 5 {
		got = append(got, get(s, threeHits).Code)
	}
	s.FailAlways(Healthy)
	got = append(got, get(s, threeHits).Code)
	if want := []int{429, 200, 503, 502, 502, 200}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestResetIsSeenOnAReusedConnection(t *testing.T) {
	t.Parallel()
	s, web := listen(t)
	s.Fail(Healthy, Reset)
	resp, err := open(t.Context(), web)
	if err != nil {
		t.Fatal(err)
	}
	_, _ = io.Copy(io.Discard, resp.Body)
	resp.Body.Close()
	if _, err := open(t.Context(), web); err == nil || len(s.Requests()) != 2 {
		t.Errorf("got %v after %d requests", err, len(s.Requests()))
	}
}

func TestBodiesWithoutEnd(t *testing.T) {
	t.Parallel()
	for fault, size := range map[Fault]int{Trickle: 5, Endless: 4 << 20} {
		s, web := listen(t)
		s.Fail(fault)
		resp, err := open(t.Context(), web)
		if err != nil {
			t.Fatal(err)
		}
		body := make([]byte, size)
		_, err = io.ReadFull(resp.Body, body)
		resp.Body.Close()
		if err != nil || !strings.HasPrefix(string(body), "<?xml") || strings.Contains(string(body), "</feed>") {
			t.Errorf("%s gave %v and %.40q", fault, err, body)
		}
	}
}

func TestStalledRequestsAreInFlight(t *testing.T) {
	t.Parallel()
	s, web := listen(t)
	s.FailAlways(Stall)
	ctx, leave := context.WithCancel(t.Context())
	var clients sync.WaitGroup
	for range 3 {
		clients.Go(func() {
			if _, err := open(ctx, web); !errors.Is(err, context.Canceled) {
				t.Errorf("got %v", err)
			}
		})
	}
	for deadline := time.Now().Add(10 * time.Second); len(s.Requests()) < 3 && time.Now().Before(deadline); {
		time.Sleep(time.Millisecond)
	}
	leave()
	clients.Wait()
	if got := s.MaxInFlight(); got != 3 {
		t.Errorf("%d in flight", got)
	}
}

func TestRequestsAreNoted(t *testing.T) {
	t.Parallel()
	s, start := New(nil), time.Now()
	s.SetClock(clockAt("2020-01-01 00:00:00"))
	if code := get(s, "/api/query/extra?start=4").Code; code != http.StatusNotFound {
		t.Errorf("an extra path segment answered %d", code)
	}
	get(s, "/oai")
	got := s.Requests()
	if len(got) != 2 || got[0].Query.Get("start") != "4" || got[1].Path != "/oai" || got[0].At.Before(start) || s.MaxInFlight() != 1 {
		t.Errorf("noted %+v, %d in flight", got, s.MaxInFlight())
	}
}

func TestAddWhileSearching(t *testing.T) {
	t.Parallel()
	s := New(nil)
	var wg sync.WaitGroup
	for _, p := range numbered(20) {
		wg.Go(func() { s.Add(p) })
		wg.Go(func() { get(s, "/api/query?search_query=peat") })
	}
	wg.Wait()
	if got := ask(t, s, "search_query=peat").Total; got != 20 {
		t.Errorf("found %d", got)
	}
}
