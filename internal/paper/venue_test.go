package paper

import (
	"testing"

	"github.com/papersift/papersift/arxiv"
)

func TestVenueInAComment(t *testing.T) {
	for comment, want := range map[string]string{
		"9 pages. Accepted at NeurIPS 2024":                     "NeurIPS 2024",
		"ICLR 2025 camera ready, 30 pages":                      "ICLR 2025",
		"To appear in Findings of EMNLP 2023":                   "EMNLP 2023 findings",
		"Accepted to the Kettle Workshop at CVPR'23":            "CVPR'23 workshop",
		"Accepted for publication in Physical Review D; 4 figs": "Physical Review D",
		"Accepted at ICLR 2026, Kettle Workshop":                "ICLR 2026 workshop",
		"Accepted at eTea workshop at CVPR 2025":                "CVPR 2025 workshop",
		"Conference on Tea (ICT) 2025":                          "ICT 2025",
		"MICCAI 2026; Under review":                             "",
		"A study of Kettles (CVPR 2024). Submitted to TMLR":     "",
		"To appear in Proc. Tea Soc.":                           "",
		"Submitted to ICML 2024":                                "",
		"Under review at ICLR 2025":                             "",
		"Extended version of our AAAI 2022 paper":               "",
		"12 pages, 3 figures":                                   "",
	} {
		if got := Venue(arxiv.Paper{Comment: comment}); got != want {
			t.Errorf("%q: got %q, want %q", comment, got, want)
		}
	}
}

func TestVenueInAJournalReference(t *testing.T) {
	for reference, want := range map[string]string{
		"Phys. Rev. D 98, 030001 (2018)":          "Phys. Rev. D",
		"Proceedings of ACL 2020, pages 101--110": "ACL 2020",
	} {
		if got := Venue(arxiv.Paper{JournalRef: reference, Comment: "ICML 2017"}); got != want {
			t.Errorf("%q: got %q, want %q", reference, got, want)
		}
	}
}
