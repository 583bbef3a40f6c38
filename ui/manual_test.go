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
	table.WriteString("| Group | Keys | Does | Name under `[keys]` |\n|---|---|---|---|\n")
	for _, group := range action.Groups() {
		title := group.Title
		for _, b := range group.Actions {
			keys := ""
			for key := range strings.FieldsSeq(b.Keys) {
				keys += "`" + key + "` "
			}
			fmt.Fprintf(&table, "| %s | %s| %s | `%s` |\n", title, keys, b.Help, b.Name)
			title = ""
		}
	}
	return table.String()
}

func TestManualListsTheKeys(t *testing.T) {
	t.Parallel()
	const path, begin, end = "../docs/ui.md", "<!-- keys:begin -->\n", "<!-- keys:end -->"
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
