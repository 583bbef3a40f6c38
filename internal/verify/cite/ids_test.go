package cite

import (
	"cmp"
	"strings"
	"testing"
)

// idsIn marks with a ! what cannot be an id.
func idsIn(text string) string {
	var ids []string
	for _, ref := range Read("a.md", text).References {
		ids = append(ids, cmp.Or(ref.ID.String(), "!"+ref.Written))
	}
	return strings.Join(ids, " ")
}

func TestIDs(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"arxiv:1706.03762v7":                                      "1706.03762v7",
		"It is 10.48550/arXiv.1706.03762.":                        "1706.03762",
		"It is /abs/1706.03762":                                   "1706.03762",
		"It is arxiv.org/html/1706.03762v7#S3":                    "1706.03762v7",
		"It is https://huggingface.co/papers/1706.03762":          "1706.03762",
		"Both solv-int/9701001v1 and math.GT/0309136":             "solv-int/9701001v1 math/0309136",
		"Have you read arXiv:1706.03762? Or arXiv:1412.6980??":    "1706.03762 1412.6980",
		"https://arxiv.org/abs/1706.03762?utm_source=chatgpt.com": "1706.03762",
		"See arXiv:2401.123?? and arXiv:2401.?????":               "!2401.123?? !2401.?????",
		"-1706.03762: A Title":                                    "1706.03762",
		"As in hep-ph/9608224.":                                   "hep-ph/9608224",
		"As in arXiv:hep-\nph/9608224.":                           "hep-ph/9608224",
		"As in https://arxiv.org/abs/\n1706.03762.":               "1706.03762",
		"Known [@arxiv:1706.03762; @arXiv:2403.00012v1].":         "1706.03762 2403.00012v1",
		"Known [@doi:10.48550/arXiv.1706.03762].":                 "1706.03762",
		"见arXiv：１７０６．０３７６２。":                                      "1706.03762",
		"It is **arXiv**: `1706.03762`":                           "1706.03762",
		"arXiv:1706.03762, arxiv.org/abs/1706.03762v2":            "1706.03762v2",
		"[1706.03762](https://arxiv.org/abs/2403.00012)":          "2403.00012 1706.03762",
		"1706.03762, 1412.6980\n2413.00001":                       "1706.03762 1412.6980 !2413.00001",
		"See arXiv:2401.XXXXX and arXiv:2413.00001 as well":       "!2401.XXXXX !2413.00001",
		"See arXiv:1706.0376 or arXiv:1706.037621":                "!1706.0376 !1706.037621",
	} {
		if got := idsIn(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestNumbersThatOnlyLookLikeIDs(t *testing.T) {
	t.Parallel()
	for _, text := range []string{
		"https://doi.org/10.1109/TPAMI.2012.12345", "doi:10.1145/2304.12345", "It has a price of 1234.5678 today.",
		"It costs $2301.12345.", "The loss fell to 2301.12345 at last.", "It ran for 1203.4567 seconds.",
		"Get version 2301.12345 or build 10.2301.12345.", "https://example.org/files/2301.12345", "It is in run_2301.12345.log now.",
		"| a | 1203.4567 | 988.1234 |", "```\nx = f(2301.12345)\n```", "In arXiv 2020. 123 pages.", "See issues/1234567 there.",
		"It is 1,2301.12345% more.", "The offset is -2301.12345 here.", " -2301.12345",
	} {
		if got := idsIn(text); got != "" {
			t.Errorf("%q: found %s", text, got)
		}
	}
}
