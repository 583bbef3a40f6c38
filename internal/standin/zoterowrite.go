package standin

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/papersift/papersift/internal/text/words"
)

// Refuse makes the writing of an item fail if it has one of these titles or notes. It replaces the earlier ones.
func (z *Zotero) Refuse(texts ...string) {
	z.mu.Lock()
	defer z.mu.Unlock()
	z.refused = map[string]bool{}
	for _, text := range texts {
		z.refused[text] = true
	}
}

// Dialogs counts the times that the user was asked for consent.
func (z *Zotero) Dialogs() int {
	z.mu.Lock()
	defer z.mu.Unlock()
	return len(z.dialogs)
}

func ofThisServer(serve http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		switch r.Header.Get("Zotero-Server-ID") {
		case zoteroServerID:
			serve(w, r)
		case "":
			http.Error(w, "Zotero-Server-ID is required", http.StatusPreconditionRequired)
		default:
			http.Error(w, "Zotero-Server-ID is another server's", http.StatusPreconditionFailed)
		}
	}
}

func (z *Zotero) authorize(w http.ResponseWriter, r *http.Request) {
	const perMinute = 5
	var asked struct{ AppName string }
	if json.NewDecoder(r.Body).Decode(&asked) != nil || asked.AppName == "" {
		http.Error(w, "appName is required", http.StatusBadRequest)
		return
	}
	if n := len(z.dialogs); n >= perMinute && time.Since(z.dialogs[n-perMinute]) < time.Minute {
		http.Error(w, "Too many requests", http.StatusTooManyRequests)
		return
	}
	z.dialogs = append(z.dialogs, time.Now())
	if z.state == ZoteroDenies {
		sendJSON(w, http.StatusForbidden, ZoteroObject{"denied": true})
		return
	}
	if z.keys == nil {
		z.keys, z.tokens = map[string]bool{}, map[string]bool{}
	}
	key := rand.Text()
	z.keys[key] = z.state == ZoteroAlwaysAllows
	sendJSON(w, http.StatusOK, ZoteroObject{"key": key, "remember": z.keys[key]})
}

// create answers 200 even if every item fails.
func (z *Zotero) create(w http.ResponseWriter, r *http.Request) {
	key, token := r.Header.Get("Zotero-API-Key"), r.Header.Get("Zotero-Write-Token")
	lasts, isKnown := z.keys[key]
	var items []ZoteroObject
	switch {
	case !isKnown:
		http.Error(w, "Invalid key", http.StatusUnauthorized)
	case json.NewDecoder(r.Body).Decode(&items) != nil, token != "" && len(token) != 32:
		http.Error(w, "Invalid request", http.StatusBadRequest)
	case len(items) > 50:
		http.Error(w, "Too many items", http.StatusRequestEntityTooLarge)
	case token != "" && z.tokens[token]:
		http.Error(w, "Write token already used", http.StatusPreconditionFailed)
	default:
		z.tokens[token] = true
		if !lasts {
			delete(z.keys, key)
		}
		successful, success, failed := ZoteroObject{}, ZoteroObject{}, ZoteroObject{}
		for i, item := range items {
			index := strconv.Itoa(i)
			if objection := z.objection(item); objection != "" {
				failed[index] = ZoteroObject{"code": http.StatusBadRequest, "message": objection}
				continue
			}
			success[index] = z.put(&z.items, item)
			successful[index] = zoteroEnvelope(z.items[len(z.items)-1])
		}
		sendJSON(w, http.StatusOK, ZoteroObject{"successful": successful, "success": success, "unchanged": ZoteroObject{}, "failed": failed})
	}
}

const zoteroCommonFields = "itemType title creators abstractNote date DOI citationKey url language libraryCatalog extra tags collections "

// zoteroFields is the part of Zotero's schema that the stand-in can write. It has no key, so no item can be changed.
var zoteroFields = map[string]string{
	"note":            "itemType note parentItem tags",
	"preprint":        zoteroCommonFields + "repository archiveID",
	"journalArticle":  zoteroCommonFields + "publicationTitle volume issue pages series ISSN",
	"conferencePaper": zoteroCommonFields + "proceedingsTitle volume pages series publisher place ISBN",
	"bookSection":     zoteroCommonFields + "bookTitle volume pages series edition publisher place ISBN",
	"book":            zoteroCommonFields + "volume series edition publisher place ISBN",
	"thesis":          zoteroCommonFields + "university thesisType place",
	"report":          zoteroCommonFields + "institution reportNumber reportType place pages",
	"webpage":         zoteroCommonFields + "websiteTitle",
	"manuscript":      zoteroCommonFields + "place",
	"document":        zoteroCommonFields + "publisher",
}

func (z *Zotero) objection(item ZoteroObject) string {
	has := func(objects []ZoteroObject, key any) bool {
		return slices.ContainsFunc(objects, func(o ZoteroObject) bool { return o["key"] == key })
	}
	fields := words.Set(zoteroFields[fmt.Sprint(item["itemType"])])
	for field := range item {
		if !fields[field] {
			return fmt.Sprintf("'%s' is not a valid field for type '%s'", field, item["itemType"])
		}
	}
	collections, _ := item["collections"].([]any)
	switch {
	case slices.ContainsFunc(collections, func(key any) bool { return !has(z.collections, key) }):
		return "Collection not found"
	case item["parentItem"] != nil && !has(z.items, item["parentItem"]):
		return "Parent item not found"
	case z.refused[fmt.Sprint(item["title"])], z.refused[fmt.Sprint(item["note"])]:
		return "Bad input"
	}
	return ""
}
