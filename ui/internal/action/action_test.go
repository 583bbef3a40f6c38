package action

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// An action that is in no group would have no key.
func TestEveryActionIsInAGroup(t *testing.T) {
	source, err := os.ReadFile("action.go")
	if err != nil {
		t.Fatal(err)
	}
	var declared, grouped []string
	for _, match := range regexp.MustCompile(`= Action\{"(\w+)"`).FindAllSubmatch(source, -1) {
		declared = append(declared, string(match[1]))
	}
	for _, group := range Groups() {
		for _, a := range group.Actions {
			grouped = append(grouped, a.Name)
		}
	}
	if !slices.Equal(declared, grouped) {
		t.Errorf("Groups must list the actions in the order in which they are declared:\n%v\nit lists:\n%v", declared, grouped)
	}
}

func TestNoDefaultKeyHasTwoActions(t *testing.T) {
	owners := map[string]string{}
	for _, group := range Groups() {
		for _, a := range group.Actions {
			for key := range strings.FieldsSeq(a.Keys) {
				if other, taken := owners[key]; taken {
					t.Errorf("%s is both %s and %s", key, other, a.Name)
				}
				owners[key] = a.Name
			}
		}
	}
}
