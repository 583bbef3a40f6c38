// Package config reads the settings in force: the defaults, then config.toml,
// then the environment.
package config

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"net/url"
	"reflect"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/disk"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/text/words"
)

// Config is every setting. Each key but a table's can also be set as PAPERSIFT_<KEY>.
type Config struct {
	Categories    []string `toml:"categories" json:"categories"`
	AbstractChars int      `toml:"abstract_chars" json:"abstract_chars"`
	Limit         int      `toml:"limit" json:"limit"`
	Contact       string   `toml:"contact" json:"contact"`
	TimeoutMS     int      `toml:"timeout_ms" json:"timeout_ms"`
	MaxBytes      int      `toml:"max_bytes" json:"max_bytes"`
	APIURL        string   `toml:"api_url" json:"api_url"`
	RSSURL        string   `toml:"rss_url" json:"rss_url"`
	OAIURL        string   `toml:"oai_url" json:"oai_url"`
	PaperURL      string   `toml:"paper_url" json:"paper_url"`
	DOIURL        string   `toml:"doi_url" json:"doi_url"`
	CrossrefURL   string   `toml:"crossref_url" json:"crossref_url"`
	DataCiteURL   string   `toml:"datacite_url" json:"datacite_url"`
	DBLPURL       string   `toml:"dblp_url" json:"dblp_url"`
	ScholarURL    string   `toml:"scholar_url" json:"scholar_url"`
	ScholarKeyEnv string   `toml:"scholar_key_env" json:"scholar_key_env"`
	ZoteroURL     string   `toml:"zotero_url" json:"zotero_url"`
	Meaning       bool     `toml:"meaning" json:"meaning"`
	ModelDir      string   `toml:"model_dir" json:"model_dir"`
	ModelURL      string   `toml:"model_url" json:"model_url"`
	VerifyAll     bool     `toml:"verify_all" json:"verify_all"`
	IntervalMS    int      `toml:"interval_ms" json:"interval_ms"`
	Offline       bool     `toml:"offline" json:"offline"`
	Stateless     bool     `toml:"stateless" json:"stateless"`
	Tools         []string `toml:"tools" json:"tools"`
	TextOnly      bool     `toml:"text_only" json:"text_only"`
	Theme         string   `toml:"theme" json:"theme"`
	Mouse         bool     `toml:"mouse" json:"mouse"`
	Bibliography  string   `toml:"bibliography" json:"bibliography"`
	SyncFolder    string   `toml:"sync_folder" json:"sync_folder"`
	Backups       int      `toml:"backups" json:"backups"`

	Keys      map[string]KeyList `toml:"keys" json:"keys"`
	Reviewers []Route            `toml:"reviewer" json:"reviewer"`

	Host  Host  `toml:"-" json:"-"`
	Paths Paths `toml:"-" json:"-"`
	Demo  bool  `toml:"-" json:"-"`
	// Project is the one to go by in place of the current one; "" for that.
	Project string `toml:"-" json:"-"`
	// Refresh has every service asked again, whatever is cached.
	Refresh bool `toml:"-" json:"-"`
	// ModelURLFrom names the setting that gave ModelURL; "" for the default.
	ModelURLFrom string `toml:"-" json:"-"`
	// Given has the keys that the file or the environment sets, even to their defaults.
	Given map[string]bool `toml:"-" json:"-"`
}

// KeyList is the keys for one action, written as one string or a list.
type KeyList []string

// UnmarshalTOML implements toml.Unmarshaler.
func (k *KeyList) UnmarshalTOML(value any) error {
	items, isList := value.([]any)
	if !isList {
		items = []any{value}
	}
	for _, item := range items {
		name, ok := item.(string)
		if !ok {
			return fmt.Errorf(`a key is written in quotes, as in "%v"`, item)
		}
		*k = append(*k, name)
	}
	return nil
}

// DefaultPaperURL has /html/ID and /pdf/ID under it.
const DefaultPaperURL = "https://arxiv.org"

