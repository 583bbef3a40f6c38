package sources

import (
	"net/url"
	"path"
	"strings"
)

// prefix is a path on some host, and the source that it belongs to.
type prefix struct {
	path   string
	source int
}

// splitAddress reduces a URL, with or without its scheme, or a DOI to a
// lower-case host and a path with no final slash.
func splitAddress(address string) (host, dir string, ok bool) {
	address = strings.ToLower(strings.TrimSpace(address))
	if doi := strings.TrimSpace(strings.TrimPrefix(address, "doi:")); isDOI(doi) {
		return "doi.org", strings.TrimSuffix(path.Clean("/"+doi), "/"), true
	}
	if scheme, _, found := strings.Cut(address, "://"); !found || strings.ContainsAny(scheme, "./") {
		address = "https://" + address
	}
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" {
		return "", "", false
	}
	host = strings.TrimPrefix(strings.TrimSuffix(u.Hostname(), "."), "www.")
	if host == "dx.doi.org" {
		host = "doi.org"
	}
	return host, strings.TrimSuffix(path.Clean("/"+u.Path), "/"), host != ""
}

func isDOI(text string) bool {
	registrant, _, _ := strings.Cut(text, "/")
	digits, found := strings.CutPrefix(registrant, "10.")
	return found && len(digits) >= 4 && strings.Trim(digits, "0123456789") == ""
}

func indexHosts(entries []Source) map[string][]prefix {
	hosts := map[string][]prefix{}
	for i, s := range entries {
		for _, address := range s.URLs {
			host, dir, _ := splitAddress(address)
			hosts[host] = append(hosts[host], prefix{dir, i})
		}
	}
	return hosts
}

// ByURL finds the source with the longest prefix of a URL or DOI. A subdomain
// does not inherit: forums and personal pages share domains with official docs.
func (r *Registry) ByURL(address string) (Source, bool) {
	if i := r.locate(address); i >= 0 {
		return r.sources[i], true
	}
	return Source{}, false
}

func (r *Registry) locate(address string) int {
	host, dir, _ := splitAddress(address)
	best := prefix{source: -1}
	for _, p := range r.hosts[host] {
		start, open := strings.CutSuffix(p.path, "*") // its last segment may go on
		rest, found := strings.CutPrefix(dir, start)
		if found && (open || rest == "" || rest[0] == '/') && (best.source < 0 || len(p.path) > len(best.path)) {
			best = p
		}
	}
	return best.source
}
