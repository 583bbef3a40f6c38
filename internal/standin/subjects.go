package standin

import (
	"slices"
	"strings"
)

// subjects has a line for each archive: its name, then its subject classes.
const subjects = `astro-ph CO EP GA HE IM SR
cond-mat dis-nn mes-hall mtrl-sci other quant-gas soft stat-mech str-el supr-con
cs AI AR CC CE CG CL CR CV CY DB DC DL DM DS ET FL GL GR GT HC IR IT LG LO MA MM MS NA NE NI OH OS PF PL RO SC SD SE SI SY
econ EM GN TH
eess AS IV SP SY
gr-qc
hep-ex
hep-lat
hep-ph
hep-th
math AC AG AP AT CA CO CT CV DG DS FA GM GN GR GT HO IT KT LO MG MP NA NT OA OC PR QA RA RT SG SP ST
math-ph
nlin AO CD CG PS SI
nucl-ex
nucl-th
physics acc-ph ao-ph app-ph atm-clus atom-ph bio-ph chem-ph class-ph comp-ph data-an ed-ph flu-dyn gen-ph geo-ph hist-ph ins-det med-ph optics plasm-ph pop-ph soc-ph space-ph
q-bio BM CB GN MN NC OT PE QM SC TO
q-fin CP EC GN MF PM PR RM ST TR
quant-ph
stat AP CO ME ML OT TH`

// allSubjects lists every archive and category.
func allSubjects() []string {
	var all []string
	for line := range strings.Lines(subjects) {
		fields := strings.Fields(line)
		all = append(all, fields[0])
		for _, class := range fields[1:] {
			all = append(all, fields[0]+"."+class)
		}
	}
	return all
}

// setSpec names the OAI-PMH set of an archive or category: cs:cs:LG, physics:hep-th.
func setSpec(subject string) string {
	group, _, _ := strings.Cut(subject, ".")
	if !slices.Contains([]string{"cs", "econ", "eess", "math", "q-bio", "q-fin", "stat"}, group) {
		group = "physics"
	}
	return group + ":" + strings.Replace(subject, ".", ":", 1)
}

// within reports whether name is parent or lies below it.
func within(name, parent, separator string) bool {
	rest, ok := strings.CutPrefix(name, parent)
	return ok && (rest == "" || strings.HasPrefix(rest, separator))
}
