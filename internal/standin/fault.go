package standin

import (
	"bytes"
	"context"
	"net/http"
	"time"
)

// Fault is a way of failing a request. Any of them applies to any path.
type Fault string

// The faults. Stall, Trickle and Endless last until the client leaves.
const (
	Healthy         Fault = ""
	BadRequest      Fault = "bad-request"       // 400 with an Atom error feed
	BadRequestHTML  Fault = "bad-request-html"  // 400 with a web page
	ServerError     Fault = "server-error"      // 500 with an Atom error feed
	BadGateway      Fault = "bad-gateway"       // 502 with a web page
	TooManyRequests Fault = "too-many-requests" // 429 with "Rate exceeded."
	RateExceededOK  Fault = "rate-exceeded-ok"  // 200 with "Rate exceeded."
	Unavailable     Fault = "unavailable"       // 503 with a web page
	Forbidden       Fault = "forbidden"         // 403 with a web page
	Captcha         Fault = "captcha"           // 200 with a page that asks for a person
	NotAcceptable   Fault = "not-acceptable"    // 406 with no body
	EmptyBody       Fault = "empty-body"        // 200 with no body
	LoginPage       Fault = "login-page"        // 200 with a captive portal's page
	EmptyPage       Fault = "empty-page"        // the right total, but no entries
	EmptyFeed       Fault = "empty-feed"        // well formed, as if nothing matched
	ShortPage       Fault = "short-page"        // the right total, but the last entry left out
	Truncated       Fault = "truncated"         // half the body, in a complete HTTP response
	Reset           Fault = "reset"             // the connection is dropped
	Stall           Fault = "stall"             // no answer
	Trickle         Fault = "trickle"           // a byte now and then
	Endless         Fault = "endless"           // a body without end, at full speed
)

// The faults of dblp alone.
const (
	BotChallenge  Fault = "bot-challenge"  // 202 with a page that a browser would solve
	CaseSensitive Fault = "case-sensitive" // a range of titles in lower case finds nothing
)

// Faults lists those that apply to any path.
func Faults() []Fault {
	return []Fault{
		BadRequest, BadRequestHTML, ServerError, BadGateway, TooManyRequests, RateExceededOK, Unavailable,
		Forbidden, Captcha, NotAcceptable, EmptyBody, LoginPage, EmptyPage, EmptyFeed, ShortPage,
		Truncated, Reset, Stall, Trickle, Endless,
	}
}

// Fail queues one fault for each of the next requests; Healthy lets one
// through. Queued faults come before that of FailAlways.
func (s *Server) Fail(faults ...Fault) {
	s.traffic.Lock()
	defer s.traffic.Unlock()
	s.traffic.faults = append(s.traffic.faults, faults...)
}

// FailAlways fails every request with f, until FailAlways(Healthy).
func (s *Server) FailAlways(f Fault) {
	s.traffic.Lock()
	defer s.traffic.Unlock()
	s.traffic.always = f
}

// FailUnder fails every request whose path starts so, until it is called with Healthy.
func (s *Server) FailUnder(path string, f Fault) {
	s.traffic.Lock()
	defer s.traffic.Unlock()
	s.traffic.alwaysUnder[path] = f
}

// SetRetryAfter sets the Retry-After header of 429 and 503 responses. An empty
// one is not sent.
func (s *Server) SetRetryAfter(header string) {
	s.traffic.Lock()
	defer s.traffic.Unlock()
	s.traffic.retryAfter = header
}

// canned has the responses of the faults that depend on neither the request nor the time.
var canned = map[Fault]response{
	BadRequestHTML:  htmlPage(http.StatusBadRequest, "Bad Request", "The request could not be read."),
	BadGateway:      htmlPage(http.StatusBadGateway, "Bad Gateway", "The server behind this one did not answer."),
	TooManyRequests: {status: http.StatusTooManyRequests, contentType: plainType, body: []byte("Rate exceeded.")},
	RateExceededOK:  {status: http.StatusOK, contentType: plainType, body: []byte("Rate exceeded.")},
	Unavailable:     htmlPage(http.StatusServiceUnavailable, "Service Unavailable", "The server is overloaded."),
	Forbidden:       htmlPage(http.StatusForbidden, "Access Denied", "Requests from this address are refused."),
	Captcha:         htmlPage(http.StatusOK, "arXiv reCAPTCHA", "Show that you are a person."),
	BotChallenge:    htmlPage(http.StatusAccepted, "Checking your browser", "Wait while it does some work."),
	NotAcceptable:   {status: http.StatusNotAcceptable},
	EmptyBody:       {status: http.StatusOK, contentType: atomType},
	LoginPage:       htmlPage(http.StatusOK, "Guest Wi-Fi", "Sign in to use this network."),
}

// thin returns the part of a page that survives the fault.
func thin[T any](page []T, f Fault) []T {
	switch {
	case f == EmptyPage, f == EmptyFeed:
		return nil
	case f == ShortPage && len(page) > 0:
		return page[:len(page)-1]
	}
	return page
}

// hangUp drops the connection after the status line. Were nothing sent, Go's
// transport would quietly repeat the request and its caller would see no fault.
func hangUp(w http.ResponseWriter) {
	conn, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		panic(http.ErrAbortHandler)
	}
	_, _ = conn.Write([]byte("HTTP/1.1 200 OK\r\n"))
	_ = conn.Close()
}

// sendWithoutEnd sends the body in pieces, with spaces in place of its last closing tag, until the client leaves.
func (r response) sendWithoutEnd(ctx context.Context, w http.ResponseWriter, pieceSize int, pause time.Duration) {
	r.sendHeader(w)
	rest := r.body[:max(bytes.LastIndex(r.body, []byte("</")), 0)]
	for ctx.Err() == nil {
		piece := bytes.Repeat([]byte(" "), pieceSize)
		rest = rest[copy(piece, rest):]
		if _, err := w.Write(piece); err != nil || http.NewResponseController(w).Flush() != nil {
			return
		}
		time.Sleep(pause)
	}
}
