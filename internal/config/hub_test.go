package config

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheHubIsChosenAndSwitchedOff(t *testing.T) {
	const local, mirror = "PAPERSIFT_API_URL=http://127.0.0.1:1/api", "HF_ENDPOINT=https://mirror.example"
	for _, c := range []struct{ file, variables, address, refusal string }{
		{"", "", defaultModelURL, ""},
		{"", mirror, "https://mirror.example", ""},
		{"model_url = 'https://file.example'", mirror, "https://file.example", ""},
		{"model_url = 'https://file.example'", mirror + " PAPERSIFT_MODEL_URL=https://own.example", "https://own.example", ""},
		{"", local, defaultModelURL, "switched off; set model_url too"},
		{"", local + " PAPERSIFT_MODEL_URL=" + defaultModelURL, defaultModelURL, ""},
		{"", "HF_ENDPOINT=mirror.example", "mirror.example", `HF_ENDPOINT is "mirror.example"`},
	} {
		cfg, err := load(t, c.file, strings.Fields(c.variables)...)
		refusal := cfg.CheckHub()
		if err != nil || cfg.ModelURL != c.address || (refusal == nil) != (c.refusal == "") || refusal != nil && !strings.Contains(refusal.Error(), c.refusal) {
			t.Errorf("%+v gave %s, %v, %v", c, cfg.ModelURL, refusal, err)
		}
	}
}

func TestModelDirMayBeRelativeOrInTheHome(t *testing.T) {
	home, _ := os.UserHomeDir()
	here, _ := os.Getwd()
	for setting, want := range map[string]string{"~/m": filepath.Join(home, "m"), "~": home, "m": filepath.Join(here, "m")} {
		if cfg, err := load(t, "model_dir = '"+setting+"'"); err != nil || cfg.ModelDir != want {
			t.Errorf("%s gave %s, %v", setting, cfg.ModelDir, err)
		}
	}
}

func TestOnlyAnAddressThatIsNotSetIsSwitchedOff(t *testing.T) {
	const local = "PAPERSIFT_API_URL=http://127.0.0.1:1/api"
	for _, c := range []struct {
		file      string
		variables []string
		off       bool
	}{
		{"", nil, false},
		{"", []string{local}, true},
		{"", []string{local, "PAPERSIFT_DBLP_URL="}, true},
		{"doi_url = 'https://doi.example'", []string{local}, true},
		{"dblp_url = 'https://dblp.example'", []string{local}, false},
		{"", []string{local, "PAPERSIFT_DBLP_URL=" + Default().DBLPURL}, false},
	} {
		cfg, err := load(t, c.file, c.variables...)
		if off := cfg.IsOff("dblp_url", cfg.DBLPURL); err != nil || off != c.off {
			t.Errorf("%+v gave %t, %v", c, off, err)
		}
	}
}
