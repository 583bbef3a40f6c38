//go:build unix

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/testkit/rig"
)

var (
	shellBlock  = regexp.MustCompile("(?s)```(?:sh|console)\n(.*?)```")
	commandLine = regexp.MustCompile(`(?m)^(?:\$ )?((?:.*\| )?papersift .*)$`)
	// These need a terminal, another program or a network; their words and flags are checked all the same.
	notRunnable = regexp.MustCompile(`papersift (?:dsh|serve|browse|checks review|library import)|--interactive| -i\b|pbpaste|git apply|patch -p1`)
)

// TestDocumentedCommandsRun runs each command in the manual against the stand-in.
// A paper that the stand-in lacks may give exit code 1, but nothing may be bad usage.
func TestDocumentedCommandsRun(t *testing.T) {
	pages, err := filepath.Glob(filepath.Join(testkit.Root(), "docs", "*.md"))
	check(t, err)
	ran := 0
	for _, page := range append(pages, filepath.Join(testkit.Root(), "README.md")) {
		text, err := os.ReadFile(page)
		check(t, err)
		r, dir := rig.New(t, nil), t.TempDir()
		output(t, r, "shortlist", "add", "2403.90012", "--tag", "attention,rlhf")
		check(t, os.Mkdir(filepath.Join(dir, "paper"), 0o700))
		for _, name := range []string{"refs.bib", "answer.md", "paper/refs.bib"} {
			check(t, os.WriteFile(filepath.Join(dir, name), []byte("@misc{k, eprint = {2403.90012}}\n"), 0o600))
		}
		for _, block := range shellBlock.FindAllStringSubmatch(string(text), -1) {
			for _, m := range commandLine.FindAllStringSubmatch(strings.ReplaceAll(block[1], "\\\n", ""), -1) {
				line := m[1]
				if notRunnable.MatchString(line) {
					_, line, _ = strings.Cut(line, "papersift ")
					line = "papersift " + regexp.MustCompile(`[|#>].*`).ReplaceAllString(line, "") + " --help"
				}
				cmd := exec.Command("sh", "-c", line)
				cmd.Env, cmd.Dir = append(environment(t, r), "PATH="+filepath.Dir(binary)+":/usr/bin:/bin"), dir
				if out, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() > 1 || cmd.ProcessState.ExitCode() < 0 {
					t.Errorf("%s: %s: exit %d\n%s", filepath.Base(page), line, cmd.ProcessState.ExitCode(), out)
				}
				ran++
			}
		}
	}
	if ran < 20 {
		t.Errorf("only %d commands were found", ran)
	}
}
