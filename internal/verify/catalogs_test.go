package verify_test

import (
	"strings"
	"testing"
	"time"

	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/verify"
	"github.com/papersift/papersift/internal/verify/cite"
)

// The demo's published papers.
var inPrint = strings.NewReplacer(
	"$SCALING", "title = {Temperature Scaling under Shifting Label Priors}",
	"$PAIR", "author = {Varnhagen, Ilse and Akinmoro, Dele}",
	"$ICML", "booktitle = {Proceedings of the 38th International Conference on Machine Learning}, year = 2021",
	"$WORDS", "title = {{RLHF} Does Not Hurt Calibration If You Ask in Words}, author = {P. Kelkarni and J. Ehrenwick}",
	"$COUNTING", "title = {Counting Confident Mistakes in Image Classifiers}, author = {R. Taishen and C. Tierlagh and I. Varnhagen}, year = 2022",
	"$TUNING", "title = {Calibration After Preference Tuning}, author = {Oskvold, Maren and others}",
	"$WEATHER", "title = {Weather Forecasters Grow Overconfident with Praise}, author = {E. Mirrowdale and A. Okoriwe}, year = 2016",
	"$INVENTED", "title = {Folding Laundry with Soft Robot Hands}, author = {Dana Roe}",
)

func verifyAll(t *testing.T, r *rig.Rig, texts ...string) verify.Result {
	t.Helper()
	text, name := inPrint.Replace(strings.Join(texts, "\n")), "refs.txt"
	if strings.HasPrefix(text, "@") {
		name = "refs.bib"
	}
	result, err := r.Service.Verifier.VerifyWith(t.Context(), []cite.Document{cite.Read(name, text)}, verify.Options{All: true})
	expect.NoError(t, err)
	return result
}

func verdictsOf(v verify.Result) string {
	var all []string
	for _, c := range v.Citations {
		_, verdict, _ := strings.Cut(label(c), " ")
		all = append(all, verdict)
	}
	for _, entry := range v.NotChecked {
		all = append(all, entry.Reason)
	}
	return strings.Join(all, ", ")
}

