package disk

import (
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/papersift/papersift/internal/text/lazyregexp"
)

// ExpandHome reads ~, and a leading ~/, as a shell does.
func ExpandHome(path string) string {
	rest, inHome := strings.CutPrefix(path+"/", "~/")
	home, err := os.UserHomeDir()
	if !inHome || err != nil {
		return path
	}
	return filepath.Join(home, rest)
}

// followLinks is filepath.EvalSymlinks for a file that may not exist yet. The result is absolute.
func followLinks(path string) (string, error) {
	const maxLinks = 40
	for range maxLinks {
		dir, base := filepath.Split(path)
		resolved, err := RealPath(dir + ".")
		if err != nil {
			return "", err
		}
		path = filepath.Join(resolved, base)
		link, err := os.Readlink(path)
		if err != nil {
			return path, nil
		}
		if !filepath.IsAbs(link) {
			link = resolved + string(filepath.Separator) + link // Join would resolve ".." too early
		}
		path = link
	}
	return "", errors.New("too many symbolic links")
}

// RealPath is the absolute path of an existing file, with no link in it.
func RealPath(path string) (string, error) {
	path, err := filepath.EvalSymlinks(path)
	if err != nil || filepath.IsAbs(path) {
		return path, err
	}
	// The working folder may be known by a link, from which ".." leads elsewhere.
	here, err := os.Getwd()
	if err != nil {
		return "", err
	}
	here, err = filepath.EvalSymlinks(here)
	return filepath.Join(here, path), err
}

// SafeName makes of text a file's name that suits every system, with filler for each character that one refuses.
func SafeName(text string, filler rune) string {
	name := strings.Map(func(r rune) rune {
		if r < ' ' || strings.ContainsRune(`/\:*?"<>|`, r) {
			return filler
		}
		return r
	}, text)
	const longest = 200 // bytes, which leaves room for an ending
	name = strings.TrimLeft(strings.ToValidUTF8(name[:min(len(name), longest)], ""), ".")
	if name == "" || deviceName.MatchString(name) {
		return string(filler) + name
	}
	return name
}

var deviceName = lazyregexp.New(`(?i)^(?:con|prn|aux|nul|(?:com|lpt)\d)(?:\.|$)`)

// FileURL returns the file: address of a path.
func FileURL(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	rooted := "/" + strings.TrimPrefix(filepath.ToSlash(path), "/") // a drive letter is no host
	return (&url.URL{Scheme: "file", Path: rooted}).String()
}
