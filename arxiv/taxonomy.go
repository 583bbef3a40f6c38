package arxiv

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/text/words"
)

// subjectClasses maps each archive to its classes; an archive with none is a
// category by itself.
var subjectClasses = map[string]string{
	"astro-ph": "CO EP GA HE IM SR",
	"cond-mat": "dis-nn mes-hall mtrl-sci other quant-gas soft stat-mech str-el supr-con",
	"cs":       "AI AR CC CE CG CL CR CV CY DB DC DL DM DS ET FL GL GR GT HC IR IT LG LO MA MM MS NA NE NI OH OS PF PL RO SC SD SE SI SY",
	"econ":     "EM GN TH",
	"eess":     "AS IV SP SY",
	"gr-qc":    "",
	"hep-ex":   "",
	"hep-lat":  "",
	"hep-ph":   "",
	"hep-th":   "",
	"math":     "AC AG AP AT CA CO CT CV DG DS FA GM GN GR GT HO IT KT LO MG MP NA NT OA OC PR QA RA RT SG SP ST",
	"math-ph":  "",
	"nlin":     "AO CD CG PS SI",
	"nucl-ex":  "",
	"nucl-th":  "",
	"physics":  "acc-ph ao-ph app-ph atm-clus atom-ph bio-ph chem-ph class-ph comp-ph data-an ed-ph flu-dyn gen-ph geo-ph hist-ph ins-det med-ph optics plasm-ph pop-ph soc-ph space-ph",
	"q-bio":    "BM CB GN MN NC OT PE QM SC TO",
	"q-fin":    "CP EC GN MF PM PR RM ST TR",
	"quant-ph": "",
	"stat":     "AP CO ME ML OT TH",
}

// aliases maps a category to the name that records carry. arXiv does not
// expand them in queries.
var aliases = map[string]string{
	"math.MP": "math-ph", "stat.TH": "math.ST", "math.IT": "cs.IT",
	"q-fin.EC": "econ.GN", "cs.SY": "eess.SY", "cs.NA": "math.NA",
}

// everydayNames are guesses that spelling alone would not correct.
var everydayNames = map[string]string{
	"ml": "cs.LG", "cs.ml": "cs.LG", "machine learning": "cs.LG", "nlp": "cs.CL", "cs.nlp": "cs.CL",
	"vision": "cs.CV", "computer vision": "cs.CV", "robotics": "cs.RO", "security": "cs.CR",
	"statistics": "stat", "stats": "stat", "maths": "math", "mathematics": "math", "quantum": "quant-ph",
}

func unalias(category string) string { return cmp.Or(aliases[category], category) }

// ParseCategory returns the canonical name of a category or archive written in
// any case, under an alias, or as "cs.*". The error has CodeBadQuery and
// suggests the nearest name.
func ParseCategory(text string) (string, error) {
	typed := strings.TrimSuffix(strings.ToLower(strings.TrimSpace(text)), ".*")
	names := categoryNames()
	for _, name := range names {
		if strings.ToLower(name) == typed {
			return unalias(name), nil
		}
	}
	advice := "categories look like cs.LG, stat.ML or hep-th, and an archive such as cs covers all of its own"
	if near := nearestCategory(typed, names); near != "" {
		advice = "did you mean " + unalias(near) + "?"
	}
	return "", Errorf(CodeBadQuery, "unknown category %q: %s", words.Shorten(text, 40), advice)
}

// categoryNames lists computer science first, so that it wins a tie in spelling.
func categoryNames() []string {
	var names []string
	for _, archive := range append([]string{"cs"}, slices.Sorted(maps.Keys(subjectClasses))...) {
		names = append(names, archive)
		for class := range strings.FieldsSeq(subjectClasses[archive]) {
			names = append(names, archive+"."+class)
		}
	}
	return names
}

func nearestCategory(typed string, names []string) string {
	if name, ok := everydayNames[typed]; ok {
		return name
	}
	for _, name := range names {
		if strings.HasSuffix(strings.ToLower(name), "."+typed) {
			return name
		}
	}
	return words.Nearest(typed, names)
}
