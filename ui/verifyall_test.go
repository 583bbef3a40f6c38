package ui

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/standin"
	"github.com/papersift/papersift/internal/testkit/expect"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
)

// mixedEntries has an arXiv paper, a sound entry, one with a DOI, one with wrong authors and a book.
const mixedEntries = `@misc{tuning, title = {Calibration After Preference Tuning}, eprint = {2403.00012}}
@inproceedings{priors, title = {Temperature Scaling under Shifting Label Priors},
  author = {Ilse Varnhagen and Dele Akinmoro}, booktitle = {ICML}, year = 2021}
@article{praise, title = {Weather Forecasters Grow Overconfident with Praise}, author = {Edda Mirrowdale and Anselm Okoriwe},
  journal = {Journal of Invented Psychology}, year = 2016, doi = {10.99999/jip.2016.31}}
@inproceedings{words, title = {RLHF Does Not Hurt Calibration If You Ask in Words},
  author = {Corin Yarrowby and Pell Hartigane}, booktitle = {EMNLP}, year = 2024}
@book{tea, title = {A Short History of Tea}, author = {Tor Lund}, publisher = {Invented Press}, year = 1999}
`

const (
	priors = "Temperature Scaling under"
	praise = "Weather Forecasters Grow"
	inWord = "RLHF Does Not Hurt"
	book   = "A Short History of Tea"
)

func beginOnEntries(t *testing.T, adjust func(*config.Config)) (*harness, *rig.Rig) {
	h, r := begin(t, sample.Papers(), adjust)
	return h.resize(140, 40).verify(mixedEntries), r
}

func byDefault(*config.Config)   {}
func onlyArxiv(c *config.Config) { c.VerifyAll = false }

func TestKeptToArxivEntriesAreCheckedOnlyOnAKey(t *testing.T) {
	t.Parallel()
	h, r := beginOnEntries(t, onlyArxiv)
	h.shows("E checks 3 entries with no arXiv id, at doi.org, Crossref, DataCite and dblp").showsInOrder(tuning, priors, "left alone", book, "a book")
	h.press("j a").shows("has not been checked")
	expect.Equal(t, "requests to others", len(r.Arxiv.Requests())-requestsUnder(r, "/api"), 0)

	h.press("E").idle().selects(priors).shows("1 wrong", "1 left alone", "In dblp", "ICML · 2021").showsInOrder(inWord, praise, tuning)
	h.verify(mixedEntries).shows("E checks 3 entries")
}

func TestACitationWithNoIDIsActedOn(t *testing.T) {
	t.Chdir(t.TempDir())
	h, _ := beginOnEntries(t, byDefault)
	h.selects(inWord).press("s").shows("no arXiv record to act on").press("r").shows("Rejected words")
	h.selects(praise).shows("In Crossref", "retracted").press("o").idle().press("y").idle()
	expect.Equal(t, "opened", strings.Join(h.desktop.opened, " "), "https://doi.org/10.99999/jip.2016.31")
	expect.Equal(t, "copied", slices.Contains(h.desktop.copied, "10.99999/jip.2016.31"), true)
	h.press("w").idle().shows("/ " + praise).press("esc e enter").idle()
	report, err := os.ReadFile("citation-report.md")
	expect.NoError(t, err)
	expect.Note(t, []string{string(report)}, "words: reference mismatch")
	expect.Note(t, []string{string(report)}, "**Your decision:** rejected")
	h.verify(mixedEntries).shows("you rejected")
}

func TestAPreprintFoundByTitleCanBeKept(t *testing.T) {
	t.Parallel()
	h, _ := begin(t, sample.Papers())
	h.verify("@misc{s, title = {A Survey of Sensor Calibration}, author = {Ruoxin Taishen and Bram Zeeuwen}, year = 2022}")
	h.shows("In dblp", "CoRR").press("s").idle().hasStored(1, 0).resize(140, 40).shows("On arXiv", "kept")
}

func TestTheTabFillsAndCanBeStopped(t *testing.T) {
	t.Parallel()
	h, r := beginOnEntries(t, onlyArxiv)
	r.Arxiv.FailUnder(standin.DBLPPath, standin.Stall)
	h.press("j j E").waitFor("In Crossref").selects(praise).shows("2 to go", "… "+priors, "Asking doi.org, Crossref, DataCite and dblp")
	h.press("r esc").idle().shows("Stopped.", "2 unchecked", "you rejected").lacks("still to come")
	r.Arxiv.FailUnder(standin.DBLPPath, standin.Healthy)
	h.press("g").selects(priors).press("ctrl+r").idle().shows("1 wrong", "you rejected").lacks("Stopped.", "unchecked")
}

func TestACatalogsOutageIsNamed(t *testing.T) {
	t.Parallel()
	h, r := beginOnEntries(t, onlyArxiv)
	r.Arxiv.FailUnder(standin.DBLPPath, standin.BadGateway)
	h.press("E").idle().shows("2 unchecked", "dblp answered HTTP 502").lacks("wrong")
}

func TestAPapersReferencesAreAllChecked(t *testing.T) {
	t.Parallel()
	h, _ := beginReading(t)
	h.resize(140, 40).press("A").idle().press("j")
	h.selects("A survey of sensor calibration").lacks("not checked").press("esc").shows("Opening 1.")
}

func TestGoldenVerifyAll(t *testing.T) {
	t.Parallel()
	for name, keys := range map[string]string{"entries": "j", "checked": "E"} {
		t.Run(name, func(t *testing.T) {
			h, _ := beginOnEntries(t, onlyArxiv)
			goldenFrames(t, h.press(keys).idle())
		})
	}
}
