// Package fault classifies errors by cause, and gives each its code for programs and its exit status.
package fault

import (
	"context"
	"errors"
	"fmt"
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

// Kind is the cause of an error.
type Kind int

// The kinds.
const (
	Unknown       Kind = iota
	Input              // the arguments, or a document that they name
	Setup              // the user's settings, programs or folders
	Misconfigured      // the same, as met by a caller who does not own them
	Store              // papersift's own files
	Reviewer           // the models that could review a check
	NoFullText         // arXiv answered, and has no text of the paper that can be read
)

var classes = [...]struct {
	code   string
	status Status
}{
	Unknown:       {CodeInternal, Unanswered},
	Input:         {CodeInvalidArgs, BadInput},
	Setup:         {CodeInvalidArgs, BadInput},
	Misconfigured: {CodeConfig, BadInput},
	Store:         {CodeStore, BadInput},
	Reviewer:      {CodeNoReview, Unanswered},
	NoFullText:    {CodeNoFullText, Wrong},
}

// classified is an error that has its own code, as a service's does.
type classified interface {
	error
	Classify() (code string, exitStatus int)
}

// Classify gives the code and the status of any error. One of no known kind says nothing about what was asked.
func Classify(err error) (code string, status Status) {
	if own, ok := errors.AsType[classified](err); ok {
		code, status := own.Classify()
		return code, Status(status)
	}
	switch kind := KindOf(err); {
	case kind != Reviewer && errors.Is(err, context.DeadlineExceeded):
		return "ARXIV_TIMEOUT", Unanswered
	case kind != Reviewer && errors.Is(err, context.Canceled):
		return CodeCancelled, Interrupted
	default:
		return classes[kind].code, classes[kind].status
	}
}

type marked struct {
	error
	kind Kind
}

func (m marked) Unwrap() error { return m.error }

// Mark gives err a kind, unless it is nil or has one.
func Mark(kind Kind, err error) error {
	if err == nil || KindOf(err) != Unknown {
		return err
	}
	return marked{err, kind}
}

// AsMisconfigured replaces any kind that err has.
func AsMisconfigured(err error) error { return marked{err, Misconfigured} }

// KindOf returns the kind that err, or an error that it wraps, was marked with.
func KindOf(err error) Kind {
	m, _ := errors.AsType[marked](err)
	return m.kind
}

// Inputf is fmt.Errorf for an error of kind Input.
func Inputf(format string, args ...any) error { return Mark(Input, fmt.Errorf(format, args...)) }

// Setupf is fmt.Errorf for an error of kind Setup.
func Setupf(format string, args ...any) error { return Mark(Setup, fmt.Errorf(format, args...)) }

// Storef is fmt.Errorf for an error of kind Store.
func Storef(format string, args ...any) error { return Mark(Store, fmt.Errorf(format, args...)) }
