//go:build unix

package e2e

import (
	"regexp"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
)

func TestARealReportEndsWithOneVerdictAndOneNextStep(t *testing.T) {
	t.Parallel()
	report := testkit.Data(t, "reports/training-guide.md")
	shown, _ := command(t, rig.New(t, sample.Papers()), "verify", report).CombinedOutput() // the stand-in lacks its papers
	if !regexp.MustCompile(`\n\d+ citations of \d+ papers: .*\nNext: .*\n\z`).Match(shown) {
		t.Errorf("the report ends otherwise:\n%s", shown)
	}
	if flags := regexp.MustCompile(`\s--?[a-z]+\b`).FindAll(shown, -1); len(flags) != 1 {
		t.Errorf("it names the flags %q", flags)
	}
	wantParts(t, "what was left out", string(shown), "Not checked (a web page)", "other links")
}

func TestAQuestionShowsTheSentenceThatAnswersIt(t *testing.T) {
	t.Parallel()
	const question = "can a fitted temperature transfer between subjects when models get unsure?"
	r := rig.New(t, sample.Papers())
	run := onTerminal(t, after(`trap 'echo finished' EXIT; "$@"; exit`, command(t, r, "search", question)), terminalOptions{})
	shown := run.waitForBytes("finished").exits(0).bytes()
	wantParts(t, "a terminal", shown, "“A single temperature fitted")
	if counted := regexp.MustCompile(`\d of \d words`); counted.MatchString(shown) {
		t.Errorf("a terminal counts words:\n%s", shown)
	}
	first, _, _ := strings.Cut(output(t, r, "search", question), "\n")
	wantParts(t, "a pipe", first, "\tPretrained language models assign", " words")
}
