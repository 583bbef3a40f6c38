//go:build unix

package compat

import (
	"fmt"
	"go/types"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

func wantAll(t *testing.T, released, today []string) {
	t.Helper()
	for _, line := range released {
		if !slices.Contains(today, line) {
			t.Errorf("gone or changed: %s", line)
		}
	}
}

func TestNoExportedGoNameHasGone(t *testing.T) {
	loaded, err := packages.Load(&packages.Config{Dir: source, Mode: packages.NeedName | packages.NeedTypes}, "./...")
	check(t, err)
	var today []string
	for _, p := range loaded {
		if p.Name == "main" || strings.Contains(p.PkgPath, "/internal/") {
			continue
		}
		if len(p.Errors) > 0 {
			t.Fatal(p.Errors)
		}
		for _, name := range p.Types.Scope().Names() {
			for _, line := range declarations(p.Types.Scope().Lookup(name)) {
				today = append(today, p.PkgPath+": "+line)
			}
		}
	}
	slices.Sort(today)
	wantAll(t, recording(t, "go.txt", today), today)
}

// declarations has a line for an exported name, and for each of its exported fields and methods.
func declarations(object types.Object) []string {
	if !object.Exported() {
		return nil
	}
	switch object := object.(type) {
	case *types.Const:
		return []string{fmt.Sprintf("const %s %s = %s", object.Name(), typeText(object.Type()), object.Val().ExactString())}
	case *types.Var:
		return []string{fmt.Sprintf("var %s %s", object.Name(), typeText(object.Type()))}
	case *types.TypeName:
		return typeDeclarations(object.Name(), object.Type())
	}
	return []string{object.Name() + " " + typeText(object.Type())}
}

func typeDeclarations(name string, named types.Type) (lines []string) {
	if fields, ok := named.Underlying().(*types.Struct); ok {
		lines = append(lines, "type "+name+" struct")
		for i := range fields.NumFields() {
			if field := fields.Field(i); field.Exported() {
				lines = append(lines, strings.TrimSpace(fmt.Sprintf("field %s.%s %s %s", name, field.Name(), typeText(field.Type()), fields.Tag(i))))
			}
		}
	} else {
		lines = append(lines, "type "+name+" "+typeText(named.Underlying()))
	}
	if types.Comparable(named) {
		lines = append(lines, "type "+name+" is comparable")
	}
	for receiver, of := range map[string]types.Type{name: named, "*" + name: types.NewPointer(named)} {
		for method := range types.NewMethodSet(of).Methods() {
			if method.Obj().Exported() {
				lines = append(lines, fmt.Sprintf("method (%s).%s %s", receiver, method.Obj().Name(), typeText(method.Type())))
			}
		}
	}
	return lines
}

// typeText leaves out what no caller depends on: the names of parameters, and the folders of internal packages.
func typeText(t types.Type) string {
	if f, ok := t.(*types.Signature); ok {
		t = types.NewSignatureType(nil, nil, nil, unnamed(f.Params()), unnamed(f.Results()), f.Variadic())
	}
	return types.TypeString(t, (*types.Package).Name)
}

func unnamed(tuple *types.Tuple) *types.Tuple {
	var variables []*types.Var
	for v := range tuple.Variables() {
		variables = append(variables, types.NewParam(0, nil, "", v.Type()))
	}
	return types.NewTuple(variables...)
}

func TestNoCommandOrFlagHasGone(t *testing.T) {
	today := commandsUnder(t)
	slices.Sort(today)
	wantAll(t, recording(t, "commands.txt", today), today)
}

var (
	subcommandLine = regexp.MustCompile(`(?m)^  ([a-z]+) `)
	flagLine       = regexp.MustCompile(`(?m)^ +(?:(-\w), )?(--[\w-]+(?: \w+)?)  `)
)

// commandsUnder reads the help of a command and of all below it.
func commandsUnder(t *testing.T, path ...string) []string {
	help, err := exec.Command(filepath.Join(programs, "papersift"), append(slices.Clone(path), "--help")...).Output()
	check(t, err)
	command := strings.TrimSpace("papersift " + strings.Join(path, " "))
	lines := []string{command}
	for _, names := range flagLine.FindAllStringSubmatch(string(help), -1) {
		lines = append(lines, command+" "+names[2])
		if names[1] != "" {
			lines = append(lines, command+" "+names[1])
		}
	}
	_, list, _ := strings.Cut(string(help), "Available Commands:\n")
	list, _, _ = strings.Cut(list, "\n\n")
	for _, name := range subcommandLine.FindAllStringSubmatch(list, -1) {
		lines = append(lines, commandsUnder(t, append(slices.Clone(path), name[1])...)...)
	}
	return lines
}
