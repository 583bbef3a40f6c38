// Package arxiv speaks arXiv's public interfaces: it reads identifiers as
// people paste them, builds queries that arXiv parses as intended, reads the
// feeds that come back, and keeps to the rate limit across processes.
//
// What arXiv refused or failed to answer is an [*Error], as is a bad id or query.
// Other failures are not: a cancelled context gives its own error, a pacing lock
// that cannot be used gives the file system's, and a harvest can give
// [ErrTokenExpired]. Test with [errors.As] or [Unavailable].
//
// A paper is absent only when [Client.Lookup] lists it as missing; an error
// always means "could not check". A failing arXiv can send a well-formed empty feed,
// so the client believes one only after asking again together with a known paper.
package arxiv
