package config

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/text/words"
)

// Host is the settings that only a DeepSeek Harness row has.
type Host struct {
	Audit      bool
	RepairArgs string // own, all or off
}

// ApplyRow lays the config of the plugin's row, as JSON, over c.
func (c *Config) ApplyRow(text string) error { return fault.Mark(fault.Setup, c.applyRow(text)) }

func (c *Config) applyRow(text string) error {
	var row map[string]json.RawMessage
	if err := json.Unmarshal([]byte(text), &row); err != nil {
		return fmt.Errorf("the plugin's config must be a mapping: %w", err)
	}
	var reviewer struct {
		Routes    []struct{ Provider, Model, Family, Effort string }
		TimeoutMs int
	}
	targets := map[string]any{
		"categories": &c.Categories, "abstractChars": &c.AbstractChars, "limit": &c.Limit, "contact": &c.Contact,
		"timeoutMs": &c.TimeoutMS, "maxBytes": &c.MaxBytes, "offline": &c.Offline, "stateless": &c.Stateless, "tools": &c.Tools,
		"audit": &c.Host.Audit, "repairArgs": &c.Host.RepairArgs, "command": new(string), "reviewer": &reviewer,
	}
	for _, key := range slices.Sorted(maps.Keys(row)) {
		if targets[key] == nil {
			return fmt.Errorf("unknown key %q in the plugin's config: the keys are %s", key, strings.Join(slices.Sorted(maps.Keys(targets)), ", "))
		}
		if string(row[key]) == "null" { // a YAML key with no value
			continue
		}
		if key == "repairArgs" && string(row[key]) == "false" { // YAML may read off as false
			row[key] = []byte(`"off"`)
		}
		decoder := json.NewDecoder(bytes.NewReader(row[key]))
		decoder.DisallowUnknownFields()
		if decoder.Decode(targets[key]) != nil {
			return fmt.Errorf("%s in the plugin's config cannot be %s", key, words.Shorten(string(row[key]), 60))
		}
	}
	// The profile's own providers come before any endpoint in config.toml.
	for i, r := range reviewer.Routes {
		if r.Provider == "" {
			return errors.New("each of reviewer.routes in the plugin's config needs a provider and a model")
		}
		c.Reviewers = slices.Insert(c.Reviewers, i, Route{
			Provider:  r.Provider,
			Model:     r.Model,
			Family:    r.Family,
			Effort:    r.Effort,
			TimeoutMS: reviewer.TimeoutMs,
		})
	}
	if !slices.Contains([]string{"own", "all", "off"}, c.Host.RepairArgs) {
		return fmt.Errorf("repairArgs in the plugin's config is %q, and must be own, all or off", c.Host.RepairArgs)
	}
	if err := c.check(); err != nil {
		rowNames := strings.NewReplacer("abstract_chars", "abstractChars", "timeout_ms", "timeoutMs", "max_bytes", "maxBytes")
		return fmt.Errorf("in the plugin's config, %s", rowNames.Replace(err.Error()))
	}
	return nil
}
