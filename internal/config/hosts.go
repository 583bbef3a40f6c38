package config

import (
	"net/netip"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/text/words"
)

// Addresses returns the settings that hold one, by their keys.
func (c *Config) Addresses() map[string]*string {
	addresses := map[string]*string{}
	for key, field := range c.fields() {
		if strings.HasSuffix(key, "_url") {
			addresses[key] = field.Addr().Interface().(*string)
		}
	}
	return addresses
}

// IsLoopback reports whether an address is on this machine.
func IsLoopback(address string) bool {
	parsed, err := url.Parse(address)
	if err != nil {
		return false
	}
	ip, err := netip.ParseAddr(parsed.Hostname())
	return parsed.Hostname() == "localhost" || err == nil && ip.IsLoopback()
}

// IsOff reports whether the address of a key is left at a real host while api_url is on this machine,
// so that a test never reaches one. An address that the user set is asked.
func (c Config) IsOff(key, address string) bool {
	return IsLoopback(c.APIURL) && !IsLoopback(address) && !c.Given[key]
}

// IntervalAt is the time between requests to a host that asks for least.
// An interval_ms that is set may lengthen it, and shorten it only on loopback.
func (c Config) IntervalAt(address string, least time.Duration) time.Duration {
	switch asked := time.Duration(c.IntervalMS) * time.Millisecond; {
	case asked == arxiv.Interval:
		return least
	case IsLoopback(address):
		return asked
	default:
		return max(asked, least)
	}
}

// pacedApart names the hosts that have a lock of their own, beside that of arXiv's API.
var pacedApart = []string{"papers", "doi", "crossref", "datacite", "dblp", "scholar"}

func (p Paths) lockOf(host string) string {
	return filepath.Join(filepath.Dir(p.Lock), "pace-"+host+".lock")
}

// LockOf is the file that paces one of those hosts; "" in the demo.
func (c Config) LockOf(host string) string {
	if c.Demo {
		return ""
	}
	return c.Paths.lockOf(host)
}

// UserAgent carries the user's contact, if one is set.
func (c Config) UserAgent(version string) string {
	if contact := words.Clean(c.Contact); contact != "" {
		return "papersift/" + version + " (" + contact + ")"
	}
	return "papersift/" + version
}
