package cite

import (
	"fmt"
	"strings"
	"testing"
)

func TestNumbersLeadToTheirEntries(t *testing.T) {
	t.Parallel()
	const list = "\n\n[1] arXiv:2401.00001\n[2] arXiv:2401.00002\n[3] arXiv:2401.00003\n\n"
	for text, want := range map[string]string{
		"Tea is hot [1]. Milk is not [3]." + list: "[{1 Tea is hot [1].}] [] [{1 Milk is not [3].}]",
		"Tea is hot.[2] Milk is not." + list:      "[] [{1 Tea is hot. [2]}] []",
		"Tea is hot. [2] shows why." + list:       "[] [{1 [2] shows why.}] []",
		"All [1–3]." + list:                       "[{1 All [1–3].}] [{1 All [1–3].}] [{1 All [1–3].}]",
		"Two [1, 3][3]." + list:                   "[{1 Two [1, 3][3].}] [] [{1 Two [1, 3][3].}]",
		"1. In 2020, tea [2]." + list:             "[] [{1 In 2020, tea [2].}] []",
		"```\nx = a[1]\n```" + list:               "[] [] []",
		"Tea[^t].\n\n[^t]: arXiv:2401.00001":      "[{1 Tea[^t].}]",
		"Tea [1].\n\n[1] arXiv:2401.00001\n\nMilk [1].\n\n[1] arXiv:2401.00002\n\nSo [1].": "[{1 Tea [1].}] [{5 Milk [1].}]",
		"Tea [1].\n\n[1] https://example.org\n\nMilk.\n\n[1] arXiv:2401.00002":             "[]",
		"All [1]-[3]." + list:                "[{1 All [1]-[3].}] [{1 All [1]-[3].}] [{1 All [1]-[3].}]",
		`Tea \[2\].` + list:                  "[] [{1 Tea [2].}] []",
		"Tea[^T].\n\n[^t]: arXiv:2401.00001": "[{1 Tea[^T].}]",
		"In [0, 1], the range [1, 3], `row[2]`, $a + bc[2]$ and w[3]." + list:   "[] [] []",
		"Tea [1].\n\n1. In 2017 it came, arXiv:2401.00009" + list:               "[] [{1 Tea [1].}] [] []",
		"Tea [1].\n\n1. arXiv:2401.00009\n\n## Sources\n\n1. arXiv:2401.00001":  "[] [{1 Tea [1].}]",
		"Tea [1].\n\n1. arXiv:2401.00009\n\nMore:\n\n1. arXiv:2401.00001":       "[] []",
		"Tea [1].\n\n1. arXiv:2401.00001":                                       "[{1 Tea [1].}]",
		"Tea [1].\n\n[1] A book\n\nMilk.\n\n[1] arXiv:2401.00002":               "[]",
		"[1] arXiv:2401.00001\n\nTea [1].\n\n[1] arXiv:2401.00002\n\nMilk [1].": "[{3 Tea [1].}] [{7 Milk [1].}]",
	} {
		var got []string
		for _, ref := range Read("a.md", text).References {
			var sentences []string
			for _, s := range ref.Sentences {
				sentences = append(sentences, fmt.Sprintf("{%d %s}", s.Line, s.Text))
			}
			got = append(got, fmt.Sprint(sentences))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q\n got %s\nwant %s", text, strings.Join(got, " "), want)
		}
	}
}
