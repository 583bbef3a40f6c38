// Package benchmarks measures accuracy and speed on the real data set. See
// docs/benchmarks.md for the commands and the figures.
package benchmarks
