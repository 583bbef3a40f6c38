package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/library"
	"github.com/papersift/papersift/internal/progress"
	"github.com/papersift/papersift/internal/text/words"
)

func (a *app) libraryCommand() *cobra.Command {
	var sets []string
	var from string
	sync := &cobra.Command{
		Use:   "sync [CATEGORY...]",
		Short: "Fill the cache with arXiv's records of whole categories",
		Long: `Fill the cache with arXiv's records of whole categories or archives, to search them offline.
With no category, it brings those synced before up to date. Nothing joins your shortlist.`,
		Example: "  papersift library sync cs.CL stat.ML --from 2025\n  papersift library sync",
		RunE: a.intake(func(ctx context.Context, service *core.Service, args []string, report func(library.Intake)) (library.Intake, error) {
			return service.Library.Sync(ctx, append(args, sets...), from, report)
		}),
	}
	sync.Flags().StringArrayVar(&sets, "set", nil, "also fetch the category, archive or OAI-PMH set of this `NAME` (repeatable)")
	sync.Flags().StringVar(&from, "from", "", "only records changed since this `DATE` (default: since the last sync, or all)")

	cmd := &cobra.Command{
		Use:   "library",
		Short: "Fill, count or empty the cache of papers (not your shortlist)",
		Long: `The library is a cache of every paper that papersift has seen, and is what --offline searches.
The papers that you keep are your shortlist: see papersift shortlist --help.`,
		Example: examples("library stats", "library sync cs.CL --from 2025"),
		RunE:    a.withResult(a.libraryStats),
	}
	cmd.AddCommand(sync, &cobra.Command{
		Use:   "import FILE",
		Short: "Fill the cache from arXiv's metadata snapshot",
		Long: `Fill the cache from arXiv's metadata snapshot, which is JSON lines, gzipped or not.
To bring in a bibliography of your own, such as Zotero's export, use papersift shortlist add FILE.`,
		Example: examples("library import arxiv-metadata-oai-snapshot.json"),
		RunE: a.intake(func(ctx context.Context, service *core.Service, args []string, report func(library.Intake)) (library.Intake, error) {
			return service.Library.Import(ctx, args[0], report)
		}),
	}, &cobra.Command{
		Use:     "stats",
		Short:   "Count the cached papers, and your marks, follows and checks",
		Example: examples("library stats"),
		RunE:    a.withResult(a.libraryStats),
	}, a.libraryClearCommand())
	return cmd
}

func (a *app) libraryStats(ctx context.Context, service *core.Service, _ []string) (result, error) {
	st, err := service.Library.Stats(ctx)
	return result{st, func() {
		a.out.field("Papers", words.Number(st.Papers)+" in the cache")
		a.out.field("Marks", fmt.Sprintf("%s kept, %s dismissed", words.Number(st.Kept), words.Number(st.Dismissed)))
		a.out.field("Follows", strconv.Itoa(st.Follows))
		a.out.field("Checks", strconv.Itoa(st.Checks))
		a.out.field("File", fmt.Sprintf("%s (%.1f MiB)", cmp.Or(st.Path, "none: in memory"), float64(st.Bytes)/(1<<20)))
	}}, err
}

// intake runs an import or a sync, with its rate and the time left.
func (a *app) intake(run func(context.Context, *core.Service, []string, func(library.Intake)) (library.Intake, error)) runner {
	return a.withResult(func(ctx context.Context, service *core.Service, args []string) (result, error) {
		if service.Config.Stateless {
			return result{}, fault.Inputf("a stateless run keeps no cache to fill: leave out --stateless")
		}
		start, logged := time.Now(), time.Now()
		in, err := run(ctx, service, args, func(in library.Intake) {
			elapsed := time.Since(start)
			line := fmt.Sprintf("%s, %s a second", words.Count(in.Read, "record"), words.Number(int(float64(in.Read)/elapsed.Seconds())))
			if in.Fraction > 0 {
				line += fmt.Sprintf(
					", %.0f%%, about %s left",
					100*in.Fraction,
					time.Duration(float64(elapsed)*(1/in.Fraction-1)).Round(time.Second),
				)
			}
			if isTerminal(a.out.stderr) {
				a.out.status(line)
			} else if time.Since(logged) > 5*time.Second {
				logged = time.Now()
				a.out.notef("%s", line)
			}
		})
		if !a.flags.json {
			for _, problem := range in.Problems {
				a.out.notef("skipped %s", problem)
			}
		}
		if errors.Is(err, context.Canceled) {
			a.out.notef("Stopped after %s, which are stored. The same command goes on from there.", words.Count(in.Read, "record"))
		}
		return result{in, func() {
			verb := "Read"
			if in.Resumed {
				verb = "Resumed, and read"
			}
			a.out.printf("%s %s in %s: %s new to the cache, %s skipped.", verb,
				words.Count(in.Read, "record"), time.Since(start).Round(time.Second/10), words.Number(in.Added), words.Number(in.Skipped))
		}}, err
	})
}

func (a *app) libraryClearCommand() *cobra.Command {
	var yes bool
	cmd := &cobra.Command{
		Use:   "clear",
		Short: "Empty the cache; your shortlist and the rest of your work stay",
		Long: `Empty the cache of papers, full texts and answers. Your work stays: the shortlist and its texts,
other marked or highlighted papers, notes, the inbox, checks and reviews.`,
		Example: examples("library clear"),
		RunE: a.withService(func(ctx context.Context, service *core.Service, args []string) error {
			if !yes && isTerminal(a.stdin) && isTerminal(a.out.stderr) {
				if agreed, err := a.askToClear(ctx, service); err != nil {
					return err
				} else if !agreed {
					a.out.notef("Nothing was removed.")
					return nil
				}
			}
			if err := service.Library.Clear(ctx); err != nil {
				return err
			}
			stats, err := a.libraryStats(ctx, service, args)
			if err == nil {
				a.show(stats)
			}
			return err
		}),
	}
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "do not ask for confirmation")
	return cmd
}

func (a *app) askToClear(ctx context.Context, service *core.Service) (bool, error) {
	going, err := service.Library.Clearable(ctx)
	if err != nil {
		return false, err
	}
	a.out.notef("This removes %s, %s and all answers from the cache.", words.Count(going.Papers, "paper"), words.Count(going.Texts, "full text"))
	if going.Bookmarks > 0 {
		a.out.notef("Every sync, and any unfinished import, will start again from the beginning.")
	}
	a.out.notef("Your work stays: the shortlist and its texts, other marked or highlighted papers, notes, the inbox, checks and reviews.")
	fmt.Fprint(a.out.stderr, "Clear the cache? [y/N] ")
	answer, err := progress.Await(progress.OnWait(ctx, func(progress.Wait) {}), "an answer", func() (string, error) {
		line, _ := bufio.NewReader(a.stdin).ReadString('\n') // the end of input is a no
		return strings.ToLower(strings.TrimSpace(line)), nil
	})
	return answer == "y" || answer == "yes", err
}
