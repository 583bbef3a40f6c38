package cite

import (
	"fmt"
	"strings"
	"testing"
)

func TestNumbersLeadToTheirEntries(t *testing.T) {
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
		"Tea [1].\n\n[1] arXiv:2401.00001\n\nMilk [1].\n\n[1] arXiv:2401.00002\n\nSo [1].": "[{1 Tea [1].}] [{5 Milk [1].} {9 So [1].}]",
		"Tea [1].\n\n[1] https://example.org\n\nMilk.\n\n[1] arXiv:2401.00002":             "[]",
	} {
		var got []string
		for _, ref := range Read("a.md", text).References {
			got = append(got, fmt.Sprint(ref.Sentences))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q\n got %s\nwant %s", text, strings.Join(got, " "), want)
		}
	}
}
