// Package lazyregexp compiles a pattern when it is first used, so that a run
// which verifies nothing pays neither time nor memory for the verifier's patterns.
package lazyregexp

import (
	"regexp"
	"sync"
)

// Regexp has those methods of regexp.Regexp that the project uses.
type Regexp func() *regexp.Regexp

// New is regexp.MustCompile, put off.
func New(pattern string) Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

func (r Regexp) FindString(s string) string { return r().FindString(s) }

func (r Regexp) FindStringIndex(s string) []int { return r().FindStringIndex(s) }

func (r Regexp) FindStringSubmatch(s string) []string { return r().FindStringSubmatch(s) }

func (r Regexp) FindStringSubmatchIndex(s string) []int { return r().FindStringSubmatchIndex(s) }

func (r Regexp) FindAllString(s string, n int) []string { return r().FindAllString(s, n) }

func (r Regexp) FindAllStringIndex(s string, n int) [][]int { return r().FindAllStringIndex(s, n) }

func (r Regexp) FindAllStringSubmatch(s string, n int) [][]string {
	return r().FindAllStringSubmatch(s, n)
}

func (r Regexp) FindAllStringSubmatchIndex(s string, n int) [][]int {
	return r().FindAllStringSubmatchIndex(s, n)
}

func (r Regexp) MatchString(s string) bool { return r().MatchString(s) }

func (r Regexp) ReplaceAll(b []byte, with []byte) []byte { return r().ReplaceAll(b, with) }

func (r Regexp) ReplaceAllString(s string, with string) string { return r().ReplaceAllString(s, with) }

func (r Regexp) ReplaceAllStringFunc(s string, with func(string) string) string {
	return r().ReplaceAllStringFunc(s, with)
}

func (r Regexp) Split(s string, n int) []string { return r().Split(s, n) }
