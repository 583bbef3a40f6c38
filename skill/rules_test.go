package skill_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/testkit/sample"
	"github.com/papersift/papersift/skill"
)

var (
	pro       = skill.Evidence{ID: "2403.00012", Quote: "raises expected calibration error", Stance: skill.Supports}
	con       = skill.Evidence{ID: "2311.00007v1", Quote: "find their margins too wide", Stance: skill.Contradicts}
	withdrawn = skill.Evidence{ID: "2105.00009", Quote: "a method with no error", Stance: skill.Supports}

	plain    = skill.Search{Asked: "calibration", Hits: 3}
	synonyms = skill.Search{Asked: "errors", Synonyms: true, ByCategory: true}
	narrow   = skill.Search{Asked: "margins", ByCategory: true}
	spent    = skill.Search{Asked: "Old Errors", Spent: true}
	thorough = []skill.Search{plain, synonyms}
)

func report(verdict string, evidence ...skill.Evidence) skill.Report {
	return skill.Report{Claim: "Calibration error has wide margins", Verdict: verdict, Evidence: evidence}
}

func rulesBroken(r skill.Ruling) string {
	var rules []string
	for _, p := range r.Problems {
		rules = append(rules, p.Rule)
	}
	return strings.Join(rules, " ")
}

func TestRules(t *testing.T) {
	t.Parallel()
	naming := func(names ...string) skill.Report {
		r := report(skill.Supported, pro)
		r.Searches = names
		return r
	}
	citing := func(id, quote string) skill.Report {
		return report(skill.Supported, skill.Evidence{ID: id, Quote: quote, Stance: skill.Supports})
	}
	noQuery := skill.Search{Sent: "(all:margins OR all:tea)", Spent: true}
	for name, c := range map[string]struct {
		searches     []skill.Search
		report       skill.Report
		broken, mend string
	}{
		"supported":            {thorough, report(skill.Supported, pro), "", ""},
		"contradicted":         {thorough, report(skill.Contradicted, con), "", ""},
		"mixed":                {thorough, report(skill.Mixed, pro, con), "", ""},
		"no evidence":          {thorough, report(skill.NoEvidence), "", ""},
		"one search":           {[]skill.Search{plain}, naming(), "queries", "Call arxiv_search {"},
		"a spent search":       {[]skill.Search{spent, plain}, naming(), "queries", `"searches": ["Old Errors"]`},
		"a spent one named":    {[]skill.Search{spent, plain}, naming(" old  errors"), "", ""},
		"one named twice":      {[]skill.Search{spent}, naming("old errors", "Old Errors"), "queries", "1 counted"},
		"one never made":       {[]skill.Search{plain}, naming("imagined"), "queries", `No search was made for "imagined"`},
		"an empty name":        {[]skill.Search{noQuery, plain}, naming(""), "queries", `["(all:margins OR all:tea)"]`},
		"named as sent":        {[]skill.Search{noQuery, plain}, naming(noQuery.Sent), "", ""},
		"an unread paper":      {thorough, citing("2401.00001", pro.Quote), "unread", `arxiv_get {"ids": ["2401.00001"]}`},
		"an unread version":    {thorough, citing("2403.00012v1", pro.Quote), "unread", `["2403.00012v1"]`},
		"no id":                {thorough, citing("Oskvold 2024", pro.Quote), "unread", "Use an id"},
		"the title":            {thorough, citing(pro.ID, "calibration after preference tuning"), "", ""},
		"three words":          {thorough, citing(pro.ID, "expected calibration error"), "quote", "fewer than 4 words"},
		"a changed word":       {thorough, citing(pro.ID, "lowers expected calibration error"), "quote", `is: "Preference tuning raises`},
		"another paper's":      {thorough, citing(con.ID, pro.Quote), "quote", "closest sentence"},
		"a readable hint":      {thorough, citing("2001.00021", "we bound the losses"), "quote", "<mask>"},
		"no support":           {thorough, report(skill.Supported), "stance", `"verdict": "no_evidence"`},
		"support and dissent":  {thorough, report(skill.Supported, pro, con), "stance", `"verdict": "mixed"`},
		"the wrong side":       {thorough, report(skill.Contradicted, pro), "stance", `"verdict": "supported"`},
		"mixed with one side":  {thorough, report(skill.Mixed, con), "stance", `"verdict": "contradicted"`},
		"evidence for none":    {thorough, report(skill.NoEvidence, pro), "stance", "no supporting or contradicting evidence"},
		"no synonyms":          {[]skill.Search{plain, narrow}, report(skill.NoEvidence), "effort", `"any_of"`},
		"always in categories": {[]skill.Search{synonyms, narrow}, report(skill.NoEvidence), "effort", "without categories"},
		"spent effort":         {[]skill.Search{spent, synonyms, narrow}, report(skill.NoEvidence), "effort", "without categories"},
		"effort not needed":    {[]skill.Search{narrow, narrow}, report(skill.Supported, pro), "", ""},
	} {
		ruling := skill.Apply(skill.Trail{Searches: c.searches, Read: sample.Papers()}, c.report)
		if rulesBroken(ruling) != c.broken || c.broken != "" && !strings.Contains(ruling.Problems[0].Message, c.mend) {
			t.Errorf("%s: got %+v, want %q with %q", name, ruling.Problems, c.broken, c.mend)
		}
	}
}

