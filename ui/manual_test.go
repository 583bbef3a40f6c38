package ui

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/papersift/papersift/ui/internal/action"
)

func keyTable() string {
	var table strings.Builder
	table.WriteString("| Group | Names under `[keys]`, with their keys |\n|---|---|\n")
	for _, group := range action.Groups() {
		var actions []string
		for _, a := range group.Actions {
			entry := a.Name
			for key := range strings.FieldsSeq(a.Keys) {
				entry += " `" + key + "`"
			}
			actions = append(actions, entry)
		}
		fmt.Fprintf(&table, "| %s | %s |\n", group.Title, strings.Join(actions, ", "))
	}
	return table.String()
}

func TestManualListsTheKeys(t *testing.T) {
	t.Parallel()
	const path, begin, end = "../docs/reference.md", "<!-- keys:begin -->\n", "<!-- keys:end -->"
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	before, rest, _ := strings.Cut(strings.ReplaceAll(string(page), "\r\n", "\n"), begin)
	table, after, found := strings.Cut(rest, end)
	switch {
	case !found:
		t.Fatalf("%s needs %q and then %q", path, begin, end)
	case table == keyTable():
	case flag.Lookup("update").Value.String() == "true": // the golden package declares the flag
		if err := os.WriteFile(path, []byte(before+begin+keyTable()+end+after), 0o644); err != nil {
			t.Fatal(err)
		}
	default:
		t.Errorf("the key table in %s is out of date: run go test ./ui -run Manual -update", path)
	}
}
