// Package exit gives any error its code for programs, and its exit status.
package exit

import (
	"context"
	"errors"
	"slices"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/fault"
)

// The error codes that are not arXiv's.
const (
	CodeInvalidArgs = "INVALID_ARGS"
	CodeNoReview    = "REVIEW_UNAVAILABLE"
	CodeStore       = "STORE_ERROR"
	CodeCancelled   = "CANCELLED"
	CodeConfig      = "CONFIG_ERROR"
	CodeNoFullText  = "FULL_TEXT_UNAVAILABLE"
	CodeInternal    = "INTERNAL_ERROR"
)

// Status is how a piece of work ended. Its values are the exit codes.
type Status int

// Wrong outranks Unanswered: an outage does not excuse what was found.
const (
	Done        Status = 0
	Wrong       Status = 1 // something is wrong with what was checked
	BadInput    Status = 2
	Unanswered  Status = 3 // no reliable answer, and nothing known to be wrong
	Interrupted Status = 130
)

// Misconfigured is a fault in the user's settings, as met by a caller who does not own them.
type Misconfigured struct{ Err error }

func (e Misconfigured) Error() string { return e.Err.Error() }
func (e Misconfigured) Unwrap() error { return e.Err }

// NoFullText says that arXiv answered, and has no text of a paper that can be read.
type NoFullText struct{ Err error }

func (e NoFullText) Error() string { return e.Err.Error() }

// Classify gives the code and the status of any error. One of no known kind is
// nobody's fault, and says nothing about what was asked.
func Classify(err error) (code string, status Status) {
	if e, ok := errors.AsType[*arxiv.Error](err); ok {
		return string(e.Code), statusOf(e)
	}
	if _, ok := errors.AsType[NoFullText](err); ok {
		return CodeNoFullText, Wrong
	}
	_, misconfigured := errors.AsType[Misconfigured](err)
	kind := fault.KindOf(err)
	switch {
	case kind == fault.Reviewer:
		return CodeNoReview, Unanswered
	case errors.Is(err, context.DeadlineExceeded):
		return string(arxiv.CodeTimeout), Unanswered
	case errors.Is(err, context.Canceled):
		return CodeCancelled, Interrupted
	case misconfigured:
		return CodeConfig, BadInput
	case kind == fault.Input, kind == fault.Setup:
		return CodeInvalidArgs, BadInput
	case kind == fault.Store:
		return CodeStore, BadInput
	}
	return CodeInternal, Unanswered
}

func statusOf(e *arxiv.Error) Status {
	switch {
	case arxiv.Unavailable(e):
		return Unanswered
	case e.Code == arxiv.CodeNotFound:
		return Wrong
	}
	return BadInput
}

// Is reports whether err has one of arXiv's codes.
func Is(err error, codes ...arxiv.Code) bool {
	e, ok := errors.AsType[*arxiv.Error](err)
	return ok && slices.Contains(codes, e.Code)
}
