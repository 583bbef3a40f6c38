package config_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/papersift/papersift/internal/config"
)

func TestRowIsLaidOverTheSettings(t *testing.T) {
	for row, change := range map[string]func(*config.Config){
		`{}`: func(*config.Config) {},
		`{"command": "/bin/papersift", "tools": null, "categories": null}`: func(*config.Config) {},
		`{"repairArgs": false, "audit": false}`:                            func(c *config.Config) { c.Host = config.Host{RepairArgs: "off"} },
		`{"repairArgs": "all", "tools": ["arxiv_get"]}`:                    func(c *config.Config) { c.Host.RepairArgs, c.Tools = "all", []string{"arxiv_get"} },
		`{"abstractChars": 0, "limit": 3, "timeoutMs": 4, "maxBytes": 5}`:  func(c *config.Config) { c.AbstractChars, c.Limit, c.TimeoutMS, c.MaxBytes = 0, 3, 4, 5 },
		`{"categories": ["cs.IR"], "contact": "me", "offline": true, "stateless": true}`: func(c *config.Config) {
			c.Categories, c.Contact, c.Offline, c.Stateless = []string{"cs.IR"}, "me", true, true
		},
	} {
		got, want := config.Default(), config.Default()
		change(&want)
		if err := got.ApplyRow(row); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", row, got, err)
		}
	}
}

func TestBadRowNamesItsKey(t *testing.T) {
	for row, want := range map[string]string{
		`[]`: "must be a mapping", `{"abstract_chars": 1}`: "the keys are abstractChars,", `{"limit": "many"}`: `limit in the plugin's config cannot be "many"`,
		`{"repairArgs": "some"}`: "own, all or off", `{"timeoutMs": 0}`: "plugin's config, timeoutMs is 0",
		`{"tools": ["web"]}`: `tools names "web"`, `{"categories": []}`: "categories is empty",
	} {
		c := config.Default()
		if err := c.ApplyRow(row); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", row, err, want)
		}
	}
}
