// Package install fetches the models from a hub, and removes them.
package install

import (
	"context"
	"errors"
	"io/fs"
	"net/http"
	"net/url"
	"os"

	"github.com/papersift/papersift/arxiv"
	"github.com/papersift/papersift/internal/config"
	"github.com/papersift/papersift/internal/fault"
	"github.com/papersift/papersift/internal/model"
)

// Answers keeps the offers to which the user said no.
type Answers interface {
	Declined(ctx context.Context, offer string) (bool, error)
	SetDeclined(ctx context.Context, offer string, declined bool) error
}

// Installer fetches and removes models. It is safe for concurrent use, also by several processes.
type Installer struct {
	// All has the models even if the configuration turns them off.
	All []*model.Model

	config  config.Config
	answers Answers
	hub     hub
}

// New sends its requests through client, or through a default one if that is nil.
func New(cfg config.Config, answers Answers, client *http.Client, version string, all ...*model.Model) *Installer {
	return &Installer{All: all, config: cfg, answers: answers, hub: newHub(cfg, client, version)}
}

// Source is the host that models are fetched from.
func (i *Installer) Source() string {
	if address, err := url.Parse(i.config.ModelURL); err == nil {
		return address.Host
	}
	return ""
}

// MayOffer reports whether to suggest fetching a model, which may be nil.
func (i *Installer) MayOffer(ctx context.Context, m *model.Model) (bool, error) {
	if m == nil || m.Present() || i.checkFetching(m) != nil {
		return false, nil
	}
	declined, err := i.answers.Declined(ctx, m.Name)
	return !declined && err == nil, err
}

// Decline ends the offers of a model, until it is next fetched.
func (i *Installer) Decline(ctx context.Context, m *model.Model) error {
	return i.answers.SetDeclined(ctx, m.Name, true)
}

func (i *Installer) checkWriting() error {
	switch {
	case i.config.Demo:
		return fault.Inputf("the demo leaves the models as they are: leave out --demo")
	case i.config.Stateless:
		return fault.Inputf("a stateless run leaves the models as they are: add --stateless=false")
	}
	return nil
}

func (i *Installer) checkFetching(m *model.Model) error {
	if err := i.checkWriting(); err != nil {
		return err
	}
	if i.config.Offline {
		return arxiv.Errorf(arxiv.CodeUnreachable, "the %s cannot be fetched, as papersift is offline; add --offline=false, or copy its files to %s", m.Name, m.Dir)
	}
	return i.config.CheckHub()
}

// Get fetches those of a model's files that are absent or damaged, and reports steps in MB.
// For a sound model it sends and writes nothing.
func (i *Installer) Get(ctx context.Context, m *model.Model) error {
	if len(lacking(m)) == 0 {
		return nil
	}
	if err := i.checkFetching(m); err != nil {
		return err
	}
	unlock, err := lock(ctx, m)
	if err != nil {
		return err
	}
	defer unlock()
	if err := i.hub.download(ctx, m, lacking(m)); err != nil { // the last holder may have brought some
		return err
	}
	_ = i.answers.SetDeclined(ctx, m.Name, false) // a no that stays only holds back an offer
	return nil
}

// Remove deletes a model's own files, and its folder if that is then empty. It counts as a no to the offer.
func (i *Installer) Remove(ctx context.Context, m *model.Model) error {
	if err := i.checkWriting(); err != nil {
		return err
	}
	if _, err := os.Readlink(m.Dir); err == nil { // others may use what it leads to
		if err := os.Remove(m.Dir); err != nil {
			return unwritable(m, err)
		}
	} else if hasAnyFile(m) {
		if err := remove(ctx, m); err != nil {
			return err
		}
	}
	return i.Decline(ctx, m)
}

func remove(ctx context.Context, m *model.Model) error {
	unlock, err := lock(ctx, m)
	if err != nil {
		return err
	}
	defer unlock()
	m.Close()
	for _, path := range ownPaths(m) {
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fault.Storef("the %s cannot be removed: %w; make its folder writable, and close any program that uses it", m.Name, err)
		}
	}
	return nil
}
