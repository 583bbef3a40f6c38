package core_test

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/testkit"
)

func TestOnlyFrontEndsImportTheirFrameworks(t *testing.T) {
	const module = "github.com/papersift/papersift"
	list := exec.Command(testkit.Program(t, "go"), "list", "-e", "-f", `{{.ImportPath}} {{join .Deps " "}}`, "./...")
	list.Dir = testkit.Root()
	out, err := list.Output()
	if err != nil || !strings.Contains(string(out), "\n"+module+"/internal/core ") {
		t.Fatalf("go list: %v\n%s", err, out)
	}
	frontEnd := regexp.MustCompile(`^` + module + `($|/(ui|agentmode|internal/cli|scripts)($|/))`)
	framework := regexp.MustCompile(`\S*(bubbletea|modelcontextprotocol|spf13/cobra)\S*`)
	for line := range strings.Lines(string(out)) {
		name, imports, _ := strings.Cut(line, " ")
		if found := framework.FindString(imports); found != "" && !frontEnd.MatchString(name) {
			t.Errorf("%s depends on %s", name, found)
		}
	}
}