// breakEveryRule reports on a trail with one paper and no search.
func breakEveryRule() skill.Ruling {
	short := skill.Evidence{ID: pro.ID, Quote: "raises", Stance: skill.Supports}
	aside := skill.Evidence{ID: pro.ID, Quote: "Most of the damage is done", Stance: skill.Supports}
	return skill.Apply(skill.Trail{Read: sample.Papers()[:1]}, report(skill.NoEvidence, con, short, aside))
}

func TestRefusalListsEveryBrokenRule(t *testing.T) {
	t.Parallel()
	if r := breakEveryRule(); rulesBroken(r) != "queries unread quote support stance effort effort" || r.Caveats != nil {
		t.Errorf("got %+v", r)
	}
}

func TestCaveats(t *testing.T) {
	t.Parallel()
	library := skill.Search{Asked: "calibration", Library: true}
	loose := skill.Search{Asked: "margins", Relaxed: true, Hits: 1, Synonyms: true}
	for name, c := range map[string]struct {
		searches []skill.Search
		report   skill.Report
		want     []string
	}{
		"one published paper":           {thorough, report(skill.Contradicted, con), []string{"Only abstracts"}},
		"two papers":                    {thorough, report(skill.Mixed, pro, con), []string{"Only abstracts"}},
		"one preprint, twice":           {thorough, report(skill.Supported, pro, pro), []string{"Only abstracts", "one preprint, 2403.00012v2"}},
		"withdrawn":                     {thorough, report(skill.Supported, pro, withdrawn), []string{"Only abstracts", "2105.00009 appears to be withdrawn"}},
		"nothing found":                 {thorough, report(skill.NoEvidence), []string{"Only abstracts", "proves nothing"}},
		"approximate, with a quotation": {[]skill.Search{loose, loose}, report(skill.Contradicted, con), []string{"Only abstracts"}},
		"nothing, in one exact search":  {[]skill.Search{plain, loose}, report(skill.NoEvidence), []string{"Only abstracts", "proves nothing"}},
		"nothing, and only approximate": {[]skill.Search{loose, loose}, report(skill.NoEvidence), []string{"approximate", "Only abstracts", "proves nothing"}},
		"library":                       {[]skill.Search{library, library}, report(skill.Contradicted, con), []string{"Only abstracts", "not arXiv."}},
		"library once":                  {[]skill.Search{plain, library}, report(skill.Contradicted, con), []string{"Only abstracts", "not arXiv, in 1 of 2"}},
	} {
		got := skill.Apply(skill.Trail{Searches: c.searches, Read: sample.Papers()}, c.report).Caveats
		if !slices.EqualFunc(got, c.want, strings.Contains) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestQuotationComesFromTheVersionThatHasIt(t *testing.T) {
	t.Parallel()
	first := sample.Paper("2403.00012", "An early title", "At first we saw no effect.")
	trail := skill.Trail{Searches: thorough, Read: []arxiv.Paper{first, sample.Papers()[0]}}
	r := skill.Apply(trail, report(skill.Mixed, pro, skill.Evidence{ID: pro.ID, Quote: "we saw no effect", Stance: skill.Contradicts}))
	if len(r.Quotations) != 2 || r.Quotations[0].Paper.ID.Version != 2 || r.Quotations[1].Paper.ID.Version != 1 {
		t.Errorf("got %+v", r)
	}
}
