package verify_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/paper"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/cite"
)

func kettles(doi string) standin.Published {
	return standin.Published{Title: "Kettles at Scale in Cold Climates", Authors: []string{"Mei Lin", "Bo Tan"}, Venue: "Tea Letters", Year: 2021, DOI: doi, OutsideDBLP: true}
}

const kettlesEntry = "@article{a, title = {Kettles at Scale in Cold Climates}, author = {Lin, Mei and Tan, Bo}, year = 2021, doi = {%s}}"

func TestEachGraveNoticeIsNamed(t *testing.T) {
	t.Parallel()
	for update, want := range map[string]string{
		"withdrawal":            "withdrawal",
		"removal":               "removal",
		"partial_retraction":    "partial retraction",
		"expression_of_concern": "expression of concern",
		"Expression-of-Concern": "expression of concern",
		"erratum":               "",
	} {
		r, work := rig.New(t, nil), kettles("10.99999/tea.1")
		work.Update = update
		r.Arxiv.Publish(work)
		v := verifyAll(t, r, fmt.Sprintf(kettlesEntry, work.DOI))
		if want == "" {
			expect.Equal(t, update, verdictsOf(v), "verified")
			continue
		}
		expect.Equal(t, update, verdictsOf(v), "verified retracted:warning")
		expect.Note(t, []string{v.Citations[0].Findings[0].Message}, want)
	}
}

func TestADOIWithBracketsIsReadWhole(t *testing.T) {
	t.Parallel()
	const sici, bioOne = "10.99999/(SICI)1097-4571(202109)41:6<391::AID-TEA1>3.0.CO;2-9", "10.99999/0012-9658(2021)082[0290:KASICC]2.0.CO;2"
	const item = "## References\n\n1. Lin, M., & Tan, B. (2021). Kettles at scale in cold climates. Tea Letters, 41(6). "
	r := rig.New(t, nil)
	r.Arxiv.Publish(kettles(sici), kettles(bioOne))
	encoded := strings.NewReplacer("<", "%3C", ">", "%3e", ":", "%3A", "[", "%5B", "]", "%5D")
	for _, doi := range []string{sici, bioOne} {
		for _, text := range []string{
			fmt.Sprintf(kettlesEntry, doi),
			fmt.Sprintf(kettlesEntry, strings.NewReplacer("<", `{\textless}`, ">", `{\textgreater}`).Replace(doi)),
			fmt.Sprintf(kettlesEntry, strings.NewReplacer("<", "&lt;", ">", "&gt;").Replace(doi)),
			item + "doi:" + doi,
			item + "https://doi.org/" + doi + ".",
			item + "https://doi.org/" + encoded.Replace(doi),
			item + "[link](https://doi.org/" + encoded.Replace(doi) + ")",
		} {
			v := verifyAll(t, r, text)
			expect.Equal(t, text, verdictsOf(v)+" "+v.Citations[0].DOI, "verified "+doi)
		}
	}
}

func TestADOIAtDataCiteIsCompared(t *testing.T) {
	t.Parallel()
	r, text, software := rig.New(t, nil), kettles("10.5281/zenodo.1"), kettles("10.5281/zenodo.2")
	text.Deposit = "Text"
	software.Deposit, software.Title = "Software", "mlin/boil: v2.1.0"
	r.Arxiv.Publish(text, software)
	const invented = "@misc{a, $INVENTED, doi = {%s}}"
	for entry, want := range map[string]string{
		fmt.Sprintf(kettlesEntry, text.DOI): "verified",
		strings.Replace(fmt.Sprintf(kettlesEntry, text.DOI), "year", "journal = {Zenodo}, year", 1): "verified",
		fmt.Sprintf(invented, text.DOI):         "mismatch doi:error authors:error",
		fmt.Sprintf(kettlesEntry, software.DOI): "exists title:warning",
		fmt.Sprintf(invented, software.DOI):     "mismatch doi:error authors:error",
	} {
		expect.Equal(t, entry, verdictsOf(verifyAll(t, r, entry)), want)
	}
	r.Arxiv.FailUnder(standin.DataCitePath, standin.Unavailable)
	v := verifyAll(t, r, fmt.Sprintf(kettlesEntry, "10.5281/zenodo.1"))
	expect.Equal(t, "from the store", verdictsOf(v), "verified")
	text.DOI = "10.5281/zenodo.3"
	r.Arxiv.Publish(text)
	expect.Equal(t, "in an outage", verdictsOf(verifyAll(t, r, fmt.Sprintf(kettlesEntry, text.DOI))), "unchecked")
}