// Default is the configuration with nothing set, and with no paths.
func Default() Config {
	return Config{
		Categories:    []string{"cs.LG", "cs.AI", "cs.CL", "cs.CV", "cs.NE", "cs.RO", "stat.ML"},
		AbstractChars: 350,
		Limit:         10,
		TimeoutMS:     20_000,
		MaxBytes:      16 << 20,
		APIURL:        arxiv.DefaultAPIURL,
		RSSURL:        arxiv.DefaultRSSURL,
		OAIURL:        arxiv.DefaultOAIURL,
		PaperURL:      DefaultPaperURL,
		DOIURL:        "https://doi.org",
		CrossrefURL:   "https://api.crossref.org",
		DataCiteURL:   "https://api.datacite.org",
		DBLPURL:       "https://sparql.dblp.org/sparql",
		ScholarURL:    "https://api.semanticscholar.org/graph/v1",
		ZoteroURL:     defaultZoteroURL,
		Meaning:       true,
		ModelURL:      defaultModelURL,
		VerifyAll:     true,
		IntervalMS:    int(arxiv.Interval.Milliseconds()),
		Theme:         "auto",
		Mouse:         true,
		Backups:       7,
		Tools:         []string{"arxiv_search", "arxiv_get", "arxiv_verify", "arxiv_shortlist", "arxiv_report", "arxiv_read"},
		Keys:          map[string]KeyList{},
		Host:          Host{Audit: true, RepairArgs: "own"},
	}
}

// AllTools is the standard tools, and those that are off by default.
func AllTools() []string { return append(Default().Tools, "source_find", "arxiv_review") }

const maxFileBytes = 1 << 20

// Load reads the configuration, looking up variables with getenv.
func Load(getenv func(string) string) (Config, error) {
	c, err := read(getenv)
	return c, fault.Mark(fault.Setup, err)
}

func read(getenv func(string) string) (Config, error) {
	c := Default()
	var err error
	c.Paths, err = FindPaths(getenv)
	if err != nil {
		return c, err
	}
	c.Given = map[string]bool{}
	c.ModelURL = "" // to see whether it is set
	if err := c.readFile(); err != nil {
		return c, err
	}
	for key, field := range c.fields() {
		name := "PAPERSIFT_" + strings.ToUpper(key)
		if text := strings.TrimSpace(getenv(name)); text != "" {
			if err := setFromText(field, text); err != nil {
				return c, fmt.Errorf("%s=%q: %w", name, text, err)
			}
			c.Given[key] = true
		}
	}
	c.completeZotero()
	c.Project = strings.TrimSpace(getenv("PAPERSIFT_PROJECT"))
	if err := c.completeModels(getenv); err != nil {
		return c, fmt.Errorf("model_dir: %w; give an absolute path", err)
	}
	if err := c.check(); err != nil {
		return c, fmt.Errorf("%w (set in %s or the environment)", err, c.Paths.Config)
	}
	return c, nil
}

func (c *Config) readFile() error {
	text, err := disk.ReadText(c.Paths.Config, maxFileBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	meta, err := toml.Decode(text, c)
	if err != nil {
		return fmt.Errorf("%s: %s; correct or remove that line", c.Paths.Config, strings.TrimPrefix(err.Error(), "toml: "))
	}
	for _, key := range meta.Keys() {
		c.Given[key.String()] = true
	}
	// The decoder passes over a plain value where a table belongs.
	if kind := meta.Type("keys"); kind != "" && kind != "Hash" {
		return fmt.Errorf(`%s: keys is a table: write [keys], and under it lines such as keep = "x"`, c.Paths.Config)
	}
	if unknown := meta.Undecoded(); len(unknown) > 0 {
		return fmt.Errorf("%s: %w", c.Paths.Config, c.unknownKey(unknown[0].String()))
	}
	return nil
}

func (c *Config) unknownKey(key string) error {
	var known []string
	for name := range c.fields() {
		known = append(known, name)
	}
	if near := words.Nearest(key, known); near != "" {
		return fmt.Errorf("unknown key %q: did you mean %s?", key, near)
	}
	return fmt.Errorf("unknown key %q: the keys are %s", key, strings.Join(known, ", "))
}

// fields yields each key with its value.
func (c *Config) fields() iter.Seq2[string, reflect.Value] {
	return func(yield func(string, reflect.Value) bool) {
		for field, value := range reflect.ValueOf(c).Elem().Fields() {
			if key := field.Tag.Get("toml"); key != "-" && !yield(key, value) {
				return
			}
		}
	}
}

func setFromText(field reflect.Value, text string) error {
	switch target := field.Addr().Interface().(type) {
	case *string:
		*target = text
	case *[]string:
		*target = strings.Fields(strings.ReplaceAll(text, ",", " "))
	case *int:
		n, err := strconv.Atoi(text)
		if err != nil {
			return errors.New("expected a whole number")
		}
		*target = n
	case *bool:
		on := words.Set("1 true yes on")
		off := words.Set("0 false no off")
		text = strings.ToLower(text)
		if !on[text] && !off[text] {
			return errors.New("expected true or false")
		}
		*target = on[text]
	default:
		return errors.New("this key is a table, and can be set only in config.toml")
	}
	return nil
}

// DemoNotice goes with every output of the demo.
const DemoNotice = "papersift demo: these papers are invented, and nothing is saved"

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
