package cli

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/papersift/papersift/internal/core"
	"github.com/papersift/papersift/internal/library/importer"
	"github.com/papersift/papersift/internal/paper"
)

// namesPDF reports whether an argument is meant as a file, even one that is missing. With no
// such file, 1706.03762.pdf and a link that ends in .pdf are ids.
func namesPDF(arg string) bool {
	if !strings.EqualFold(filepath.Ext(arg), ".pdf") {
		return importer.IsPDF(arg)
	}
	_, missing := os.Stat(arg)
	_, notID := paper.ParseID(arg)
	return missing == nil || notID != nil && !strings.Contains(arg, "://")
}

// idToRead opens the PDF that an argument names and returns its id. Any other argument is returned as it is.
func idToRead(ctx context.Context, service *core.Service, arg string) (string, error) {
	if !namesPDF(arg) {
		return arg, nil
	}
	p, err := service.FullText.OpenFile(ctx, arg)
	return p.ID.String(), err
}

// pdfOrSubcommand is the root's check of its arguments.
func pdfOrSubcommand(cmd *cobra.Command, args []string) error {
	if len(args) == 1 && namesPDF(args[0]) {
		return nil
	}
	return noSubcommand(cmd, args)
}
