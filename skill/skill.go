// Package skill is the claim-checking procedure, twice over: as SKILL.md for a
// model to read, and as plain functions that hold a model or a person to it.
package skill

import (
	_ "embed"
	"strings"
)

// Name is the skill's name, and that of its folder.
const Name = "papersift"

//go:embed SKILL.md
var markdown string

// Markdown is SKILL.md, in the Agent Skills format.
func Markdown() string { return strings.ReplaceAll(markdown, "\r\n", "\n") }

// Description is all that a model sees when it decides whether to load the skill.
func Description() string {
	_, rest, _ := strings.Cut(Markdown(), "\ndescription: ")
	description, _, _ := strings.Cut(rest, "\n")
	return description
}

// Body is SKILL.md without its front matter.
func Body() string {
	_, body, _ := strings.Cut(Markdown(), "\n---\n")
	return strings.TrimSpace(body)
}

// Steps names the steps of the procedure, in order.
func Steps() []string { return []string{"Restate", "Search", "Widen", "Read", "Report"} }
