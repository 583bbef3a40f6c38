package arxiv_test

import (
	"testing"

	"github.com/papersift/papersift/arxiv"
)

func TestParseCategory(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"cs.LG": "cs.LG", " CS.lg ": "cs.LG", "cs": "cs", "cs.*": "cs", "HEP-TH": "hep-th", "cond-mat.Soft": "cond-mat.soft",
		"math.MP": "math-ph", "stat.TH": "math.ST", "math.IT": "cs.IT", "q-fin.EC": "econ.GN", "cs.SY": "eess.SY", "cs.NA": "math.NA",
	} {
		if got, err := arxiv.ParseCategory(text); err != nil || got != want {
			t.Errorf("ParseCategory(%q) = %q, %v; want %q", text, got, err, want)
		}
	}
	for text, advice := range map[string]string{
		"cs.ML": "mean cs.LG?", "nlp": "mean cs.CL?", "CV": "mean cs.CV?", "hepth": "mean hep-th?", "quant-phy": "mean quant-ph?",
		"basket weaving": "categories look like", "": "categories look like", "cs.LG OR all:x": "unknown category",
	} {
		_, err := arxiv.ParseCategory(text)
		wantError(t, err, arxiv.CodeBadQuery, advice)
	}
}
