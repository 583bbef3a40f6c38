package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/testkit/expect"
)

var (
	codeInPage  = regexp.MustCompile("(?s)```.*?```")
	linkInPage  = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)
)

// manualPages returns the paths of the README and of the pages in docs.
func manualPages(t *testing.T) []string {
	t.Helper()
	pages, err := filepath.Glob(filepath.Join(testkit.Root(), "docs", "*.md"))
	expect.NoError(t, err)
	return append(pages, filepath.Join(testkit.Root(), "README.md"))
}

func pageText(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	expect.NoError(t, err)
	return string(text)
}

// anchorsOf returns the anchors that GitHub gives a page's headings.
func anchorsOf(page string) []string {
	var anchors []string
	for _, found := range heading.FindAllStringSubmatch(codeInPage.ReplaceAllString(page, ""), -1) {
		anchors = append(anchors, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(found[1]), ""), " ", "-"))
	}
	return anchors
}

// Words are counted as wc -w counts them.
func TestTheManualStaysShort(t *testing.T) {
	t.Parallel()
	const mostInAll, mostInReadme = 10_000, 900
	total := 0
	for _, page := range manualPages(t) {
		name, count := filepath.Base(page), len(strings.Fields(pageText(t, page)))
		if name == "README.md" && count > mostInReadme {
			t.Errorf("the README has %d words, and may have %d", count, mostInReadme)
		}
		if name != "architecture.md" && name != "benchmarks.md" {
			total += count
		}
	}
	if total > mostInAll {
		t.Errorf("the user's pages have %d words, and may have %d", total, mostInAll)
	}
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	t.Parallel()
	root := testkit.Root()
	for _, page := range append(manualPages(t), filepath.Join(root, "CHANGELOG.md"), filepath.Join(root, "testdata", "README.md")) {
		for _, link := range linkInPage.FindAllStringSubmatch(codeInPage.ReplaceAllString(pageText(t, page), ""), -1) {
			if strings.Contains(link[1], "://") {
				continue
			}
			file, anchor, _ := strings.Cut(link[1], "#")
			target := page
			if file != "" {
				target = filepath.Join(filepath.Dir(page), file)
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s links to %s, which is no file", page, link[1])
			} else if anchor != "" && !slices.Contains(anchorsOf(pageText(t, target)), anchor) {
				t.Errorf("%s links to %s, which is no heading", page, link[1])
			}
		}
	}
}
