// Package sources is a registry of computer-science sources, each with a tier
// that says how much a citation of it is worth. It never uses the network.
package sources

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/text/words"
)

// Source is one entry. The head of sources.toml explains the fields.
type Source struct {
	ID       string   `toml:"id" json:"id"`
	Name     string   `toml:"name" json:"name"`
	URLs     []string `toml:"urls" json:"urls"`
	Keywords []string `toml:"keywords" json:"keywords"`
	Areas    []string `toml:"areas" json:"areas"`
	Layer    string   `toml:"layer" json:"layer"`
	Kind     string   `toml:"kind" json:"kind"`
	Access   string   `toml:"access" json:"access"`
	Licence  string   `toml:"licence" json:"licence"`
	Stale    string   `toml:"stale" json:"stale"`
	Tier     string   `toml:"tier" json:"tier"`
}

// Unknown stands for the tier of an address that no entry covers.
const Unknown = "unknown"

// Legend says what the tiers mean.
const Legend = "A: primary specification or official docs. B: peer-reviewed or authoritative. C: curated secondary or preprint. D: a lead only."

// The values that an entry's fields may have.
var (
	Areas    = strings.Fields("AI AL AR DM FPL GIT HCI MSF NC OS PDC SDF SE SEC SEP SF SPD")
	Layers   = []string{"teaching", "frontier"}
	tiers    = []string{"A", "B", "C", "D"}
	kinds    = strings.Fields("proceedings journal preprint standard docs release-notes advisory textbook course benchmark index reference blog forum code")
	accesses = []string{"open", "mixed", "paid"}
	licences = []string{"open", "restricted", "varies"}
	spans    = []string{"days", "months", "years", "never"}
)

// canonicalArea gives the CS2023 code for an area or its alias, in either case.
func canonicalArea(name string) (string, error) {
	area := strings.ToUpper(strings.TrimSpace(name))
	if code, ok := map[string]string{"CN": "NC", "DS": "MSF", "GV": "GIT", "IS": "AI"}[area]; ok {
		return code, nil
	}
	return area, oneOf("area", area, Areas)
}

func oneOf(field, value string, allowed []string) error {
	if slices.Contains(allowed, value) {
		return nil
	}
	return fmt.Errorf("%s is %q, and must be one of %s", field, words.Shorten(value, 40), strings.Join(allowed, ", "))
}

// normalise puts an entry in its canonical form, and reports its first fault.
func (s *Source) normalise() error {
	s.Name = words.Clean(s.Name)
	if s.Name == "" {
		return errors.New("name is missing")
	}
	if len(s.URLs) == 0 {
		return errors.New(`urls is missing: give at least one, as in ["https://example.org/docs"]`)
	}
	for _, address := range s.URLs {
		// A * may only end a path whose last segment has begun.
		if _, dir, ok := splitAddress(address); !ok || strings.ContainsAny(strings.TrimSuffix(address, "*"), "?#*") ||
			strings.HasSuffix(address, "*") && (dir == "" || strings.HasSuffix(dir, "/*")) || words.Clean(address) != address {
			return fmt.Errorf("urls has %q, which is not a host with an optional path", words.Shorten(address, 80))
		}
	}
	s.Keywords = append([]string{}, s.Keywords...)
	areas := []string{}
	for _, name := range s.Areas {
		area, err := canonicalArea(name)
		if err != nil {
			return err
		}
		areas = append(areas, area)
	}
	s.Areas, s.Tier = areas, strings.ToUpper(s.Tier)
	for _, f := range []struct {
		name, value string
		allowed     []string
	}{{"layer", s.Layer, Layers}, {"kind", s.Kind, kinds}, {"access", s.Access, accesses}, {"licence", s.Licence, licences}, {"stale", s.Stale, spans}} {
		if err := oneOf(f.name, f.value, f.allowed); err != nil && f.value != "" {
			return err
		}
	}
	return oneOf("tier", s.Tier, tiers)
}

// Facts words the entry's labels on one line, leaving out those that it lacks.
func (s Source) Facts() string {
	var facts []string
	for _, f := range [][2]string{
		{"", s.Kind},
		{"", s.Layer},
		{"", strings.Join(s.Areas, " ")},
		{"access: ", s.Access},
		{"licence: ", s.Licence},
		{"stale: ", s.Stale},
	} {
		if f[1] != "" {
			facts = append(facts, f[0]+f[1])
		}
	}
	return strings.Join(facts, ", ")
}