func TestReferencesWithoutAnID(t *testing.T) {
	t.Parallel()
	r := rig.New(t, nil)
	for want, texts := range map[string][]string{
		"verified": {
			"@inproceedings{a, $SCALING, $PAIR, $ICML}",
			"@inproceedings{a, $SCALING, $PAIR, booktitle = {Proc. Int. Conf. Mach. Learn.}, year = 2021}",
			`@inproceedings{a, $WORDS, booktitle = {EMNLP}, year = 2024, doi = {10.99999/EMNLP.2024.412}}`,
			"@inproceedings{a, $SCALING, $PAIR, $ICML, doi = {10.5555/3524938.1}}",
			"@inproceedings{a, $SCALING, $PAIR, $ICML, url = {https://example.org/articles/10.88888/x.1/full}}",
			"@inproceedings{a, $COUNTING, booktitle = {CVPR Workshop on Doubt}}",
			"@inproceedings{a, $WORDS, booktitle = {EMNLP}, year = 2024, eprint = {2405.90021}}",
			"@misc{a, $TUNING, year = 2024}",
			"[1] I. Varnhagen and D. Akinmoro. Temperature scaling under shifting label priors. In ICML, 2021.",
			"[1] I. Varnhagen and D. Akinmoro. Temperature scaling under shifting label priors. In International Conference on Ma chine Learning, 2021.",
			"[1] P. Kelkarni, J. Ehrenwick. RLHF does not hurt calibration if you ask in words. EMNLP, 2024. doi:10.99999/emnlp.\n2024.412",
		},
		"verified venue:note": {
			"@inproceedings{a, $SCALING, $PAIR, booktitle = {NeurIPS Workshop on Priors}, year = 2020}",
			"[1] I. Varnhagen and D. Akinmoro. Temperature scaling under shifting label priors. In Proceedings of Machine Learning Research, 2021.",
		},
		"verified published:note":    {"@article{a, $WORDS, journal = {arXiv preprint}, year = 2024}", "@misc{a, $WORDS, eprint = {2405.90021}}"},
		"verified year:warning":      {"@inproceedings{a, $SCALING, $PAIR, booktitle = {ICML}, year = 2019}"},
		"verified authors:warning":   {"@inproceedings{a, $SCALING, author = {Ilse Varnhagen}, $ICML}"},
		"verified title:warning":     {"@inproceedings{a, title = {Temperature Tuning under Shifting Label Priors}, $PAIR, $ICML}"},
		"verified retracted:warning": {"@article{a, $WEATHER, journal = {J. Invent. Psychol.}}", "@article{a, $WEATHER, doi = {10.99999/jip.2016.31}}"},
		"mismatch authors:error":     {"@inproceedings{a, $SCALING, author = {Dana Roe and Ed Poe}, $ICML}"},
		"mismatch venue:error":       {"@inproceedings{a, $SCALING, $PAIR, booktitle = {NeurIPS}, year = 2021}"},
		"not_found":                  {"@inproceedings{a, $INVENTED, $ICML}", "[1] D. Roe and E. Poe. Folding laundry with soft robot hands. In NeurIPS, 2021."},
		"not_found doi:error":        {"@article{a, $INVENTED, journal = {Laundry}, doi = {10.88888/l.1}}"},
		"exists":                     {"@article{a, $INVENTED, journal = {Laundry}, doi = {10.5281/zenodo.1}}"},
		"a book":                     {"@book{a, $INVENTED, publisher = {Ferry House}}", "[1] D. Roe. Folding Laundry with Soft Robot Hands. Ferry University Press, 2021."},
		"verified, a book":           {"@inproceedings{a, $SCALING, $PAIR, crossref = {b}} @proceedings{b, title = {Proceedings of ICML, Held Online}, $ICML}"},
		"a thesis":                   {"@phdthesis{a, $INVENTED}", "[1] D. Roe. Folding laundry with soft robot hands. PhD thesis, 2021."},
		"software or data":           {"@software{a, $INVENTED}", "@misc{a, $INVENTED, url = {https://github.com/roe/fold}}"},
		"a web page":                 {"@online{a, $INVENTED}", `@misc{a, $INVENTED, howpublished = {\url{https://example.org/fold}}}`},
		"no title or DOI":            {"[1] D. Roe and E. Poe, Phys. Rev. D 76, 013009 (2007)."},
		"verified venue:warning": {
			"@inproceedings{a, $SCALING, $PAIR, booktitle = {International Conference on Quantum Machine Learning}, year = 2021}",
			"[1] I. Varnhagen and D. Akinmoro. Temperature scaling under shifting label priors. In Proceedings of the Conference on Laundry Robots, 2021.",
			"@inproceedings{a, $COUNTING, booktitle = {CVPR}}",
			"@inproceedings{a, $TUNING, booktitle = {NeurIPS}, year = 2024}",
			"@inproceedings{a, $TUNING, booktitle = {NeurIPS}, year = 2024, eprint = {2403.90012}}",
		},
		"mismatch doi:error": {
			"@inproceedings{a, $SCALING, $PAIR, $ICML, doi = {10.88888/l.1}}",
			"@inproceedings{a, $SCALING, $PAIR, $ICML, doi = {https://doi.org/10.99999/cvprw.2022.77}}",
			"@inproceedings{a, title = {Folding Laundry with Soft Robot Hands}, author = {P. Kelkarni and J. Ehrenwick}, doi = {10.99999/emnlp.2024.412}}",
		},
		"unlisted": {
			"@inproceedings{a, $INVENTED, booktitle = {International Conference on Machine Learning and Applications}, year = 2021}",
			"@inproceedings{a, $INVENTED, booktitle = {NeurIPS}, note = {Workshop on Laundry}, year = 2021}",
			"[1] D. Roe and E. Poe. Folding laundry with soft robot hands. In Proc. of the International AAAI Conference on Web and Social Media, 2021.",
			"[1] Roe, D., Poe, E.: Folding laundry with soft robot hands. In: Proceedings of SemEval, pp. 1–9. ACL (2021)",
			"@article{a, title = {Temperature Scaling of Shifting Sands in Deserts}, author = {I. Varnhagen and D. Akinmoro and Dana Roe}, journal = {Dunes}}",
			"@article{a, $INVENTED, journal = {Laundry}, year = 2021}",
			"@inproceedings{a, $INVENTED, booktitle = {ICML Workshop on Laundry}, year = 2021}",
			"@inproceedings{a, $INVENTED, booktitle = {ICML}, year = 2026}",
			"[1] D. Roe and E. Poe. Folding laundry with soft robot hands. In NeurIPS Workshop on Laundry, 2021.",
		},
	} {
		for _, text := range texts {
			expect.Equal(t, text, verdictsOf(verifyAll(t, r, text)), want)
		}
	}
}

var onePerService = []string{
	"@inproceedings{dblp, $SCALING, $PAIR, $ICML}",
	"@article{crossref, $WEATHER, doi = {10.99999/jip.2016.31}}",
	"@inproceedings{doi, $SCALING, $PAIR, $ICML, doi = {10.88888/l.1}}",
	"@article{everywhere, $INVENTED, journal = {Laundry}, year = 2021}",
}

