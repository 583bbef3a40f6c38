package config

const defaultZoteroURL = "http://127.0.0.1:23119"

// completeZotero takes an empty zotero_url as one that is not set.
func (c *Config) completeZotero() {
	if c.ZoteroURL == "" {
		c.ZoteroURL = defaultZoteroURL
		delete(c.Given, "zotero_url")
	}
}

// ZoteroIsOff reports whether api_url is on loopback and zotero_url was not set, so that a test never reaches a real Zotero.
func (c Config) ZoteroIsOff() bool {
	return IsLoopback(c.APIURL) && !c.Given["zotero_url"] && c.ZoteroURL == defaultZoteroURL
}
