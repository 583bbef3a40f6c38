package ui

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/config"
)

func readFile(tb testing.TB, path string) string {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}

func TestOpen(t *testing.T) {
	t.Parallel()
	h, _ := beginOnResults(t)
	h.press("o").idle().press("O").idle()
	want := []string{"https://arxiv.org/abs/2403.00012v2", "https://arxiv.org/pdf/2403.00012v2"}
	if !slices.Equal(h.desktop.opened, want) {
		t.Errorf("opened %q, want %q", h.desktop.opened, want)
	}
	h.desktop.browserErr = errors.New("no display")
	h.press("o").idle().shows("No browser would open")
	if !slices.Equal(h.desktop.copied, want[:1]) {
		t.Errorf("copied %q, want the link", h.desktop.copied)
	}
}

func TestDemoPaperOpensNothing(t *testing.T) {
	t.Parallel()
	h, _ := begin(t, nil, func(c *config.Config) { c.Demo = true })
	h.search("2403.90012").press("o").idle().shows("papersift demo", "no page to open")
	if len(h.desktop.opened) > 0 {
		t.Errorf("opened %q", h.desktop.opened)
	}
}

func TestCopy(t *testing.T) {
	t.Parallel()
	h, _ := beginOnResults(t)
	h.press("y").idle().shows("Copied 2403.00012").press("Y").idle().shows("Copied BibTeX")
	if got := h.desktop.copied; len(got) != 2 || got[0] != "2403.00012" || !strings.Contains(got[1], "{oskvold2024calibration,") {
		t.Errorf("copied %q", got)
	}
}

func TestExport(t *testing.T) {
	t.Chdir(t.TempDir())
	h := beginOnShortlist(t).press("e enter").shows("Wrote 3 papers to shortlist.bib")
	entries := func(want int) {
		t.Helper()
		if bib := readFile(t, "shortlist.bib"); strings.Count(bib, "\n}") != want {
			t.Fatalf("want %d entries in:\n%s", want, bib)
		}
	}
	entries(3)

	h.press("/").write("#mine").press("enter e enter").shows("shortlist.bib exists")
	entries(3)
	h.press("enter").shows("Added 0 papers to shortlist.bib, which had 1 already")
	entries(3)
	h.press("e enter down enter").shows("Wrote 1 paper")
	entries(1)

	h.press("e tab enter").shows("Wrote 1 paper to shortlist.ris")
	if ris := readFile(t, "shortlist.ris"); !strings.Contains(ris, "TI  - "+tuning) {
		t.Errorf("not RIS:\n%s", ris)
	}

	h.press("e").replaceField("vault/").shows("1 new note")
	if note := readFile(t, "vault/oskvold2024calibration.md"); !strings.Contains(note, "temperature") {
		t.Errorf("the note lacks the abstract:\n%s", note)
	}
}

func TestFailedExportKeepsThePrompt(t *testing.T) {
	t.Chdir(t.TempDir())
	h, _ := beginOnResults(t)
	h.press("e enter").shows("no kept paper to export")
	h.press("esc s e ctrl+u").write("refs.doc").press("enter").shows("must end in", "refs.doc")
	h.press("ctrl+u").write("absent/refs.bib").press("enter").shows("! ", "Export the shortlist to").lacks("Wrote")
	if files, err := os.ReadDir("."); err != nil || len(files) > 0 {
		t.Errorf("left %v (%v)", files, err)
	}
}
