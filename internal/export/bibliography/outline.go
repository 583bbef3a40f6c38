package bibliography

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/papersift/papersift/internal/export"
	"github.com/papersift/papersift/internal/paper"
)

// Outline renders papers for the file at path, which is in LaTeX if it ends in .tex. Each is cited by its key in the
// user's bibliography. Those that it lacks are returned too, and are cited by the keys that a merge would give them.
func (b *Bibliography) Outline(ctx context.Context, path string, papers []paper.Paper, o export.Options) (data []byte, lacking []paper.Paper, err error) {
	project, err := b.library.Project(ctx)
	if err != nil {
		return nil, nil, err
	}
	index, err := b.Index()
	if err != nil {
		return nil, nil, err
	}
	if papers, err = b.UnderTheirKeys(ctx, papers); err != nil {
		return nil, nil, err
	}
	if papers, err = b.library.WithHighlights(ctx, papers); err != nil {
		return nil, nil, err
	}
	o.Demo = b.config.Demo
	options := export.OutlineOptions{Options: o, Question: project.Question, LaTeX: strings.EqualFold(filepath.Ext(path), export.Outline.Extension())}
	if index != nil {
		options.Bibliography = relativeTo(filepath.Dir(path), b.Path())
		isLacking := func(p paper.Paper) bool { return p.BibKey == "" }
		lacking = underFreeKeys(slices.DeleteFunc(slices.Clone(papers), func(p paper.Paper) bool { return !isLacking(p) }), index)
		papers = append(slices.DeleteFunc(papers, isLacking), lacking...)
	}
	return export.RenderOutline(papers, options), lacking, nil
}

// relativeTo gives an absolute path where there is no relative one.
func relativeTo(folder, path string) string {
	folder, _ = filepath.Abs(folder)
	path, _ = filepath.Abs(path)
	if relative, err := filepath.Rel(folder, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}
