// Manpages writes a manual page for each command into the folder that it is given.
package main

import (
	"log"
	"os"

	"github.com/spf13/cobra/doc"

	"github.com/papersift/papersift/internal/cli"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: manpages FOLDER")
	}
	if err := doc.GenManTree(cli.Commands(), &doc.GenManHeader{Source: "papersift"}, os.Args[1]); err != nil {
		log.Fatal(err)
	}
}
