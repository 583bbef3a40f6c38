package venue_test

import (
	"testing"
	"time"

	"github.com/papersift/papersift/internal/paper/venue"
)

func TestCompare(t *testing.T) {
	for want, pairs := range map[venue.Relation][][2]string{
		venue.Same: {
			{"Advances in Neural Information Processing Systems 30", "NIPS"},
			{"Proceedings of the 2019 Conference of the North American Chapter of the Association for Computational Linguistics", "NAACL-HLT (1)"},
			{"Findings of the Association for Computational Linguistics: EMNLP 2020", "EMNLP (Findings)"},
			{"JMLR", "J. Mach. Learn. Res."},
			{"Machine Learning", "Mach. Learn."},
			{"International Conference on Artificial Neural Networks", "ICANN (2)"},
			{"Proc. Natl. Acad. Sci.", "Proceedings of the National Academy of Sciences"},
			{"Proc Natl Acad Sci U S A", "Proceedings of the National Academy of Sciences"},
			{"Phys. Rev. D", "Physical Review D"},
			{"PLoS One", "PLOS ONE"},
			{"Nucleic Acids Res", "Nucleic Acids Research"},
			{"Neural networks : the official journal of the International Neural Network Society", "Neural Networks"},
			{"Science (New York, N.Y.)", "Science"},
			{"Proceedings of the International AAAI Conference on Web and Social Media", "ICWSM"},
			{"Pacific-Asia Conference on Knowledge Discovery and Data Mining", "PAKDD (2)"},
			{"Transactions of the ACL", "Trans. Assoc. Comput. Linguistics"},
			{"Proceedings of SemEval-2017", "SemEval@ACL"},
			{"MNRAS", "Monthly Notices of the Royal Astronomical Society"},
		},
		venue.Beside: {{"CVPR", "CVPR Workshops"}, {"ACL", "ACL (Findings)"}},
		venue.Unknown: {
			{"ECCV", "Lecture Notes in Computer Science"},
			{"Proceedings of Machine Learning Research", "ICML"},
			{"European Conference on Computer Systems", "EuroSys"},
			{"ApJ", "The Astrophysical Journal"},
		},
		venue.Different: {
			{"ICML", "NeurIPS"},
			{"Nature", "Nature Methods"},
			{"Phys. Rev. D", "Physical Review B"},
			{"International Conference on Quantum Machine Learning", "ICML"},
			{"Conference on Reward Learning", "Mach. Learn."},
		},
	} {
		for _, pair := range pairs {
			if got, back := venue.Compare(pair[0], pair[1]), venue.Compare(pair[1], pair[0]); got != want || back != want {
				t.Errorf("%q: got %d and %d, want %d", pair, got, back, want)
			}
		}
	}
}

func TestOnlyAMainTrackOfASettledYearIsIndexed(t *testing.T) {
	now := time.Date(2026, 3, 10, 0, 0, 0, 0, time.UTC)
	for _, c := range []struct {
		name string
		year int
		want bool
	}{
		{"ICML", 2024, true},
		{"ICML", 2025, false},
		{"ICLR", 2015, false},
		{"ICML Workshop on Priors", 2021, false},
		{"ACL: System Demonstrations", 2021, false},
		{"Nature", 2021, false},
	} {
		if got := venue.Indexed(c.name, c.year, now); got != c.want {
			t.Errorf("%s %d: got %t", c.name, c.year, got)
		}
	}
}

func TestANameThatOnlyHoldsAFamousOneIsNotIndexed(t *testing.T) {
	now := time.Date(2026, 3, 10, 0, 0, 0, 0, time.UTC)
	for want, names := range map[bool][]string{
		true: {
			"Adv. Neural Inform. Process. Syst.",
			"Proc. IEEE/CVF Conf. Comput. Vis. Pattern Recognit. (CVPR)",
			"Thirty-fifth Conference on Neural Information Processing Systems",
			"Advances in Neural Information Processing Systems 34: Annual Conference on Neural Information Processing Systems 2021, NeurIPS 2021, December 6-14, 2021, virtual",
			"Computer Vision--ECCV 2020: 16th European Conference, Glasgow, UK, August 23--28, 2020, Proceedings, Part I 16",
			"Proceedings of the 59th Annual Meeting of the Association for Computational Linguistics and the 11th International Joint Conference on Natural Language Processing (Volume 1: Long Papers)",
			"Proceedings of the 27th ACM SIGKDD Conference on Knowledge Discovery & Data Mining",
			"In H. Roe and E. Poe, editors, Advances in Neural Information Processing Systems, volume 34. Curran Associates, Inc., 2021",
			"NeurIPS2021",
		},
		false: {
			"20th IEEE International Conference on Machine Learning and Applications",
			"Int. Conf. Mach. Learn. Cybern.",
			"International Conference on Machine Learning, Optimization, and Data Science",
			"International Conference on Computer Vision Theory and Applications",
			"International Conference on Neural Information Processing",
			"Pacific-Asia Conference on Knowledge Discovery and Data Mining",
			"Proceedings of the International AAAI Conference on Web and Social Media",
			"Proceedings of the AAAI/ACM Conference on AI, Ethics, and Society",
			"ACM SIGKDD Explorations Newsletter",
			"In WMT, pages 186-191. ACL, 2021",
			"NIPS-W",
			"ICML Deep Learning Worksh.",
		},
	} {
		for _, name := range names {
			if got := venue.Indexed(name, 2021, now); got != want {
				t.Errorf("%s: got %t", name, got)
			}
		}
	}
}
