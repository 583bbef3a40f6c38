package dsh

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"

	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/text/lazyregexp"
)

var (
	rowStart    = lazyregexp.New(`(?m)^\s*- `)
	ourName     = lazyregexp.New(`(?m)^\s*name: ['"]?` + packageName + `['"]?\s*$`)
	ourID       = lazyregexp.New(`(?m)\bid: ['"]?papersift['"]?\s*(?:$|[,}#])`)
	disabledRow = lazyregexp.New(`(?m)^[^#\n]*\bdisabled: true`)
	idRowStart  = lazyregexp.New(`(?m)^\s*- id:`)
)

// composition says whether the harness loads our bundle, and whether its row is switched off.
func (p profile) composition(ctx context.Context) (listed, disabled bool, err error) {
	composed, err := p.dsh(ctx, "--profile", p.name, "--dump-config")
	if err != nil && p.name == desktop && ctx.Err() == nil {
		return p.compositionByFiles()
	}
	rows := slices.DeleteFunc(idRowStart.Split(composed, -1), func(row string) bool { return !ourName.MatchString(row) })
	enabled := slices.ContainsFunc(rows, func(row string) bool { return !disabledRow.MatchString(row) })
	return len(rows) > 0, !enabled, err
}

// compositionByFiles reads what the harness composes from, where it will not say itself.
func (p profile) compositionByFiles() (listed, disabled bool, err error) {
	var manifest struct {
		DSH struct{ Profile struct{ Bundles []any } }
	}
	text, err := os.ReadFile(p.manifestPath())
	if err == nil {
		err = json.Unmarshal(text, &manifest)
	}
	if err != nil {
		return false, false, fault.Setupf("cannot read %s (%w); mend it and run this again", p.manifestPath(), err)
	}
	patch, _ := os.ReadFile(filepath.Join(p.dir, "cordis.patch.yml")) // there need be none
	disabled = slices.ContainsFunc(rowStart.Split(string(patch), -1), func(row string) bool {
		return ourID.MatchString(row) && disabledRow.MatchString(row)
	})
	return slices.Contains(manifest.DSH.Profile.Bundles, any(packageName)), disabled, nil
}
