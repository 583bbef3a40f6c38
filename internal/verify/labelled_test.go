package verify_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/cite"
)

// label is a citation in the form of a .want file.
func label(c verify.Citation) string {
	parts := []string{c.ID, string(c.Status)}
	for _, f := range c.Findings {
		parts = append(parts, fmt.Sprintf("%s:%s", f.Code, f.Level))
	}
	if c.Suggested != nil {
		parts = append(parts, "suggests:"+c.Suggested.ID.Base)
	}
	return strings.Join(parts, " ")
}

// readLabels gives today's result in place of a label that is known to be missed.
func readLabels(t *testing.T, path string) (labels []string) {
	text, err := os.ReadFile(path)
	expect.NoError(t, err)
	for line := range strings.Lines(string(text)) {
		if _, today, missed := strings.Cut(line, "| today:"); missed {
			line = today
		}
		if !strings.HasPrefix(line, "#") {
			labels = append(labels, strings.TrimSpace(line))
		}
	}
	return labels
}

func TestLabelledCases(t *testing.T) {
	t.Parallel()
	papers, err := standin.Load(testkit.Fixture("verify/papers.jsonl"))
	expect.NoError(t, err)
	files, err := os.ReadDir(testkit.Fixture("verify/cases"))
	expect.NoError(t, err)
	for _, file := range files {
		if filepath.Ext(file.Name()) == ".want" {
			continue
		}
		t.Run(file.Name(), func(t *testing.T) {
			path := testkit.Fixture("verify/cases/" + file.Name())
			documents, err := cite.Files{Cache: testkit.PDFCache()}.ReadPath(t.Context(), path)
			expect.NoError(t, err)
			result, err := rig.New(t, papers).Service.Verifier.Verify(t.Context(), documents)
			expect.NoError(t, err)
			var got []string
			for _, c := range result.Citations {
				got = append(got, label(c))
			}
			if want := readLabels(t, path+".want"); !slices.Equal(got, want) {
				t.Errorf("got:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
			}
		})
	}
}
