package venue

import (
	"cmp"
	"strings"

	"github.com/papersift/papersift/internal/text/lazyregexp"
)

// otherMeetings has the full names of the conferences that are not in wellKnown under these short names.
var otherMeetings = map[string]string{
	"ACML": "Asian Conference on Machine Learning",
	"ALT":  "International Conference on Algorithmic Learning Theory",
	"CCS":  "ACM Conference on Computer and Communications Security",
	"L4DC": "Conference on Learning for Dynamics and Control",
	"MLHC": "Machine Learning for Healthcare Conference",
	"NDSS": "Network and Distributed System Security Symposium",
	"NIPS": "Advances in Neural Information Processing Systems",
	"RSS":  "Robotics: Science and Systems",
	"SDM":  "SIAM International Conference on Data Mining",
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
	if parts == nil {
		return name
	}
	short, track := parts[1], parts[2]
	full := cmp.Or(byShortName(short).full, otherMeetings[short])
	switch {
	case full == "":
		return name
	case track == " (Findings)":
		return "Findings of the Association for Computational Linguistics: " + short
	case strings.Contains(full, short):
		return full + track
	}
	return full + " (" + short + ")" + track
}
