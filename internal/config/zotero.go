package config

import "cmp"

const defaultZoteroURL = "http://127.0.0.1:23119"

func (c *Config) completeZotero() {
	c.ZoteroURLSet = c.ZoteroURL != ""
	c.ZoteroURL = cmp.Or(c.ZoteroURL, defaultZoteroURL)
}

// ZoteroIsOff reports whether api_url is on loopback and zotero_url was not set, so that a test never reaches a real Zotero.
func (c Config) ZoteroIsOff() bool {
	return IsLoopback(c.APIURL) && !c.ZoteroURLSet && c.ZoteroURL == defaultZoteroURL
}
