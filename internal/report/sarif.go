package report

import (
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/judge"
)

type object = map[string]any

var sarifRules = [][2]string{
	{"not_found", "arXiv has no paper with the cited id"},
	{"invalid", "The cited id cannot be an arXiv id"},
	{"unchecked", "The citation could not be checked"},
	{"title", "The cited title is not the paper's"},
	{"authors", "The cited authors are not the paper's"},
	{"version", "The paper has no such version"},
	{"quote", "A quotation is not in the abstract"},
	{"year", "The cited year is before the first version, or in the future"},
	{"venue", "The record does not bear out the cited venue"},
	{"withdrawn", "The paper appears to be withdrawn"},
	{"unrelated", "The text has nothing in common with the paper"},
	{"link", "A link shows one id and leads to another"},
	{"retitled", "The cited title is an earlier version's"},
	{"superseded", "A later version exists"},
}

// SARIF returns a SARIF 2.1.0 log, for code scanning.
func SARIF(v core.Verification, version string, demo bool) any {
	var rules []object
	for _, rule := range sarifRules {
		rules = append(rules, object{"id": rule[0], "shortDescription": object{"text": rule[1]}})
	}
	results := []object{}
	for _, c := range v.Citations {
		add := func(rule string, level judge.Level, text string) {
			if c.Suggestion != nil && level == judge.Error {
				text += " " + Suggestion(c)
			}
			results = append(results, object{
				"ruleId": rule, "level": level, "message": object{"text": c.ID + ": " + text},
				"locations": []object{{"physicalLocation": object{
					"artifactLocation": object{"uri": fileURI(c.File)}, "region": object{"startLine": c.Line},
				}}},
				"partialFingerprints": object{"citation/v1": c.Key},
			})
		}
		if c.Status == judge.Unchecked {
			add(string(c.Status), judge.Warning, c.Reason)
		} else if c.Reason != "" {
			add(string(c.Status), judge.Error, c.Reason)
		}
		for _, f := range c.Findings {
			add(f.Code, f.Level, Finding(f))
		}
	}
	notes := slices.Concat([]string{v.Summary.String()}, v.Notes)
	if demo {
		notes = append(notes, core.DemoNotice)
	}
	var notifications []object
	for _, note := range notes {
		notifications = append(notifications, object{"level": "note", "message": object{"text": note}})
	}
	return object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0",
		"runs": []object{{
			"tool":        object{"driver": object{"name": "papersift", "version": version, "rules": rules}},
			"results":     results,
			"invocations": []object{{"executionSuccessful": v.Summary.Unchecked+v.Summary.Unread == 0, "toolExecutionNotifications": notifications}},
			"properties":  object{"summary": v.Summary},
		}},
	}
}

func fileURI(path string) string {
	address := url.URL{Path: filepath.ToSlash(path)}
	if filepath.IsAbs(path) {
		address.Scheme, address.Path = "file", "/"+strings.TrimPrefix(address.Path, "/") // a drive letter is no host
	}
	return address.String()
}
