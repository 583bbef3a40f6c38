package venue

import "testing"

func TestForBibliography(t *testing.T) {
	for listed, want := range map[string]string{
		"ICLR (Poster)":        "International Conference on Learning Representations (ICLR)",
		"NAACL-HLT (1)":        "Conference of the North American Chapter of the Association for Computational Linguistics (NAACL)",
		"EMNLP (Findings)":     "Findings of the Association for Computational Linguistics: EMNLP",
		"AAAI":                 "AAAI Conference on Artificial Intelligence",
		"ECCV Workshops (3)":   "European Conference on Computer Vision (ECCV) Workshops",
		"J. Mach. Learn. Res.": "Journal of Machine Learning Research",
		"ACL (demo)":           "ACL (demo)",
		"ICMLA (2)":            "ICMLA",
		"Physical Review D":    "Physical Review D",
	} {
		if got := ForBibliography(listed); got != want {
			t.Errorf("%s: got %s", listed, got)
		}
	}
}

func TestASpeltOutNameIsStillItsVenue(t *testing.T) {
	meetings := map[string]string{}
	for _, v := range wellKnown {
		if v.full != "" {
			meetings[v.short] = v.full
		}
	}
	for _, table := range []map[string]string{meetings, otherMeetings, spelledOut} {
		for listed := range table {
			if full := ForBibliography(listed); full == listed || Compare(full, listed) != Same {
				t.Errorf("%s is not taken for %s", full, listed)
			}
		}
	}
}
