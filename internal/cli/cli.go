// Package cli is the command line: it parses flags, calls core, prints the
// result for a person or a program, and picks the exit code.
package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/signal"
	"runtime/debug"
	"strconv"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/demo"
	"github.com/papersift/papersift/internal/fault"
)

// app is one run of the program.
type app struct {
	version string
	stdin   *os.File
	out     *printer
	flags   struct {
		json, offline, demo, stateless bool
		refresh                        bool
		project                        string
		verifyAll                      *bool // nil unless it is given
	}
	root    *cobra.Command
	noted   []string     // see noteOnce
	running bool         // the command line was accepted
	helpErr error        // --help followed an unknown command
	outcome fault.Status // of a command that printed a result
}

// Main runs the program on the process's own arguments and streams, and returns its exit code.
func Main(version string) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal ends the program at once

	a := &app{version: cmp.Or(version, moduleVersion()), stdin: os.Stdin, out: newPrinter(os.Stdout, os.Stderr)}
	a.root = a.rootCommand()
	a.refuseUnknownTopics()
	err := a.root.ExecuteContext(ctx)
	err = cmp.Or(err, a.helpErr)
	if !a.running {
		err = fault.Mark(fault.Input, err) // cobra refused the command line
	}
	a.out.clearStatus()
	if err == nil && a.out.err != nil {
		err = fault.Setupf("writing the output: %w", a.out.err)
	}
	if err == nil {
		return int(a.outcome)
	}
	code, outcome := fault.Classify(err)
	if (a.flags.json || asksForJSON(os.Args[1:])) && !a.out.wrote {
		a.out.json(map[string]any{"error": map[string]string{"code": code, "message": err.Error()}})
	} else if outcome != fault.Interrupted {
		a.out.notef("papersift: %s", strings.TrimSpace(err.Error()))
	}
	return int(outcome)
}

// Commands is the tree of commands, for making manual pages.
func Commands() *cobra.Command { return new(app).rootCommand() }

func moduleVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version[1:]
	}
	return "dev"
}

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "papersift",
		Short:         "Triage arXiv papers and check what is cited",
		Long:          about,
		Version:       a.version,
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE:          func(cmd *cobra.Command, args []string) error { return a.browse(cmd.Context(), startOn(args)) },
	}
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := cmd.ValidateFlagGroups() // the one check that cobra makes after this hook
		a.running = err == nil
		return err
	}
	root.SetVersionTemplate("papersift {{.Version}}\n")
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		if !cmd.HasParent() { // the flag may be right for the command that was meant
			if unknown := pdfOrSubcommand(cmd, cmd.Flags().Args()); unknown != nil {
				return unknown
			}
		}
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	flags := root.PersistentFlags()
	flags.BoolVar(&a.flags.json, "json", false, "print the result, or the error, as JSON")
	flags.BoolVar(&a.flags.offline, "offline", false, "send nothing; use only the papers seen before")
	flags.BoolVar(&a.flags.demo, "demo", false, "use invented papers, with no network, and save nothing")
	flags.BoolVar(&a.flags.stateless, "stateless", false, "neither read nor save your work or the cache")
	flags.StringVar(&a.flags.project, "project", "", "use the project of this `NAME`, not the current one")
	jobs := a.jobs()
	for _, j := range jobs {
		root.AddCommand(j.commands...)
	}
	setup := &jobs[len(jobs)-1]
	setup.commands = append(setup.commands, addCompletion(root))
	root.SetUsageFunc(func(cmd *cobra.Command) error {
		cmd.Print(a.usage(cmd, jobs))
		return nil
	})
	followUsage(root)
	root.Args = pdfOrSubcommand
	return root
}

// addCompletion adds cobra's own command, with examples and our exit codes.
func addCompletion(root *cobra.Command) *cobra.Command {
	root.InitDefaultCompletionCmd()
	cmd, _, _ := root.Find([]string{"completion"})
	cmd.Short = "Print the script that completes commands in your shell"
	cmd.Example = examples("completion bash > papersift.bash")
	cmd.RunE = func(*cobra.Command, []string) error {
		return fault.Inputf("name a shell: bash, zsh, fish or powershell")
	}
	for _, shell := range cmd.Commands() {
		write := shell.RunE
		shell.Example = examples("completion " + shell.Name() + " > papersift." + strings.Replace(shell.Name(), "powershell", "ps1", 1))
		shell.RunE = func(cmd *cobra.Command, args []string) error { return fault.Mark(fault.Setup, write(cmd, args)) }
	}
	return cmd
}

