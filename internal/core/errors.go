package core

import (
	"context"
	"errors"
	"fmt"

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
	CodeInternal    = "INTERNAL_ERROR"
)

// Outcome is how a piece of work ended. Its values are the exit codes.
type Outcome int

// Wrong outranks Unanswered: an outage does not excuse what was found.
const (
	Done        Outcome = 0
	Wrong       Outcome = 1 // something is wrong with what was checked
	BadInput    Outcome = 2
	Unanswered  Outcome = 3 // no reliable answer, and nothing known to be wrong
	Interrupted Outcome = 130
)

// Misconfigured is a fault in the user's settings, as met by a caller who does not own them.
type Misconfigured struct{ Err error }

func (e Misconfigured) Error() string { return e.Err.Error() }
func (e Misconfigured) Unwrap() error { return e.Err }

// Classify gives the code and the outcome of any error. One of no known kind
// is nobody's fault, and says nothing about what was asked.
func Classify(err error) (code string, outcome Outcome) {
	if e, ok := errors.AsType[*arxiv.Error](err); ok {
		switch {
		case arxiv.Unavailable(e):
			return string(e.Code), Unanswered
		case e.Code == arxiv.CodeNotFound:
			return string(e.Code), Wrong
		}
		return string(e.Code), BadInput
	}
	if _, ok := errors.AsType[reviewUnavailable](err); ok {
		return CodeNoReview, Unanswered
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return string(arxiv.CodeTimeout), Unanswered
	}
	if errors.Is(err, context.Canceled) {
		return CodeCancelled, Interrupted
	}
	if _, ok := errors.AsType[Misconfigured](err); ok {
		return CodeConfig, BadInput
	}
	switch fault.KindOf(err) {
	case fault.Input, fault.Setup:
		return CodeInvalidArgs, BadInput
	case fault.Store:
		return CodeStore, BadInput
	}
	return CodeInternal, Unanswered
}

func arxivErrorf(code arxiv.Code, format string, args ...any) error {
	return &arxiv.Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

func errOffline() error {
	return arxivErrorf(arxiv.CodeUnreachable, "offline, so arXiv was not asked; run without --offline to ask it")
}
