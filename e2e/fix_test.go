//go:build unix

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/testkit"
	"github.com/papersift/papersift/internal/testkit/rig"
	"github.com/papersift/papersift/internal/testkit/sample"
)

const wrongYear = "@misc{k,\r\n title = {A Survey of Sensor Calibration},\r\n year = {2001},\r\n eprint = {2207.00003}}\r\n"

func TestTheAdviceAppliesThePatch(t *testing.T) {
	t.Parallel()
	testkit.Program(t, "git")
	testkit.Program(t, "patch")
	r := rig.New(t, sample.Papers())
	for name, c := range map[string]struct{ setUp, input string }{
		"here":                    {"cd ..", "refs.bib"},
		"above":                   {"", "../refs.bib"},
		"absolute":                {"", `"$TOP/refs.bib"`},
		"a link":                  {"ln -s ../refs.bib link.bib", "link.bib"},
		"in a linked folder":      {"ln -s .. up", "up/refs.bib"},
		"from a linked folder":    {"mkdir -p a/b && ln -s ../.. a/b/in && cd a/b/in", "../refs.bib"},
		"above, in a repository":  {"git init -q ..", "../refs.bib"},
		"outside the repository":  {"git init -q .", "../refs.bib"},
		"within a repository":     {"git init -q .. && mv ../refs.bib . && ln -s work/refs.bib ..", "refs.bib"},
		"with a file that's here": {"cp ../refs.bib copy.bib", "copy.bib ../refs.bib"},
		"with an odd name":        {`mv ../refs.bib 'a"	é.bib' && ln -s 'work/a"	é.bib' ../refs.bib`, "."},
		"stdin":                   {"", "< ../refs.bib"},
	} {
		t.Run(name, func(t *testing.T) {
			top := filepath.Join(t.TempDir(), "Ann's paper")
			succeed(t, os.MkdirAll(filepath.Join(top, "work"), 0o700))
			succeed(t, os.WriteFile(filepath.Join(top, "refs.bib"), []byte(wrongYear), 0o600))
			script := c.setUp + `
				papersift verify --fix ` + c.input + ` >"$HOME/patch" 2>"$HOME/advice"
				cat "$HOME/advice"
				eval "$(sed -n 's/ FILE$/ ..\/refs.bib/; s/.*pipe it into: //p' "$HOME/advice")" <"$HOME/patch"`
			sh := exec.Command("/bin/sh", "-ec", script)
			sh.Dir = filepath.Join(top, "work")
			sh.Env = append(environment(t, r), "TOP="+top, "PATH="+filepath.Dir(binary)+":"+os.Getenv("PATH"))
			said, err := sh.CombinedOutput()
			got, _ := os.ReadFile(filepath.Join(top, "refs.bib"))
			if err != nil || string(got) != strings.Replace(wrongYear, "2001", "2022", 1) {
				t.Errorf("%v: the file holds %q after:\n%s", err, got, said)
			}
		})
	}
}

func TestAPatchOnATerminalStaysText(t *testing.T) {
	t.Parallel()
	cmd := command(t, rig.New(t, sample.Papers()), "verify", "--fix", "refs.bib")
	const codes = "% \x1b]0;owned\x07 \x1b[2J \u009b2J \x9b\n"
	succeed(t, os.WriteFile(filepath.Join(cmd.Dir, "refs.bib"), []byte(codes+wrongYear), 0o600))
	shown := onTerminal(t, cmd, terminalOptions{}).exits(0).bytes()
	wantParts(t, "the terminal", shown, `\u001b]0;owned\u0007 \u001b[2J \u009b2J`, "+ year = {2022}")
	if strings.Contains(shown, "\x1b]0;") || strings.Contains(shown, "\x9b") {
		t.Errorf("a code got through: %q", shown)
	}
}
