package config

import (
	"net/url"
	"strings"
)

// Route is one way to reach a reviewer: an OpenAI-compatible endpoint, or a provider of the host's.
type Route struct {
	BaseURL   string `toml:"base_url" json:"base_url,omitempty"`
	Provider  string `toml:"-" json:"provider,omitempty"`
	Model     string `toml:"model" json:"model"`
	APIKeyEnv string `toml:"api_key_env" json:"api_key_env,omitempty"`
	Effort    string `toml:"effort" json:"effort,omitempty"`
	Family    string `toml:"family" json:"family,omitempty"`
	TimeoutMS int    `toml:"timeout_ms" json:"timeout_ms,omitempty"`
}

// Name identifies the route in a stored thread. It leaves out any secret in the address.
func (r Route) Name() string {
	if address, err := url.Parse(r.BaseURL); err == nil && r.Provider == "" {
		return address.Host + strings.TrimSuffix(address.Path, "/")
	}
	return r.Provider
}
