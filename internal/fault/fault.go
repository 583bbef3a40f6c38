// Package fault marks an error with whose it is to mend. An error without a
// mark is nobody's: it is never put down to the caller.
package fault

import (
	"errors"
	"fmt"
)

// Kind says what an error comes from.
type Kind int

// The kinds.
const (
	Unknown  Kind = iota
	Input         // the arguments, or a document that they name
	Setup         // the user's settings, programs or folders
	Store         // papersift's own files
	Reviewer      // the models that could review a check
)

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
