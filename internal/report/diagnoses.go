package report

import (
	"cmp"
	"maps"
	"slices"

	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify"
)

// DiagnosisLabel words a diagnosis; it is "" for none.
func DiagnosisLabel(d verify.Diagnosis) string {
	return map[verify.Diagnosis]string{
		verify.SeemsAbsent: "Seems not to exist",
		verify.Slip:        "Real, but cited with a slip",
		verify.NotSettled:  "Not settled",
	}[d]
}

var causePhrases = map[string]string{
	"id":                "with a wrong id",
	"doi":               "with a wrong DOI",
	"version":           "with a wrong version",
	"title":             "with another title",
	"authors":           "with other authors",
	"venue":             "at another venue",
	"year":              "in another year",
	"unconfirmed venue": "at an unconfirmed venue",
}

// Diagnoses is what a reviewer reads last: a line for the works that seem not to exist, which it
// names, and one each for the slips and the open cases, which it counts by cause. An empty one is left out.
func Diagnoses(v verify.Result) (lines []string) {
	const longestTitle = 70
	var absent []string
	counts := map[verify.Diagnosis]map[string]int{verify.Slip: {}, verify.NotSettled: {}}
	for _, g := range v.InOrder() {
		c := g.Diagnosed()
		diagnosis, causes := c.Diagnose()
		if diagnosis == verify.SeemsAbsent {
			absent = append(absent, "“"+words.Shorten(c.Cited.Title, longestTitle)+"” ("+v.Within(c.Place)+")")
		}
		for _, cause := range slices.Compact(causes) {
			counts[diagnosis][cause]++
		}
	}
	byCause := func(d verify.Diagnosis) string {
		var parts []string
		for _, cause := range slices.Sorted(maps.Keys(counts[d])) {
			parts = append(parts, words.Number(counts[d][cause])+" "+cmp.Or(causePhrases[cause], cause))
		}
		return " (" + words.Some(parts) + ")"
	}
	add := func(d verify.Diagnosis, papers int, details string) {
		if papers > 0 {
			lines = append(lines, words.Clean(DiagnosisLabel(d)+": "+words.Count(papers, "work")+details+"."))
		}
	}
	add(verify.SeemsAbsent, v.Summary.Diagnoses.SeemAbsent, ", "+words.Some(absent))
	add(verify.Slip, v.Summary.Diagnoses.Slips, byCause(verify.Slip))
	add(verify.NotSettled, v.Summary.Diagnoses.NotSettled, byCause(verify.NotSettled))
	return lines
}
