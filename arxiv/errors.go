package arxiv

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/pace"
)

// Code names a kind of failure. The values are stable.
type Code string

// The first three codes blame the request; the rest mean that arXiv gave no
// reliable answer.
const (
	CodeBadID       Code = "ARXIV_BAD_ID"
	CodeBadQuery    Code = "ARXIV_BAD_QUERY"
	CodeNotFound    Code = "ARXIV_NOT_FOUND"
	CodeHTTP        Code = "ARXIV_HTTP_ERROR"
	CodeRateLimited Code = "ARXIV_RATE_LIMITED"
	CodeTimeout     Code = "ARXIV_TIMEOUT"
	CodeUnreachable Code = "ARXIV_UNREACHABLE"
	CodeParse       Code = "ARXIV_PARSE_ERROR"
	CodeTooLarge    Code = "ARXIV_RESPONSE_TOO_LARGE"
)

// Error is a failure with a stable code and a message fit to show a person.
type Error struct {
	Code    Code
	Message string
	// RetryAfter is what remains of the cooldown, with CodeRateLimited or CodeTimeout.
	RetryAfter time.Duration

	transient bool // the same request may succeed if sent again
}

func (e *Error) Error() string { return e.Message }

// Classify returns the code, and the status with which a command exits on this error.
func (e *Error) Classify() (code string, exitStatus int) {
	switch e.Code {
	case CodeNotFound:
		return string(e.Code), int(fault.Wrong)
	case CodeBadID, CodeBadQuery:
		return string(e.Code), int(fault.BadInput)
	}
	return string(e.Code), int(fault.Unanswered)
}

// HasCode reports whether err is an Error with one of the codes.
func HasCode(err error, codes ...Code) bool {
	e, ok := errors.AsType[*Error](err)
	return ok && slices.Contains(codes, e.Code)
}

var outageCodes = map[pace.Kind]Code{
	pace.Throttled:   CodeRateLimited,
	pace.Timeout:     CodeTimeout,
	pace.Unreachable: CodeUnreachable,
	pace.BadStatus:   CodeHTTP,
	pace.Banned:      CodeHTTP,
	pace.TooLarge:    CodeTooLarge,
}

// AsError returns a paced host's outage as an *Error, and any other error as it is.
func AsError(err error) error {
	if e, ok := errors.AsType[*pace.Error](err); ok {
		return &Error{Code: outageCodes[e.Kind], Message: e.Message, RetryAfter: e.RetryAfter}
	}
	return err
}

// Unavailable reports whether err means that arXiv gave no reliable answer,
// as opposed to a fault in the request.
func Unavailable(err error) bool {
	e, ok := errors.AsType[*Error](err)
	return ok && e.Code != CodeBadID && e.Code != CodeBadQuery && e.Code != CodeNotFound
}

// Errorf returns an *Error with that code.
func Errorf(code Code, format string, args ...any) error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

func transientf(code Code, format string, args ...any) error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...), transient: true}
}
