package sources

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func find(tb testing.TB, r *Registry, q Query) []Source {
	tb.Helper()
	result, err := r.Find(q)
	if err != nil {
		tb.Fatal(err)
	}
	return result.Sources
}

func TestEveryEntryIsCompleteAndOwnsItsAddresses(t *testing.T) {
	r, covered := Builtin(), map[string]int{}
	if len(r.sources) < 120 {
		t.Errorf("only %d sources", len(r.sources))
	}
	for _, s := range r.sources {
		if len(s.Keywords) == 0 || len(s.Areas) == 0 || slices.Contains([]string{s.Layer, s.Kind, s.Access, s.Licence, s.Stale}, "") {
			t.Errorf("incomplete: %+v", s)
		}
		for _, address := range s.URLs {
			if owner, _ := r.ByURL(address); owner.ID != s.ID || !strings.HasPrefix(address, "https://") {
				t.Errorf("%s of %s resolves to %q", address, s.ID, owner.ID)
			}
		}
		for _, area := range s.Areas {
			covered[area]++
		}
	}
	for _, area := range Areas {
		if covered[area] < 3 || len(Areas) != 17 {
			t.Errorf("%s, one of %d areas, has %d sources", area, len(Areas), covered[area])
		}
	}
}

func TestAddressesMatchOnBoundaries(t *testing.T) {
	for address, want := range map[string]string{
		"https://docs.python.org/3/whatsnew/3.13.html#new": "python",
		"HTTP://Docs.Python.org.:80":                       "python",
		"www.rfc-editor.org/rfc/rfc9110":                   "rfc",
		"https://github.com/pytorch/pytorch/releases/tag":  "pytorch-releases",
		"https://github.com/pytorch/pytorch/releases-fake": "github",
		"https://github.com/advisories/../someone":         "github",
		"https://github.com/advisories/%2e%2e/someone":     "github",
		"doi:10.1145/3442188":                              "acm",
		"10.18653/v1/N19-1423":                             "acl",
		"https://dx.doi.org/10.1109%2F5.726791":            "ieee",
		"https://doi.org/10.11450/1":                       "",
		"https://docs.python.org.example.com/3":            "",
		"https://notdocs.python.org":                       "",
		"https://discuss.tensorflow.org":                   "",
		"https://docs.python.org@example.com":              "",
		"https://example.com/https://docs.python.org":      "",
		"ftp://docs.python.org":                            "",
		"":                                                 "",
	} {
		if got, _ := Builtin().ByURL(address); got.ID != want {
			t.Errorf("%q is %q, want %q", address, got.ID, want)
		}
	}
}

func TestRareWordsDecideTheRanking(t *testing.T) {
	for text, want := range map[string]string{
		"python 3.13 release notes": "python", "pytorch release notes": "pytorch-releases", "ICML machine learning papers": "pmlr",
		"postgres release notes": "postgresql", "kubernetes release notes": "kubernetes", "what does the QUIC standard say": "rfc", "C++ standard": "wg21",
		"reinforcement learning textbook": "sutton-barto", "https://jmlr.org/papers": "jmlr",
	} {
		if got := find(t, Builtin(), Query{Text: text}); len(got) == 0 || got[0].ID != want {
			t.Errorf("%q gives %v, want %s first", text, got, want)
		}
	}
}

func TestFiltersAndLimits(t *testing.T) {
	for q, want := range map[Query]int{{}: 5, {Limit: 2}: 2, {Limit: 99}: 20, {Text: "zzyzx"}: 0, {URL: "jmlr.org", Area: "OS"}: 0} {
		if got := find(t, Builtin(), q); len(got) != want {
			t.Errorf("%+v gives %d, want %d", q, len(got), want)
		}
	}
	for alias, area := range map[string]string{"cn": "NC", "DS": "MSF", "GV": "GIT", "IS": "AI", "os": "OS"} {
		got := find(t, Builtin(), Query{Area: alias, Layer: "teaching"})
		if len(got) == 0 || slices.ContainsFunc(got, func(s Source) bool { return s.Layer != "teaching" || !slices.Contains(s.Areas, area) }) {
			t.Errorf("%s gives %v", alias, got)
		}
	}
	for _, q := range []Query{{Area: "XX"}, {Layer: "old"}, {Limit: -1}, {URL: "no address"}} {
		if _, err := Builtin().Find(q); err == nil {
			t.Errorf("%+v was accepted", q)
		}
	}
}

func load(t *testing.T, text string) (*Registry, error) {
	path := filepath.Join(t.TempDir(), "sources.toml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load(path)
}

const entry = "[[source]]\nid = 'wiki'\nname = 'Team wiki'\nurls = ['wiki.example.org', 'medium.com']\ntier = 'b'\n"

func TestUserEntriesAddAndOverride(t *testing.T) {
	r, err := load(t, entry+"[[source]]\nid = 'python'\ntier = 'D'\nurls = ['py.example.org']")
	if err != nil {
		t.Fatal(err)
	}
	for address, want := range map[string]string{
		"wiki.example.org/a": "BTeam wiki", "medium.com": "BTeam wiki", "py.example.org": "DPython documentation", "docs.python.org": "",
	} {
		if s, _ := r.ByURL(address); s.Tier+s.Name != want {
			t.Errorf("%s is %+v, want %s", address, s, want)
		}
	}
	if s, _ := Builtin().ByURL("docs.python.org"); s.Tier != "A" || s.URLs[0] != "https://docs.python.org" {
		t.Errorf("the built-in entry changed: %+v", s)
	}
}

func TestAFaultyFileSaysWhatIsWrong(t *testing.T) {
	for text, want := range map[string]string{
		entry + entry:                           "listed twice",
		entry + "teir = 'A'":                    `unknown key "source.teir"`,
		entry + "areas = ['XX']":                `source "wiki": area is "XX"`,
		entry + "layer = 3":                     "line 6",
		"[[source]]\nname = 'x'":                "source 1 needs an id",
		"[[source]]\nid = 'new'":                "name is missing",
		"[[source]]\nid = 'go'\ntier = 'E'":     "one of A, B, C, D",
		"[[source]]\nid = 'go'\nurls = ['*.x']": "not a host",
		"[source]\nid = 'go'":                   "[[source]]",
	} {
		if _, err := load(t, text); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "sources.toml") {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func BenchmarkFind(b *testing.B) {
	for name, q := range map[string]Query{"keywords": {Text: "python 3.13 release notes"}, "url": {URL: "https://doi.org/10.1145/3442188"}} {
		b.Run(name, func(b *testing.B) {
			find(b, Builtin(), q)
			for b.Loop() {
				find(b, Builtin(), q)
			}
		})
	}
}

func BenchmarkFirstUse(b *testing.B) {
	for b.Loop() {
		entries, _ := overlay(nil, builtinText)
		find(b, newRegistry(entries), Query{Text: "python"})
	}
}
