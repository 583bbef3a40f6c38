package skill_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/skill"
)

func captures(pattern, text string) (found []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

func TestSkillFileAgreesWithTheCode(t *testing.T) {
	t.Parallel()
	body, refusal := skill.Body(), breakEveryRule()
	set := func(items []string) []string { return slices.Compact(slices.Sorted(slices.Values(items))) }
	for what, pair := range map[string][2][]string{
		"steps":       {captures(`(?m)^\d\. \*\*(\w+)`, body), skill.Steps()},
		"rules":       {captures("(?m)^\\| `(\\w+)` \\|", body), slices.Compact(strings.Fields(rulesBroken(refusal)))},
		"verdicts":    {captures("`(\\w+)`", captures(`The verdict is (.*?)\.`, body)[0]), {skill.Supported, skill.Contradicted, skill.Mixed, skill.NoEvidence}},
		"tools":       {set(captures(`(arxiv_\w+)`, body)), set(config.Default().Tools)},
		"searches":    {captures(`(\d+) different searches`, body), captures(`(\d+) different searches`, refusal.Problems[0].Fault)},
		"quote words": {captures(`at least (\d+) words`, body), captures(`fewer than (\d+) words`, refusal.Problems[2].Fault)},
		"interval":    {captures(`(\d+) s apart`, body), {fmt.Sprint(arxiv.Interval.Seconds())}},
	} {
		if len(pair[0]) == 0 || !slices.Equal(pair[0], pair[1]) {
			t.Errorf("%s: SKILL.md has %q, and the code %q", what, pair[0], pair[1])
		}
	}
}

func TestFrontMatter(t *testing.T) {
	t.Parallel()
	d := skill.Description()
	if len(d) >= 500 || !strings.Contains(d, "how-to") || strings.Contains(d, ": ") {
		t.Errorf("want a plain YAML scalar under 500 characters that claims how-to questions, got %d: %s", len(d), d)
	}
	if !strings.HasPrefix(skill.Markdown(), "---\nname: "+skill.Name+"\n") || !strings.HasPrefix(skill.Body(), "# ") {
		t.Errorf("the front matter is misplaced:\n%s", skill.Markdown())
	}
}
