// Package e2e tests the built program from outside, as a user would run it: the
// commands through the scripts in testdata/script, and the terminal UI on a
// pseudo-terminal. arXiv is always a stand-in on loopback.
package e2e
