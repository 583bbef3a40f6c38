// Package benchmarks measures accuracy and speed on the real data set, and
// holds accuracy to its floors. See docs/benchmarks.md for the commands and the figures.
package benchmarks
