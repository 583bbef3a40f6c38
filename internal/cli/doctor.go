package cli

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/url"
	"os"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/spf13/cobra"

	"github.com/papersift/papersift/agentmode/dsh"
	"github.com/papersift/papersift/internal/check/review"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/text/words"
	"github.com/papersift/papersift/internal/verify/sources"
)

// diagnosis is one thing that doctor looked at.
type diagnosis struct {
	Name   string `json:"name"`
	OK     bool   `json:"ok"`
	Detail string `json:"detail"`
}

func (a *app) doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Show the paths and settings in force, and find what is wrong",
		Long: `Show the paths and settings in force. Check the file that holds your work and the cache, the
backups, arXiv and the other catalogs, the models and the plugin.`,
		Example: examples("doctor", "doctor --offline"),
		Run: func(cmd *cobra.Command, _ []string) {
			cfg, configFault := a.config()
			found := a.diagnose(a.out.showProgress(cmd.Context()), cfg, configFault)
			if !cfg.Demo {
				cfg.Paths.Lock = cfg.SharedLock(cfg.APIURL, cfg.Paths.Lock)
			}
			var settings *config.Config // none are in force while one is wrong
			if configFault == nil {
				settings = new(withoutSecrets(cfg))
			}
			if a.flags.json {
				a.out.json(map[string]any{"version": a.version, "paths": cfg.Paths, "config": settings, "checks": found})
				return
			}
			a.out.field("Version", a.version)
			a.out.field("Config", cfg.Paths.Config)
			a.out.field("Library", cfg.Paths.Store+" (your work, and the cache)")
			a.out.field("Pacing lock", cfg.Paths.Lock)
			if settings != nil {
				text, _ := toml.Marshal(settings) // it was read from TOML
				a.out.printf("\n%s", strings.TrimSpace(words.Printable(string(text))))
			}
			a.out.printf("")
			for _, d := range found {
				a.out.diagnosis(d)
			}
		},
	}
}

func (p *printer) diagnosis(d diagnosis) {
	mark := bad.Render("✗")
	if d.OK {
		mark = good.Render("✓")
	}
	p.printf("%s %-10s%s", mark, d.Name, p.wrapped(12, plain, words.Clean(d.Detail)))
}

// diagnose goes on past a fault, and leaves the exit code of the first.
func (a *app) diagnose(ctx context.Context, cfg config.Config, configFault error) (found []diagnosis) {
	add := func(name, detail string, err error) {
		if err != nil {
			_, outcome := fault.Classify(err)
			detail = err.Error()
			a.outcome = cmp.Or(a.outcome, outcome)
		}
		found = append(found, diagnosis{name, err == nil, detail})
	}
	if configFault != nil {
		add("config", "", configFault)
		return found
	}
	service, err := a.openWith(ctx, cfg)
	if err == nil {
		stats, err := service.Library.Stats(ctx)
		add(
			"library",
			fmt.Sprintf("sound; %s in the cache, %d kept on the shortlist", words.Count(stats.Papers, "paper"), stats.Kept),
			cmp.Or(err, service.Library.Health(ctx)),
		)
		diagnoseBackups(ctx, service, add)
	} else {
		add("library", "", err)
		cfg.Stateless = true
		service, err = a.openWith(ctx, cfg)
	}
	if err == nil {
		defer service.Close()
		switch {
		case cfg.Offline:
			add("arXiv", "not asked: offline", nil)
		case cfg.Demo:
			add("arXiv", "the demo's stand-in answers", service.Library.Ping(ctx))
		default:
			add("arXiv", "answers", service.Library.Ping(ctx))
		}
		if ban := service.FullText.Ban(); ban != nil {
			add("papers", "", ban)
		}
		if cfg.VerifyAll && !cfg.Offline {
			for _, probe := range service.Catalogs.Probes() {
				if probe.IsOff {
					add(probe.Name, "not asked: api_url is on this machine, and this address is not set", nil)
				} else {
					add(probe.Name, "answers", probe.Ask(ctx))
				}
			}
		}
		if cfg.ScholarKeyEnv != "" {
			detail, err := diagnoseScholar(ctx, service)
			add("scholar", detail, err)
		}
		listed, err := service.Verifier.FindSources(sources.Query{})
		add("sources", words.Number(listed.Total)+" listed", err)
		for _, m := range service.Models.All {
			detail, err := diagnoseModel(service, m)
			add(m.Name, detail, err)
		}
	}
	for _, route := range cfg.Reviewers {
		var unset error
		if route.APIKeyEnv != "" && os.Getenv(route.APIKeyEnv) == "" {
			unset = fault.Setupf("%s: the variable that api_key_env names is not set; give its name there, not the key", route.Model)
		}
		add(
			"reviewer",
			route.Model+", family "+cmp.Or(strings.Join(review.FamiliesOf(route.Model, route.Family), "+"), "unknown")+"; not contacted",
			unset,
		)
	}

	profiles := dsh.Profiles()
	for _, profile := range profiles {
		state, err := dsh.Status(ctx, profile)
		if err == nil && state.Problem != "" {
			err = fault.Setupf("profile %s: %s", profile, state.Problem)
		}
		add("plugin", "active in profile "+profile, err)
	}
	if len(profiles) == 0 {
		add("plugin", "not installed in any DeepSeek Harness profile", nil)
	}
	return found
}

func diagnoseScholar(ctx context.Context, service *core.Service) (detail string, err error) {
	switch {
	case os.Getenv(service.Config.ScholarKeyEnv) == "":
		return "", fault.Setupf("the variable that scholar_key_env names is not set; give its name there, not the key")
	case service.Config.Offline:
		return "not asked: offline", nil
	}
	probe := service.Catalogs.ScholarProbe()
	return probe.Name + " answers", probe.Ask(ctx)
}

// withoutSecrets makes the output safe to paste into a bug report.
func withoutSecrets(cfg config.Config) config.Config {
	cfg.Reviewers = append([]config.Route{}, cfg.Reviewers...)
	addresses := slices.Collect(maps.Values(cfg.Addresses()))
	variables := []*string{&cfg.ScholarKeyEnv}
	for i := range cfg.Reviewers {
		addresses = append(addresses, &cfg.Reviewers[i].BaseURL)
		variables = append(variables, &cfg.Reviewers[i].APIKeyEnv)
	}
	for _, name := range variables {
		if *name != "" && os.Getenv(*name) == "" {
			*name = "(not set)" // it may be the key itself, pasted by mistake
		}
	}
	for _, address := range addresses {
		if parsed, err := url.Parse(*address); err == nil {
			parsed.User, parsed.RawQuery = nil, ""
			*address = parsed.String()
		}
	}
	return cfg
}
