// Package arxiv speaks arXiv's public interfaces: it reads identifiers as
// people paste them, builds queries that arXiv parses as intended, reads the
// feeds that come back, and keeps to the rate limit across processes.
//
// Every failure is an [*Error]. A paper is absent only when [Client.Lookup]
// lists it as missing; an error always means "could not check".
package arxiv
