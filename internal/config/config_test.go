package config

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func environment(variables ...string) func(string) string {
	return func(name string) string {
		for _, variable := range variables {
			if value, ok := strings.CutPrefix(variable, name+"="); ok {
				return value
			}
		}
		return ""
	}
}

func load(t *testing.T, file string, variables ...string) (Config, error) {
	home := t.TempDir()
	if err := os.WriteFile(filepath.Join(home, "config.toml"), []byte(file), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load(environment(append(variables, "PAPERSIFT_HOME="+home)...))
}

func TestAnAbsentHomeGivesTheDefaults(t *testing.T) {
	home := filepath.Join(t.TempDir(), "absent")
	want := Default()
	want.Given = map[string]bool{}
	want.Paths = Paths{filepath.Join(home, "config.toml"), filepath.Join(home, "library.db"), filepath.Join(home, "pace.lock")}
	want.ModelDir = filepath.Join(filepath.Dir(want.Paths.Lock), "models")
	if got, err := Load(environment("PAPERSIFT_HOME=" + home)); err != nil || !reflect.DeepEqual(got, want) || got.IntervalMS != 3000 {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestTheEnvironmentOverridesTheFile(t *testing.T) {
	c, err := load(t, "\ufefflimit = 5\r\ncontact = 'file'\r\noffline = true\r\n[keys]\r\nkeep = 'x'\r\nquit = ['q', 'Q']\r\n",
		"PAPERSIFT_LIMIT= 7 ", "PAPERSIFT_OFFLINE=No", "PAPERSIFT_CATEGORIES=hep-th, math", "PAPERSIFT_CONTACT=")
	if err != nil || c.Limit != 7 || c.Offline || c.Contact != "file" || c.AbstractChars != 350 || !slices.Equal(c.Categories, []string{"hep-th", "math"}) ||
		!reflect.DeepEqual(c.Keys, map[string]KeyList{"keep": {"x"}, "quit": {"q", "Q"}}) {
		t.Errorf("got %+v, %v", c, err)
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for _, c := range []struct{ file, variable, want string }{
		{file: "limt = 5", want: `unknown key "limt": did you mean limit?`},
		{file: "zzzzzzzz = 5", want: "the keys are categories, "},
		{file: "[network]\ntimeout_ms = 5", want: `unknown key "network`},
		{file: "\nlimit = 'ten'", want: "line 2"},
		{file: "limit =", want: "config.toml"},
		{file: "limit = 0", want: "limit is 0"},
		{file: "categories = []", want: "categories is empty"},
		{file: "categories = ['cs.ML']", want: "did you mean cs.LG?"},
		{file: "theme = 'pink'", want: "auto, dark or light"},
		{file: "[keys]\nkeep = 1", want: "in quotes"},
		{file: "keys = 1", want: "keys is a table"},
		{variable: "PAPERSIFT_LIMIT=ten", want: `PAPERSIFT_LIMIT="ten": expected a whole number`},
		{variable: "PAPERSIFT_MOUSE=maybe", want: "true or false"},
		{variable: "PAPERSIFT_INTERVAL_MS=-1", want: "interval_ms is -1"},
		{variable: "PAPERSIFT_API_URL=localhost:80", want: "api_url"},
		{variable: "PAPERSIFT_KEYS=x", want: "only in config.toml"},
	} {
		if _, err := load(t, c.file, c.variable); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%s%s: got %v, want %q", c.file, c.variable, err, c.want)
		}
	}
}

func TestPlatformFolders(t *testing.T) {
	if filepath.Separator != '/' {
		t.Skip("written with Unix paths")
	}
	getenv := environment("HOME=/h", "XDG_DATA_HOME=/data", "XDG_CACHE_HOME=relative", "AppData=/roam", "LocalAppData=/local")
	for system, want := range map[string][3]string{
		"linux":   {"/h/.config", "/data", "/h/.cache"},
		"darwin":  {"/h/Library/Application Support", "/h/Library/Application Support", "/h/Library/Caches"},
		"windows": {"/roam", "/local", "/local"},
	} {
		if config, data, cache := platformFolders(system, getenv); [3]string{config, data, cache} != want {
			t.Errorf("%s: got %s, %s, %s", system, config, data, cache)
		}
	}
	if _, err := Load(environment()); !strings.Contains(fmt.Sprint(err), "PAPERSIFT_HOME") {
		t.Errorf("with no home: got %v", err)
	}
}
