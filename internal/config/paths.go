package config

import (
	"cmp"
	"path/filepath"
	"runtime"

	"github.com/papersift/papersift/internal/disk"
	"github.com/papersift/papersift/internal/fault"
)

// Paths says where the files are. None need exist yet.
type Paths struct {
	Config string `json:"config"`
	Store  string `json:"store"`
	Lock   string `json:"lock"`
}

// Sources is the user's additions to the registry of sources.
func (p Paths) Sources() string { return filepath.Join(filepath.Dir(p.Config), "sources.toml") }

// PDFCache is the folder for the PDF reader's compiled code; "" where nothing may be written.
func (c Config) PDFCache() string {
	if c.Stateless || c.Demo {
		return ""
	}
	return filepath.Join(filepath.Dir(c.Paths.Lock), "pdfium")
}

// FindPaths looks up variables with getenv.
func FindPaths(getenv func(string) string) (Paths, error) {
	home := getenv("PAPERSIFT_HOME")
	config, data, cache := home, home, home
	if home == "" {
		config, data, cache = platformFolders(runtime.GOOS, getenv)
		if !filepath.IsAbs(config) || !filepath.IsAbs(data) || !filepath.IsAbs(cache) {
			return Paths{}, fault.Setupf("cannot find your home folder: set HOME, or set PAPERSIFT_HOME to a folder for papersift's files")
		}
		config = filepath.Join(config, "papersift")
		data = filepath.Join(data, "papersift")
		cache = filepath.Join(cache, "papersift")
	}
	return Paths{
		Config: filepath.Join(config, "config.toml"),
		Store:  filepath.Join(data, "library.db"),
		Lock:   filepath.Join(cache, "pace.lock"),
	}, nil
}

func platformFolders(system string, getenv func(string) string) (config, data, cache string) {
	home := getenv("HOME")
	switch system {
	case "windows":
		return getenv("AppData"), getenv("LocalAppData"), getenv("LocalAppData")
	case "darwin":
		support := filepath.Join(home, "Library", "Application Support")
		return support, support, filepath.Join(home, "Library", "Caches")
	}
	xdg := func(name, fallback string) string {
		dir := getenv(name)
		if !filepath.IsAbs(dir) { // the specification says to ignore a relative one
			dir = ""
		}
		return cmp.Or(dir, filepath.Join(home, fallback))
	}
	return xdg("XDG_CONFIG_HOME", ".config"), xdg("XDG_DATA_HOME", ".local/share"), xdg("XDG_CACHE_HOME", ".cache")
}

// Saver writes files anywhere but onto these.
func (p Paths) Saver() disk.Saver {
	if p == (Paths{}) {
		return disk.Saver{}
	}
	protected := map[string]string{
		p.Config:    "settings",
		p.Sources(): "list of sources",
		p.Store:     "library",
		p.Lock:      "pacing lock",
	}
	for _, host := range pacedApart {
		protected[p.lockOf(host)] = "pacing lock"
	}
	linked, err := filepath.EvalSymlinks(p.Store) // SQLite puts the journals beside a link's target
	for _, journal := range []string{"-wal", "-shm", "-journal"} {
		protected[p.Store+journal] = "library"
		if err == nil {
			protected[linked+journal] = "library"
		}
	}
	return disk.Saver{Protected: protected, Ledger: filepath.Join(filepath.Dir(p.Store), "written")}
}

// Saver is that of the paths, but keeps no ledger in a run that is to save nothing.
func (c Config) Saver() disk.Saver {
	saver := c.Paths.Saver()
	if c.Stateless || c.Demo {
		saver.Ledger = ""
	}
	return saver
}
