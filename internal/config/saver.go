package config

import (
	"path/filepath"

	"github.com/papersift/papersift/internal/disk"
)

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
