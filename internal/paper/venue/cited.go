package venue

import (
	"strings"

	"github.com/papersift/papersift/internal/text/lazyregexp"
)

// meetings gives a conference's full name by its short one.
var meetings = map[string]string{
	"AAAI":    "AAAI Conference on Artificial Intelligence",
	"AAMAS":   "International Conference on Autonomous Agents and Multiagent Systems",
	"ACL":     "Annual Meeting of the Association for Computational Linguistics",
	"ACML":    "Asian Conference on Machine Learning",
	"AISTATS": "International Conference on Artificial Intelligence and Statistics",
	"ALT":     "International Conference on Algorithmic Learning Theory",
	"ASPLOS":  "International Conference on Architectural Support for Programming Languages and Operating Systems",
	"BMVC":    "British Machine Vision Conference",
	"CCS":     "ACM Conference on Computer and Communications Security",
	"CIKM":    "ACM International Conference on Information and Knowledge Management",
	"COLING":  "International Conference on Computational Linguistics",
	"COLM":    "Conference on Language Modeling",
	"COLT":    "Conference on Learning Theory",
	"CVPR":    "IEEE Conference on Computer Vision and Pattern Recognition",
	"CoNLL":   "Conference on Computational Natural Language Learning",
	"CoRL":    "Conference on Robot Learning",
	"EACL":    "Conference of the European Chapter of the Association for Computational Linguistics",
	"ECCV":    "European Conference on Computer Vision",
	"ECML":    "European Conference on Machine Learning",
	"EMNLP":   "Conference on Empirical Methods in Natural Language Processing",
	"FOCS":    "IEEE Symposium on Foundations of Computer Science",
	"ICASSP":  "IEEE International Conference on Acoustics, Speech and Signal Processing",
	"ICCV":    "IEEE International Conference on Computer Vision",
	"ICLR":    "International Conference on Learning Representations",
	"ICML":    "International Conference on Machine Learning",
	"ICRA":    "IEEE International Conference on Robotics and Automation",
	"ICSE":    "International Conference on Software Engineering",
	"IJCAI":   "International Joint Conference on Artificial Intelligence",
	"IROS":    "IEEE/RSJ International Conference on Intelligent Robots and Systems",
	"KDD":     "ACM SIGKDD Conference on Knowledge Discovery and Data Mining",
	"L4DC":    "Conference on Learning for Dynamics and Control",
	"LREC":    "Language Resources and Evaluation Conference",
	"MICCAI":  "Medical Image Computing and Computer Assisted Intervention",
	"MLHC":    "Machine Learning for Healthcare Conference",
	"MLSys":   "Conference on Machine Learning and Systems",
	"NAACL":   "Conference of the North American Chapter of the Association for Computational Linguistics",
	"NDSS":    "Network and Distributed System Security Symposium",
	"NIPS":    "Advances in Neural Information Processing Systems",
	"NSDI":    "USENIX Symposium on Networked Systems Design and Implementation",
	"NeurIPS": "Advances in Neural Information Processing Systems",
	"OSDI":    "USENIX Symposium on Operating Systems Design and Implementation",
	"RSS":     "Robotics: Science and Systems",
	"SDM":     "SIAM International Conference on Data Mining",
	"SIGIR":   "ACM SIGIR Conference on Research and Development in Information Retrieval",
	"SIGMOD":  "ACM SIGMOD International Conference on Management of Data",
	"SODA":    "ACM-SIAM Symposium on Discrete Algorithms",
	"SOSP":    "ACM Symposium on Operating Systems Principles",
	"STOC":    "ACM Symposium on Theory of Computing",
	"UAI":     "Conference on Uncertainty in Artificial Intelligence",
	"WACV":    "IEEE Winter Conference on Applications of Computer Vision",
	"WSDM":    "ACM International Conference on Web Search and Data Mining",
	"WWW":     "The Web Conference",
}

// spelledOut has the names that take no acronym: mostly journals, as dblp abbreviates them.
var spelledOut = map[string]string{
	"ACM Multimedia":                          "ACM International Conference on Multimedia",
	"Comput. Linguistics":                     "Computational Linguistics",
	"Found. Trends Mach. Learn.":              "Foundations and Trends in Machine Learning",
	"IEEE Trans. Pattern Anal. Mach. Intell.": "IEEE Transactions on Pattern Analysis and Machine Intelligence",
	"INTERSPEECH":                             "Interspeech",
	"Int. J. Comput. Vis.":                    "International Journal of Computer Vision",
	"J. Artif. Intell. Res.":                  "Journal of Artificial Intelligence Research",
	"J. Mach. Learn. Res.":                    "Journal of Machine Learning Research",
	"Mach. Learn.":                            "Machine Learning",
	"Neural Comput.":                          "Neural Computation",
	"Trans. Assoc. Comput. Linguistics":       "Transactions of the Association for Computational Linguistics",
	"Trans. Mach. Learn. Res.":                "Transactions on Machine Learning Research",
}

var (
	// shelving is a volume's number, or how a paper was presented.
	shelving  = lazyregexp.New(`(?i) \((?:\d+|poster|oral|spotlight)\)`)
	shortName = lazyregexp.New(`^(\w+)(?:-HLT|/IJCNLP|-IJCNLP| Conference)?( Workshops| \(Findings\))?$`)
)

// ForBibliography spells out a catalog's name for a venue. One that it does not know stays as it is.
func ForBibliography(name string) string {
	name = shelving.ReplaceAllString(name, "")
	if full, known := spelledOut[name]; known {
		return full
	}
	parts := shortName.FindStringSubmatch(name)
	if parts == nil || meetings[parts[1]] == "" {
		return name
	}
	short, track := parts[1], parts[2]
	full := meetings[short]
	switch {
	case track == " (Findings)":
		return "Findings of the Association for Computational Linguistics: " + short
	case strings.Contains(full, short):
		return full + track
	}
	return full + " (" + short + ")" + track
}
