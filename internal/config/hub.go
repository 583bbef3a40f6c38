package config

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/papersift/papersift/internal/disk"
	"github.com/papersift/papersift/internal/fault"
)

const (
	defaultModelURL = "https://huggingface.co"
	hubVariable     = "HF_ENDPOINT"
)

// completeModels fills in the models' settings that neither the file nor papersift's own variables gave.
func (c *Config) completeModels(getenv func(string) string) (err error) {
	endpoint := strings.TrimSpace(getenv(hubVariable))
	switch {
	case c.ModelURL != "":
		c.ModelURLFrom = "model_url"
	case endpoint != "":
		c.ModelURL, c.ModelURLFrom = endpoint, hubVariable
	default:
		c.ModelURL = defaultModelURL
	}
	c.ModelDir, err = filepath.Abs(cmp.Or(disk.ExpandHome(c.ModelDir), filepath.Join(filepath.Dir(c.Paths.Lock), "models")))
	return err
}

// CheckHub returns an error if model_url may not be asked.
func (c Config) CheckHub() error {
	if IsLoopback(c.APIURL) && !IsLoopback(c.ModelURL) && c.ModelURLFrom == "" {
		return fault.Setupf("api_url is on this machine, so fetching models is switched off; set model_url too, as in PAPERSIFT_MODEL_URL=%s", defaultModelURL)
	}
	return fault.Mark(fault.Setup, checkURL(c.ModelURLFrom, c.ModelURL))
}
