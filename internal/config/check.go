package config

import (
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/papersift/papersift/arxiv"
)

const maxContactBytes = 200

// check reports the first setting that is out of range.
func (c *Config) check() error {
	const day = 24 * 60 * 60 * 1000
	for _, n := range []struct {
		key                string
		value, least, most int
	}{
		{"abstract_chars", c.AbstractChars, 0, 1 << 20}, {"limit", c.Limit, 1, arxiv.Window},
		{"timeout_ms", c.TimeoutMS, 1, day}, {"max_bytes", c.MaxBytes, 1, 1 << 30}, {"interval_ms", c.IntervalMS, 0, day},
		{"backups", c.Backups, 0, 10_000},
	} {
		if n.value < n.least || n.value > n.most {
			return fmt.Errorf("%s is %d, and must be from %d to %d", n.key, n.value, n.least, n.most)
		}
	}
	addresses := c.Addresses()
	if c.ModelURLFrom == hubVariable { // it is other programs' too, so a fault in it stops only a download
		delete(addresses, "model_url")
	}
	for _, key := range slices.Sorted(maps.Keys(addresses)) {
		if err := checkURL(key, *addresses[key]); err != nil {
			return err
		}
	}
	if len(c.Contact) > maxContactBytes {
		return fmt.Errorf("contact is over the limit of %d bytes: an address is enough", maxContactBytes)
	}
	if len(c.Categories) == 0 {
		return errors.New("categories is empty: list the ones that ml_only should mean, or remove the key")
	}
	for _, category := range c.Categories {
		if _, err := arxiv.ParseCategory(category); err != nil {
			return fmt.Errorf("categories: %v", err)
		}
	}
	for _, route := range c.Reviewers {
		if route.Model == "" || route.TimeoutMS < 0 || route.TimeoutMS > day {
			return errors.New("each reviewer needs a model, and a timeout of at most a day")
		}
		if err := checkURL("a reviewer's base_url", route.BaseURL); err != nil && route.Provider == "" {
			return err
		}
	}
	for _, tool := range c.Tools {
		if known := AllTools(); !slices.Contains(known, tool) {
			return fmt.Errorf("tools names %q, and the tools are %s", tool, strings.Join(known, ", "))
		}
	}
	if !slices.Contains([]string{"auto", "dark", "light"}, c.Theme) {
		return fmt.Errorf("theme is %q, and must be auto, dark or light", c.Theme)
	}
	return nil
}

func checkURL(key, address string) error {
	if u, err := url.Parse(address); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return fmt.Errorf("%s is %q, and must be an http:// or https:// address", key, address)
	}
	return nil
}
