// Package compat holds today's program to what the last release promised: its
// commands, flags, tools, JSON, exit codes and exported Go names.
//
// The files testdata/released-* are recordings. They are never edited, only
// made again from a released commit:
//
//	go test ./e2e/compat -record COMMIT
//
// The tests import nothing of the project, so that they outlive any change of its layout.
package compat
