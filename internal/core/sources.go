package core

import (
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/sources"
)

// registry reads the user's file each time, so that an edit needs no restart.
func registry(cfg config.Config) (*sources.Registry, error) {
	if cfg.Demo || cfg.Paths.Config == "" {
		return sources.Builtin(), nil
	}
	r, err := sources.Load(cfg.Paths.Sources())
	if err != nil {
		return nil, fault.Setupf("%v", err) // not the fault of whoever asked
	}
	return r, nil
}

// FindSources looks sources up in the built-in registry and the user's own.
func (s *Service) FindSources(q sources.Query) (sources.Result, error) {
	r, err := registry(s.config)
	if err != nil {
		return sources.Result{}, err
	}
	return r.Find(q)
}
