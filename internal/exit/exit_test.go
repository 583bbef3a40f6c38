package exit_test

import (
	"errors"
	"testing"

	"github.com/papersift/papersift/internal/exit"
	"github.com/papersift/papersift/internal/testkit/expect"
)

func TestAnUnknownErrorIsNobodysFault(t *testing.T) {
	expect.Failure(t, errors.New("something new"), exit.CodeInternal, exit.Unanswered, "something new")
}
