package config

import (
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// SharedLock is the file that paces requests to an address, given the one in
// this home. arXiv's limits are for each user, so its own hosts are paced in the
// user's cache folder whatever PAPERSIFT_HOME is, unless that cannot be written.
func (c Config) SharedLock(address, own string) string {
	parsed, err := url.Parse(address)
	if err != nil || own == "" || c.Offline || !strings.HasSuffix("."+strings.ToLower(parsed.Hostname()), ".arxiv.org") {
		return own
	}
	_, _, cache := platformFolders(runtime.GOOS, os.Getenv)
	shared := filepath.Join(cache, "papersift", filepath.Base(own))
	if shared == own || !filepath.IsAbs(shared) || os.MkdirAll(filepath.Dir(shared), 0o700) != nil {
		return own
	}
	file, err := os.OpenFile(shared, os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return own
	}
	_ = file.Close()
	return shared
}
