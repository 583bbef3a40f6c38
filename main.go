// Papersift searches arXiv, keeps a shortlist and checks citations, for a
// researcher in the terminal and for their agent.
package main

import (
	"os"
	_ "time/tzdata" // arXiv's day is US Eastern, which not every machine knows

	"github.com/papersift/papersift/internal/cli"
)

// version is set by the release build.
var version string

func main() { os.Exit(cli.Main(version)) }
