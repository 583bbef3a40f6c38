package verify_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/report"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
)

func TestAnInventedWorkIsToldFromASlip(t *testing.T) {
	t.Parallel()
	r := rig.New(t, nil)
	const noPaper, anotherPaper = "eprint = {2402.90999}", "eprint = {2301.90020}"
	for fields, want := range map[string]string{
		"$SCALING, $PAIR, $ICML": " []",

		"$INVENTED, $ICML":                    "seems_not_to_exist []",
		"$INVENTED, doi = {10.88888/nothing}": "seems_not_to_exist []",
		"$INVENTED, " + noPaper:               "seems_not_to_exist []",
		"$INVENTED, " + anotherPaper:          "seems_not_to_exist []",
		"$INVENTED, doi = {10.99999/EMNLP.2024.412}, journal = {Laundry}": "seems_not_to_exist []",

		"$TUNING, " + noPaper:                              "slip [id]",
		"$TUNING, " + anotherPaper:                         "slip [id]",
		"$SCALING, $PAIR, " + noPaper:                      "slip [id]", // which only dblp has
		"$SCALING, $PAIR, " + anotherPaper:                 "slip [id]",
		"$SCALING, $PAIR, $ICML, doi = {10.88888/nothing}": "slip [doi]",
		"$SCALING, author = {Dana Roe}, $ICML":             "slip [authors]",
		"$SCALING, $PAIR, booktitle = {CVPR}, year = 2021": "slip [venue]",
		"$SCALING, $PAIR, booktitle = {ICML}, year = 2023": "slip [year]",

		"title = {Calibration of Preference Models for Laundry}, author = {Oskvold, Maren and others}, eprint = {2403.90012}": "not_settled [title]",
		"$INVENTED, journal = {Technical Report}, " + noPaper:                                                                 "not_settled [id]",
		"$INVENTED, journal = {Laundry Letters}, year = 2020":                                                                 "not_settled [unlisted]",
		noPaper:                                "not_settled [id]",
		"author = {Dana Roe}, " + anotherPaper: "not_settled [authors]",
	} {
		diagnosis, causes := verifyAll(t, r, "@inproceedings{a, "+fields+"}").Citations[0].Diagnose()
		expect.Equal(t, fields, fmt.Sprint(diagnosis, " ", causes), want)
	}
}

func TestArxivAloneCannotShowThatAWorkDoesNotExist(t *testing.T) {
	t.Parallel()
	v := verifyText(t, rig.New(t, nil).Service, inPrint.Replace("@misc{a, $INVENTED, eprint = {2402.90999}}"))
	expect.Equal(t, "the lines", strings.Join(report.Diagnoses(v), "\n"), "Not settled: 1 work (1 with a wrong id).")
}

func TestTheSummaryNamesWhatSeemsNotToExist(t *testing.T) {
	t.Parallel()
	v := verifyAll(t, rig.New(t, nil), "@misc{a, $TUNING, eprint = {2402.90999}}", "@inproceedings{b, $INVENTED, $ICML}")
	expect.Equal(t, "the lines", strings.Join(report.Diagnoses(v), "\n"),
		"Seems not to exist: 1 work, “Folding Laundry with Soft Robot Hands” (line 2).\nReal, but cited with a slip: 1 work (1 with a wrong id).")
}

func TestATitleThatOnlyDblpHasIsShown(t *testing.T) {
	t.Parallel()
	v := verifyAll(t, rig.New(t, nil), "@misc{a, $SCALING, $PAIR, eprint = {2402.90999}}")
	expect.Note(t, []string{v.Citations[0].Reason}, "no paper with this id. dblp has the cited title: ICML 2021")
}
