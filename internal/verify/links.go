package verify

import (
	"fmt"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/sources"
)

// CitedURL is a URL or DOI that is not an arXiv paper's. It is never fetched.
type CitedURL struct {
	Place
	URL        string `json:"url"`
	Tier       string `json:"tier"`             // A to D, or unknown
	Source     string `json:"source,omitempty"` // its id in the registry
	SourceName string `json:"source_name,omitempty"`
}

// Weak reports whether the source is of tier C or D.
func (u CitedURL) Weak() bool { return u.Tier == "C" || u.Tier == "D" }

// Rating describes the tier and the source, as in "tier A (Python documentation)".
func (u CitedURL) Rating() string {
	if u.Tier == sources.Unknown {
		return "unknown source"
	}
	return fmt.Sprintf("tier %s (%s)", u.Tier, u.SourceName)
}

// rateLinks gives each link its tier, and says what to do about the weak ones.
func (r *run) rateLinks(v *Result) {
	counts := map[string]int{}
	if len(v.URLs) > 0 {
		registry, err := r.registry()
		if err != nil {
			registry = sources.Builtin()
			v.Notes = append(v.Notes, fmt.Sprintf("Only the built-in sources were used, since yours could not be read: %v.", err))
		}
		for i := range v.URLs {
			u := &v.URLs[i]
			u.Tier = sources.Unknown
			if source, found := registry.ByURL(u.URL); found {
				u.Tier = source.Tier
				u.Source = source.ID
				u.SourceName = source.Name
			}
			counts[u.Tier]++
		}
	}
	advise := func(n int, noun, advice string) {
		if n > 0 {
			v.Advice = append(v.Advice, words.Count(n, noun)+" "+advice)
		}
	}
	advise(counts["D"], "link", "of tier D, a lead only: follow the lead, and cite the primary source.")
	advise(counts["C"], "link", "of tier C, secondary or a preprint: prefer a tier A or B source, or say what it is.")
	advise(counts[sources.Unknown], "link", "of unknown source: check the address, and who publishes it.")
	var places []string
	for _, p := range v.Unsourced {
		places = append(places, v.Within(p))
	}
	advise(len(places), "paragraph", "of prose citing nothing ("+words.Some(places)+`): add a source, or say "unsourced".`)
}

// LinkSummary counts the other links by tier; it is empty if there are none.
func (v Result) LinkSummary() string {
	if len(v.URLs) == 0 {
		return ""
	}
	counts := map[string]int{}
	for _, u := range v.URLs {
		counts[u.Tier]++
	}
	var parts []string
	for _, label := range []string{"tier A", "tier B", "tier C", "tier D", sources.Unknown} {
		if n := counts[strings.TrimPrefix(label, "tier ")]; n > 0 {
			parts = append(parts, words.Number(n)+" "+label)
		}
	}
	return words.Count(len(v.URLs), "other link") + ", not fetched: " + strings.Join(parts, ", ") + "."
}

// Others counts the other links and the unsourced paragraphs in a phrase; it is empty if there are none.
func (v Result) Others() string {
	var parts []string
	if n := len(v.URLs); n > 0 {
		weak := len(slices.DeleteFunc(slices.Clone(v.URLs), func(u CitedURL) bool { return !u.Weak() }))
		parts = append(parts, words.Count(n, "other link"))
		if weak > 0 {
			parts[0] += " (" + words.Number(weak) + " weak)"
		}
	}
	if n := len(v.Unsourced); n > 0 {
		parts = append(parts, words.Count(n, "unsourced paragraph"))
	}
	return strings.Join(parts, " and ")
}

// registry returns the sources. It reads the user's file each time, so that an edit needs no restart.
func (v *Verifier) registry() (*sources.Registry, error) {
	if v.config.Demo || v.config.Paths.Config == "" {
		return sources.Builtin(), nil
	}
	registry, err := sources.Load(v.config.Paths.Sources())
	if err != nil {
		return nil, fault.Setupf("%v", err) // not the fault of whoever asked
	}
	return registry, nil
}

// FindSources looks sources up in the built-in registry and the user's own.
func (v *Verifier) FindSources(q sources.Query) (sources.Result, error) {
	registry, err := v.registry()
	if err != nil {
		return sources.Result{}, err
	}
	return registry.Find(q)
}