// config applies the global flags over the file and the environment.
func (a *app) config() (config.Config, error) {
	cfg, err := config.Load(os.Getenv)
	given := a.root.PersistentFlags().Changed
	if given("offline") || a.flags.demo {
		cfg.Offline = a.flags.offline
	}
	if given("stateless") {
		cfg.Stateless = a.flags.stateless
	}
	if a.flags.verifyAll != nil {
		cfg.VerifyAll = *a.flags.verifyAll
	}
	if given("project") || a.flags.demo || cfg.Stateless { // those have none of the user's
		cfg.Project = a.flags.project
	}
	cfg.Demo, a.out.demo = a.flags.demo, a.flags.demo
	cfg.Refresh = a.flags.refresh
	if err == nil && cfg.Refresh && cfg.Offline {
		err = fault.Inputf("--refresh needs the network, and papersift is offline: leave it out, or add --offline=false")
	}
	return cfg, err
}

func (a *app) addRefreshFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&a.flags.refresh, "refresh", false, "ask the services again, even if their answer is cached")
}

func (a *app) open(ctx context.Context) (*core.Service, error) {
	cfg, err := a.config()
	if err != nil {
		return nil, err
	}
	return a.openWith(a.out.showProgress(ctx), cfg)
}

func (a *app) openWith(ctx context.Context, cfg config.Config) (*core.Service, error) {
	options := core.Options{Version: a.version}
	if cfg.Demo {
		return demo.Open(ctx, cfg, options)
	}
	return core.Open(ctx, cfg, options)
}

type runner = func(cmd *cobra.Command, args []string) error

// withService opens the library only for a command that needs it, and shows its waits on a terminal.
func (a *app) withService(run func(ctx context.Context, service *core.Service, args []string) error) runner {
	return func(cmd *cobra.Command, args []string) error {
		service, err := a.open(cmd.Context())
		if err != nil {
			return err
		}
		defer service.Close()
		ctx := a.out.showProgress(cmd.Context())
		a.noteOnce(service.Backups.TakeIn(ctx)...)
		err = run(ctx, service, args)
		a.syncOnExit(ctx, service)
		if cmd.Name() != "call" { // its output goes to an agent
			a.showNotices(ctx, service)
		}
		if a.flags.demo && !a.flags.json && !a.out.wrote { // there was no result to carry the notice
			a.out.notef("%s", config.DemoNotice)
		}
		return err
	}
}

// result is what a command has to show, in both of its forms.
type result struct {
	value any    // for --json
	text  func() // prints it for a person
}

func (a *app) show(r result) {
	if a.flags.json {
		a.out.json(r.value)
	} else {
		r.text()
	}
}

// withResult is withService for a command that shows one result, unless it fails.
func (a *app) withResult(run func(ctx context.Context, service *core.Service, args []string) (result, error)) runner {
	return a.withService(func(ctx context.Context, service *core.Service, args []string) error {
		r, err := run(ctx, service, args)
		if err == nil {
			a.show(r)
		}
		return err
	})
}

// setGCPercent trades a little time for memory, in a process that is long-lived and mostly idle.
func setGCPercent(gcPercent int) {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(gcPercent)
	}
}

// asksForJSON reads the arguments itself, since a bad flag stops the parse before it reaches --json.
func asksForJSON(args []string) (asked bool) {
	for _, arg := range args {
		if arg == "--" {
			break
		}
		if name, value, _ := strings.Cut(arg, "="); name == "--json" {
			asked, _ = strconv.ParseBool(cmp.Or(value, "true"))
		}
	}
	return asked
}

// followUsage makes each command take the arguments that its usage line shows, and complete file names only where that has one.
func followUsage(cmd *cobra.Command) {
	switch {
	case cmd.HasSubCommands() && !strings.Contains(cmd.Use, "[TEXT"):
		cmd.Args = noSubcommand
	case cmd.Args == nil:
		cmd.Args = asInUsage
	}
	if cmd.ValidArgs == nil && cmd.ValidArgsFunction == nil && !strings.Contains(cmd.Use, "FILE") && !strings.Contains(cmd.Use, "DIR") {
		cmd.ValidArgsFunction = cobra.NoFileCompletions
	}
	for _, sub := range cmd.Commands() {
		followUsage(sub)
	}
}

// asInUsage counts the arguments: one in brackets is optional, and "..." or QUERY stands for any number.
func asInUsage(cmd *cobra.Command, args []string) error {
	most := len(strings.Fields(cmd.Use)) - 1
	least := most - strings.Count(cmd.Use, "[")
	unlimited := strings.Contains(cmd.Use, "...") || strings.Contains(cmd.Use, "QUERY")
	if len(args) < least || len(args) > most && !unlimited {
		return fmt.Errorf("usage: %s; see %s --help", cmd.UseLine(), cmd.CommandPath())
	}
	return nil
}

func completeWith(cmd *cobra.Command, flag string, values ...string) {
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}
