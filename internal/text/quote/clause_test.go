package quote

import (
	"strings"
	"testing"
)

func TestOmitted(t *testing.T) {
	for marked, want := range map[string]string{
		"Larger models do not «generate higher accuracy than smaller models».":      "not",
		"Larger models «do not generate higher accuracy» than smaller models.":      "",
		"They don’t consistently or reliably «generate higher accuracy».":           "don’t",
		"They do not, in general, «generate higher accuracy».":                      "not",
		"They do not (as Li et al., 2020, say) «generate higher accuracy».":         "not",
		"It does not improve speed, memory, or «the quality of outputs».":           "not",
		"We find no evidence that scale and «depth improve reasoning».":             "no",
		"It is not clear, however, that «depth improves reasoning».":                "not",
		"Users do not learn and «modify their queries».":                            "not",
		"There is no tool which «counts the cells».":                                "no",
		"It is not a tool, and has a part which «counts the cells».":                "",
		"This refutes the popular belief that «depth improves reasoning».":          "refutes",
		"It rejects outliers and «improves accuracy».":                              "",
		"None of the «models solve the task».":                                      "none",
		"Few «models solve the task».":                                              "few",
		"A few «models solve the task».":                                            "",
		"Agents fail to «solve long tasks».":                                        "fail",
		"They memorise rather than «reason about the task».":                        "rather than",
		"It needs no labels and «improves accuracy».":                               "",
		"It is not fast, but «it improves accuracy».":                               "",
		"It is not fast; «it improves accuracy».":                                   "",
		"It not only «improves accuracy» but is fast.":                              "",
		"A no-reference metric «improves accuracy».":                                "",
		"It is not fast. «It improves accuracy». It is not small.":                  "",
		"«The effect of depth is» not significant.":                                 "not",
		"The claim that «depth improves reasoning» is not supported.":               "not",
		"The claim that «depth improves reasoning», however, is false.":             "false",
		"«Depth improves reasoning» in none of our tasks.":                          "none",
		"«We propose a method» that does not need labels.":                          "",
		"«It improves accuracy» with no extra cost, and without labels.":            "",
		"«It improves accuracy», but not speed.":                                    "",
		"«It improves accuracy» only when labels are clean.":                        "only when",
		"«It improves accuracy», but only on small sets.":                           "only on",
		"«It improves accuracy» (if labels are clean).":                             "if",
		"«It converges», provided that the loss is convex.":                         "provided",
		"«It converges» as long as the loss is convex.":                             "as long as",
		"«It converges» even when the loss is not convex.":                          "",
		"«It is faster» when compared to SGD.":                                      "",
		"If labels are clean, however, «it improves accuracy».":                     "if",
		"We show that, under mild assumptions, «it converges».":                     "under",
		"Without the penalty, «the model collapses».":                               "without",
		"When labels are clean, it wins, but «it is slow».":                         "",
		"«If labels are clean, it improves accuracy».":                              "",
		"We test whether «depth improves reasoning».":                               "whether",
		"Do «larger models reason better»?":                                         "?",
		"| No pretraining | «Large | 0.3» | none |":                                 "",
		`It does \emph{not} «reach $O(\sqrt{T}» \log T)$ regret, as we show below.`: "not",
	} {
		_, rest, _ := strings.Cut(marked, "«")
		quotation, _, _ := strings.Cut(rest, "»")
		text := strings.NewReplacer("«", "", "»", "").Replace(marked)
		m, found := Exact.Locate(strings.SplitAfter(text, ". "), quotation)
		if o, _ := m.Omitted(); !found || o.Word != want {
			t.Errorf("%s: found %t, omits %q, want %q", marked, found, o.Word, want)
		}
	}
}
