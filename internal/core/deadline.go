package core

import (
	"context"
	"errors"

	"github.com/papersift/papersift/arxiv"
)

type requestKey struct{}

// withRequestContext bounds the requests to arXiv that work makes, and not the work itself.
func withRequestContext(ctx, requests context.Context) context.Context {
	return context.WithValue(ctx, requestKey{}, requests)
}

// askArxiv runs one request, and words a deadline as the timeout that it is.
func askArxiv[T any](ctx context.Context, request func(context.Context) (T, error)) (T, error) {
	if limited, ok := ctx.Value(requestKey{}).(context.Context); ok {
		ctx = limited
	}
	result, err := request(ctx)
	if errors.Is(err, context.DeadlineExceeded) {
		err = arxivErrorf(arxiv.CodeTimeout, "arXiv did not answer in the time allowed; try again later")
	}
	return result, err
}
