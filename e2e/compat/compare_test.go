//go:build unix

package compat

import (
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// breach is a recorded value that no longer holds.
type breach struct{ path, what string }

var (
	// free values must keep their type, and no more.
	free = regexp.MustCompile(`\.(` + strings.Join([]string{
		// wording
		`message|notes|advice|caveats|why|detail|description|instructions|prompt|fault|reason|label|search_query|sent`,
		`content\.\d+\.text|content\.text|skill\.content|tools\.\d+\.title|shortDescription|toolExecutionNotifications`,
		// what depends on the clock, the machine or the build
		`created|through|bytes|version|score|api_url|rss_url|oai_url`,
	}, "|") + `)$`)
	// growing lists may gain items, in any place.
	growing = regexp.MustCompile(`\.(tools|rules|prompts|enum|card\.arguments)$|outputSchema.*\.required$`)
)

func compareSteps(want, got step) []breach {
	breaches := compare("json", want.JSON, got.JSON)
	if want.Exit != got.Exit {
		breaches = append(breaches, breach{"exit", fmt.Sprintf("got %d, want %d", got.Exit, want.Exit)})
	}
	// Text may gain lines, and a line may gain columns.
	rest := got.Lines
	for i, line := range want.Lines {
		at := slices.IndexFunc(rest, func(now string) bool { return now == line || strings.HasPrefix(now, line+"\t") })
		if at < 0 {
			breaches = append(breaches, breach{fmt.Sprint("line ", i+1), fmt.Sprintf("%q is not in %q", line, rest)})
		}
		rest = rest[at+1:]
	}
	return breaches
}

func compare(path string, want, got any) []breach {
	if reflect.TypeOf(want) != reflect.TypeOf(got) {
		return []breach{{path, fmt.Sprintf("got a %T, want a %T", got, want)}}
	}
	if free.MatchString(path) {
		return nil
	}
	switch want := want.(type) {
	case map[string]any:
		return compareObjects(path, want, got.(map[string]any))
	case []any:
		return compareLists(path, want, got.([]any))
	}
	if want != got {
		return []breach{{path, fmt.Sprintf("got %v, want %v", got, want)}}
	}
	return nil
}

func compareObjects(path string, want, got map[string]any) (breaches []breach) {
	for key, value := range want {
		if now, present := got[key]; present {
			breaches = append(breaches, compare(path+"."+key, value, now)...)
		} else {
			breaches = append(breaches, breach{path + "." + key, "it is gone"})
		}
	}
	return breaches
}

func compareLists(path string, want, got []any) (breaches []breach) {
	grows := growing.MatchString(path)
	if !grows && len(got) != len(want) {
		return []breach{{path, fmt.Sprintf("got %d items, want %d", len(got), len(want))}}
	}
	for i, item := range want {
		at := i
		if grows {
			at = slices.IndexFunc(got, func(now any) bool { return nameOf(now) == nameOf(item) })
		}
		if at < 0 {
			breaches = append(breaches, breach{path, nameOf(item) + " is gone"})
		} else {
			breaches = append(breaches, compare(fmt.Sprint(path, ".", i), item, got[at])...)
		}
	}
	return breaches
}

func nameOf(item any) string {
	if object, ok := item.(map[string]any); ok {
		return fmt.Sprint(object["name"], object["id"])
	}
	return fmt.Sprint(item)
}

func TestWhatCountsAsABreach(t *testing.T) {
	const released = `{"exit": 1, "lines": ["a\tb"], "json": {"total": 2, "notes": ["old"], "ids": ["x"], "enum": ["p", "q"], "paper": null}}`
	for _, c := range []struct{ old, now, want string }{
		{`"total": 2`, `"total": 2, "new": true`, ""},
		{`["old"]`, `["other", "words"]`, ""},
		{`["p", "q"]`, `["o", "q", "p"]`, ""},
		{`["a\tb"]`, `["more", "a\tb\tc"]`, ""},
		{`"exit": 1`, `"exit": 2`, "exit"},
		{`"total": 2`, `"total": 3`, "json.total"},
		{`"total": 2`, `"total": "2"`, "json.total"},
		{`"paper"`, `"record"`, "json.paper"},
		{`["old"]`, `null`, "json.notes"},
		{`["x"]`, `["x", "y"]`, "json.ids"},
		{`["p", "q"]`, `["p"]`, "json.enum"},
		{`["a\tb"]`, `["b\ta"]`, "line 1"},
	} {
		var want, got step
		check(t, json.Unmarshal([]byte(released), &want))
		check(t, json.Unmarshal([]byte(strings.Replace(released, c.old, c.now, 1)), &got))
		paths := ""
		for _, b := range compareSteps(want, got) {
			paths += b.path
		}
		if paths != c.want {
			t.Errorf("%s in place of %s: got a breach at %q, want %q", c.now, c.old, paths, c.want)
		}
	}
}