func TestEveryRowOfASpreadsheetIsAccountedFor(t *testing.T) {
	t.Parallel()
	const export = `"Key","Item Type","Publication Year","Author","Title","Publication Title","DOI","Url","Notes","Extra"
"A1","conferencePaper","2021","Varnhagen, Ilse; Akinmoro, Dele","Temperature Scaling under Shifting Label Priors","ICML","","","unlike arXiv:2301.90020",""
"B2","conferencePaper","2024","Marlow, Ada; Quint, Bo","RLHF Does Not Hurt Calibration If You Ask in Words","EMNLP","10.99999/emnlp.2024.412","","",""
"C3","preprint","2023","Quennell, Tobiah; Dunmarrow, Saoirse; Oforiwe, Kwabena","Reward Models Are Overconfident","","","","","arXiv:2311.90007 [cs]"
"D4","webpage","2020","","How We Boil Water","","","https://example.org/boil","",""
"E5","attachment","","","","","","","",""
`
	const table = "| Title | Authors | Year |\n|-|-|-|\n| Folding Laundry with Soft Robot Hands | Dana Roe | 2020 |\n\n| Model | Year |\n|-|-|\n| Large | 2020 |"
	r := rig.New(t, nil)
	for text, want := range map[string]string{
		export: "verified, mismatch authors:error, verified published:note, a web page, not published",
		table:  "unlisted",
	} {
		name := map[string]string{export: "export.csv", table: "table.md"}[text]
		v, err := r.Service.Verifier.VerifyWith(t.Context(), []cite.Document{cite.Read(name, text)}, verify.Options{All: true})
		expect.NoError(t, err)
		expect.Equal(t, name, verdictsOf(v), want)
	}
}

func TestEveryItemOfAListOfReferencesIsAccountedFor(t *testing.T) {
	t.Parallel()
	const list = "\n\n1. Dana Roe. Folding Laundry with Soft Robot Hands. NeurIPS.\n2. How we boil water, https://example.org/boil\n3. Ibid.\n4. doi:10.88888/none"
	r := rig.New(t, nil)
	for _, heading := range []string{"## 7. References", "**References:** (selected)", "Sources", "## Selected Bibliography", "## References\n\n### Vision"} {
		v := verifyAll(t, r, heading+list)
		expect.Equal(t, heading, v.Summary.Total+v.Summary.NotChecked, 4)
	}
}

func TestADOIInProseIsAReferenceOfItsOwn(t *testing.T) {
	t.Parallel()
	r := rig.New(t, nil)
	for text, want := range map[string]string{
		"We combine tuning (arXiv:2403.90012) with words (doi:10.99999/emnlp.2024.412).":                   "exists, exists",
		"It is known (Roe et al., 2016, doi:10.88888/none).":                                               "not_found doi:error",
		"See https://doi.org/10.99999/emnlp.2024.412#:~:text=Ask, twice: doi:10.99999/emnlp.2024.412—yes;": "exists",
		"See doi:10.99999/emnlp.2024.412;PMID:1234 and https://doi.org/10.99999/emnlp.2024.412/":           "exists",
		`"Reward Models Are Overconfident" (arXiv:2311.90007) is behind our demo at CVPR 2023.`:            "verified published:note",
	} {
		expect.Equal(t, text, verdictsOf(verifyAll(t, r, text)), want)
	}
}

func TestNothingReadIsNoPass(t *testing.T) {
	t.Parallel()
	r := rig.New(t, nil)
	for _, c := range []struct {
		name, text    string
		plain, strict fault.Status
	}{
		{"empty.md", " \n", fault.BadInput, fault.BadInput},
		{"prose.md", "Water boils.", fault.Done, fault.Wrong},
		{"draft.tex", "Written in 2024.\n\\section*{References}\n\\bibliography{refs}", fault.Done, fault.Wrong},
		{"links.md", "## References\n\nhttps://example.org/2024", fault.Done, fault.Wrong},
		{"garbled.txt", "Water boils.\n\n412 References\n\n413 mei lin 414 kettles 415 2021", fault.BadInput, fault.BadInput},
		{"refs.bib", "article a title kettles year 2021", fault.BadInput, fault.BadInput},
	} {
		v := verifyBytes(t, r, c.name, c.text)
		expect.Equal(t, c.name, fmt.Sprint(v.Outcome(false), v.Outcome(true)), fmt.Sprint(c.plain, c.strict))
	}
}

