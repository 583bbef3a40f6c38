package kit

import (
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/config"
)

func TestBadBindingsAreNamed(t *testing.T) {
	t.Parallel()
	for want, keys := range map[string]map[string]config.KeyList{
		"did you mean keep?":         {"keap": {"k"}},
		"the actions are":            {"levitate": {"k"}},
		`cannot be "control-s"`:      {"keep": {"control-s"}},
		`cannot be "ctrl+c"`:         {"keep": {"ctrl+c"}},
		"keys.dismiss and keys.keep": {"keep": {"z"}, "dismiss": {"z"}},
	} {
		if _, err := NewKeymap(keys); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", keys, err, want)
		}
	}
}
