package zotero

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"net/http"
	"strconv"
	"time"

	"github.com/papersift/papersift/internal/progress"
	"github.com/papersift/papersift/internal/text/words"
)

const (
	batchSize      = 50 // Zotero's limit
	consentTimeout = 5 * time.Minute
)

// object is an item to create. It has no key, so writing it cannot change another.
type object = map[string]any

// authorize has Zotero ask its user, unless an earlier answer still holds.
func (c *client) authorize(ctx context.Context) error {
	switch {
	case c.serverID == "":
		return errTooOldToWrite
	case c.key != "":
		return nil
	}
	defer progress.IfSlow(ctx, "your permission, in Zotero's window")()
	r, err := c.send(ctx, http.MethodPost, "/api/local/authorize", nil, []byte(`{"appName":"papersift"}`), consentTimeout)
	var answer struct {
		Key              string
		Remember, Denied bool
	}
	switch {
	case errors.Is(err, errTimeout):
		return errNoConsent
	case err != nil:
		return err
	case json.Unmarshal(r.body, &answer) == nil && answer.Denied:
		return errDenied
	case r.status == http.StatusTooManyRequests:
		return errAskedTooOften
	}
	c.key, c.keyLasts = answer.Key, answer.Remember
	return r.decode(&answer)
}

// written is what became of one object. With neither field, that is not known.
type written struct{ key, refusal string }

// create writes one batch. With an error, it has results only if the objects may have been written.
func (c *client) create(ctx context.Context, objects []object) ([]written, error) {
	body, err := json.Marshal(objects)
	if err != nil {
		return nil, err
	}
	results := make([]written, len(objects))
	token := (rand.Text() + rand.Text())[:32]
	var r reply
	for range 2 { // a key may have been revoked
		if err := c.authorize(ctx); err != nil {
			return nil, err
		}
		header := http.Header{}
		header.Set("Zotero-API-Key", c.key)
		header.Set("Zotero-Write-Token", token)
		r, err = c.send(ctx, http.MethodPost, libraryPath+"/items", header, body, c.timeout())
		if err != nil {
			return results, err
		}
		if !c.keyLasts || r.status == http.StatusUnauthorized {
			c.key = ""
		}
		if r.status != http.StatusUnauthorized {
			break
		}
	}
	var answer struct {
		Successful map[string]struct{ Key string }
		Success    map[string]string
		Unchanged  map[string]string
		Failed     map[string]struct{ Message string }
	}
	if err := r.decode(&answer); r.status/100 == 4 {
		return nil, err
	} else if err != nil {
		return results, err
	}
	for i := range results {
		index := strconv.Itoa(i)
		results[i].key = cmp.Or(answer.Successful[index].Key, answer.Success[index], answer.Unchanged[index])
		if failed, has := answer.Failed[index]; has {
			results[i].refusal = cmp.Or(words.Shorten(words.Clean(failed.Message), 200), "no reason was given")
		}
	}
	return results, nil
}
