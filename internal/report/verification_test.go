package report_test

import (
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/report"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
	"github.com/papersift/papersift/internal/verify"
)

func TestMarkdownGivesOnlyTheAuthorsThatDiffer(t *testing.T) {
	knots := sample.Paper("2301.00077", "Knots in Kettle Cords", "They tangle.", "Ann Smith", "Bo Jones", "Cy Brown", "Di Green", "Ed White")
	service := rig.New(t, append(sample.Papers(), knots)).Service
	const entry = `@misc{knots, title = {Knots in Kettle Cords}, eprint = {2301.00077}, archivePrefix = {arXiv},
		author = {Ann Smith and Bo Jones and Zed Quill and Di Green and Ed White}}`
	markdown := string(report.Verification(verified(t, service, verify.Options{}, entry, bibName), false))
	_, finding, _ := strings.Cut(markdown, "**authors")
	finding, _, _ = strings.Cut(finding, "\n")
	if !strings.Contains(finding, "The names that differ: cited, “Zed Quill”; arXiv, “Cy Brown”.") || strings.Contains(finding, "Green") {
		t.Errorf("the finding should name only the two authors that differ:\n%s", markdown)
	}
}
