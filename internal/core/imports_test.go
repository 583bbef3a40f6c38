package core_test

import (
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/testkit"
)

const module = "github.com/papersift/papersift"

// layers is the table of docs/architecture.md, top first. A package may import those
// in its own layer and below. A name covers the folders under it.
var layers = []string{
	". scripts e2e benchmarks internal/testkit internal/cli ui agentmode internal/demo internal/standin",
	"internal/core internal/report",
	"internal/library internal/inbox internal/fulltext internal/verify internal/check internal/export internal/backup internal/zotero",
	"internal/rank internal/model internal/document internal/catalog internal/store internal/config internal/paper skill",
	"arxiv internal/pace",
	"internal/disk internal/fault internal/progress internal/text",
}

// placeOf finds the longest name in layers that covers a package.
func placeOf(pkg string) (home string, depth int) {
	for i, layer := range layers {
		for name := range strings.FieldsSeq(layer) {
			if strings.HasPrefix(pkg+"/", name+"/") && len(name) > len(home) {
				home, depth = name, i
			}
		}
	}
	return home, depth
}

// listed maps each package of the module to one of go list's lists.
func listed(t *testing.T, field string) map[string][]string {
	list := exec.Command(testkit.Program(t, "go"), "list", "-e", "-f", `{{.ImportPath}} {{join .`+field+` " "}}`, "./...")
	list.Dir = testkit.Root()
	out, err := list.Output()
	if err != nil {
		t.Fatalf("go list: %v", err)
	}
	text := strings.NewReplacer(module+"/", "./", module, "./.").Replace(string(out))
	packages := map[string][]string{}
	for line := range strings.Lines(text) {
		names := strings.Fields(line)
		packages[strings.TrimPrefix(names[0], "./")] = names[1:]
	}
	if !slices.Contains(packages["internal/core"], "./internal/library") {
		t.Fatalf("go list gave:\n%s", out)
	}
	return packages
}

func TestImportsPointOneWay(t *testing.T) {
	t.Parallel()
	for pkg, imports := range listed(t, "Imports") {
		home, depth := placeOf(pkg)
		if home == "" {
			t.Errorf("%s has no layer: add it here and to docs/architecture.md", pkg)
			continue
		}
		for _, path := range imports {
			imported, ours := strings.CutPrefix(path, "./")
			_, itsDepth := placeOf(imported)
			if ours && itsDepth < depth {
				t.Errorf("%s imports %s, which is above it", pkg, imported)
			}
		}
	}
}

func TestOnlyFrontEndsImportTheirFrameworks(t *testing.T) {
	t.Parallel()
	frontEnds := []string{".", "ui", "agentmode", "internal/cli", "scripts"}
	framework := regexp.MustCompile(`bubbletea|modelcontextprotocol|spf13/cobra`)
	for pkg, deps := range listed(t, "Deps") {
		home, _ := placeOf(pkg)
		i := slices.IndexFunc(deps, framework.MatchString)
		if i >= 0 && !slices.Contains(frontEnds, home) {
			t.Errorf("%s depends on %s", pkg, deps[i])
		}
	}
}

func TestOnlyTheCommandLineBringsInTheStandIn(t *testing.T) {
	t.Parallel()
	allowed := []string{".", "internal/cli", "internal/demo", "internal/standin", "internal/testkit", "scripts"}
	for pkg, deps := range listed(t, "Deps") {
		home, _ := placeOf(pkg)
		if slices.Contains(deps, "./internal/standin") && !slices.Contains(allowed, home) {
			t.Errorf("%s depends on the stand-in", pkg)
		}
	}
}
