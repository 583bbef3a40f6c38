package arxiv_test

import (
	"testing"

	"github.com/papersift/papersift/arxiv"
)

func TestStanding(t *testing.T) {
	t.Parallel()
	for want, papers := range map[arxiv.Standing][]arxiv.Paper{
		arxiv.Withdrawn: {
			{Comment: "This paper has been withdrawn by the author", JournalRef: "J. Kettles 1 (2020)"},
			{Comment: "Withdrawn: section 5 has a flaw"},
			{Comment: "12 pages (retracted)"},
			{Comment: "Owing to an error in Lemma 3, this paper has been withdrawn"},
			{Comment: "The main claim does not hold and the article is withdrawn."},
			{Comment: "We withdraw it until the proof is mended"},
			{Abstract: "This submission has been withdrawn by arXiv administrators."},
			{Abstract: "[Withdrawn] We study kettles."},
			{Abstract: "We would like to withdraw the manuscript, as its data were wrong."},
		},
		arxiv.Preprint: {
			{},
			{Title: "Withdrawn papers", Abstract: "We count withdrawn papers and the reasons for withdrawal."},
			{Abstract: "Mixers hide the link between input (deposited) and output (withdrawn) coins."},
			{Abstract: "A plate is coated as it is withdrawn from a bath."},
			{Abstract: "Groups with local retractions are studied."},
			{Comment: "Supersedes the withdrawn arXiv:2001.00001"},
			{Comment: "The previous version of this paper was withdrawn; this one mends it"},
			{Comment: "Theorem 4 is withdrawn; the rest stands"},
			{Comment: "This paper was withdrawn from ICLR"},
			{Comment: "Submitted to NeurIPS; code will follow once accepted"},
			{DOIs: []string{"10.5281/zenodo.1", "10.48550/arXiv.2401.00001"}},
		},
		arxiv.Accepted:  {{Comment: "Accepted at ICML 2024"}, {Comment: "9 pages, to appear in JMLR"}, {Comment: "Camera-ready"}, {Comment: "To be published in Kettles"}},
		arxiv.Published: {{JournalRef: "J. Kettles 1 (2020)"}, {DOIs: []string{"10.1000/1"}}, {Comment: "Published as a conference paper at ICLR"}},
	} {
		for _, p := range papers {
			if got := p.Standing(); got != want {
				t.Errorf("comment %q, abstract %q: got %s, want %s", p.Comment, p.Abstract, got, want)
			}
		}
	}
}