func TestAServiceThatIsDownOrLyingLeavesOnlyItsOwnEntriesUnchecked(t *testing.T) {
	const retracted, badDOI = "verified retracted:warning", "mismatch doi:error"
	common := []standin.Fault{standin.ServerError, standin.TooManyRequests, standin.Forbidden, standin.LoginPage, standin.Truncated, standin.EmptyPage, standin.Stall}
	for _, c := range []struct {
		path   string
		faults []standin.Fault
		want   []string
	}{
		{standin.DBLPPath, append(common, standin.BotChallenge, standin.CaseSensitive, standin.ShortPage), []string{"unchecked", retracted, "unchecked", "unchecked"}},
		{standin.CrossrefPath, common, []string{"verified", "unchecked", badDOI, "unchecked"}},
		{standin.DOIPath, append(common, standin.ShortPage), []string{"verified", retracted, "unchecked", "unlisted"}},
		{"/api", common[:5], []string{"verified", retracted, badDOI, "unchecked"}},
	} {
		for _, fault := range c.faults {
			t.Run(c.path[1:]+" "+string(fault), func(t *testing.T) {
				t.Parallel()
				r := rig.New(t, nil, func(cfg *config.Config) {
					if fault == standin.Stall {
						cfg.TimeoutMS = 2000
					}
				})
				r.Arxiv.FailUnder(c.path, fault)
				v := verifyAll(t, r, onePerService...)
				expect.Equal(t, "verdicts", verdictsOf(v), strings.Join(c.want, ", "))
				expect.Note(t, v.Notes, "A rerun asks only for what is missing")
			})
		}
	}
}

func TestAnswersAreKeptAndAbsencesExpireFirst(t *testing.T) {
	t.Parallel()
	r := rig.New(t, nil)
	want := verdictsOf(verifyAll(t, r, onePerService...))
	asked := len(r.Arxiv.Requests())
	expect.Equal(t, "again", verdictsOf(verifyAll(t, r, onePerService...)), want)
	r.Clock.Advance(48 * time.Hour)
	verifyAll(t, r, onePerService[:2]...)
	expect.Equal(t, "requests", len(r.Arxiv.Requests()), asked)

	r.Service = r.Reopen(t, func(cfg *config.Config) { cfg.Offline = true })
	offline := verifyAll(t, r, onePerService[0], onePerService[3])
	expect.Equal(t, "offline", verdictsOf(offline), "verified, unchecked")
	expect.Equal(t, "its outcome", offline.Outcome(false), fault.Unanswered)
	expect.Equal(t, "requests offline", len(r.Arxiv.Requests()), asked)
}

func TestATitleIsAskedOnceWhateverItsCompany(t *testing.T) {
	t.Parallel()
	r := rig.New(t, nil)
	other := "@article{b, title = {Ironing Shirts with Hard Robot Feet}, author = {Dana Roe}, journal = {Laundry}}"
	verifyAll(t, r, onePerService[3], other)
	asked := len(r.Arxiv.Requests())
	expect.Equal(t, "alone", verdictsOf(verifyAll(t, r, other)), "unlisted")
	expect.Equal(t, "requests", len(r.Arxiv.Requests()), asked)
}

func TestABookIsNotTakenForAPaperOfItsTitle(t *testing.T) {
	t.Parallel()
	r := rig.New(t, nil)
	v := verifyAll(t, r, "@misc{a, $TUNING} @book{b, title = {Calibration After Preference Tuning}, author = {Dana Roe}}")
	expect.Equal(t, "verdicts", verdictsOf(v), "verified, a book")
	if suggested := v.NotChecked[0].Suggested; suggested != nil {
		t.Errorf("suggested %s", suggested.ID)
	}
}

func TestWithoutAllNoOtherHostIsAsked(t *testing.T) {
	t.Parallel()
	r := rig.New(t, nil)
	v := verifyBytes(t, r, "refs.bib", inPrint.Replace(strings.Join(onePerService, "\n")+"@book{b, $INVENTED}"))
	expect.Equal(t, "summary", v.Summary, verify.Summary{NotChecked: 5, Checkable: 4})
	expect.Equal(t, "requests", len(r.Arxiv.Requests()), 0)
}

func TestATitleStaysTextInAQuery(t *testing.T) {
	t.Parallel()
	r := rig.New(t, nil)
	v := verifyAll(t, r, `@article{a, title = {Laundry") \} UNION \{ ?s ?p ?o \} \# & co, or ../x?y=1}, author = {Dana Roe}, doi = {10.88888/a#b?c}}`)
	expect.Equal(t, "verdict", verdictsOf(v), "not_found doi:error")
	for _, request := range r.Arxiv.Requests() {
		if strings.Contains(request.Query.Get("query"), "?s ?p ?o") {
			t.Errorf("dblp was sent %s", request.Query.Get("query"))
		}
	}
}