func TestOnlyWhatAReferenceSaysLeavesTheMachine(t *testing.T) {
	t.Parallel()
	const id = "arXiv:2403.90012"
	texts := []string{
		"ZorblaxNet (" + id + ") is our unreleased model.",
		"See [ZorblaxNet](https://arxiv.org/abs/2403.90012), and [our Zorblax baseline](https://arxiv.org/abs/2311.90007).",
		"## Zorblax plans\n\n" + id,
		"- Zorblax pilot: " + id + "\n- Zorblax follow-up (arXiv:2403.99999)",
		"Our Zorblax Results On Secret Data (" + id + ") beat them all.",
		"## References\n\n1. Dana Roe. Folding Laundry with Soft Robot Hands. Laundry Letters, 2020. Zorblax will scoop this.",
		`We call it "Gated Zorblax Routing Network" (` + id + ") internally.",
		"Our **Sparse Zorblax Adapter Stack** (" + id + ") ships in May.",
		"| Model | Paper |\n|-|-|\n| Sparse Zorblax Adapter Stack | " + id + " |",
		"# Diary\n\n1. Smith, J. (2023). Told us that the Zorblax data were faked. Follow up.\n2. Kim, D. (2025). Is leaving for Zorblax next month.",
		"- Alice Brown, Bob Green. Discuss the Zorblax salary with the new postdoc. March 2024.",
		"## References\n\n- Meier, A., Fox, T. (2025). Confidential merger plan for Zorblax. In preparation.",
		`- Submit "Secret Project Zorblax for Fraud Detection" to ICLR 2026 with Anna Meier and Tom Fox` + "\n- Read " + id,
		"---\ntitle: Our Plans for the Zorblax Launch\nauthor: Dana Roe\ndate: 2026-01-05\n---\n\nSee " + id,
		"TY  - PCOMM\nTI  - About your dismissal from the Zorblax lab\nAU  - Boss, Big\nPY  - 2022\nER  - \n",
		"@article{zorblax, $INVENTED, note = {Zorblax will scoop this}, annote = {Zorblax}}",
	}
	sent := func(text string, o verify.Options) bool {
		r := rig.New(t, nil)
		_, err := r.Service.Verifier.VerifyWith(t.Context(), []cite.Document{cite.Read("draft.md", inPrint.Replace(text))}, o)
		expect.NoError(t, err)
		return strings.Contains(strings.ToLower(fmt.Sprint(r.Arxiv.Requests())), "zorblax")
	}
	for _, text := range texts {
		expect.Equal(t, text, sent(text, verify.Options{All: true}), false)
	}
	expect.Equal(t, "with the full text", sent(texts[0], verify.Options{FullText: true}), true)
	expect.Equal(t, "an agent's own", sent(texts[0], verify.Options{OwnText: true}), true)
}

func TestAReferenceAndItsClaimsHaveTheirOwnVerdicts(t *testing.T) {
	t.Parallel()
	v := verifyText(t, rig.New(t, []arxiv.Paper{folding}).Service,
		"FoldKV reduces peak memory by 26x [1]. FoldKV never folds the cache [1].\n\n[1] A. Cruz. "+folding.Title+". arXiv:2402.00001")
	g := v.Groups()[0]
	expect.Equal(t, "reference", g.ReferenceAlone().Severity(), verify.Sound)
	expect.Equal(t, "claims", g.ClaimCounts().String(), "1 claim in doubt, 1 not judged")
}

func TestAFoundPublicationIsKnownLater(t *testing.T) {
	t.Parallel()
	r := rig.New(t, nil)
	v := verifyAll(t, r, "@misc{a, title = {Reward Models Are Overconfident}, eprint = {2311.90007}}")
	asked := len(r.Arxiv.Requests())
	known, err := r.Reopen(t).Verifier.KnownPublished(t.Context(), []paper.Paper{*v.Citations[0].Record})
	expect.NoError(t, err)
	expect.Equal(t, "year and requests", fmt.Sprint(known[0].Publication.Year, len(r.Arxiv.Requests())-asked), "2024 0")
}
