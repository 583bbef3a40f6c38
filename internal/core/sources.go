package core

import (
	"path/filepath"

	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/sources"
)

// registry reads the user's file each time, so that an edit needs no restart.
func registry(cfg config.Config) (*sources.Registry, error) {
	if cfg.Demo || cfg.Paths.Config == "" {
		return sources.Builtin(), nil
	}
	return sources.Load(filepath.Join(filepath.Dir(cfg.Paths.Config), "sources.toml"))
}

// FindSources looks sources up in the built-in registry and the user's own.
func (s *Service) FindSources(q sources.Query) (sources.Result, error) {
	r, err := registry(s.config)
	if err != nil {
		return sources.Result{}, err
	}
	return r.Find(q)
}
