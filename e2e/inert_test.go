//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
)

// unruly would act if a terminal, SQL, FTS5, a shell, TeX, HTML or a spreadsheet read it as its own.
const unruly = "=cmd()\x1b]0;TITLE\a\u009b31m\u202e Kettles'); DROP TABLE marks; -- \" NEAR(a b) * $(touch ran) `touch ran` \\input{ran} <script>\r\nER  - "

func wantInert(t *testing.T, what, text string) {
	t.Helper()
	for _, live := range []string{"\x1b]0;TITLE", "\u009b", "\u202e"} {
		if strings.Contains(text, live) {
			t.Errorf("%s has %q:\n%q", what, live, text)
		}
	}
}

func withUnrulyPaper(t *testing.T) *rig.Rig {
	p := sample.Paper("2403.00012", unruly, unruly, unruly)
	p.Comment, p.JournalRef, p.DOIs = unruly, unruly, []string{unruly}
	r := rig.New(t, []arxiv.Paper{p})
	output(t, r, "shortlist", "add", "2403.00012", "--note", unruly, "--tag", unruly[:30])
	return r
}

func TestTextStaysTextInCommands(t *testing.T) {
	t.Parallel()
	r := withUnrulyPaper(t)
	document := filepath.Join(t.TempDir(), "a\x1b]0;TITLE\a.md")
	succeed(t, os.WriteFile(document, []byte("["+unruly+"](https://arxiv.org/abs/2403.00013) https://example.org/"+unruly), 0o600))
	_, query, _ := strings.Cut(unruly, " ")
	for want, args := range map[string][]string{
		"2403.00012v1":     {"search", "--offline", "--match", "terms", query},
		"Results 1-1 of 1": {"search", "--offline", "--author", query},
		"Authors":          {"get", "2403.00012"},
		"DROP TABLE":       {"shortlist"},
		"not_found":        {"verify", document},
		"Citation report":  {"verify", document, "--format", "markdown"},
		"followed":         {"follow", "add", unruly},
		"> Abstract":       {"call", "arxiv_get", `{"id": "2403.00012"}`},
		"not an arXiv id":  {"get", unruly},
	} {
		term := onTerminal(t, command(t, r, args...), terminalOptions{}).waitForBytes(want)
		term.wait()
		wantInert(t, args[0], term.bytes())
	}
	wantSoundStore(t, r.Config.Paths.Store)
	wantParts(t, "the library", output(t, r, "library", "stats"), "1 kept")
}

func TestTextStaysTextInExports(t *testing.T) {
	t.Parallel()
	r := withUnrulyPaper(t)
	for format, live := range map[string]string{
		"bibtex": `\input`, "csv": `,"=cmd`, "markdown": " <script>", "ris": "\nER  - \r\nAU", "csl-json": "\x1b", "json": "\x1b",
	} {
		text := output(t, r, "shortlist", "export", "--format", format)
		wantInert(t, format, text)
		if strings.Contains(text, live) || !strings.Contains(text, "DROP TABLE") {
			t.Errorf("%s has %q, or lost the text:\n%s", format, live, text)
		}
	}
}

func TestTextStaysTextInHeaders(t *testing.T) {
	t.Parallel()
	r := rig.New(t, sample.Papers())
	cmd := command(t, r, "search", "lidar&max_results=999\r\nX-Added: yes", "--match", "phrase")
	cmd.Env = append(cmd.Env, "PAPERSIFT_CONTACT=me\r\nX-Added: yes")
	succeed(t, cmd.Run())
	sent := r.Arxiv.Requests()[0]
	if sent.Header.Get("X-Added") != "" || !strings.HasSuffix(sent.Header.Get("User-Agent"), "(me X-Added: yes)") || len(sent.Query["max_results"]) != 1 || sent.Query.Get("max_results") == "999" {
		t.Errorf("sent %v with %v", sent.Query, sent.Header)
	}
}

func TestTheBrowserGetsOnlyAnAddressMadeFromTheID(t *testing.T) {
	t.Parallel()
	cmd := command(t, withUnrulyPaper(t), "browse", "kettles")
	opened := filepath.Join(cmd.Dir, "opened")
	for _, name := range []string{"xdg-open", "open"} {
		succeed(t, os.WriteFile(filepath.Join(cmd.Dir, name), []byte("#!/bin/sh\necho \"$# $*\" > opened\n"), 0o700))
	}
	cmd.Env = append(cmd.Env, "PATH="+cmd.Dir)
	term := onTerminal(t, cmd, terminalOptions{}).waitFor("DROP TABLE").send("o")
	term.until("the browser", func() bool {
		arguments, _ := os.ReadFile(opened)
		return string(arguments) == "1 https://arxiv.org/abs/2403.00012v1\n"
	})
	wantInert(t, "the UI", term.send("q").exits(0).bytes())
}
