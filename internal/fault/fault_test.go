package fault_test

import (
	"errors"
	"testing"

	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/testkit/expect"
)

func TestAnUnknownErrorIsNobodysFault(t *testing.T) {
	expect.Failure(t, errors.New("something new"), fault.CodeInternal, fault.Unanswered, "something new")
}
